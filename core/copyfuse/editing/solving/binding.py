"""Turn a test of "cannot do without" into constraints."""

from collections.abc import Sequence

from copyfuse.editing.graph.bonds.bond import Bond, held_by
from copyfuse.editing.solving.content import released_by_the_editor
from copyfuse.editing.solving.program import Program


def bind(program: Program, bond: Bond) -> None:
    for unit in program.forest.parents:
        if bond(program.forest, unit):
            program.stays_with_its_head(unit)


def bind_under_a_limit(program: Program, bonds: Sequence[Bond]) -> None:
    """Rules of thumb give way to the editor's cuts, and to what another sentence says anyway."""
    graph, forest = program.graph, program.forest
    held = held_by(forest, *bonds) - released_by_the_editor(graph, program.choices)
    for unit in forest.parents:
        if unit in held:
            program.stays_with_its_head(unit)
