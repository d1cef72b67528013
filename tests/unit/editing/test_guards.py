"""Each guard objects to a draft that breaks it, and lets a sound one by, with no critic to help."""

from types import SimpleNamespace

import pytest

from copyfuse.editing.graph.likeness import Likeness
from copyfuse.editing.proposals import guards, syntax
from copyfuse.editing.proposals.alignment import Alignment
from copyfuse.editing.proposals.arcs import Tree
from copyfuse.editing.proposals.claims import Claims
from copyfuse.editing.proposals.disagreements import disagreements
from copyfuse.editing.proposals.evidence import Evidence
from copyfuse.editing.proposals.identities import Identities
from copyfuse.editing.proposals.tiling import tile
from copyfuse.editing.wording.weaving import write_ordering

NO_CRITIC = SimpleNamespace(references=lambda sources, mentions, words: None)

# A guard, the sources, a draft that breaks it, and one that does not.
CASES = [
    (
        guards.no_fact_is_left_out,
        "Ada Voss is a pilot. | Ada Voss likes boats but hates the sea.",
        "Ada Voss, a pilot, likes boats and hates the sea.",
        "Ada Voss, a pilot, likes boats but hates the sea.",
    ),
    (
        guards.a_dispute_is_no_aside,
        "The flood closed 12 roads. | The flood closed 15 roads.",
        "The flood, which closed 12 roads, closed 15 roads.",
        "The flood closed 12 roads; the flood closed 15 roads.",
    ),
    (
        guards.a_stop_parts_no_claim_from_its_speaker,
        "Voss said the boat was old. | Voss said the owner lied.",
        "Voss said the boat was old; the owner lied.",
        "Voss said the boat was old; Voss said the owner lied.",
    ),
    (
        guards.a_description_stays_with_its_own_name,
        "Ada Voss, 43, is a pilot. | Tom Lee hired Ada Voss.",
        "Tom Lee, 43, hired Ada Voss, a pilot.",
        "Tom Lee hired Ada Voss, 43, a pilot.",
    ),
    (
        guards.a_lone_doer_gains_no_fellows,
        "Ada Voss won the race. | Voss and her sons moved to Hull.",
        "Voss and her sons won the race and moved to Hull.",
        "Ada Voss won the race; Voss and her sons moved to Hull.",
    ),
    (
        guards.a_hedge_covers_only_its_own_verb,
        "Ada Voss allegedly lied. | Ada Voss resigned.",
        "Ada Voss allegedly lied and resigned.",
        "Ada Voss resigned and allegedly lied.",
    ),
    (
        guards.a_repeated_verb_adds_something,
        "The pool opened in May. | The pool opened at noon.",
        "The pool opened in May at noon and opened.",
        "The pool opened in May at noon.",
    ),
    (
        syntax.no_small_word_is_left_waiting,
        "The mill shut. | The firm said the mill shut despite protests.",
        "The firm said the mill shut despite.",
        "The firm said the mill shut despite protests.",
    ),
    (
        guards.both_of_a_pair_stay,
        "Ada Voss wrote the bill. | Voss and other members said the bill was fair.",
        "Ada Voss wrote the bill; other members said the bill was fair.",
        "Ada Voss wrote the bill; Voss and other members said it was fair.",
    ),
    (
        guards.a_fragment_gains_no_subject,
        "The firm makes boats. | Sells engines in Norway.",
        "The firm makes boats and sells engines in Norway.",
        "Sells engines in Norway; the firm makes boats.",
    ),
    (
        syntax.a_helper_verb_keeps_its_verb,
        "The mine will not reopen. | Some owners say the mine will not reopen.",
        "The mine will not reopen, but some owners say it will.",
        "The mine will not reopen; some owners say it will not reopen.",
    ),
    (
        guards.a_detail_stays_with_its_own_event,
        "Ada Voss sold the farm on Monday. | Ada Voss bought a boat on Monday.",
        "Ada Voss, who sold the farm on Monday, bought a boat.",
        "Ada Voss, who sold the farm on Monday, bought a boat on Monday.",
    ),
    (
        guards.an_opening_phrase_opens_its_own_event,
        "Ada Voss sold the farm. | After the flood, Ada Voss bought a boat.",
        "After the flood, Ada Voss sold the farm and bought a boat.",
        "After the flood, Ada Voss, who sold the farm, bought a boat.",
    ),
    (
        syntax.an_aside_holds_one_clause,
        "Ada Voss was born in Leeds. | Ada Voss ran a shop, and her brother taught music.",
        "Ada Voss, who ran a shop, and her brother taught music, was born in Leeds.",
        "Ada Voss was born in Leeds and ran a shop, and her brother taught music.",
    ),
    (
        syntax.no_clause_hangs_on_a_pronoun,
        "He keeps bees. | He lives in Leeds.",
        "He, who keeps bees, lives in Leeds.",
        "He keeps bees and lives in Leeds.",
    ),
    (
        guards.a_verb_keeps_its_voice,
        "Ivo Kern was cheated in May. | Ivo Kern runs a bakery.",
        "Ivo Kern, who cheated in May, runs a bakery.",
        "Ivo Kern, who was cheated in May, runs a bakery.",
    ),
    (
        guards.each_claim_keeps_its_speaker,
        "The ferry left at noon. | The ferry carried forty cars, the port said.",
        "The ferry, which left at noon, carried forty cars, the port said.",
        "The ferry left at noon; the ferry carried forty cars, the port said.",
    ),
    (
        guards.an_uncertain_reference_waits_for_the_editor,
        "Acme launched the X1. | The X1 has a steel case.",
        "Acme launched the X1 and has a steel case.",
        "Acme launched the X1; the X1 has a steel case.",
    ),
    (
        guards.an_uncertain_reference_waits_for_the_editor,
        "Ada Voss hired Ivo Kern. | Ivo Kern lives in Leeds.",
        "Ada Voss, who lives in Leeds, hired Ivo Kern.",
        "Ada Voss hired Ivo Kern, who lives in Leeds.",
    ),
    (
        guards.only_like_events_merge,
        "The mayor signed the order on Monday. | The mayor never signed the order in public.",
        "The mayor signed the order in public on Monday.",
        "The mayor signed the order on Monday but never signed the order in public.",
    ),
    (
        guards.only_like_events_merge,
        "The fire killed 12 people on Monday. | The fire killed 15 people on Monday.",
        "The fire killed 12 people and 15 people on Monday.",
        "The fire killed 12 people on Monday; the fire killed 15 people on Monday.",
    ),
    (
        guards.only_like_events_merge,
        "Leeds beat York on Monday. | York beat Leeds at home.",
        "Leeds beat York at home on Monday.",
        "Leeds beat York on Monday; York beat Leeds at home.",
    ),
    (
        guards.only_like_events_merge,
        "Most of the crew left the ship. | The crew left the ship at dawn.",
        "Most of the crew left the ship at dawn.",
        "Most of the crew left the ship; the crew left the ship at dawn.",
    ),
    (
        guards.only_like_events_merge,
        "Kern took the van. | Kern is suspected of taking the van.",
        "Kern is suspected of taking the van.",
        "Kern took the van and is suspected of taking the van.",
    ),
    (
        syntax.a_noun_has_one_count,
        "The port has 40 cranes. | The port has 12 cranes.",
        "The port has 40 12 cranes.",
        "The port has 40 cranes and 12 cranes.",
    ),
    (
        guards.negations_hedges_and_figures_stay_with_their_words,
        "Ada Voss sold the farm. | Ada Voss never sold the house.",
        "Ada Voss sold the farm and sold the house.",
        "Ada Voss sold the farm but never sold the house.",
    ),
    (
        guards.negations_hedges_and_figures_stay_with_their_words,
        "Ivo Kern resigned. | Ivo Kern allegedly leaked the memo.",
        "Ivo Kern, who leaked the memo, resigned.",
        "Ivo Kern, who allegedly leaked the memo, resigned.",
    ),
    (
        guards.each_claim_keeps_its_speaker,
        "Police said the road was shut. | The mayor resigned.",
        "Police said the road was shut and the mayor resigned.",
        "Police said the road was shut; the mayor resigned.",
    ),
    (
        guards.no_fact_is_left_out,
        "Ada Voss sold the farm. | Ada Voss moved to Leeds in 1990.",
        "Ada Voss sold the farm and moved to Leeds.",
        "Ada Voss sold the farm and moved to Leeds in 1990.",
    ),
    (
        guards.a_verb_keeps_its_voice,
        "Ivo Kern left the bank. | Ivo Kern was attacked in the street.",
        "Ivo Kern left the bank and attacked in the street.",
        "Ivo Kern left the bank and was attacked in the street.",
    ),
    (
        syntax.a_noun_keeps_its_article,
        "Ada Voss sold the farm. | Ada Voss bought a boat.",
        "Ada Voss sold the farm and bought boat.",
        "Ada Voss sold the farm and bought a boat.",
    ),
    (
        syntax.an_aside_is_closed,
        "Ada Voss sold the farm. | Ada Voss lives in Leeds.",
        "Ada Voss, who lives in Leeds sold the farm.",
        "Ada Voss, who lives in Leeds, sold the farm.",
    ),
    (
        syntax.two_clauses_need_more_than_a_comma,
        "The river rose. | The council shut the bridge.",
        "The river rose, the council shut the bridge.",
        "The river rose, and the council shut the bridge.",
    ),
    (
        guards.a_connective_comes_from_a_source,
        "The river rose. | The council shut the bridge.",
        "The river rose, so the council shut the bridge.",
        "The river rose, and the council shut the bridge.",
    ),
    (
        guards.a_connective_comes_from_a_source,
        "Ivo Kern resigned. | The firm had lost money.",
        "Ivo Kern resigned, saying the firm had lost money.",
        "Ivo Kern resigned; the firm had lost money.",
    ),
    (
        syntax.a_question_stays_a_question,
        "Will Tollan ever grow? | Tollan has one shop.",
        "Will Tollan ever grow, and Tollan has one shop.",
        "Will Tollan, which has one shop, ever grow?",
    ),
    (
        syntax.an_open_quotation_keeps_its_place,
        "Ada Voss is a pilot. | Ada Voss said: “The boat was old.",
        "Ada Voss said: “The boat was old, and Ada Voss is a pilot.",
        "Ada Voss, a pilot, said: “The boat was old.",
    ),
    (
        syntax.brackets_stay_in_pairs,
        "Ada Voss bought a boat (a ketch from Hull). | Ada Voss sold the farm.",
        "Ada Voss bought a boat (a ketch and sold the farm.",
        "Ada Voss bought a boat (a ketch from Hull) and sold the farm.",
    ),
]


