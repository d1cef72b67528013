"""Each gesture is a pin that the solver obeys or refuses, whichever version it ranks first."""

from dataclasses import replace

import pytest

from copyfuse.editing.fuse import fuse_sentences
from copyfuse.editing.graph.choices import Choices, Mode, Rearrangement, Reattachment
from copyfuse.editing.graph.model import Ordering
from copyfuse.editing.proposals.seams import COMMA, seams_of, set_in, without
from copyfuse.editing.safe import safe_version
from copyfuse.session import changes
from copyfuse.session.diagram import diagram_of, worth_offering
from copyfuse.session.draft import Draft, Outcome
from copyfuse.session.gestures import Gestures
from copyfuse.session.segments import SegmentKind, segments_with_cuts
from copyfuse.store import records
from promises import check_provenance, check_tree
from stand_ins import DoubtingCritic, ScriptedCritic, ScriptedDrafter

STORM = ("The ferry stayed in port on Friday.", "A storm had closed the harbour.")
BRIDGE = ("The iron footbridge was built in 1911.", "It will close for repairs on Monday.")


@pytest.fixture(scope="module")
def plain(by_grammar):
    """It finds no fault, and likes a semicolon best, and then the fewest commas."""
    critic = ScriptedCritic(by_grammar.critic, lambda e: 30.0 * (";" in e) - 9.0 * e.count(","))
    return replace(by_grammar, critic=critic)


class Editor:
    def __init__(self, engine, sources):
        self.engine = engine
        self.draft = Draft(1, sources, sentences=tuple(engine.parser.parse_all(sources)))
        self.ask(Choices())

    def ask(self, choices):
        assert records.read(records.write(choices), type(choices)) == choices
        self.result = fuse_sentences(self.engine, self.draft.sentences, choices)
        draft = replace(self.draft, choices=choices)
        self.draft = replace(draft, outcome=Outcome.of(draft, self.result))
        self.can = Gestures(self.draft, self.result)
        for version in self.result.versions:
            check_tree(self.result.graph, version.solution)
            if not (choices.order and choices.order.connectives):
                check_provenance(self.draft.sources, version.wording)
        return str(self.result)

    def do(self, gesture):
        return self.ask(gesture.choices)

    def __getitem__(self, text):
        return next(unit for unit in self.result.graph.units if unit.text == text)

    def join_with(self, joint, before):
        return self.do(next(g for text, _, g in self.can.joints(self[before]) if text == joint))


def test_moves_build_on_each_other_and_are_released_in_turn(plain):
    e = Editor(plain, BRIDGE)
    first = e.do(e.can.move(e["on"], e["close"]))
    assert first == "The iron footbridge was built in 1911; it will close on Monday for repairs."
    second = e.do(e.can.move_before(e["in"], e["The"]))
    assert second == "In 1911 the iron footbridge was built; it will close on Monday for repairs."
    assert e.ask(e.draft.choices.release(e.draft.choices.wishes[-1])) == first


def test_a_drop_that_changes_nothing_is_no_gesture(plain):
    e = Editor(plain, BRIDGE)
    assert e.can.move(e["on"], e["repairs"]) is None
    assert e.can.move(e["on"], e["Monday"]) is None
    assert e.can.lead(0) is None


def test_a_sentence_dropped_after_a_noun_becomes_a_clause_on_it(plain):
    e = Editor(plain, BRIDGE)
    assert e.do(e.can.move(e["close"], e["footbridge"])) == (
        "The iron footbridge, which will close for repairs on Monday, was built in 1911."
    )


def test_a_detail_is_dragged_from_one_report_into_the_other(plain):
    fires = ("A fire destroyed a warehouse in Leeds.", "A fire destroyed a warehouse on Monday.")
    e = Editor(plain, fires)
    e.do(e.can.move(e["on"], e["warehouse"]))
    texts = [version.text for version in e.result.versions]
    assert "A fire destroyed a warehouse on Monday in Leeds." in texts
    assert all("a warehouse on Monday" in text.partition("Leeds")[0] for text in texts)


@pytest.mark.parametrize("sources", [STORM, BRIDGE])
def test_the_second_sentence_can_lead_but_never_with_its_pronoun(plain, sources):
    e = Editor(plain, sources)
    e.do(e.can.lead(1))
    for number, version in enumerate(e.result.versions):
        assert diagram_of(e.draft.pick(number), e.result).leader == 1
        assert not version.text.startswith("It ")
    assert e.result.versions


