import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import copyfuse
from copyfuse.language.articles import article_for, articles_for
from copyfuse.text.span import Span

RIGHT = {
    "words": "an hour, an heir, an honest, a house, a European, a ewe, a one-off, an onerous, "
    "a union, an uninformed, a unanimous, an umbrella, a Ukrainian, an Xbox, a xylophone, "
    "an élite, a year, an Uber, an “old",
    "letters": "an X-ray, a U-turn, an F-16, an M25, a B-list, an e-bike, an R&D, a U.S., an A",
    "spelled out": "an FBI, an MRSA, an NHS, an MP, an MPs’, a UN, a US, a UFO, an LED, an SEC, "
    "an MoD, an MSc, an mRNA, an HGV, a BBC, an RSPCA, an LA, an SUV, an mp3",
    "said as words": "a NATO, a SIM, a NASA, a FIFA, a UNESCO, an OPEC, a HUGE, an HOUR, a SWAT",
    "unknown": "a eurozone, an hourlong, a unibody, an unfollowed, an iPad, a SpaceX, a LIDAR",
    "figures": "an 8, an 80-year, an 800, an 11-year-old, an 18th, an £8m, an $11bn, a €1.8m, "
    "an 11,000, an 18000, a 110, a 180,000, a 1,800, an 1890s, a 1990s, a 7, a 0.8, an 11.5%",
}


@pytest.mark.parametrize("phrase", [p for listed in RIGHT.values() for p in listed.split(", ")])
def test_the_article_goes_by_sound(phrase):
    article, word = phrase.split()
    assert article_for(word) == article


@pytest.mark.parametrize("word", ["herb", "historic", "SQL", "SAT", "URL", "1100", "0-2", "Ωmega"])
def test_a_word_said_both_ways_allows_both(word):
    assert set(articles_for(word)) == {"a", "an"}


@pytest.mark.parametrize("word", ["hour", "union", "FBI", "old", "driver", "£8m", "110", "HGV"])
def test_a_word_said_one_way_allows_one(word):
    assert len(articles_for(word)) == 1


@settings(derandomize=True, deadline=None)
@given(st.text(max_size=8) | st.text("aUsXx18,£ é", max_size=6))
def test_any_text_has_an_article(text):
    assert article_for(text) in {"a", "an"}


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("He met a |retired| FBI agent.", "He met an FBI agent."),
        ("She lost an |old| SIM card.", "She lost a SIM card."),
        ("The bank reported a |surprise| $11bn loss.", "The bank reported an $11bn loss."),
        ("The city built an |expensive| £180m bridge.", "The city built a £180m bridge."),
        ("A |brave| 11-year-old swam ashore.", "An 11-year-old swam ashore."),
        ("They won an |unexpected| one-off payment.", "They won a one-off payment."),
    ],
)
def test_a_cut_mends_the_article(engine, marked, expected):
    before, cut, after = marked.split("|")
    span = Span(0, len(before), len(before + cut))
    assert copyfuse.shorten(before + cut + after, cut=[span], max_words=50).text == expected