def evidence(engine, forest, draft):
    identities = Identities(Likeness(forest, engine.vectors.of), NO_CRITIC)
    ordering = tile(forest, draft)
    wording = write_ordering(forest, ordering)
    alignment = Alignment(ordering, wording, engine.parser.parse(wording.text))
    tree = Tree(forest, ordering, alignment)
    claims = Claims(identities, tree, alignment, frozenset())
    arcs = tuple(tree.new_arcs(claims.retold))
    return Evidence(identities, tuple(disagreements(identities)), tree, claims, arcs, alignment)


@pytest.mark.parametrize(
    ("guard", "sources", "broken", "sound"), CASES, ids=[case[0].__name__ for case in CASES]
)
def test_a_guard_objects_only_to_the_draft_that_breaks_it(
    engine, forest_of, guard, sources, broken, sound
):
    assert list(guard(evidence(engine, forest_of(sources), broken)))
    assert not list(guard(evidence(engine, forest_of(sources), sound)))


def test_a_speaker_may_follow_the_other_reports_news_after_a_comma(engine, forest_of):
    forest = forest_of("The river rose on Monday. | The river rose, police said.")
    found = evidence(engine, forest, "The river rose on Monday, police said.")
    assert not list(syntax.two_clauses_need_more_than_a_comma(found))


def test_every_guard_has_a_case():
    assert {case[0] for case in CASES} == set(guards.GUARDS)
