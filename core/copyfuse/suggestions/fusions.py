"""Which neighbours read better as one sentence.

The engine can join any two sentences, and most published pairs are better left apart. So a fusion
is suggested only where the critic expects a sub-editor to make one, and nothing is in doubt.
"""

import re
from collections.abc import Sequence

from scipy.special import expit

from copyfuse.editing.fuse import fuse_sentences
from copyfuse.editing.graph.choices import NO_CHOICES, Choices
from copyfuse.editing.graph.labels import STOPS, Join
from copyfuse.editing.graph.model import Plan, Unit
from copyfuse.editing.result import Version
from copyfuse.engine import Engine
from copyfuse.suggestions.suggestion import Suggestion, SuggestionKind
from copyfuse.text.sentence import SUBJECTS, Sentence
from copyfuse.text.wording import count_words
from copyfuse.weights import Weights

_LONGEST_RESULT = 35  # words
_MOST_SAVED = 5  # by a join; only a repeat saves more
_MOST_WORDINGS = 3
_BETTER_APART, _SURELY_TOGETHER = 0.35, 0.05
_PASSABLE, _PRINTABLE, _SURELY_PRINTABLE = 0.55, 0.65, 0.9
_SURELY_TRUE, _SURE_OF_THE_REFERENCE = 0.03, 0.905  # chances: of being false, and of being right
_CLEAR_REFERENCE = 0.819
_LONGEST_ASIDE = 10  # words: a longer one parts the subject too far from its verb
_BREAKS = re.compile(r"[?!;…]|:\s|\.\.\.|\s[-–—]+\s|—")
_PLAIN_END = re.compile(r"[\w)%]\.$")
_ONE_SUBJECT = "Both sentences have the same subject, which need be said only once."
_AN_ASIDE = "One sentence only describes someone or something in the other."
_REASONS = {
    Join.SHARED_SUBJECT: _ONE_SUBJECT,
    Join.SHARED_AUXILIARY: _ONE_SUBJECT,
    Join.PARTICIPLE: _ONE_SUBJECT,
    Join.SHARED_SPEAKER: "Both sentences have the same speaker, who need be named only once.",
    Join.COMMENT: "The second sentence only comments on the first.",
    **dict.fromkeys((Join.RELATIVE, Join.WHOSE, Join.WHERE, Join.OBJECT_RELATIVE), _AN_ASIDE),
    **dict.fromkeys((Join.APPOSITION, Join.REDUCED_RELATIVE, Join.OPENING_PHRASE), _AN_ASIDE),
}
_TURN = "The second sentence turns on the first, and one joining word can show it."


def could_fuse(first: str, second: str) -> bool:
    """All that can be told without parsing."""
    return count_words(first) + count_words(second) <= _LONGEST_RESULT + _MOST_SAVED and all(
        _PLAIN_END.search(text) and not _BREAKS.search(text) and len(text) < 400
        for text in (first, second)
    )


def fuse_neighbours(engine: Engine, first: Sentence, second: Sentence) -> Suggestion | None:
    """The suggestion has no place in a story yet."""
    sources = first.text, second.text
    read = engine.critic.references(sources, (), ())
    if read is None or read.apart >= _BETTER_APART:  # which spares the drafter most pairs
        return None
    if not all(each.child(each.root, *SUBJECTS) for each in (first, second)):
        return None  # commands and fragments stand alone for effect
    choices, versions = _close_joins(engine, (first, second))
    if not versions or not (reason := _reason(versions[0])):
        return None
    worthy = [version for version in versions if _reason(version)]
    chances = [_chance_of_printing(version, engine.weights) for version in worthy]
    if max(chances) < (_PASSABLE if read.apart < _SURELY_TOGETHER else _PRINTABLE):
        return None
    room = 1 - count_words(versions[0].text) / _LONGEST_RESULT
    return Suggestion(
        SuggestionKind.FUSION,
        (),
        sources,
        choices,
        tuple(version.wording for version in worthy[:_MOST_WORDINGS]),
        reason,
        round(0.7 * max(chances) * (1 - read.apart) + 0.2 * room, 3),
        confident=chances[0] >= _SURELY_PRINTABLE and _is_beyond_doubt(*worthy[0].solution.plans),
    )


def _close_joins(
    engine: Engine, sentences: Sequence[Sentence]
) -> tuple[Choices, Sequence[Version]]:
    """A semicolon is nearly always printable, and never worth suggesting. So it is no rival."""
    result = fuse_sentences(engine, sentences)
    if _reason(result.best) or not any(map(_reason, result.versions)):
        return NO_CHOICES, result.versions
    stops = frozenset(key for key in result.graph.arcs_by_key if key.label in STOPS.values())
    choices = Choices(forbids=stops)
    return choices, fuse_sentences(engine, sentences, choices).versions


def _chance_of_printing(version: Version, weights: Weights) -> float:
    """By the shipped weights. A profile says which join it likes, not that one is sound."""
    (plan,) = version.solution.plans
    return float(expit(weights.score(plan.features)))


def _reason(version: Version) -> str | None:
    """Why the version is worth suggesting, if it is."""
    joins = [(plan, join) for plan in version.solution.plans for join in plan.joins]
    if version.warnings or len(joins) != 1 or count_words(version.text) > _LONGEST_RESULT:
        return None
    ((plan, join),) = joins
    if plan.reference < _CLEAR_REFERENCE or plan.aside_length > _LONGEST_ASIDE:
        return None
    if _REASONS.get(Join(join.label)) == _ONE_SUBJECT and _would_cover_both(join.head):
        return None
    turns = join.label == Join.CLAUSE and plan.retold and not {"but", "so"}.isdisjoint(join.adds)
    return _TURN if turns else _REASONS.get(Join(join.label))


def _would_cover_both(verb: Unit | None) -> bool:
    """After "In 1998," a second verb would seem to be dated too, and after "not" to be denied."""
    assert verb
    phrases = verb.sentence.children(verb.head, "prep", "npadvmod", "advcl", "neg")
    return any(word.index < verb.head.index for word in phrases)


def _is_beyond_doubt(plan: Plan) -> bool:
    is_sure = plan.reference >= _SURE_OF_THE_REFERENCE
    return is_sure and plan.risks is not None and plan.risks.false <= _SURELY_TRUE
