"""What must stay for a sentence to remain true. Quotations need no rule: each is one unit."""

from copyfuse.graph import safeguards
from copyfuse.graph.choices import ArcKind
from copyfuse.graph.clauses import attribution
from copyfuse.graph.narrowing import is_conditional
from copyfuse.solving.binding import bind, bind_under_a_limit
from copyfuse.solving.program import Program


def negation_stays_with_its_head(program: Program) -> None:
    """Keeping "sign" from "did not sign" keeps "not"."""
    bind(program, safeguards.negates)


def hedges_stay_with_their_claim(program: Program) -> None:
    bind(program, safeguards.hedges)


def conditions_stay_with_their_claim(program: Program) -> None:
    bind(program, is_conditional)


def figures_stay_with_what_they_count(program: Program) -> None:
    bind(program, safeguards.counts)


def a_limit_never_strengthens_a_claim(program: Program) -> None:
    """Qualifiers, comparisons, sources, denials and narrowing words stay with what they bound."""
    if program.choices.is_limited:
        bind_under_a_limit(program, safeguards.CAREFUL)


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
    a_limit_never_strengthens_a_claim,
    each_claim_keeps_its_speaker,
    a_pronoun_keeps_its_antecedent,
]
