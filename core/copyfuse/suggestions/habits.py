"""The joins that a sub-editor makes by habit, and when each is safe and worth making."""

from collections.abc import Callable
from dataclasses import dataclass

from copyfuse.graph import clauses
from copyfuse.graph.bonds.narrowing import is_conditional
from copyfuse.graph.joins.openings import Opening
from copyfuse.graph.labels import Join
from copyfuse.graph.model import Arc, Forest, Unit
from copyfuse.graph.phrases import mark_after
from copyfuse.graph.vocabulary import LIMITERS, SAYING, SUBJECTS
from copyfuse.text.word_lists import word_set
from copyfuse.text.wording import count_words

LONGEST_RESULT = 35  # words
_CAUSING = word_set("allow bring cause enable force give lead leave make mean prompt reduce result")

_SHOWING = word_set("confirm highlight illustrate mark prove reflect show suggest underscore")


@dataclass(frozen=True, slots=True)
class Pair:
    forest: Forest
    first: Opening
    second: Opening
    arc: Arc

    def size(self, opening: Opening) -> int:
        return count_words(opening.top.sentence.text)

    def is_simple(self, opening: Opening) -> bool:
        """One subject and one verb, with no clause below them that an "and" could run on from."""
        predicate = (u for u in self.forest.phrase(opening.top) if u.index >= opening.top.index)
        verbs = [unit for unit in predicate if clauses.is_finite(self.forest, unit)]
        tensed = [u for u in verbs if u.label not in {"aux", "auxpass", "amod"}]
        return tensed == [opening.top] and not self.forest.child(opening.top, "conj")

    def has_speaker(self, opening: Opening) -> bool:
        return any(
            clauses.attribution(self.forest, unit) for unit in self.forest.phrase(opening.top)
        )


@dataclass(frozen=True, slots=True)
class Habit:
    """Why a join is worth making, and how far."""

    reason: str
    worth: float
    longest: int = LONGEST_RESULT
    routine: bool = True  # and no matter of taste


def _shared_subject(pair: Pair) -> Habit | None:
    forest, first, second = pair.forest, pair.first, pair.second
    if not (first.subject and second.subject) or first.connective or second.verb is not second.top:
        return None
    if pair.has_speaker(first) or forest.child(first.top, "conj", "ccomp"):
        return None
    if first.top.head.lemma == second.top.head.lemma:  # a repeat, which "and" would only parade
        return None
    # In "It showed the risks", "it" may be all that the first sentence told.
    if second.subject.head.norm == "it" and second.top.head.lemma in _CAUSING | _SHOWING:
        return None
    # A "not", a "few" or an opening date would seem to govern the second verb too.
    if clauses.is_negated(forest, first.top) or _is_limited(forest, first.subject):
        return None
    if second.fronted[1:] or (first.fronted and second.fronted):
        return None
    if not all(_sets_the_scene(forest, unit) for unit in first.fronted):
        return None
    if not all(
        u.head.norm in {"then", "later"} or clauses.is_time(forest, u) for u in second.fronted
    ):
        return None
    was, now = (clauses.tense(forest, opening.top) for opening in (first, second))
    tenses = {was, now}
    is_origin = clauses.is_passive(forest, first.top) and (was, now) == ("past", "present")
    if len(tenses) > 1 and not is_origin and not tenses <= {"present", "perfect", "will", "can"}:
        return None
    if _says_more(forest, second.subject, first.subject):
        return None
    ands = sum(unit.head.norm == "and" for unit in forest.units)
    if forest.child(second.top, "conj") and second.conjunction == "and":
        return None
    if ands > 1 or forest.child(first.top, "advcl") or second.conjunction not in {"and", "but"}:
        return None
    shares_more = pair.arc.label != Join.SHARED_SUBJECT
    reason = f"Both sentences are about “{_named(forest, first.subject)}”, and one can say it all."
    return Habit(
        reason,
        0.72 if shares_more else 0.7,
        routine=pair.is_simple(first)
        and not (is_origin or first.fronted or pair.has_speaker(second)),
    )


def _sets_the_scene(forest: Forest, phrase: Unit) -> bool:
    """ "In the final" holds for what the subject did next. "In 1990" and "after that" may not."""
    dated = any(
        unit.head.entity in {"DATE", "TIME"} and any(map(str.isdigit, unit.text))
        for unit in forest.phrase(phrase)
    )
    return phrase.head.norm in {"at", "in"} and not dated and not clauses.is_time(forest, phrase)


def _shared_speaker(pair: Pair) -> Habit | None:
    one, other = pair.first.said, pair.second.said
    if not one or not other or one.trails or other.trails or pair.second.fronted:
        return None
    if any(is_conditional(pair.forest, unit) for unit in pair.forest.units):
        return None
    return Habit("The same speaker is credited twice running. Once will do.", 0.7, routine=False)


def _connected(pair: Pair) -> Habit | None:
    first, second = pair.first, pair.second
    # "While" for "meanwhile" can read as a contrast that was not meant.
    if not second.connective or second.conjunction not in {"but", "so"} or first.connective:
        return None
    if any(
        unit.label != "prep" and mark_after(pair.forest.phrase(unit)[-1]) for unit in second.fronted
    ):
        return None
    if pair.has_speaker(first) or (second.said and second.said.trails):
        return None
    if any(pair.forest.child(opening.top, "conj") for opening in (first, second)):
        return None
    below = (unit for unit in pair.forest.phrase(first.top) if unit.label == "advcl")
    if any(is_conditional(pair.forest, unit) for unit in below):
        return None
    if pair.size(second) < 5:  # "But it does." is short for effect
        return None
    reason = f"The second sentence follows on, and “{second.conjunction}” can say how."
    return Habit(reason, 0.5, routine=False)