def test_the_editors_connective_is_obeyed_and_shown_as_theirs(by_grammar, plain):
    doubter = DoubtingCritic(by_grammar.critic, lambda edit: "because" in edit)
    e = Editor(plain, STORM)
    e.engine = replace(by_grammar, critic=doubter)
    assert e.join_with("because", "A") == (
        "The ferry stayed in port on Friday because a storm had closed the harbour."
    )
    assert e.do(e.can.move(e["on"], None)).endswith("port because a storm had closed the harbour.")
    own = [each.text for each in segments_with_cuts(e.draft) if each.kind is SegmentKind.OWN]
    assert own == ["because"]
    e.join_with(";", "A")
    assert not e.draft.choices.order.connectives


def test_a_sources_connective_gives_way_to_a_word_and_comes_back_after_a_stop(plain):
    e = Editor(plain, ("The council promised a ferry.", "However, it has not found a boat."))
    first = e.draft.text
    joined = e.join_with(", but", "However")
    assert joined == "The council promised a ferry, but it has not found a boat."
    assert not e.draft.choices.order.connectives
    assert e.join_with(";", "it") == first


def test_an_order_that_cannot_be_sound_is_refused_with_the_reason_and_the_last_that_was(plain):
    e = Editor(plain, ("The mayor did not resign on Friday.", "The council met in private."))
    last = e.do(e.can.move(e["on"], None))
    said = e.do(e.can.move_before(e["not"], e["met"]))
    assert e.result.conflict.wishes == (e.draft.choices.wishes[-1],)
    assert "it would part “not” from “resign”" in said
    assert said.endswith(f"The nearest that works: {last}")


def test_the_critic_can_refuse_an_order(by_grammar):
    critic = DoubtingCritic(by_grammar.critic, lambda edit: edit.startswith("On Friday"))
    e = Editor(replace(by_grammar, critic=critic), STORM)
    e.do(e.can.hold())
    gesture = e.can.move(e["on"], None)
    assert "it would say something that the sources do not" in e.do(gesture)


def test_a_phrase_is_cut_shown_in_its_place_and_restored(plain):
    e = Editor(plain, BRIDGE)
    whole = e.draft.text
    assert "Monday" not in e.do(e.can.cut(e.can.cuttable(e["Monday"])))
    *_, before, cut, _stop = segments_with_cuts(e.draft)
    assert (before.text, cut.text, cut.kind) == ("repairs", "on Monday", SegmentKind.CUT)
    assert e.do(e.can.restore(cut.source)) == whole
    assert e.draft.choices == Choices()


def test_a_sentence_can_be_cut_after_a_phrase_has_been_taken_from_it(plain):
    e = Editor(plain, ("A fire destroyed a mill.", "A fire closed the road on Monday."))
    e.do(e.can.move(e["on"], e["mill"]))
    assert e.do(e.can.cut(e.can.cuttable(e["closed"]))) == "A fire destroyed a mill on Monday."
    assert "closed the road" in " ".join(changes.left_out(e.draft))


def test_a_phrase_dragged_out_of_a_cut_sentence_is_restored(plain):
    e = Editor(plain, ("A fire destroyed a mill.", "A fire closed the road on Monday."))
    e.do(e.can.cut(e.can.cuttable(e["closed"])))
    gesture = e.can.move(e["on"], e["mill"])
    assert e.do(gesture) == gesture.sketch.text == "A fire destroyed a mill on Monday."


def test_a_name_dragged_from_a_cut_report_is_set_beside_the_others_noun(plain):
    e = Editor(
        plain,
        ("Ana Ruiz was hurt in a fall.", "A young climber was hurt on Friday as she slipped."),
    )
    e.do(e.can.cut(e.can.cuttable(e["hurt"])))
    assert e.do(e.can.move_before(e["Ana Ruiz"], e["A"])) == (
        "Ana Ruiz, a young climber, was hurt on Friday as she slipped."
    )


def test_no_drop_parts_a_noun_from_its_article_or_a_verb_from_its_subject(plain):
    e = Editor(plain, STORM)
    for head in ("on", "closed"):
        assert e.can.move(e[head], e["The"]) is None
    for after in ("in", "closed"):
        gesture = e.can.move(e["ferry"], e[after])
        assert gesture is None or "stayed" not in gesture.sketch.text


def test_a_long_phrase_that_is_put_first_has_its_comma(plain):
    e = Editor(plain, ("Police raided the firm after a long inquiry by the bank.", STORM[1]))
    assert e.do(e.can.move(e["after"], None)).startswith("After a long inquiry by the bank, police")


def test_the_second_of_a_pair_is_put_first(plain):
    e = Editor(plain, ("The ferry carries cars and bicycles.", STORM[1]))
    assert "carries bicycles and cars" in e.do(e.can.move(e["bicycles"], e["carries"]))


