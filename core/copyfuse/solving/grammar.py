"""What must stay for a sentence to remain grammatical when words are cut."""

from copyfuse.graph.bonds import is_required
from copyfuse.graph.choices import ArcKind
from copyfuse.solving.program import Program


def required_arguments_stay(program: Program) -> None:
    """A verb keeps its subject and object, a preposition its noun, a noun its article."""
    for unit in program.forest.parents:
        if is_required(program.forest, unit):
            program.stays_with_its_head(unit)


def a_conjunction_stays_with_what_it_adds(program: Program) -> None:
    """No "and" with nothing after it, and no second half without its "and"."""
    forest = program.forest
    for unit, head in forest.parents.items():
        later = [c for c in forest.children(head, "conj") if c.index > unit.index]
        if unit.label == "cc" and unit.index > head.index and later:
            joined = sum(program.into(unit, ArcKind.SOURCE))
            added = sum(program.into(later[0], ArcKind.SOURCE))
            if merged := program.merged_away(head):  # a moved half is given its own "and"
                program.model.add(joined == added).only_enforce_if([~one for one in merged])
            else:
                program.model.add(joined == added)


GRAMMAR = [required_arguments_stay, a_conjunction_stays_with_what_it_adds]
