"""What counts as said, and what may be left out."""

from collections.abc import Set

from copyfuse.editing.graph.bonds.required import is_close_knit, is_required
from copyfuse.editing.graph.choices import ArcKind, Choices
from copyfuse.editing.graph.model import Forest, Graph, Unit
from copyfuse.editing.solving.program import Program


def a_fact_is_said_or_lost(program: Program) -> None:
    """A missing word counts as said only if a plan says so, or its whole sentence has gone."""
    model = program.model
    for unit, twins in program.graph.aligned_units.items():
        accounted = [program.present[unit], program.lost[unit]]
        model.add_at_most_one(accounted)
        plans = program.retelling[unit]
        for plan in plans:
            for teller in plan.retold[unit]:
                model.add_bool_or([~program.plan[plan], *program.said(teller), program.lost[unit]])
        model.add_bool_or(
            [*accounted, *program.planned(plans), *(program.present[t] for t in twins)]
        )
        if twins:
            top = program.forest.tops[unit.source]
            for is_in in program.said(top):
                model.add_bool_or([*accounted, *program.planned(plans), ~is_in])


def everything_is_kept(program: Program) -> None:
    """In the default mode a phrase goes only if another says the same, or the editor cut it."""
    if program.choices.leaves_out or program.graph.apart:
        return
    released = released_by_the_editor(program.graph, program.choices)
    for unit in program.graph.units:
        if not may_go_with(program.forest, unit, released):
            program.model.add_bool_or(program.said(unit))
            if unit in program.lost:
                program.model.add(program.lost[unit] == 0)


def may_go_with(forest: Forest, unit: Unit, released: Set[Unit]) -> bool:
    """An "and" goes with the half that the editor cut."""
    if unit in released:
        return True
    is_inner = unit.label == "cc" and unit in forest.parents
    return is_inner and not released.isdisjoint(forest.children(forest.parents[unit], "conj"))


def released_by_the_editor(graph: Graph, choices: Choices) -> set[Unit]:
    """What the editor's cuts reach: each cut phrase, and what cannot stand without it."""
    forest = graph.forest
    cut = [unit for span in choices.cut for unit in forest.units_in(span)]
    released: set[Unit] = set()
    is_whole = not (graph.apart or choices.has_limit)
    for key, arcs in graph.arcs_by_key.items():
        if key.kind is ArcKind.SOURCE and key in choices.forbids:
            cut.append(arcs[0].dependent)
    for unit in cut:
        while forest.parents.get(unit) in forest.parents and (
            is_required(forest, unit) or (is_whole and is_close_knit(forest, unit))
        ):
            unit = forest.parents[unit]
        released.update(forest.phrase(unit))
    return released


CONTENT = [a_fact_is_said_or_lost, everything_is_kept]