def _description(pair: Pair) -> Habit | None:
    """ "Lee is a welder. She won." """
    noun, aside = pair.arc.head, _aside(pair)
    if noun is None or not pair.is_simple(aside) or pair.size(aside) > 15 or aside.fronted:
        return None
    forest = pair.forest
    titled = any(forest.child(title, "det") for title in forest.children(aside.top, "attr"))
    if pair.arc.label == Join.APPOSITION and not titled:
        return None
    if not _can_take_an_aside(pair, noun):
        return None
    reason = f"One sentence only describes “{_named(forest, noun)}”, and fits inside the other."
    return Habit(reason, 0.75 if pair.arc.label == Join.APPOSITION else 0.6)


def _relative(pair: Pair) -> Habit | None:
    noun, aside = pair.arc.head, _aside(pair)
    if noun is None or aside.fronted or not _can_take_an_aside(pair, noun):
        return None
    if noun.source == 0 and pair.forest.phrase(pair.first.top)[-1] is noun:
        # "It" carries on with the subject, unless the last noun has only just been brought in.
        is_new = any(u.head.norm in {"a", "an"} for u in pair.forest.children(noun))
        if aside.subject and aside.subject.head.norm == "it" and not is_new:
            return None
        reason = (
            f"The second sentence picks up “{_named(pair.forest, noun)}”, where the first ends."
        )
        return Habit(reason, 0.6, longest=30, routine=False)
    # Only background belongs in the middle of a sentence.
    is_background = aside.top.head.lemma in {"be", "have"} or clauses.is_passive(
        pair.forest, aside.top
    )
    if (
        noun.label in SUBJECTS
        and is_background
        and pair.is_simple(aside)
        and pair.size(aside) <= 10
    ):
        reason = f"One short sentence is background on “{_named(pair.forest, noun)}”."
        return Habit(reason, 0.5, longest=28, routine=False)
    return None


def _comment(pair: Pair) -> Habit | None:
    if pair.second.top.head.lemma not in _CAUSING or not pair.is_simple(pair.first):
        return None
    if pair.has_speaker(pair.first) or pair.has_speaker(pair.second):
        return None
    if clauses.is_negated(pair.forest, pair.first.top):
        return None
    return Habit("The second sentence gives the first one's effect.", 0.55, 30, routine=False)


def _circumstance(pair: Pair) -> Habit | None:
    if not pair.is_simple(pair.first) or pair.has_speaker(pair.first):
        return None
    return Habit("The second sentence only adds to a time or place in the first.", 0.6, 28, False)


def _aside(pair: Pair) -> Opening:
    return pair.second if pair.arc.dependent.source else pair.first


def _can_take_an_aside(pair: Pair, noun: Unit) -> bool:
    forest, aside = pair.forest, _aside(pair)
    host = pair.first if aside is pair.second else pair.second
    ends_host = forest.phrase(host.top)[-1] is noun and host is pair.first
    return (
        (noun is host.subject or (ends_host and noun.label != "attr"))
        and forest.phrase(noun)[-1] is noun
        and not (clauses.is_pronoun(noun) and host is pair.first)
        and not (aside.subject and clauses.is_pronoun(aside.subject) and aside is pair.first)
        and not (aside.subject and aside is pair.second and _says_more(forest, aside.subject, noun))
        and not pair.has_speaker(aside)
        and aside.top.head.lemma not in SAYING
        and not aside.connective
        and not _is_limited(forest, noun)
        and (not clauses.is_negated(forest, host.top) or (ends_host and _is_known(forest, noun)))
    )


def _is_known(forest: Forest, noun: Unit) -> bool:
    """A "not" leaves "her grandfather" standing, but there may be no such thing as "a buyer"."""
    return noun.head.pos == "PROPN" or bool(forest.child(noun, "poss"))


def _is_limited(forest: Forest, noun: Unit) -> bool:
    return any(u.head.norm in LIMITERS | {"some", "many", "most"} for u in forest.phrase(noun))


def _says_more(forest: Forest, later: Unit, earlier: Unit) -> bool:
    """Whether the later mention has words of its own, which a merge would move or lose."""
    known = {word.lemma for unit in forest.phrase(earlier) for word in unit.words}
    own = [u for u in forest.phrase(later) if clauses.is_content(u) and u.head.lemma not in known]
    return own not in ([], [later])


def _named(forest: Forest, noun: Unit) -> str:
    first = forest.phrase(noun)[0]
    return noun.sentence.text[first.span.start : noun.span.end]


HABITS: dict[str, Callable[[Pair], Habit | None]] = {
    Join.SHARED_SUBJECT: _shared_subject,
    Join.SHARED_AUXILIARY: _shared_subject,
    Join.SHARED_SPEAKER: _shared_speaker,
    Join.CLAUSE: _connected,
    Join.APPOSITION: _description,
    Join.REDUCED_RELATIVE: _description,
    Join.RELATIVE: _relative,
    Join.WHOSE: _relative,
    Join.COMMENT: _comment,
    Join.ADVERBIAL: _circumstance,
    Join.WHERE: _circumstance,
}
