"""Which of a sentence's own marks survive when some of its words do not."""

from collections.abc import Set

from copyfuse.editing.graph.model import Forest, Unit, UnitKind
from copyfuse.editing.graph.phrases import phrase_opened_by
from copyfuse.editing.graph.vocabulary import SUBJECTS
from copyfuse.editing.wording.tokens import DASHES
from copyfuse.text.sentence import FINITE, Sentence, Word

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
    if mark.is_citation:
        return _nearest(forest, source, range(mark.index, -1, -1)) in kept or all(
            word.is_mark for word in sentence.words[mark.index :]
        )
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
    if mark.norm == "," and left and right and _parts_name_and_verb(forest, left, right, kept):
        return False
    if mark.norm == "," and right and _now_ends_a_list(forest, right, kept):
        return False
    if mark.norm == "," and left and _is_now_an_opening_speaker(forest, left, kept):
        return False
    if mark.norm == "." and left and right:  # an abbreviation's, though the parser split it off
        return left in kept
    if right is None or (right in kept and (left is None or left in kept)):
        return True
    if left is None:
        return False

    def stays(head: Unit) -> bool:
        return any(unit in kept for unit in forest.phrase(head))

    opened = [u for u in (right, *forest.ancestors(right)) if forest.phrase(u)[0] is right][-1:]
    if mark.norm in {";", ":"}:
        return stays(opened[0]) if opened else any(u.index > left.index for u in kept)
    if mark.norm == "," and left.label in {"cc", "mark"} and left in kept:
        return False  # "and, despite the rain, none came"
    if any(_stands_in_for_its_head(forest, u, kept) for u in opened):
        return False
    closed = [
        u
        for u in (left, *forest.ancestors(left))
        if forest.phrase(u)[-1] is left and _is_set_off(forest, u)
    ]
    if closed:
        return any(
            stays(u) and not _stands_in_for_its_head(forest, u, kept) for u in closed
        ) or any(stays(u) and _takes_a_comma(forest, u) for u in opened)
    if left.label == "amod" or (right.label == "amod" and all(u.label == "amod" for u in opened)):
        return False  # it parted two adjectives, and not two items of a list
    return any(map(stays, opened)) if opened else right in kept


def _is_now_an_opening_speaker(forest: Forest, verb: Unit, kept: Set[Unit]) -> bool:
    """As in "(By noon,) Lee said, the fire was out"."""
    if verb.label != "parataxis" or verb not in kept:
        return False
    first = forest.phrase(verb)[0]
    opening = [unit for unit in forest.whole_sentence(verb.source) if unit.index < first.index]
    return bool(opening) and first is not verb and kept.isdisjoint(opening)


def _now_ends_a_list(forest: Forest, first: Unit, kept: Set[Unit]) -> bool:
    """The "and" of "A, B, C and D" takes the place of the first comma when C and D go."""
    item = phrase_opened_by(forest, first)
    if item.label != "conj" or item not in kept or forest.parents.get(item) not in kept:
        return False
    joiners = [
        u for u in forest.phrase(item) if u.label == "cc" and forest.parents[u].label == "conj"
    ]
    staying = (*forest.children(item, "conj"), *forest.children(forest.parents[item], "cc"))
    return bool(joiners) and kept.isdisjoint((*joiners, *staying))


def _stands_in_for_its_head(forest: Forest, unit: Unit, kept: Set[Unit]) -> bool:
    """The name in "met (the mayor,) Lee Ray" is no longer an aside."""
    return unit.label == "appos" and unit in kept and forest.parents.get(unit, unit) not in kept


def _parts_name_and_verb(forest: Forest, name: Unit, verb: Unit, kept: Set[Unit]) -> bool:
    """As in "(the mayor,) Lee Ray, left", whichever of the two the parser took for the subject."""
    if name.kind is not UnitKind.NAME or name not in kept or verb.head.tag not in FINITE:
        return False
    if name.label not in {"appos", *SUBJECTS} or not setting_off(forest, name):
        return False
    title = forest.units[forest.phrase(name)[0].index - 1]
    described = forest.parents.get(name) if name.label == "appos" else title
    return title.head.tag == "NN" and title not in kept and described not in kept


def _takes_a_comma(forest: Forest, unit: Unit) -> bool:
    """Whether the phrase would have a comma before it even with no aside there."""
    first = forest.phrase(unit)[0].head
    return unit.label in _TRAILERS and first.tag != "TO" and first.norm != "that"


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
