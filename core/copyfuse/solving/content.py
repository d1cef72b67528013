"""What counts as said, and what may be left out."""

from copyfuse.graph.bonds.required import is_close_knit, is_required
from copyfuse.graph.choices import ArcKind, Choices
from copyfuse.graph.labels import OF_VERBS
from copyfuse.graph.merges.repeats import can_be_lifted_out
from copyfuse.graph.model import Graph, Unit
from copyfuse.solving.program import Program


def a_fact_is_said_or_lost(program: Program) -> None:
    """A missing word counts as said only if its twin stands for it, not by coincidence."""
    graph, forest = program.graph, program.forest
    for unit, twins in graph.echoes.items():
        accounted = [program.present[unit], program.lost[unit]]
        program.model.add_at_most_one(accounted)
        program.model.add_bool_or([*accounted, *(program.spoken[twin] for twin in twins)])
        line = [unit, *forest.ancestors(unit)]
        if twins and not graph.repeats.intersection(line):
            merged = [merge for above in line for merge in program.merged_away(above)]
            program.model.add_bool_or([*accounted, *merged, ~program.present[line[-1]]])


def everything_is_kept(program: Program) -> None:
    """In the default mode a phrase goes only if another says the same, or the editor cut it."""
    choices, graph, forest = program.choices, program.graph, program.forest
    if choices.leaves_out:
        return
    released = released_by_the_editor(graph, choices)
    pinned = [merge for merge in program.merges if merge.key in choices.pins]
    for unit in graph.units:
        if unit in released:
            continue
        if unit in program.lost:
            line = [unit, *forest.ancestors(unit)]
            reasons = [arc for arc in pinned if not set(line).isdisjoint(arc.excludes)]
            if unit in graph.rewordable:
                reasons += [a for u in line for a in program.incoming[u] if a.label in OF_VERBS]
            program.implies_any(program.lost[unit], program.chosen(reasons))
        if unit not in forest.parents:
            program.model.add_bool_or([program.present[unit]])
        elif (
            unit.label == "cc"
            and any(c.index > unit.index for c in forest.children(forest.parents[unit], "conj"))
            and unit.index > forest.parents[unit].index
        ):
            continue
        else:
            excuses = program.into(unit, ArcKind.MERGE) if can_be_lifted_out(forest, unit) else []
            if unit in graph.repeats:  # the leading sentence keeps its copy
                excuses += program.into(forest.tops[unit.source], ArcKind.JOIN, ArcKind.MERGE)
            program.stays_with_its_head(unit, unless=excuses)


def released_by_the_editor(graph: Graph, choices: Choices) -> set[Unit]:
    """What the editor's cuts reach: each cut phrase, and what cannot stand without it."""
    forest = graph.forest
    cut = [unit for span in choices.cut for unit in forest.units_in(span)]
    released: set[Unit] = set()
    for key, arcs in graph.arcs_by_key.items():
        if key.kind is ArcKind.SOURCE and key in choices.forbids:
            cut.append(arcs[0].dependent)
    for unit in cut:
        while forest.parents.get(unit) in forest.parents and (
            is_required(forest, unit) or (not choices.has_limit and is_close_knit(forest, unit))
        ):
            unit = forest.parents[unit]
        released.update(forest.phrase(unit))
    return released


CONTENT = [a_fact_is_said_or_lost, everything_is_kept]
