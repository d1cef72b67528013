"""The path through the kept words (Thadani and McKeown 2013), as the gaps that it jumps."""

from collections import defaultdict

from ortools.sat.python.cp_model import IntVar

from copyfuse.editing.graph.model import Unit
from copyfuse.editing.solving.content import may_go_with, released_by_the_editor
from copyfuse.editing.solving.program import Program


def a_word_goes_only_in_a_gap(program: Program) -> None:
    """Or with the editor's own cut, which need be none that was proposed."""
    if not program.graph.apart:
        return
    over: dict[Unit, list[IntVar]] = defaultdict(list)
    for gap, flag in program.gap.items():
        for unit in gap.units:
            over[unit].append(flag)
    released = released_by_the_editor(program.graph, program.choices)
    for unit, present in program.present.items():
        if may_go_with(program.forest, unit, released):
            program.model.add_at_most_one([present, *over[unit]])
        else:
            program.model.add_exactly_one([present, *over[unit]])


def a_short_cut_needs_its_gap(program: Program) -> None:
    for gap, flag in program.gap.items():
        for arc in gap.arcs:
            program.model.add_implication(program.arc[arc], flag)
        # Or the words that it spares would be the only thing it was for.
        program.model.add_bool_and(program.chosen(gap.arcs[:1])).only_enforce_if(flag)


GAPS = [a_word_goes_only_in_a_gap, a_short_cut_needs_its_gap]
