"""A cut that the critic doubts is not offered, whatever else fits or fails to."""

from dataclasses import replace

import pytest

import copyfuse
from copyfuse import Span
from copyfuse.editing.graph.choices import Choices
from copyfuse.editing.judging.reading_well import how_it_reads
from copyfuse.editing.ladder import rungs
from copyfuse.editing.result import Rewording
from stand_ins import DoubtingCritic, ScriptedCritic

MILL = "The old mill, which has stood empty since 1998, will become a large hotel in the spring."
PORT = "The busy port, once the largest in Wales, will close on Friday."


@pytest.fixture
def doubting(by_grammar):
    return lambda doubts: replace(by_grammar, critic=DoubtingCritic(by_grammar.critic, doubts))


def test_another_cut_is_found_in_place_of_a_doubted_one(doubting):
    trusted = copyfuse.shorten(MILL, max_words=11, engine=doubting(lambda edit: False))
    result = copyfuse.shorten(MILL, max_words=11, engine=doubting(trusted.text.__eq__))
    assert trusted.text not in [version.text for version in result.versions] != [MILL]
    assert len(result.text.split()) <= 11 or result.warnings


@pytest.mark.parametrize("texts", [[MILL], [MILL, PORT]])
def test_if_every_cut_is_doubted_the_text_stays_whole_and_says_so(doubting, texts):
    result = copyfuse.shorten(texts, max_words=9, engine=doubting(lambda edit: True))
    assert [version.text for version in result.versions] == [" ".join(texts)]
    assert result.warnings[0].startswith("Over the limit")


def test_in_a_passage_a_doubt_of_one_sentence_leaves_the_others_to_be_cut(doubting):
    engine = doubting(lambda edit: "port" in edit)
    text = copyfuse.shorten([MILL, PORT], max_words=21, engine=engine).text
    assert text.endswith(PORT) and len(text.split()) <= 21


def test_a_fusion_to_a_limit_offers_no_doubted_cut(doubting):
    engine = doubting(lambda edit: "Wales" not in edit)
    result = copyfuse.fuse([MILL, PORT], max_words=20, engine=engine)
    assert all("Wales" in version.text for version in result.versions)


def test_the_editors_own_cut_is_made_with_a_warning(doubting):
    old = Span(0, 4, 7)
    result = copyfuse.shorten(MILL, cut=[old], engine=doubting(lambda edit: True))
    assert result.text == MILL.replace("old ", "")
    assert result.warnings == ["Check your cut: it may say something that the source does not."]


def test_the_verdict_is_the_critics_and_never_reassures_about_a_doubt(engine):
    edit = [Rewording((MILL,), "The old mill will become a hotel.", is_cut=True)]
    verdicts = [
        how_it_reads(ScriptedCritic(engine.critic, lambda _, odds=odds: odds), edit)[0]
        for odds in (4.0, 1.0, -1.0)
    ]
    assert verdicts == ["better", "same", "worse"]
    verdict, (reason,) = how_it_reads(DoubtingCritic(engine.critic, lambda edit: True), edit)
    assert verdict == "worse" and "the source does not" in reason


def test_the_ladder_starts_at_the_present_limit_and_keeps_the_other_choices():
    ladder = rungs([MILL], Choices(max_words=10, focus="mills"))
    assert [choices.max_words for choices in ladder[:3]] == [10, 9, 11]
    assert {choices.max_words for choices in ladder} == set(range(3, 17))
    assert {choices.focus for choices in ladder} == {"mills"}
