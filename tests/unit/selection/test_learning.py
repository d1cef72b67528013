import pytest

from copyfuse.errors import CopyfuseError
from copyfuse.selection.learning import learn_rules
from copyfuse.selection.reading import load_records
from copyfuse.selection.rules import Level
from copyfuse.selection.saving import keep_switches, rules_as_json
from desks import as_csv, games, results


def sentences(rules):
    return {rules.sentence(rule) for rule in rules.rules}


def learned(text, **options):
    return learn_rules(load_records(text.encode(), "r.csv"), **options)


def test_the_desks_habits_come_back_as_sentences(sport):
    assert sport.level is Level.CONDITIONAL
    assert sentences(sport) == {
        "Report the venue",
        "Report a player's name when points are 15 or more",
        "Report a player's points when 15 or more",
        "Report a player's rebounds when points are 15 or more",
    }


def test_each_level_finds_what_the_one_before_cannot(business):
    exact = {"Report the company", "Report the revenue", "Report the staff"}
    assert sentences(business[Level.EXACT]) == exact
    assert sentences(business[Level.CLASS]) == exact | {"Report the state"}
    assert "Report the staff when sector is “Bank”" in sentences(business[Level.CONDITIONAL])
    _, *scores = business[Level.EXACT].scores
    assert scores[0].f1 < scores[1].f1 < scores[2].f1


def test_a_spreadsheets_copy_gives_the_same_rules(sport):
    rows = [
        {k.upper(): v for k, v in (row | {"PTS": f"{row['PTS']},0"}).items()} for row in games()
    ]
    text = "Season 2024;;\r\n\r\n" + as_csv(rows, delimiter=";", lineterminator="\r\n;;\r\n")
    assert learned(text) == sport


def test_rules_are_plain_data(sport, business, rules_from_json):
    for rules in (sport.switched(0, False), *business.values()):
        assert rules_from_json(rules_as_json(rules)) == rules


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "newer"),
        ({"version": 2.0}, "newer"),
        ({"format": 1}, "not a file"),
        ({"rules": [{}]}, "is missing"),
        ({"scores": [{"name": "all", "precision": 10**400}]}, "damaged"),
    ],
)
def test_other_data_is_refused(sport, change, cause, rules_from_json):
    with pytest.raises(CopyfuseError, match=cause):
        rules_from_json(rules_as_json(sport) | change)


def test_a_switch_outlasts_learning_again(sport):
    assert keep_switches(sport, sport.switched(1, False)) == sport.switched(1, False)


def test_too_little_to_learn_from():
    with pytest.raises(CopyfuseError, match="at least 5"):
        learned(as_csv(games(4)))
    with pytest.raises(CopyfuseError, match="No story states"):
        learned(
            as_csv(
                [row | {"Text": f"It rained all day in {row['Game']}x."} for row in games(6)]
            ).replace("Game", "id")
        )


def test_raising_from_progress_cancels():
    def cancel(what, done, total):
        if what == "Learning the rules":
            raise InterruptedError

    with pytest.raises(InterruptedError):
        learned(as_csv(games(6)), progress=cancel)


def test_a_heading_keeps_its_unit_and_its_apostrophe():
    text = as_csv(results()).replace("Revenue", "Revenue($m)", 1).replace("Staff", "FIRM'S_STAFF")
    assert sentences(learned(text)) >= {
        "Report the revenue ($m)",
        "Report the firm's staff when sector is “Bank”",
    }


@pytest.mark.parametrize(
    ("heading", "clause"),
    [("Lines of trade", "lines of trade are"), ("Type of goods", "type of goods is")],
)
def test_the_verb_agrees_with_the_head_of_a_heading(heading, clause):
    rules = learned(as_csv(results()).replace("Sector", heading))
    assert f"Report the staff when {clause} “Bank”" in sentences(rules)
