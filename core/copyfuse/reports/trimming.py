"""Cut from a sentence what the story has told, so that the rest of it can be told too."""

from collections.abc import Sequence, Set
from dataclasses import replace
from itertools import pairwise

from copyfuse.editing.graph.bonds import safeguards
from copyfuse.editing.graph.choices import Choices
from copyfuse.editing.graph.model import Forest, Gap, UnitKind
from copyfuse.editing.graph.vocabulary import CONDITIONS, HEDGES
from copyfuse.editing.limits import MOST_WORDS_IN_A_SENTENCE
from copyfuse.editing.proposals.passage import build_passage
from copyfuse.editing.shorten import shorten_sentences
from copyfuse.engine import Engine
from copyfuse.language.speakers import SAYING
from copyfuse.text.quotations import quoted_words
from copyfuse.text.sentence import AUXILIARIES, FINITE, SUBJECTS, Sentence, Word
from copyfuse.text.span import Span
from copyfuse.text.wording import Piece, Wording, count_words

_SURE = 0.5  # the chance that the critic must give a gap
_FEWEST_FRESH = 2  # words of news, for which a further sentence is worth its room
_SHORTEST = 5


def trimmed(
    engine: Engine, sentence: Sentence, unwanted: Set[Word], fresh: Set[Word]
) -> tuple[Wording, Choices] | None:
    """Without any of `unwanted` and with most of `fresh`, if that leaves a sound sentence."""
    if len(fresh) < _FEWEST_FRESH or count_words(sentence.text) > MOST_WORDS_IN_A_SENTENCE:
        return None
    if any(word.index in quoted_words(sentence) for word in unwanted):
        return None
    if rest := _second_clause(sentence):
        is_enough = len(fresh & set(rest)) >= max(_FEWEST_FRESH, len(fresh) / 2)
        if unwanted.isdisjoint(rest) and is_enough:
            return _on_its_own(sentence, rest), Choices()
    engine = replace(engine, drafter=None)  # these cuts have one outcome
    graph = build_passage(engine, [sentence])
    stretches = [
        Span(0, gap.units[0].span.start, gap.units[-1].span.end)
        for gap in sorted(graph.gaps, key=lambda gap: -gap.chance)
        if gap.chance >= _SURE and _is_set_off(sentence, gap) and not _is_held(graph.forest, gap)
    ]
    cuts: list[Span] = []
    while left := sorted(unwanted - _within(unwanted, *cuts), key=lambda word: word.index):
        covering = [span for span in stretches if _within({left[0]}, span)]
        if not covering:
            return None
        best = min(covering, key=lambda s: (len(_within(fresh, s)), -len(_within(unwanted, s))))
        cuts = [*(cut for cut in cuts if not best.covers(cut)), best]
    if len(fresh - _within(fresh, *cuts)) < max(_FEWEST_FRESH, len(fresh) / 2):
        return None
    choices = Choices(cut=frozenset(cuts))
    result = shorten_sentences(engine, [sentence], choices)
    if not result.versions or result.stale or result.best.warnings:
        return None
    meant = {unit for unit in result.graph.units if not any(map(unit.span.overlaps, cuts))}
    is_sound = result.best.solution.spoken == meant and count_words(result.text) >= _SHORTEST
    return (result.best.wording, choices) if is_sound else None


def _within(words: Set[Word], *spans: Span) -> set[Word]:
    return {word for word in words if any(span.start <= word.start < span.end for span in spans)}


def _is_held(forest: Forest, gap: Gap) -> bool:
    """The cut is made as the editor's own, to which some guards would give way."""
    tops = (u for u in gap.units if u in forest.parents and forest.parents[u] not in gap.units)
    return any(unit.kind is UnitKind.QUOTATION for unit in gap.units) or any(
        safeguards.is_firm(forest, unit) or safeguards.is_careful(forest, unit) for unit in tops
    )


def _is_set_off(sentence: Sentence, gap: Gap) -> bool:
    """What commas set off can go unseen. Other phrases may be what tells one thing from another."""
    before = sentence.text[: gap.units[0].span.start].rstrip()
    after = sentence.text[gap.units[-1].span.end :].lstrip()
    return (not before or before.endswith(",")) and after[:1] in {",", "."}


def _on_its_own(sentence: Sentence, words: Sequence[Word]) -> Wording:
    pieces = [
        Piece(word.text, Span(0, word.start, word.end), sentence.text[last.end : word.start])
        for last, word in pairwise((words[0], *words))
    ]
    opening = words[0].text.capitalize() if words[0].text.islower() else words[0].text
    return Wording((replace(pieces[0], text=opening), *pieces[1:]))


def _second_clause(sentence: Sentence) -> Sequence[Word]:
    """The B of "A, and B", if it is a sentence by itself. Shortening never cuts a main clause."""
    root = sentence.root
    second, joint = sentence.child(root, "conj"), sentence.child(root, "cc")
    if not second or not joint or joint.norm != "and" or not sentence.child(second, *SUBJECTS):
        return ()
    rest = sentence.phrase(second)
    before = sentence.words[: rest[0].index]
    is_finite = any(w.tag in FINITE for w in (second, *sentence.children(second, *AUXILIARIES)))
    # A speaker or a hedge in the first may cover the second, and a pronoun may need the first.
    is_covered = any(
        {w.lemma, w.norm} & (SAYING | HEDGES | CONDITIONS | {"accord"}) for w in before
    )
    looks_back = any(word.tag in {"PRP", "PRP$"} for word in rest)
    is_free = is_finite and before[-1] is joint and not (is_covered or looks_back)
    return sentence.words[rest[0].index :] if is_free else ()