def test_the_marks_round_an_aside_change_together(plain):
    for clicked in ("will", "was"):
        e = Editor(plain, BRIDGE)
        e.do(e.can.move(e["close"], e["footbridge"]))
        assert e.join_with("— which", clicked) == (
            "The iron footbridge — which will close for repairs on Monday — was built in 1911."
        )


def test_a_pronoun_written_at_a_joint_outlives_a_change_of_joint(plain):
    e = Editor(plain, ("Anna Ruiz left the firm.", "Ruiz kept her shares."))
    first = e.result.graph.forest.whole_sentence(0)
    ordering = Ordering((*first, ";", "she", e["kept"], e["her"], e["shares"]))
    e.ask(Choices().rearrange(Rearrangement("", (ordering.runs,))))
    assert e.join_with(", but", "kept") == "Anna Ruiz left the firm, but she kept her shares."


def test_a_cut_leaves_the_commas_that_are_on_show(plain):
    e = Editor(plain, BRIDGE)
    moved = e.do(e.can.move(e["on"], e["close"]))
    assert e.do(e.can.cut(e.can.cuttable(e["1911"]))) == moved.replace(" in 1911", "")
    assert len(e.draft.choices.order.ways) == 1


def test_a_word_that_limits_its_noun_is_not_cut_alone(plain):
    e = Editor(plain, ("The plan has caused little anger in the town.", STORM[1]))
    assert e["anger"] in e.can.cuttable(e["little"])


def test_an_order_obeys_a_limit_and_is_stale_when_only_common_facts_are_kept(plain):
    e = Editor(plain, BRIDGE)
    e.do(e.can.move(e["on"], e["close"]))
    choices = e.draft.choices
    assert len(e.ask(replace(choices, max_words=13)).split()) <= 13
    assert all(plan.is_asked_for for plan in e.result.best.solution.plans)
    e.ask(replace(choices, mode=Mode.COMMON))
    assert [wish.kind for wish in e.result.stale] == ["order"]


def test_an_order_outlives_a_correction_of_the_parse(plain):
    e = Editor(plain, BRIDGE)
    moved = e.do(e.can.move(e["on"], e["close"]))
    assert (
        e.ask(e.draft.choices.reattach(Reattachment(e["iron"].span, e["footbridge"].span))) == moved
    )


def test_the_safe_version_has_every_word_and_is_not_given_against_a_wish(parser):
    sentences = parser.parse_all([*STORM, "Nobody was hurt."])
    assert safe_version(sentences, Choices()).text == (
        "The ferry stayed in port on Friday; a storm had closed the harbour; nobody was hurt."
    )
    assert safe_version(sentences, Choices(max_words=9)) is None


def test_typed_words_keep_their_sources_and_what_is_lost_or_added_is_told(plain):
    draft = Editor(plain, STORM).draft.write(
        "A storm had shut the harbour; the ferry stayed in port."
    )
    traced = {piece.text: piece.source for piece in draft.wording.pieces}
    assert [traced[word].source for word in ("storm", "harbour", "ferry", "port")] == [1, 1, 0, 0]
    assert changes.left_out(draft) == ["on Friday", "closed"]
    assert changes.added(draft) == ["shut"]


JAILED = (
    "Banker Colm Reddy died on Monday in prison.",
    "Disgraced financier Colm Reddy, who was not eligible for parole, died in a federal prison.",
)


def with_one_report_cut(engine, sources):
    e = Editor(engine, sources)
    assert e.do(e.can.cut(e.can.phrase(e.result.graph.forest.tops[1]))) == sources[0]
    return e


def of_the_second(e, text):
    return next(unit for unit in e.result.graph.forest.whole_sentence(1) if unit.text == text)


def test_a_fuller_phrase_takes_the_place_of_the_one_that_it_repeats(plain):
    e = with_one_report_cut(plain, JAILED)
    e.do(e.can.move(of_the_second(e, "in"), e["Monday"]))
    texts = [version.text for version in e.result.versions]
    assert "Banker Colm Reddy died on Monday in a federal prison." in texts


def test_an_adjective_dragged_to_the_start_takes_no_comma(plain):
    e = with_one_report_cut(plain, JAILED)
    moved = e.do(e.can.move(e["Disgraced"], None))
    assert moved.lower() == "disgraced banker colm reddy died on monday in prison."


def test_a_noun_dropped_on_another_brings_its_description(plain):
    camps = (
        "Reddy was sent to a camp in May.",
        "Reddy went to Harlow Camp, known as the Country Club.",
    )
    e = with_one_report_cut(plain, camps)
    e.do(e.can.same(e["Harlow Camp"], e["camp"]))
    texts = [version.text for version in e.result.versions]
    assert "Reddy was sent to Harlow Camp, known as the Country Club, in May." in texts


