"""Units that share their words and still say different things, for what stands around them."""

import re

from copyfuse.editing.graph.model import Forest, Unit, UnitKind

_OPPOSITES = [
    {"with", "without"},
    {"for", "against"},
    {"before", "after"},
    {"under", "over"},
    {"above", "below"},
    {"inside", "outside"},
]
_PLACING = {"in", "near", "outside"}
_BEFORE_A_TIME_LIMIT = {"by", "before", "until", "since", "after"}
_OF_A_CHANGE = {"by", "to", "from"}
_BEFORE_A_BOUND = {"up", "under", "over", "above", "below", "about", "around"}
_SCALES = re.compile(r"hundred|thousand|illion|dozen|(?<=[\d ])(?:m|bn|k)\b")


def only_looks_like(forest: Forest, speaker: Unit, unit: Unit) -> bool:
    """Whether `speaker` cannot stand for `unit`, even if it has all the same words."""
    ours, theirs = (_preposition(forest, each) for each in (speaker, unit))
    if are_opposites(ours, theirs):
        return True
    is_amount = {speaker.kind, unit.kind} <= {UnitKind.FIGURE, UnitKind.DATE}
    is_moved = ours != theirs and {ours, theirs} <= _OF_A_CHANGE
    if is_amount and (is_moved or _bounds(forest, unit) - _bounds(forest, speaker)):
        return True
    if speaker.kind is unit.kind is UnitKind.DATE:
        return ours != theirs and bool({ours, theirs} & _BEFORE_A_TIME_LIMIT)
    if speaker.kind is unit.kind is UnitKind.FIGURE:
        return _is_another_amount(forest, speaker, unit)
    return _is_a_namesake(forest, speaker, unit) or _is_a_namesake(forest, unit, speaker)


def are_opposites(preposition: str, other: str) -> bool:
    return {preposition, other} in _OPPOSITES


def _preposition(forest: Forest, unit: Unit) -> str:
    if unit.label == "pobj":
        return forest.parents[unit].head.norm
    before = forest.units[max(unit.index - 1, 0)]  # the parser can leave "by" without its figure
    is_bare = before.label == "prep" and not forest.children(before)
    return before.head.norm if is_bare and before.source == unit.source else ""


def _is_a_namesake(forest: Forest, person: Unit, thing: Unit) -> bool:
    """A person is not the month, place or thing of that name."""
    if person.kind is not UnitKind.NAME or not person.head.names_a_person:
        return False
    is_place = thing.head.entity == "GPE" and _preposition(forest, thing) in _PLACING
    return is_place or thing.kind is UnitKind.DATE or thing.text.islower()


def _is_another_amount(forest: Forest, speaker: Unit, figure: Unit) -> bool:
    """3 is not "3 million" or "3 miles", and 3-1 is not 1-3."""
    ours, theirs = (re.findall(r"\d+", unit.text) for unit in (speaker, figure))
    reordered = ours != theirs and sorted(ours) == sorted(theirs)
    scaled = len({bool(_SCALES.search(unit.text.lower())) for unit in (speaker, figure)}) > 1
    counted = forest.parents[figure] if figure.label == "nummod" else None
    measures = {word.lemma for word in speaker.words if word.pos in {"NOUN", "SYM"}}
    measures -= {word.lemma for word in figure.words}
    measured = counted and figure.head.entity == "CARDINAL" and measures - {counted.head.lemma}
    return bool(reordered or scaled or measured)


def _bounds(forest: Forest, figure: Unit) -> set[str]:
    """The "up" of "up to 3", whether or not the parser made one unit of it."""
    before = forest.units[max(figure.index - 2, 0) : figure.index]
    words = [unit.head.norm for unit in before if unit.source == figure.source]
    beside = words[:1] if words[1:] == ["to"] else words[-1:]
    return _BEFORE_A_BOUND.intersection((*beside, figure.words[0].norm))
