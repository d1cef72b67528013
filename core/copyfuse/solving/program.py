"""The variables of the integer program, and the few ways that rules look at them."""

from collections import defaultdict
from collections.abc import Iterable

from ortools.sat.python.cp_model import CpModel, IntVar, LiteralT

from copyfuse.graph.choices import ArcKind, Choices
from copyfuse.graph.model import Arc, Graph, Unit


class Program:
    def __init__(self, graph: Graph, choices: Choices) -> None:
        self.graph, self.forest, self.choices = graph, graph.forest, choices
        self.model = CpModel()
        self.arc = {arc: self.flag() for arc in graph.arcs}
        self.present = {unit: self.flag() for unit in graph.units}
        self.lost = {unit: self.flag() for unit in graph.echoes}

        self.incoming: dict[Unit, list[Arc]] = defaultdict(list)
        self.silencing: dict[Unit, list[Arc]] = defaultdict(list)
        self.needing: dict[tuple[Unit, Unit], list[Arc]] = defaultdict(list)
        self._replacing: dict[Unit, list[Arc]] = defaultdict(list)
        for arc in graph.arcs:
            self.incoming[arc.dependent].append(arc)
            for unit in arc.silences:
                self.silencing[unit].append(arc)
            for pair in arc.needs:
                self.needing[pair].append(arc)
                self._replacing[pair[1]].append(arc)
            for unit in arc.excludes:
                if graph.forest.parents[unit] not in arc.silences:
                    self._replacing[unit].append(arc)
        self.merges = [arc for arc in graph.arcs if arc.kind is ArcKind.MERGE]
        self.joins = [arc for arc in graph.arcs if arc.kind is ArcKind.JOIN]
        self.spoken = {
            u: self.flag() if self.silencing[u] else self.present[u] for u in graph.units
        }

    def flag(self) -> IntVar:
        return self.model.new_bool_var("")

    def chosen(self, arcs: Iterable[Arc]) -> list[IntVar]:
        return [self.arc[arc] for arc in arcs]

    def into(self, unit: Unit, *kinds: ArcKind) -> list[IntVar]:
        return self.chosen(arc for arc in self.incoming[unit] if arc.kind in kinds)

    def roots(self, source: int) -> list[IntVar]:
        """One of these holds when a tree has its root in that sentence."""
        units = self.forest.phrase(self.forest.tops[source])
        return [flag for unit in units for flag in self.into(unit, ArcKind.ROOT)]

    def merged_away(self, unit: Unit) -> list[IntVar]:
        """The merges in which the unit is the silent twin."""
        return self.chosen(arc for arc in self.silencing[unit] if arc.kind is ArcKind.MERGE)

    def gone(self, unit: Unit) -> list[LiteralT]:
        """One of these holds when the unit no longer heads a phrase in its own place."""
        return [~self.present[unit], *self.merged_away(unit)]

    def held(self, unit: Unit) -> list[IntVar]:
        """One of these holds when the unit's place is filled: by itself, or by "who", say."""
        return [*self.into(unit, ArcKind.SOURCE), *self.chosen(self._replacing[unit])]

    def severed(self, unit: Unit) -> IntVar:
        """Holds when the unit is cut from a head that stays."""
        flag, otherwise = self.flag(), [*self.gone(self.forest.parents[unit]), *self.held(unit)]
        self.model.add_bool_or([flag, *otherwise])
        for literal in otherwise:
            self.model.add_implication(literal, ~flag)
        return flag

    def stays_with_its_head(self, unit: Unit, unless: Iterable[LiteralT] = ()) -> None:
        self.model.add_bool_or([*self.gone(self.forest.parents[unit]), *self.held(unit), *unless])

    def implies_any(self, condition: LiteralT, outcomes: Iterable[LiteralT]) -> None:
        self.model.add_bool_or([~condition, *outcomes])