def test_a_pronoun_may_lead_the_other_sentence_if_its_own_names_the_thing(plain):
    graves = (
        "Tests show that the children were killed with one cut.",
        "Diggers found 140 children with wounds to their chests.",
    )
    e = Editor(plain, graves)
    assert e.do(e.can.lead(1)).startswith("Diggers found 140 children with wounds to their chests")


def test_an_aside_keeps_its_closing_comma_when_a_phrase_leaves_again(plain):
    e = Editor(plain, ("The ship, Sukanya, stopped a raid.", "It was on patrol, near Aden."))
    forest = e.result.graph.forest
    own, aside = (seams_of(Ordering(tuple(forest.phrase(e[w])))) for w in ("stopped", "near"))
    both = set_in(own, e["Sukanya"], aside, COMMA, COMMA)
    assert without(forest, both, {unit for _, unit in aside}) == own


def test_only_the_editor_sets_the_later_of_two_neighbours_first(plain):
    backwards = "A storm had closed the harbour, and the ferry stayed in port on Friday."
    e = Editor(replace(plain, drafter=ScriptedDrafter(backwards)), STORM)
    assert backwards not in [plan.text for plan in e.result.graph.plans]
    e.do(e.can.lead(1))
    assert backwards in [version.text for version in e.result.versions]


CLIMBER = (
    "A young climber was rescued from a ledge on Friday, police said.",
    "Ana Ruiz was rescued from a narrow ledge by a helicopter crew.",
)
LAPTOPS = (
    "Thieves stole 300 laptops from a depot in Leeds.",
    "Police found some of the 300 laptops in a barn on Monday.",
)


def test_a_report_used_as_the_frame_takes_the_others_news_and_none_of_its_repeats(plain):
    e = Editor(plain, CLIMBER)
    gesture = e.can.frame(0)
    framed = (
        "Ana Ruiz, a young climber, was rescued from a narrow ledge on Friday by a helicopter "
        "crew, police said."
    )
    assert e.do(gesture) == gesture.sketch.text == framed
    assert not e.result.best.solution.lost
    assert "narrow ledge by a helicopter crew on Friday" in e.do(e.can.move(e["by"], e["ledge"]))


def test_a_frame_gives_way_to_the_other(plain):
    e = Editor(plain, CLIMBER)
    e.do(e.can.frame(0))
    framed = e.do(e.can.frame(1))
    assert framed.count("rescued") == 1
    assert all(word in framed for word in ("Ana Ruiz", "narrow", "crew", "Friday", "police said"))
    assert {span.source for span in e.draft.choices.cut} == {0}


def test_a_frame_does_without_a_detail_that_the_critic_doubts_and_says_so(by_grammar):
    critic = DoubtingCritic(by_grammar.critic, lambda edit: "helicopter" in edit)
    e = Editor(replace(by_grammar, critic=critic), CLIMBER)
    assert "Ana Ruiz, a young climber, was rescued" in e.do(e.can.frame(0))
    assert "helicopter" not in e.draft.text
    assert any("Left out" in each and "helicopter" in each for each in e.result.warnings)


def test_a_frame_takes_a_hedge_to_its_own_verb(plain):
    fires = ("A welder started the fire on Monday.", "The welder apparently started the fire.")
    e = Editor(plain, fires)
    assert e.do(e.can.frame(0)) == "A welder apparently started the fire on Monday."


def test_a_frame_never_drops_words_that_are_marked_keep(plain):
    e = Editor(plain, CLIMBER)
    e.do(e.can.keep([of_the_second(e, "rescued")]))
    e.do(e.can.frame(0))
    assert e.result.conflict


def test_neighbours_have_no_frame(plain):
    assert Editor(plain, BRIDGE).can.frame(0) is None


def test_a_frames_repeats_are_not_struck_out_in_the_result_and_are_released_with_it(plain):
    e = Editor(plain, CLIMBER)
    e.do(e.can.frame(0))
    assert all(each.kind is not SegmentKind.CUT for each in segments_with_cuts(e.draft))
    assert e.draft.choices.release(e.draft.choices.wishes[-1]) == Choices()


def test_to_restore_what_a_frame_left_out_releases_it(plain):
    e = Editor(plain, CLIMBER)
    e.do(e.can.frame(0))
    e.do(e.can.restore(of_the_second(e, "rescued").span))
    assert e.draft.choices == Choices()


