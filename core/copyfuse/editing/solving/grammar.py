"""What must stay for a sentence to remain grammatical when words are cut."""

from copyfuse.editing.graph.bonds.required import added_by, is_close_knit, is_required
from copyfuse.editing.graph.choices import ArcKind
from copyfuse.editing.graph.model import Plan, Unit
from copyfuse.editing.solving.program import Program


def required_arguments_stay(program: Program) -> None:
    """A verb keeps its subject and object, a preposition its noun, a noun its article."""
    for unit in program.forest.parents:
        if is_required(program.forest, unit):
            sparing = (flag for gap, flag in program.gap.items() if unit in gap.spared)
            program.stays_with_its_head(unit, unless=sparing)


def phrases_stay_complete(program: Program) -> None:
    """No "relies" without "on", in a fusion that was to keep everything."""
    if not (program.choices.leaves_out or program.graph.apart):
        program.bind(is_close_knit)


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
            # The critic has read a gap's joint, and the parser may have paired the wrong halves.
            reworked += (f for gap, f in program.gap.items() if {unit, later} & set(gap.units))
            program.model.add(joined == added).only_enforce_if([~flag for flag in reworked])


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
    a_conjunction_stays_with_what_it_adds,
]
