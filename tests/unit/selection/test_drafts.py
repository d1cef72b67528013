import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from copyfuse.errors import CopyfuseError
from copyfuse.selection.drafts import keep_ranges, missing_facts, pick_record
from copyfuse.selection.matching import Matcher
from copyfuse.selection.reading import load_records
from copyfuse.selection.rules import Level
from copyfuse.selection.vocabulary import survey

WORDS = ["Adler", "Zoe", "She", "21", "4", "points", "rebounds", *"a.-²İ$😀"]
GAME = b"""Game,Venue,Player,PTS,REB,Fouls
g99,Mill Arena,Zoe Adler,21,4,4
g99,Mill Arena,Yara Berg,18,7,2
g99,Mill Arena,Xena Cole,6,4,3
"""


@pytest.fixture(scope="module")
def game(sport):
    return pick_record(sport, load_records(GAME, "game.csv"))


def lacking(rules, record, text):
    return {finding.description for finding in missing_facts(rules, record, text)}


def test_a_figure_counts_only_for_its_own_player_and_field(sport, game):
    text = "Adler had 21 points and four fouls at Mill Arena. Cole took four rebounds. Berg had 18."
    assert lacking(sport, game, text) == {"Zoe Adler: rebounds 4", "Yara Berg: rebounds 7"}


def test_a_wrong_figure_leaves_the_fact_lacking(sport, game):
    assert "Zoe Adler: points 21" in lacking(sport, game, "Zoe Adler scored 12 points.")


def test_a_rule_that_is_off_asks_for_nothing(sport, game):
    index = [rule.field for rule in sport.rules].index("venue")
    assert lacking(sport, game, "") - lacking(sport.switched(index, False), game, "") == {
        "venue Mill Arena"
    }


def test_the_words_to_keep(sport, game):
    text = "Zoe Adler scored twenty-one points. She had four rebounds. Xena Cole scored 6 points."
    kept = [text[start:end] for start, end in keep_ranges(sport, game, text)]
    assert kept == ["Zoe Adler", "twenty-one points", "four rebounds"]


def test_other_words_and_rounded_figures_are_kept(business):
    [record] = load_records(b"Company,State,Revenue,Debt\nArdent Ltd,MD,4213.7,12\n", "r.csv")
    text = "Ardent, a Maryland firm, said revenue fell to $4.2bn, with debt of $12m."
    ranges = keep_ranges(business[Level.CLASS], record, text)
    assert [text[start:end] for start, end in ranges] == ["Ardent", "Maryland", "$4.2bn"]
    slip = text.replace("$4.2bn", "$4.2 million")
    assert lacking(business[Level.CLASS], record, slip) == {"Ardent Ltd: revenue 4213.7"}


@pytest.mark.parametrize(
    ("field", "value", "states", "does_not"),
    [
        ("born", "1967-03-14", "She was born on March 14th, 1967.", "She was born on 15 March."),
        ("margin", 0.125, "Its margin was 12.5 per cent.", "Its margin was 15%."),
        ("change", -3.24, "The change was a fall of 3.2%.", "The change was 3.4%."),
        ("sales", 4213000, "Sales were $4.2 million.", "Sales were $4.3 million."),
        ("goals", 1, "She scored a goal.", "She had a fine game."),
        ("listed", False, "It is not listed.", "It is listed."),
        ("listed", True, "It is listed.", "It isn’t listed."),
        ("state", "OR", "She lives in Bend, OR.", "She sings or plays."),
        ("city", "Zürich", "She lives in Zurich.", "She lives in Bern."),
    ],
)
def test_ways_to_state_a_value(field, value, states, does_not):
    [record] = load_records(json.dumps({"name": "Ada", field: value}).encode(), "r.json")
    matcher = Matcher(record, survey([record]))
    assert {mention.fact.field for mention in matcher.mentions(states)} == {field}
    assert matcher.mentions(does_not) == []


def test_choosing_among_records(sport):
    records = load_records(GAME + b"g98,Harbour Hall,Wyn Dahl,30,1,1\n", "games.csv")
    assert len(pick_record(sport, records, "G99").items) == 3
    with pytest.raises(CopyfuseError, match=r"2 records \(g99, g98\)"):
        pick_record(sport, records)


def test_a_record_of_another_kind_is_refused(sport):
    with pytest.raises(CopyfuseError, match="none of the fields"):
        missing_facts(sport, load_records(b"Dish,Cost\nSoup,4\n", "r.csv")[0], "")


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(WORDS), max_size=12))
def test_kept_ranges_are_in_order_and_apart(sport, game, words):
    text = " ".join(words)
    ends = [end for span in keep_ranges(sport, game, text) for end in span]
    assert ends == sorted(set(ends)) and all(0 <= end <= len(text) for end in ends)
