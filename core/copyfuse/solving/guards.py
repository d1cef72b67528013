"""What must stay for a sentence to remain true. Quotations need no rule: each is one unit."""

from collections.abc import Callable

from copyfuse.graph.choices import ArcKind
from copyfuse.graph.clauses import attribution
from copyfuse.graph.model import Unit
from copyfuse.graph.vocabulary import CONDITIONS, HEDGES, NEGATIONS
from copyfuse.solving.program import Program


def _bind(program: Program, matters: Callable[[Unit], bool]) -> None:
    for unit in program.forest.parents:
        if matters(unit):
            program.stays_with_its_head(unit)


def negation_stays_with_its_head(program: Program) -> None:
    """Keeping "sign" from "did not sign" keeps "not"."""
    _bind(program, lambda unit: unit.label == "neg" or unit.head.norm in NEGATIONS)


def hedges_stay_with_their_claim(program: Program) -> None:
    _bind(program, lambda unit: unit.head.norm in HEDGES)


def conditions_stay_with_their_claim(program: Program) -> None:
    children = program.forest.children
    _bind(
        program,
        lambda unit: any(u.head.norm in CONDITIONS for u in (unit, *children(unit, "mark"))),
    )


def figures_stay_with_what_they_count(program: Program) -> None:
    _bind(program, lambda unit: unit.label == "nummod")


def each_claim_keeps_its_speaker(program: Program) -> None:
    forest = program.forest
    for unit in forest.units:
        if said := attribution(forest, unit):
            for claimed in program.into(said.claim, ArcKind.SOURCE, ArcKind.ROOT, ArcKind.JOIN):
                program.model.add_implication(claimed, program.present[said.cue])


def a_pronoun_keeps_its_antecedent(program: Program) -> None:
    for pronoun, antecedents in program.graph.antecedents.items():
        twins = [twin for unit in antecedents for twin in program.graph.echoes.get(unit, ())]
        program.implies_any(
            program.spoken[pronoun], (program.present[u] for u in (*antecedents, *twins))
        )


GUARDS = [
    negation_stays_with_its_head,
    hedges_stay_with_their_claim,
    conditions_stay_with_their_claim,
    figures_stay_with_what_they_count,
    each_claim_keeps_its_speaker,
    a_pronoun_keeps_its_antecedent,
]
