"""The variables of the integer program, and the few ways that rules look at them."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable

from ortools.sat.python.cp_model import CpModel, IntVar, LiteralT

from copyfuse.editing.graph.choices import ArcKind, Choices
from copyfuse.editing.graph.model import Arc, Forest, Graph, Plan, Unit


class Program:
    def __init__(self, graph: Graph, choices: Choices) -> None:
        self.graph, self.forest, self.choices = graph, graph.forest, choices
        self.model = CpModel()
        self.arc = {arc: self.flag() for arc in graph.arcs}
        self.present = {unit: self.flag() for unit in graph.units}
        self.lost = {unit: self.flag() for unit in graph.aligned_units}

        self.incoming: dict[Unit, list[Arc]] = defaultdict(list)
        for arc in graph.arcs:
            if arc.kind is not ArcKind.MERGE:  # a merge is a claim, and no branch of the tree
                self.incoming[arc.dependent].append(arc)
        self.plan = {plan: self.flag() for plan in graph.plans}
        self.retelling: dict[Unit, list[Plan]] = defaultdict(list)
        for plan in self.plan:
            for unit in plan.retold:
                self.retelling[unit].append(plan)
        self.gap = {gap: self.flag() for gap in graph.gaps}

    def flag(self) -> IntVar:
        return self.model.new_bool_var("")

    def chosen(self, arcs: Iterable[Arc]) -> list[IntVar]:
        return [self.arc[arc] for arc in arcs]

    def into(self, unit: Unit, *kinds: ArcKind) -> list[IntVar]:
        return self.chosen(arc for arc in self.incoming[unit] if arc.kind in kinds)

    def planned(self, plans: Iterable[Plan]) -> list[IntVar]:
        return [self.plan[plan] for plan in plans]

    def roots(self, source: int) -> list[IntVar]:
        """One of these holds when a tree has its root in that sentence."""
        units = self.forest.phrase(self.forest.tops[source])
        return [flag for unit in units for flag in self.into(unit, ArcKind.ROOT)]

    def said(self, unit: Unit) -> list[IntVar]:
        """One of these holds when the unit is there, or a plan says it in other words."""
        return [self.present[unit], *self.planned(self.retelling[unit])]

    def held(self, unit: Unit) -> list[IntVar]:
        """One of these holds when the unit's place is filled: by itself, or by "who", say."""
        leads = self.into(unit, ArcKind.ROOT) if self.plan else []
        return [
            *self.into(unit, ArcKind.SOURCE, ArcKind.GRAFT, ArcKind.JOIN),
            *self.planned(self.retelling[unit]),
            *leads,
        ]

    def severed(self, unit: Unit) -> IntVar:
        """Holds when the unit is cut from a head that stays."""
        flag, otherwise = self.flag(), [~self.present[self.forest.parents[unit]], *self.held(unit)]
        self.model.add_bool_or([flag, *otherwise])
        for literal in otherwise:
            self.model.add_implication(literal, ~flag)
        return flag

    def stays_with_its_head(self, unit: Unit, unless: Iterable[IntVar] = ()) -> None:
        self.implies_any(self.present[self.forest.parents[unit]], [*self.held(unit), *unless])

    def bind(self, bond: Callable[[Forest, Unit], bool], but: Container[Unit] = ()) -> None:
        """Keep with its head every unit of which `bond` holds."""
        for unit in self.forest.parents:
            if unit not in but and bond(self.forest, unit):
                self.stays_with_its_head(unit)

    def implies_any(self, condition: LiteralT, outcomes: Iterable[LiteralT]) -> None:
        self.model.add_bool_or([~condition, *outcomes])
