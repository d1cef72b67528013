"""Pins, forbids and marks are obeyed exactly, or the clash is explained."""

import pytest

import copyfuse
from copyfuse import ArcKey, ArcKind, CopyfuseError, Span
from copyfuse.editing.fuse import fuse_sentences
from copyfuse.editing.graph.choices import Choices, Reattachment, Wish

SOURCES = [
    "The crates showed signs of damage.",
    "They were left on the side of a road in Tollan, in the north of the county, police said.",
]


def joins(label, sources=SOURCES):
    return [key for key in copyfuse.fuse(sources).graph.arcs_by_key if key.label == label]


def span(source, words, sources=SOURCES):
    start = sources[source].index(words)
    return Span(source, start, start + len(words))


def test_pins_steer_to_a_relative_clause_or_a_shared_subject(engine):
    (on_they,) = (key for key in joins("relative") if key.head == span(1, "They"))
    assert copyfuse.fuse(SOURCES, pins=[on_they]).text.startswith(
        "The crates, which showed signs of damage, were left on the side"
    )
    assert copyfuse.fuse(SOURCES, pins=joins("shared subject")).text.startswith(
        "The crates showed signs of damage and were left on the side"
    )


def test_forbidding_the_merge_brings_the_pronoun_back(engine):
    merges = [key for key in copyfuse.fuse(SOURCES).graph.arcs_by_key if key.kind is ArcKind.MERGE]
    assert "they were left" in copyfuse.fuse(SOURCES, forbids=merges).text


def test_a_clash_names_only_the_choices_to_blame(engine):
    pins = [*joins("clause"), *joins("semicolon")]
    result = copyfuse.fuse(SOURCES, pins=pins, keep=[span(0, "damage")])
    assert set(result.conflict.wishes) == {Wish("pin", key) for key in pins}
    with pytest.raises(CopyfuseError, match="clash"):
        result.text  # noqa: B018


def test_a_cut_takes_its_phrase_and_is_shown(engine):
    result = copyfuse.fuse(SOURCES, cut=[span(1, "north")])
    assert result.text.endswith("of a road in Tollan, police said.")
    assert [SOURCES[s.source][s.start : s.end] for s in result.best.left_out] == [
        "in the north of the county"
    ]


def test_cutting_a_negation_is_a_clash(engine):
    sources = ["The firm did not report the leak.", "It paid a fine."]
    cut = span(0, "not", sources)
    assert copyfuse.fuse(sources, cut=[cut]).conflict.wishes == (Wish("cut", cut),)


def test_the_editor_can_add_a_merge(engine):
    sources = ["Police stopped a van.", "A lorry had no lights."]
    merge = ArcKey.merge(span(0, "van", sources), span(1, "lorry", sources))
    assert merge not in copyfuse.fuse(sources).graph.arcs_by_key
    assert "van that had no lights" in copyfuse.fuse(sources, pins=[merge]).text


def test_pinning_a_merge_of_two_reports_keeps_what_both_say(engine):
    sources = [
        "A climber died on Friday after falling from a ridge in the national park.",
        "A climber was killed after falling from a ridge in the national park, near a glacier.",
    ]
    merge = ArcKey.merge(span(0, "died", sources), span(1, "killed", sources))
    assert copyfuse.fuse(sources, pins=[merge]).text.count("ridge in the national park") == 1


def test_a_reattached_word_hangs_from_its_new_head(engine):
    sentences = engine.parser.parse_all(SOURCES)
    change = Reattachment(span(1, "on"), span(1, "said"))
    forest = fuse_sentences(engine, sentences, Choices(reattachments=(change,))).graph.forest
    (word,) = forest.units_in(change.word)
    assert forest.parents[word].text == "said"


def test_a_pin_that_fits_nothing_is_reported(engine):
    stray = ArcKey(ArcKind.JOIN, Span(0, 1, 2), Span(5, 0, 3), "clause")
    assert copyfuse.fuse(SOURCES, pins=[stray]).stale == (Wish("pin", stray),)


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


def test_a_quotation_that_runs_on_is_not_closed_inside_the_one_before(engine):
    sources = ["“The plan is sound,” she said.", "“We have the money.", "We have the staff."]
    for selected in (sources[:2], sources):
        result = copyfuse.fuse(selected, engine=engine)
        assert result.versions
        assert all("money,”" not in version.text for version in result.versions)
