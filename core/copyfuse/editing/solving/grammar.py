"""What must stay for a sentence to remain grammatical when words are cut."""

from copyfuse.editing.graph.bonds.completions import COMPLETIONS
from copyfuse.editing.graph.bonds.misparses import MISPARSES, added_by
from copyfuse.editing.graph.bonds.required import is_close_knit, is_required
from copyfuse.editing.graph.choices import ArcKind
from copyfuse.editing.graph.model import Plan, Unit
from copyfuse.editing.solving.binding import bind, bind_under_a_limit
from copyfuse.editing.solving.program import Program


def required_arguments_stay(program: Program) -> None:
    """A verb keeps its subject and object, a preposition its noun, a noun its article."""
    bind(program, is_required)


def phrases_stay_complete(program: Program) -> None:
    """No "relies" without "on", no "one" without "of them"."""
    if program.choices.leaves_out:
        bind_under_a_limit(program, COMPLETIONS)
    else:
        bind(program, is_close_knit)


def doubtful_parses_are_left_alone(program: Program) -> None:
    if program.choices.leaves_out:
        bind_under_a_limit(program, MISPARSES)


def a_short_cut_leaves_the_long_way(program: Program) -> None:
    """A dependent that takes its head's place does not have that head beside it."""
    for arc, chosen in program.arc.items():
        if arc.kind is ArcKind.NOVEL and arc.excludes != (arc.dependent,):
            for unit in arc.excludes:
                program.model.add_implication(chosen, ~program.present[unit])


def a_conjunction_stays_with_what_it_adds(program: Program) -> None:
    """No "and" with nothing after it, and no second half without its "and"."""
    forest = program.forest
    for unit, head in forest.parents.items():
        if unit.label == "cc" and unit.index > head.index and (later := added_by(forest, unit)):
            joined = sum(program.into(unit, ArcKind.SOURCE))
            added = sum(program.into(later, ArcKind.SOURCE))
            plans = [
                plan for plan in program.plan if not {unit, later, head} <= _as_they_were(plan)
            ]
            reworked = program.planned(p for p in plans if unit.source in p.sources)
            program.model.add(joined == added).only_enforce_if([~plan for plan in reworked])


def _as_they_were(plan: Plan) -> set[Unit]:
    moved = {
        arc.dependent
        for arc in plan.arcs
        if arc.kind is ArcKind.GRAFT or arc.dependent.label == "conj"
    }
    return set(plan.ordering.units) - moved


GRAMMAR = [
    required_arguments_stay,
    phrases_stay_complete,
    doubtful_parses_are_left_alone,
    a_short_cut_leaves_the_long_way,
    a_conjunction_stays_with_what_it_adds,
]
