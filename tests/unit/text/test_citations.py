import re

import pytest

import copyfuse
from copyfuse.text.blocks import find_blocks
from copyfuse.text.citations import citation_spans
from copyfuse.text.document import Kind
from copyfuse.text.span import Span
from copyfuse.text.splitting import sentence_texts

MARKS = [
    *["[7]", "[7][8]", "[7, 9–11]", "[note 2]", "[a]", "[citation needed]", " [7]"],
    *["¹²", "³,⁴", "†", "[^a]", "^[See the log. It is [partly] lost.]"],
]


def after_cut(marked):
    """The text without what stands between the bars, and without whatever must go with it."""
    before, cut, after = marked.split("|")
    span = Span(0, len(before), len(before + cut))
    return copyfuse.shorten(before + cut + after, cut=[span], max_words=60).text


@pytest.mark.parametrize(
    "text",
    [
        "It covers 9 km² and 10⁶ m³.",
        "“[T]he mill[s] and [the barn] shut.”",
        "See [7](https://example.com).",
        "[7] Roe, A.",
        "They dated it by ¹⁴C.",
    ],
)
def test_lookalikes_are_not_citations(text):
    assert not citation_spans(text)


@pytest.mark.parametrize("mark", MARKS)
def test_a_mark_hides_no_ending(mark):
    sentences = [f"The mill shut.{mark}", f"“We tried.”{mark}", f"Roe left.{mark}"]
    assert sentence_texts(" ".join(sentences)) == sentences
    story = f"The mill shut.{mark}\n\nNobody who had worked there was told why it had shut."
    assert find_blocks(story)[0].kind is Kind.BODY


@pytest.mark.parametrize("mark", MARKS)
@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("The mill shut |on Monday|.@", "The mill shut.@"),
        ("The |old| mill shut.@ Staff left.@", "The mill shut.@ Staff left.@"),
        ("The mill shut in May,@ |after a fire|.", "The mill shut in May.@"),
        ("|On Monday|,@ the mill shut.", "The mill shut."),
    ],
)
def test_every_kind_of_mark_travels_whole(engine, mark, marked, expected):
    assert after_cut(marked.replace("@", mark)) == expected.replace("@", mark)


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("The mill[1] shut |on Monday|.", "The mill[1] shut."),
        ("The mill shut |on Monday|[1].", "The mill shut[1]."),
        ("The mill[1] shut |on Monday|[2].", "The mill[1] shut."),
        ("The |old|[1] mill shut.[2]", "The mill shut.[2]"),
        ("The mill shut (|in May|[1]).", "The mill shut."),
        ("The mill shut in May,¹ |after a fire|.²", "The mill shut in May.¹,²"),
        ("She saw an |old|[1] mill.", "She saw a mill."),
        ("The |old| mill shut at 6 p.m.[1]", "The mill shut at 6 p.m.[1]"),
        ("The |old| mill cost £4m.[1]", "The mill cost £4m.[1]"),
        ("|On Monday| Roe said: “We tried.”[1]", "Roe said: “We tried.”[1]"),
        ("|On Monday| Roe said: “We tried.[1]”", "Roe said: “We tried.[1]”"),
        ("Roe called it “a loss”[1] |on Monday|.", "Roe called it “a loss”[1]."),
    ],
)
def test_a_mark_stays_or_goes_with_what_it_cites(engine, marked, expected):
    assert after_cut(marked) == expected


@pytest.mark.parametrize(("one", "two"), [("[1]", "[2]"), ("¹", "²"), ("[^a]", "^[See the log.]")])
@pytest.mark.parametrize(
    "sources",
    [
        ("The mayor resigned on Monday.{}", "The mayor gave no reason.{}"),
        ("Ann Roe opened the bridge.{}", "Ann Roe is the mayor of Leeds.{}"),
        ("A fire gutted the mill on Monday.{}", "A fire gutted the mill in Leeds on Monday.{}"),
    ],
)
def test_a_join_keeps_the_mark_of_each_sentence_that_it_uses(engine, sources, one, two):
    result = copyfuse.fuse([sources[0].format(one), sources[1].format(two)])
    for version in result.versions:
        used = {piece.source.source for piece in version.wording.pieces if piece.source}
        assert [version.text.count(mark) for mark in (one, two)] == [0 in used, 1 in used]
        bare = version.text.replace(one, "").replace(two, "").rstrip(",")
        assert re.fullmatch(r"[^.\[\]]+\.", bare)
