"""The stretches that a tree can leave out, which are the jumps that a path of words may need."""

from collections import defaultdict
from collections.abc import Iterator, Set

from copyfuse.editing.graph.choices import ArcKind
from copyfuse.editing.graph.model import Arc, Graph, Unit

Gap = tuple[Unit, Unit]  # the first and last unit left out


def possible_gaps(graph: Graph, bound: Set[Unit]) -> Iterator[Gap]:
    """Every stretch that holds nothing which the words on either side of it need."""
    needs = _needs(graph, bound)
    for top in graph.forest.tops:
        units = graph.forest.phrase(top)
        for start, first in enumerate(units):
            before = needs[units[start - 1]] if start else set()
            for end, last in enumerate(units[start:], start + 1):
                if last in before:
                    break
                after = needs[units[end]] if end < len(units) else set()
                if not any(first.index <= unit.index <= last.index for unit in after):
                    yield first, last


def _needs(graph: Graph, bound: Set[Unit]) -> dict[Unit, set[Unit]]:
    """For each unit, the units of its sentence that are in every tree that it is in."""
    forest = graph.forest
    incoming: dict[Unit, list[Arc]] = defaultdict(list)
    for arc in graph.arcs:
        incoming[arc.dependent].append(arc)
    replaceable = {unit for arc in graph.arcs for unit in arc.excludes}
    firm = bound - replaceable

    def below(unit: Unit) -> set[Unit]:
        return {unit}.union(*(below(child) for child in forest.children(unit) if child in firm))

    needs: dict[Unit, set[Unit]] = {}
    for unit in sorted(forest.units, key=lambda unit: len(forest.ancestors(unit))):
        ways = [
            needs[arc.head] if arc.head and arc.kind in {ArcKind.SOURCE, ArcKind.NOVEL} else set()
            for arc in incoming[unit]
        ]
        needs[unit] = below(unit) | set.intersection(*ways)
    return needs
