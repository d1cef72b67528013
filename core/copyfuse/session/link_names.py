"""Short names that tell one merge, join or graft from the others in the same graph."""

from collections import Counter
from collections.abc import Iterable

from copyfuse.editing.graph.choices import ArcKind
from copyfuse.editing.graph.describe import arc_label, phrase_of
from copyfuse.editing.graph.model import Arc, Unit

_LONGEST_WORD = 16
_NOUNS = {"NOUN", "PROPN", "PRON", "NUM"}
_OPENERS = {"ADP", "SCONJ", "PART"}  # these mean little without their phrase


def link_names(arcs: Iterable[Arc]) -> dict[Arc, str]:
    """Each arc gets the first of its names that no rival for the same sentence could have."""
    names = {arc: _names(arc, arc.head) for arc in arcs if arc.head}
    uses = Counter((_later(arc), name) for arc, found in names.items() for name in set(found))
    return {
        arc: next((name for name in found if uses[_later(arc), name] == 1), found[-1])
        for arc, found in names.items()
    }


def _names(arc: Arc, head: Unit) -> list[str]:
    """From the shortest to the most exact."""
    label, sentence = arc_label(arc), _number(arc.dependent)
    if arc.kind is ArcKind.MERGE:
        first, second = sorted((head, arc.dependent), key=lambda unit: unit.index)
        alike = first.text.lower() == second.text.lower()
        return [f"= {_brief(first)}" if alike else f"{_brief(second)} = {_brief(first)}"]
    if arc.kind is ArcKind.GRAFT:
        moved = phrase_of(arc.dependent)
        short = moved if arc.dependent.head.pos in _OPENERS else arc.dependent.text
        return [f"{_clipped(text)} → {_brief(head)}" for text in (short, moved)]
    tail = label if label.startswith(",") else f": {label}"
    word = _brief(head)
    exact = f"{word}{tail} ({_brief(arc.dependent)})"
    if head.head.pos in _NOUNS:
        return [word + tail, f"{word}{tail} {sentence}", exact]
    if head.source == arc.dependent.source:
        return [label, exact]
    return [label, f"{_number(head)}{tail} {sentence}", exact]


def _number(unit: Unit) -> str:
    """That of its sentence, in a circle as on the graph."""
    return chr(ord("①") + unit.source) if unit.source < 20 else f"({unit.source + 1})"


def _later(arc: Arc) -> int:
    """An arc within the first sentence is drawn among those of the second."""
    return max(1, *(unit.source for unit in (arc.head, arc.dependent) if unit))


def _brief(unit: Unit) -> str:
    return _clipped(" ".join(unit.text.split()))


def _clipped(text: str) -> str:
    if len(text) <= _LONGEST_WORD:
        return text
    whole_words = text[:_LONGEST_WORD].rpartition(" ")[0]
    return (whole_words if len(whole_words) > 8 else text[: _LONGEST_WORD - 1].rstrip()) + "…"
