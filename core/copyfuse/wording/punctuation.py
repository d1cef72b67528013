"""Which of a sentence's own marks survive when some of its words do not."""

from collections.abc import Set

from copyfuse.graph.model import Forest, Unit
from copyfuse.text.sentence import Sentence, Word
from copyfuse.wording.tokens import DASHES

_BRACKETS = {"(": ")", "[": "]", "{": "}"}
_LEAD_INS = {"advcl", "prep", "ccomp", "advmod", "npadvmod", "intj", "parataxis", "dep", "dobj"}
_TRAILERS = {"relcl", "appos", "advcl", "acl", "cc", "conj", "parataxis"}


def bracket_pairs(sentence: Sentence) -> list[tuple[int, int]]:
    pairs, unclosed = [], []
    for word in sentence.words:
        if word.norm in _BRACKETS:
            unclosed.append(word)
        elif unclosed and word.norm == _BRACKETS[unclosed[-1].norm]:
            pairs.append((unclosed.pop().index, word.index))
    return pairs


def extent(first: Unit, last: Unit) -> tuple[int, int]:
    """The word numbers from one unit to another, widened to leave no bracket unmatched."""
    start, end = first.words[0].index, last.words[-1].index
    for opening, closing in bracket_pairs(first.sentence):
        if start <= opening <= end:
            end = max(end, closing)
        elif start <= closing <= end:
            start = opening
    return start, end


def setting_off(forest: Forest, head: Unit) -> Word | None:
    """The comma or dash that opens the phrase of `head`, if one does."""
    first = forest.phrase(head)[0].words[0].index
    before = head.sentence.norm_at(first - 1)
    return head.sentence.words[first - 1] if before == "," or before in DASHES else None


def survives(forest: Forest, source: int, mark: Word, kept: Set[Unit]) -> bool:
    sentence = forest.sentences[source]
    for opening, closing in bracket_pairs(sentence):
        inside = any(forest.unit_of(source, index) in kept for index in range(opening, closing))
        if mark.index in (opening, closing) or (opening < mark.index < closing and not inside):
            return inside
    dashes = [
        w.index
        for w in sentence.words
        if w.norm in DASHES and not any(w in u.words for u in forest.units if u.source == source)
    ]
    if len(dashes) == 2 and mark.index in dashes and _holds_a_phrase(forest, source, dashes):
        return any(forest.unit_of(source, index) in kept for index in range(*dashes))
    left = _nearest(forest, source, range(mark.index - 1, -1, -1))
    right = _nearest(forest, source, range(mark.index + 1, len(sentence.words)))
    if right is None or (right in kept and (left is None or left in kept)):
        return True
    if left is None:
        return False

    def stays(head: Unit) -> bool:
        return any(unit in kept for unit in forest.phrase(head))

    opened = [u for u in (right, *forest.ancestors(right)) if forest.phrase(u)[0] is right][-1:]
    if mark.norm in {";", ":"}:
        return stays(opened[0]) if opened else any(u.index > left.index for u in kept)
    closed = [
        u
        for u in (left, *forest.ancestors(left))
        if forest.phrase(u)[-1] is left and _is_set_off(forest, u)
    ]
    if closed:
        return any(map(stays, closed)) or any(u.label in _TRAILERS and stays(u) for u in opened)
    if left.label == "amod" or right.label == "amod":
        return False
    return any(map(stays, opened)) if opened else right in kept


def _holds_a_phrase(forest: Forest, source: int, dashes: list[int]) -> bool:
    """Whether two dashes are a pair round an aside, with more of the sentence after them."""
    words = forest.sentences[source].words
    beside = [words[at + step] for at in dashes for step in (-1, 1) if 0 <= at + step < len(words)]
    pairs = (beside[:2], beside[2:])
    return len(beside) == 4 and not any(a.norm.isdigit() and b.norm.isdigit() for a, b in pairs)


def _is_set_off(forest: Forest, unit: Unit) -> bool:
    """Whether a mark after the phrase is there to close it."""
    parent = forest.parents.get(unit)
    if parent is None or unit.label in {"conj", "amod"}:
        return False
    if unit.index < parent.index:
        return unit.label in _LEAD_INS
    return setting_off(forest, unit) is not None


def _nearest(forest: Forest, source: int, indices: range) -> Unit | None:
    return next((unit for index in indices if (unit := forest.unit_of(source, index))), None)
