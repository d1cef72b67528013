"""What must stay for a sentence to remain true. Quotations need no rule: each is one unit."""

from itertools import pairwise

from copyfuse.editing.graph.bonds import safeguards
from copyfuse.editing.graph.clauses import attribution
from copyfuse.editing.solving.content import released_by_the_editor
from copyfuse.editing.solving.program import Program


def negation_stays_with_its_head(program: Program) -> None:
    """Keeping "sign" from "did not sign" keeps "not"."""
    program.bind(safeguards.negates)


def hedges_stay_with_their_claim(program: Program) -> None:
    program.bind(safeguards.hedges)


def conditions_stay_with_their_claim(program: Program) -> None:
    program.bind(safeguards.is_conditional)


def figures_stay_with_what_they_count(program: Program) -> None:
    program.bind(safeguards.counts)


def a_limit_never_strengthens_a_claim(program: Program) -> None:
    """Comparisons, sources and denials stay with what they bound, unless the editor cuts them."""
    if program.choices.leaves_out:
        released = released_by_the_editor(program.graph, program.choices)
        program.bind(safeguards.is_careful, but=released)


def each_claim_keeps_its_speaker(program: Program) -> None:
    forest = program.forest
    for unit in forest.units:
        if said := attribution(forest, unit):
            program.implies_any(program.present[said.claim], program.said(said.cue))


def a_pronoun_keeps_its_antecedent(program: Program) -> None:
    for pronoun, antecedents in program.graph.antecedents.items():
        twins = [twin for unit in antecedents for twin in program.graph.aligned_units.get(unit, ())]
        program.implies_any(
            program.present[pronoun],
            (flag for u in (*antecedents, *twins) for flag in program.said(u)),
        )


def a_limit_spares_the_sentences_that_others_need(program: Program) -> None:
    """A fusion may lose a sentence, but no denial, half of a quotation, or what "But" answers."""
    forest = program.forest
    if program.graph.apart or not program.choices.has_limit:
        return
    released = released_by_the_editor(program.graph, program.choices)
    for top in forest.tops:
        if top not in released and safeguards.holds_an_open_quotation(forest, top):
            program.model.add_bool_or(program.said(top))
    for earlier, later in pairwise(forest.tops):
        if later not in released and safeguards.answers_a_charge(forest, later):
            program.implies_any(program.present[earlier], program.said(later))
        if earlier not in released and safeguards.leans_back(forest, later):
            program.implies_any(program.present[later], program.said(earlier))


GUARDS = [
    a_limit_spares_the_sentences_that_others_need,
    negation_stays_with_its_head,
    hedges_stay_with_their_claim,
    conditions_stay_with_their_claim,
    figures_stay_with_what_they_count,
    a_limit_never_strengthens_a_claim,
    each_claim_keeps_its_speaker,
    a_pronoun_keeps_its_antecedent,
]
