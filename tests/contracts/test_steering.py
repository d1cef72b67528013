"""Pins, forbids and marks are obeyed exactly, or the clash is explained."""

from dataclasses import replace
from functools import partial

import pytest

import copyfuse
from copyfuse import ArcKey, ArcKind, CopyfuseError, Span
from copyfuse.editing.fuse import fuse_sentences
from copyfuse.editing.graph.choices import Choices, Reattachment, Wish
from stand_ins import ScriptedCritic

SOURCES = [
    "The crates showed signs of damage.",
    "They were left on the side of a road in Tollan, in the north of the county.",
]


@pytest.fixture(scope="module")
def fuse(by_grammar):
    """This critic doubts nothing, so only the editor and the guards have a say."""
    critic = ScriptedCritic(by_grammar.critic, lambda edit: 2.0)
    return partial(copyfuse.fuse, engine=replace(by_grammar, critic=critic))


def joins(result, label):
    return [key for key in result.graph.arcs_by_key if key.label == label]


def merges(result):
    return [key for key in result.graph.arcs_by_key if key.kind is ArcKind.MERGE]


def span(source, words, sources=SOURCES):
    start = sources[source].index(words)
    return Span(source, start, start + len(words))


def test_pins_steer_to_a_relative_clause_or_a_shared_subject(fuse):
    usual = fuse(SOURCES)
    ends = span(0, "showed"), span(0, "crates")
    relative = [key for key in joins(usual, "relative") if (key.dependent, key.head) == ends]
    assert fuse(SOURCES, pins=relative).text.startswith(
        "The crates, which showed signs of damage, were left on the side"
    )
    assert fuse(SOURCES, pins=joins(usual, "shared subject")).text.startswith(
        "The crates showed signs of damage and were left on the side"
    )


def test_forbidding_the_merge_brings_the_pronoun_back(fuse):
    result = fuse(SOURCES, forbids=merges(fuse(SOURCES)))
    assert all("they were left" in text for text in (result.text, *result.alternatives))


def test_a_clash_names_only_the_choices_to_blame(fuse):
    pins = [key for label in ("shared subject", "semicolon") for key in joins(fuse(SOURCES), label)]
    result = fuse(SOURCES, pins=pins, keep=[span(0, "damage")])
    assert set(result.conflict.wishes) == {Wish("pin", key) for key in pins}
    with pytest.raises(CopyfuseError, match="clash"):
        result.text  # noqa: B018


def test_a_refused_pin_gives_its_reason_and_the_nearest_sentence(fuse):
    merge = ArcKey.merge(span(0, "showed"), span(1, "county"))
    reason, nearest = fuse(SOURCES, pins=[merge]).conflict.message.split("\n")
    assert "no way was found to say these two only once" in reason
    assert nearest == f"The nearest that works: {fuse(SOURCES).text}"


def test_a_cut_takes_its_phrase_and_is_shown(fuse):
    result = fuse(SOURCES, cut=[span(1, "north")])
    assert "of a road in Tollan" in result.text and "county" not in result.text
    assert result.best.left_out == (span(1, "in the north of the county"),)


def test_cutting_a_negation_is_a_clash(fuse):
    sources = ["The firm did not report the leak.", "It paid a fine."]
    cut = span(0, "not", sources)
    assert fuse(sources, cut=[cut]).conflict.wishes == (Wish("cut", cut),)


def test_the_editor_can_add_a_merge(fuse):
    sources = ["Police stopped a van.", "A lorry had no lights."]
    merge = ArcKey.merge(span(0, "van", sources), span(1, "lorry", sources))
    result = fuse(sources, pins=[merge])
    assert merge in result.best.solution.keys
    assert "had no lights" in result.text and "lorry" not in result.text


def test_a_guess_between_two_people_is_the_editors_to_make(fuse):
    sources = ["Nora's aunt drowned in the flood.", "She was asleep upstairs."]
    merge = ArcKey.merge(span(0, "aunt", sources), span(1, "She", sources))
    pins = [merge, *joins(fuse(sources, pins=[merge]), "shared subject")]
    guess = fuse(sources, pins=pins)
    assert guess.text == "Nora's aunt drowned in the flood and was asleep upstairs."


def test_pinning_a_merge_of_two_reports_keeps_what_both_say(engine):
    sources = [
        "A climber died on Friday after falling from a ridge in the national park.",
        "A climber was killed after falling from a ridge in the national park, near a glacier.",
    ]
    merge = ArcKey.merge(span(0, "died", sources), span(1, "killed", sources))
    text = copyfuse.fuse(sources, pins=[merge], engine=engine).text
    assert [text.count(words) for words in ("ridge", "Friday", "glacier")] == [1, 1, 1]


def test_a_reattached_word_hangs_from_its_new_head(by_grammar):
    change = Reattachment(span(1, "Tollan"), span(1, "left"))
    sentences = by_grammar.parser.parse_all(SOURCES)
    forest = fuse_sentences(by_grammar, sentences, Choices(reattachments=(change,))).graph.forest
    (word,) = forest.units_in(change.word)
    assert forest.parents[word].text == "left"


def test_a_pin_that_fits_nothing_is_reported(fuse):
    stray = ArcKey(ArcKind.JOIN, Span(0, 1, 2), Span(5, 0, 3), "clause")
    assert fuse(SOURCES, pins=[stray]).stale == (Wish("pin", stray),)


def test_a_limit_that_the_whole_fusion_meets_changes_nothing(fuse):
    roomy, usual = fuse(SOURCES, max_words=40), fuse(SOURCES)
    assert (roomy.text, roomy.alternatives) == (usual.text, usual.alternatives)


def test_common_facts_only(fuse):
    sources = [
        "A fire destroyed a furniture store in Leeds on Sunday.",
        "A fire destroyed a store in Leeds, injuring two people.",
    ]
    assert fuse(sources, common=True).text == "A fire destroyed a store in Leeds."


@pytest.mark.parametrize(
    ("sources", "message"),
    [
        (["One."], "2 to 8 sentences"),
        (["One."] * 9, "2 to 8 sentences"),
        (["One.", " \n"], "Sentence 2 is empty"),
        (["word " * 200, "word " * 101], "301 words"),
        (["x" * 10**6, "One."], "characters"),
        ("One. Two.", "list of strings"),
    ],
)
def test_refusals(sources, message):
    with pytest.raises(CopyfuseError, match=message):
        copyfuse.fuse(sources)
