"""Which of a sentence's own marks survive when some of its words do not."""

from collections.abc import Set

from copyfuse.editing.graph.clauses import first_conjunct, is_verb
from copyfuse.editing.graph.model import Forest, Unit, UnitKind
from copyfuse.editing.graph.phrases import phrase_opened_by
from copyfuse.editing.wording.mending import conjunction_for
from copyfuse.editing.wording.tokens import DASHES, SEPARATORS
from copyfuse.text.sentence import FINITE, SUBJECTS, Sentence, Word

_BRACKETS = {"(": ")", "[": "]", "{": "}"}
_STOPS = {".", "!", "?", "…"}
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
    if mark.is_citation:  # `polish` puts each beside what it cites
        return True
    for opening, closing in bracket_pairs(sentence):
        inside = any(forest.unit_of(source, index) in kept for index in range(opening, closing))
        if mark.index in (opening, closing) or (opening < mark.index < closing and not inside):
            return inside
    dashes = [
        w.index
        for w in sentence.words
        if w.norm in DASHES and not any(w in u.words for u in forest.units if u.source == source)
    ]
    if len(dashes) == 3 and sentence.words[0].text.isupper():
        dashes = dashes[1:]  # the first ends a dateline
    if len(dashes) == 2 and mark.index in dashes and _holds_a_phrase(forest, source, dashes):
        return any(forest.unit_of(source, index) in kept for index in range(*dashes))
    left = _nearest(forest, source, range(mark.index - 1, -1, -1))
    right = _nearest(forest, source, range(mark.index + 1, len(sentence.words)))
    if left is None or right is None:
        is_last = not any(word.norm in _STOPS for word in sentence.words[mark.index + 1 :])
        return (left or right) in kept or (right is None and (is_last or mark.norm in _STOPS))
    if mark.norm not in SEPARATORS:  # an apostrophe, a sign, or an abbreviation's stop
        return left in kept and (right in kept or left.span.end == mark.start)
    return _separates(forest, mark, left, right, kept)


def _separates(forest: Forest, mark: Word, left: Unit, right: Unit, kept: Set[Unit]) -> bool:
    """Whether a comma or the like still closes the phrase before it, or opens the one after."""
    if mark.norm == "," and (
        _parts_name_and_verb(forest, left, right, kept)
        or _now_ends_a_list(forest, right, kept)
        or _is_now_an_opening_speaker(forest, left, kept)
    ):
        return False

    def stays(head: Unit) -> bool:
        is_said = any(unit in kept for unit in forest.phrase(head))
        return is_said and not _stands_in_for_its_head(forest, head, kept)

    opened = [u for u in (right, *forest.ancestors(right)) if forest.phrase(u)[0] is right][-1:]
    ending = (u for u in (left, *forest.ancestors(left)) if forest.phrase(u)[-1] is left)
    closed = [unit for unit in ending if _is_set_off(forest, unit)]
    opens_a_trailer = any(stays(unit) and _takes_a_comma(forest, unit) for unit in opened)
    if left in kept and right in kept:
        return not closed or any(map(stays, closed)) or opens_a_trailer
    if mark.norm in {";", ":"}:
        if left in kept and _a_clause_follows(forest, right, kept):
            return True
        return stays(opened[0]) if opened else any(u.index > left.index for u in kept)
    last = next((u for u in reversed(forest.units[: left.index + 1]) if u in kept), left)
    opens_something = last.label in {"cc", "mark", "prep", "det", "poss"} or last.head.tag == "WRB"
    if mark.norm == "," and opens_something:
        return False  # "and, despite the rain, none came"
    if closed:
        return any(map(stays, closed)) or opens_a_trailer
    if left.label == "amod" or (right.label == "amod" and all(u.label == "amod" for u in opened)):
        return False  # it parted two adjectives, and not two items of a list
    if right not in kept and opened and opened[0].label != "relcl" and opened[0] not in kept:
        return False
    return any(map(stays, opened)) if opened else right in kept


def _a_clause_follows(forest: Forest, first: Unit, kept: Set[Unit]) -> bool:
    """Whether a clause begins there and keeps its subject, whatever it loses before that."""
    subjects = (forest.child(unit, *SUBJECTS) for unit in forest.ancestors(first))
    return any(subject and subject in kept and subject.index > first.index for subject in subjects)


def _is_now_an_opening_speaker(forest: Forest, verb: Unit, kept: Set[Unit]) -> bool:
    """As in "(By noon,) Lee said, the fire was out"."""
    if verb.label != "parataxis" or verb not in kept:
        return False
    first = forest.phrase(verb)[0]
    opening = [unit for unit in forest.whole_sentence(verb.source) if unit.index < first.index]
    return bool(opening) and first is not verb and kept.isdisjoint(opening)


def _now_ends_a_list(forest: Forest, first: Unit, kept: Set[Unit]) -> bool:
    """The "and" of "A, B, C and D" takes the place of the first comma when C and D go."""
    own = (unit for unit in forest.phrase(phrase_opened_by(forest, first)) if unit in kept)
    opening = next(own, None)
    return bool(opening and conjunction_for(forest, opening, kept))


def _stands_in_for_its_head(forest: Forest, unit: Unit, kept: Set[Unit]) -> bool:
    """The name in "met (the mayor,) Lee Ray" is no longer an aside, nor "B" in "(A,) B and C"."""
    head = forest.parents.get(unit, unit)
    if unit.label == "conj":
        earlier = (u for u in forest.phrase(first_conjunct(forest, unit)) if u.index < unit.index)
        return (
            head not in kept
            and not any(u in kept and u.label == "conj" for u in earlier)
            and (first_conjunct(forest, unit) not in kept)
        )
    if unit.label == "relcl" and any(name in kept for name in forest.children(head, "appos")):
        return False
    return unit.label in {"appos", "relcl"} and unit in kept and head not in kept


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
    if first.label == "mark":
        return first.norm != "that"
    if unit.label == "prep":  # "according to", "including", and a "with" that adds to the clause
        return first.tag == "VBG" or (first.norm == "with" and is_verb(forest.parents[unit]))
    is_a_trailer = unit.label in _TRAILERS or (unit.label == "npadvmod" and first.pos == "DET")
    return is_a_trailer and first.tag != "TO" and first.norm != "that"


def _holds_a_phrase(forest: Forest, source: int, dashes: list[int]) -> bool:
    """Whether two dashes are a pair round an aside, with more of the sentence after them."""
    words = forest.sentences[source].words
    beside = [words[at + step] for at in dashes for step in (-1, 1) if 0 <= at + step < len(words)]
    pairs = (beside[:2], beside[2:])
    return len(beside) == 4 and not any(a.norm.isdigit() and b.norm.isdigit() for a, b in pairs)


def _is_set_off(forest: Forest, unit: Unit) -> bool:
    """Whether a mark after the phrase is there to close it."""
    parent = forest.parents.get(unit)
    if parent is None or unit.label == "conj":
        return False
    if unit.index < parent.index:
        return unit.label in _LEAD_INS
    return setting_off(forest, unit) is not None


def _nearest(forest: Forest, source: int, indices: range) -> Unit | None:
    return next((unit for index in indices if (unit := forest.unit_of(source, index))), None)
