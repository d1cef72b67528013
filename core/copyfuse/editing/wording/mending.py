"""Small changes that a phrase needs because something else was cut."""

from collections.abc import Set

from copyfuse.editing.graph.clauses import has_subject, is_verb
from copyfuse.editing.graph.model import Forest, Unit


def conjunction_for(forest: Forest, first: Unit, kept: Set[Unit]) -> Unit | None:
    """The "and" that moves up before `first`, when "A, B and C" loses C."""
    opened = [u for u in (first, *forest.ancestors(first)) if _first_kept(forest, u, kept) is first]
    item = next((unit for unit in opened if unit.label == "conj"), None)
    if item is None or item not in kept or forest.parents.get(item) not in kept:
        return None
    first_item = forest.parents[item]
    if is_verb(item) and (has_subject(forest, item) or item.head.tag != first_item.head.tag):
        return None  # the parser's list is no list
    staying = (*forest.children(item, "conj"), *forest.children(forest.parents[item], "cc"))
    dropped = (
        cc
        for unit in forest.phrase(item)
        if unit is item or unit.label == "conj"
        for cc in forest.children(unit, "cc")
        if cc not in kept
    )
    return next(dropped, None) if kept.isdisjoint(staying) else None


def _first_kept(forest: Forest, head: Unit, kept: Set[Unit]) -> Unit | None:
    return next((unit for unit in forest.phrase(head) if unit in kept), None)
