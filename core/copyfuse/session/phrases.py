"""Fold a sentence into the phrases that an editor would move or cut as one."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby, pairwise

from copyfuse.editing.graph.model import Forest, Unit
from copyfuse.text.sentence import SUBJECTS

_CLAUSES = {"advcl", "relcl", "acl", "ccomp", "csubj", "parataxis", "appos"}
_DETAILS = {"prep", "agent", "npadvmod", "conj"}
_OPENERS = {"cc", "mark"}
_VERBS = {"VERB", "AUX"}
_LONGEST = 46  # characters, from which a phrase is divided further if it can be
_FORESTS_REMEMBERED = 8

Phrase = tuple[Unit, ...]


@lru_cache(_FORESTS_REMEMBERED)
def phrases(forest: Forest) -> tuple[Phrase, ...]:
    """In reading order. Only the parse decides, so that nothing moves on a re-solve."""
    heads = {unit for unit in forest.units if _stands_apart(forest, unit)}
    while True:
        found = tuple(_divided(forest, heads))
        if not (more := {head for phrase in found if (head := _divider(forest, phrase, heads))}):
            return found
        heads |= more


def head_of(forest: Forest, phrase: Sequence[Unit]) -> Unit:
    """The unit nearest to the top of its sentence. An opening "and" or "that" is never its head."""
    own = phrase[phrase[0].label in _OPENERS and len(phrase) > 1 :]
    return min(own, key=lambda unit: len(forest.ancestors(unit)))


@lru_cache(_FORESTS_REMEMBERED)
def with_marks(forest: Forest) -> dict[Unit, tuple[int, int]]:
    """Where each unit starts and ends in its sentence, with the marks that cling to it."""
    found = {}
    for top in forest.tops:
        units, text = forest.whole_sentence(top.source), top.sentence.text
        start = 0
        for unit, following in pairwise(units):
            between = text[unit.span.end : following.span.start]
            opening = between.rpartition(" ")[2] if " " in between else ""
            end = following.span.start - len(opening)
            found[unit], start = (start, end), end
        found[units[-1]] = (start, len(text))
    return found


def _stands_apart(forest: Forest, unit: Unit) -> bool:
    head = forest.parents.get(unit)
    if head is None or unit.label in _CLAUSES:
        return True
    is_of_a_verb = head.head.pos in _VERBS
    if unit.label in SUBJECTS:  # but the "who" of "who left" is no phrase
        return head not in forest.parents or len(forest.phrase(unit)) > 2
    is_set_off = unit.sentence.norm_at(forest.phrase(unit)[0].words[0].index - 1) == ","
    if unit.label == "advmod":
        return is_of_a_verb and unit.sentence.norm_at(unit.words[-1].index + 1) == ","
    needs_it = unit.follows(head) and (head.label == "acl" or head.head.lemma == "be")
    completes = unit.label == "prep" and (needs_it or unit.head.norm in {"of", "than"})
    return unit.label in _DETAILS and (is_of_a_verb or is_set_off) and not completes


def _divided(forest: Forest, heads: set[Unit]) -> Iterator[Phrase]:
    def owner(unit: Unit) -> Unit:
        following = forest.units[unit.index + 1 :][:1]
        if unit.label in _OPENERS and following and following[0].source == unit.source:
            unit = following[0]
        return next(each for each in (unit, *forest.ancestors(unit)) if each in heads)

    return (tuple(units) for _, units in groupby(forest.units, owner))


def _divider(forest: Forest, phrase: Phrase, heads: set[Unit]) -> Unit | None:
    """Of a long phrase, the part that begins nearest to its middle."""
    start, end = phrase[0].span.start, phrase[-1].span.end
    parts = [
        unit
        for unit in phrase[1:]
        if unit not in heads and forest.phrase(unit)[0].index > phrase[0].index
        if unit.label in {*_DETAILS, "xcomp", "dobj", "attr", "pcomp"}
    ]
    if end - start <= _LONGEST or not parts:
        return None
    return min(parts, key=lambda unit: abs(2 * forest.phrase(unit)[0].span.start - start - end))
