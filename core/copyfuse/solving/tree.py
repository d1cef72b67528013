"""The rules that make the chosen arcs one tree."""

from collections import defaultdict

from ortools.sat.python.cp_model import IntVar

from copyfuse.graph.choices import ArcKind
from copyfuse.graph.labels import OF_VERBS
from copyfuse.graph.model import Arc, Unit
from copyfuse.solving.program import Program


def one_root(program: Program) -> None:
    """Sentences that stay apart have one each, unless the editor has cut all of one."""
    roots = [program.roots(top.source) for top in program.forest.tops]
    every = [flag for own in roots for flag in own]
    if not program.graph.apart:
        program.model.add_exactly_one(every)
        return
    program.model.add_bool_or(every)
    cut = {unit for span in program.choices.cut for unit in program.forest.units_in(span)}
    for top, own in zip(program.forest.tops, roots, strict=True):
        program.model.add_at_most_one(own)
        if not cut.issuperset(program.forest.phrase(top)):
            program.model.add_bool_or(own)


def each_unit_has_one_head(program: Program) -> None:
    for unit, present in program.present.items():
        program.model.add_exactly_one([~present, *program.chosen(program.incoming[unit])])
    for arc, chosen in program.arc.items():
        if arc.head:
            program.model.add_implication(chosen, program.present[arc.head])


def sentences_nest(program: Program) -> None:
    """Arcs between two sentences all run one way, which rules out cycles with few variables."""
    model, count = program.model, len(program.forest.sentences)
    depth = [model.new_int_var(0, count - 1, "") for _ in range(count)]
    above: dict[tuple[int, int], IntVar] = {}
    for arc in (*program.merges, *program.joins):
        assert arc.head
        host, guest = pair = arc.head.source, arc.dependent.source
        if pair not in above:
            above[pair] = program.flag()
            model.add(depth[host] < depth[guest]).only_enforce_if(above[pair])
            if (guest, host) in above:
                model.add_at_most_one(above[pair], above[guest, host])
        model.add_implication(program.arc[arc], above[pair])


def a_unit_is_spoken_or_silenced_once(program: Program) -> None:
    for unit, present in program.present.items():
        if silencing := program.silencing[unit]:
            program.model.add_exactly_one(
                [~present, program.spoken[unit], *program.chosen(silencing)]
            )


def arcs_bring_what_they_need(program: Program) -> None:
    merges: dict[tuple[Unit | None, Unit], list[Arc]] = defaultdict(list)
    for merge in program.merges:
        merges[merge.head, merge.dependent].append(merge)
    for arc in (*program.merges, *program.joins):
        chosen = program.arc[arc]
        for pair in arc.needs:
            program.implies_any(chosen, program.chosen(merges[pair]))
        for unit in arc.excludes:
            for stays in program.into(unit, ArcKind.SOURCE):
                program.model.add_implication(chosen, ~stays)


def merges_form_stars(program: Program) -> None:
    """Merges and joins hang only on a unit that keeps its own place."""
    for arc in (*program.merges, *program.joins):
        assert arc.head
        rivals = program.into(arc.head, ArcKind.MERGE)
        if arc.kind is ArcKind.MERGE and arc.label in OF_VERBS:
            program.model.add_implication(program.arc[arc], program.spoken[arc.head])
        if rivals:
            program.model.add_at_most_one([program.arc[arc], *rivals])


TREE = [
    one_root,
    each_unit_has_one_head,
    sentences_nest,
    a_unit_is_spoken_or_silenced_once,
    arcs_bring_what_they_need,
    merges_form_stars,
]
