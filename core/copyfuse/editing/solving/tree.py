"""The rules that make the chosen arcs one tree."""

from copyfuse.editing.graph.choices import ArcKind
from copyfuse.editing.solving.program import Program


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
        if arc.head and arc.kind is not ArcKind.MERGE:
            program.model.add_implication(chosen, program.present[arc.head])


TREE = [one_root, each_unit_has_one_head]
