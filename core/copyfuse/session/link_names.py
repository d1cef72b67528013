"""Each link is labelled with the words that it would write: "…emails, which were found…"."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache

from copyfuse.editing.graph.choices import ArcKind
from copyfuse.editing.graph.model import Arc, Forest, Ordering, Plan, Unit
from copyfuse.editing.wording.weaving import write_ordering
from copyfuse.text.wording import Wording

_LONGEST_WORD = 16
_CONTEXTS = ((1, 2), (2, 2), (2, 3), (3, 4))  # the words before a joint and after it
_WORDINGS_REMEMBERED = 256


def link_names(forest: Forest, plans: Mapping[Arc, Plan | None]) -> dict[Arc, str]:
    """Each arc gets the shortest of its names that tells its plan from the others."""
    names = {arc: _names(forest, arc, arc.head, plan) for arc, plan in plans.items() if arc.head}
    uses = Counter(
        (kind, name)
        for kind, name, _ in {(a.kind, n, plans[a]) for a, own in names.items() for n in own}
    )
    return {
        arc: next((name for name in own if uses[arc.kind, name] == 1), own[0])
        for arc, own in names.items()
    }


def _names(forest: Forest, arc: Arc, head: Unit, plan: Plan | None) -> list[str]:
    if arc.kind is ArcKind.MERGE:
        first, second = sorted((head, arc.dependent), key=lambda unit: unit.index)
        alike = first.text.lower() == second.text.lower()
        return [f"one “{_brief(first)}”" if alike else f"{_brief(second)} = {_brief(first)}"]
    if plan is None or (right := _after_the_joint(plan, arc.dependent)) is None:
        return [" … ".join(map(_brief, sorted((head, arc.dependent), key=lambda u: u.index)))]
    wording = _written(forest, plan.ordering)
    units = plan.ordering.units
    left = units[units.index(right) - 1]
    placed = [(start, end, piece.source) for start, end, piece in wording.placed() if piece.source]
    start = min(start for start, _, source in placed if source.overlaps(right.span))
    end = max(end for _, end, source in placed if source.overlaps(left.span))
    before, after = wording.text[:end].split(), wording.text[start:].split()
    return [
        "…" * (len(before) > back)
        + " ".join(before[-back:])
        + wording.text[end:start]
        + " ".join(after[:on]).rstrip(",;:")
        + "…" * (len(after) > on)
        for back, on in _CONTEXTS
    ]


def _after_the_joint(plan: Plan, head: Unit) -> Unit | None:
    """The first unit of the phrase or, if it opens the sentence, the first one after it."""

    def is_inside(unit: Unit | None) -> bool:
        while unit and unit is not head:
            unit = plan.parents.get(unit)
        return unit is head

    first, *others = plan.ordering.units
    opens = is_inside(first)
    return next((unit for unit in others if is_inside(unit) != opens), None)


@lru_cache(_WORDINGS_REMEMBERED)
def _written(forest: Forest, ordering: Ordering) -> Wording:
    return write_ordering(forest, ordering)


def _brief(unit: Unit) -> str:
    text = " ".join(unit.text.split())
    if len(text) <= _LONGEST_WORD:
        return text
    whole_words = text[:_LONGEST_WORD].rpartition(" ")[0]
    return (whole_words if len(whole_words) > 8 else text[: _LONGEST_WORD - 1].rstrip()) + "…"