def test_a_repeated_noun_phrase_gives_way_to_a_pronoun_and_comes_back(plain):
    e = Editor(plain, LAPTOPS)
    whole, again = e.draft.text, of_the_second(e, "laptops")
    assert e.can.pronoun(e["laptops"]) is None  # it has not been named yet
    assert e.do(e.can.pronoun(again)) == whole.replace("the 300 laptops", "them")
    assert not e.result.best.solution.lost
    assert e.do(e.can.restore(again.span)) == whole


def test_a_pronoun_that_could_mean_something_else_is_pointed_out(plain):
    e = Editor(plain, ("Thieves loaded 300 laptops into two vans in Leeds.", LAPTOPS[1]))
    assert "some of them" in e.do(e.can.pronoun(of_the_second(e, "laptops")))
    assert any("may take “them” for something else" in each for each in e.result.warnings)


def test_a_verb_is_dropped_into_the_other_sentences_list_of_verbs(plain):
    e = Editor(plain, ("The lorry left the road and hit a wall.", "The lorry crossed a field."))
    e.do(e.can.move(e["crossed"], e["road"]))
    texts = [version.text for version in e.result.versions]
    assert "The lorry left the road, crossed a field and hit a wall." in texts


def test_no_drop_leaves_a_verb_without_the_subject_that_it_shares(plain):
    e = Editor(plain, BRIDGE)
    e.do(e.can.move(e["close"], e["footbridge"]))
    gesture = e.can.move(e["built"], e["Monday"])
    assert gesture is None or not gesture.sketch.text.startswith("Will")


def test_helping_verbs_are_never_the_same_thing(plain):
    e = Editor(plain, BRIDGE)
    assert not e.can.may_be_the_same(e["will"], e["was"])


def test_a_link_among_three_sentences_is_sketched_without_solving(plain):
    e = Editor(plain, (*BRIDGE, "Walkers will have to use the ferry."))
    links = diagram_of(e.draft, e.result).links
    gestures = [e.can.click(link) for link in worth_offering(links)]
    solved = (fuse_sentences(plain, e.draft.sentences, each.choices) for each in gestures)
    assert any(
        str(result) == each.sketch.text for each, result in zip(gestures, solved, strict=True)
    )
    for gesture in gestures:
        assert all(word in gesture.sketch.text for word in ("1911", "repairs", "ferry"))


def test_a_pronoun_stays_when_the_words_after_it_are_cut_or_moved(plain):
    e = Editor(plain, LAPTOPS)
    e.do(e.can.pronoun(of_the_second(e, "laptops")))
    place = of_the_second(e, "in")
    assert e.can.move(place, e["Monday"]).sketch.text.endswith("of them on Monday in a barn.")
    assert e.do(e.can.cut(e.can.phrase(place))).endswith("found some of them on Monday.")
    assert e.do(e.can.cut(e.can.phrase(e["on"]))).endswith("found some of them.")


def test_clicking_a_link_releases_a_frames_cuts_with_it(plain):
    e = Editor(plain, CLIMBER)
    e.do(e.can.frame(0))
    e.do(e.can.click(worth_offering(diagram_of(e.draft, e.result).links)[0]))
    assert not e.draft.choices.cut and not e.result.best.solution.lost


def test_a_frame_takes_the_place_of_the_orders_before_it(plain):
    e = Editor(plain, CLIMBER)
    e.do(e.can.frame(0))
    e.do(e.can.frame(1))
    assert e.draft.choices.release(e.draft.choices.wishes[-1]) == Choices()


def test_the_editors_own_cut_outlasts_a_move_that_is_released(plain):
    e = Editor(plain, BRIDGE)
    cut = e.do(e.can.cut(e.can.phrase(e["close"])))
    e.do(e.can.move(e["in"], None))
    assert e.ask(e.draft.choices.release(e.draft.choices.wishes[-1])) == cut


WAREHOUSE = (
    "A fire destroyed a warehouse in Leeds on Monday.",
    "Firefighters spent six hours tackling a fire at a Leeds warehouse.",
)


def test_a_frame_with_a_clause_of_its_own_is_not_said_to_be_unmerged(plain):
    e = Editor(plain, WAREHOUSE)
    assert any("could not be merged" in each for each in e.result.warnings)
    assert "Monday; firefighters" in e.do(e.can.frame(0))
    assert not any("could not be merged" in each for each in e.result.warnings)


def test_a_frame_sets_no_clause_after_that_clauses_own_object(plain):
    e = Editor(plain, WAREHOUSE)
    framed = e.do(e.can.frame(1))
    assert "destroyed" in framed and "warehouse, which destroyed" not in framed
