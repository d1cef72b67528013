import json

import pytest

from copyfuse.errors import CopyfuseError
from copyfuse.selection.attached import choices_in, chosen_record
from copyfuse.selection.checklist import Checklist
from copyfuse.selection.learning import learn_rules
from copyfuse.selection.reading import load_records, read_archive
from copyfuse.selection.rules import Level
from copyfuse.selection.saving import rules_as_json
from copyfuse.selection.shelf import RuleShelf
from copyfuse.session.state import AttachedRecord
from desks import as_csv, games, results

GAMES = b"Venue,Player,PTS,REB\nMill,Kit Ueda,19,4\nMill,Lev Voss,7,3\nHall,Zoe Adler,22,8\n"


def test_rows_are_chosen_by_the_game_that_they_belong_to(sport):
    choices = choices_in(AttachedRecord("g.csv", GAMES), sport, "Adler shone.")
    assert [(c.number, c.title, c.likeness) for c in choices] == [
        (0, "Mill · Kit Ueda, Lev Voss", 0),
        (2, "Hall · Zoe Adler", 1),
    ]
    assert chosen_record(AttachedRecord("g.csv", GAMES), sport) is None
    sizes = [len(chosen_record(AttachedRecord("g.csv", GAMES, n), sport).items) for n in range(3)]
    assert sizes == [2, 2, 1]


def test_a_rule_that_is_off_neither_lists_nor_keeps(sport):
    record, story = chosen_record(AttachedRecord("g.csv", GAMES, 2), sport), "Adler had 22 points."

    def seen(rules):
        check = Checklist(rules, record).check(story)
        lacking = {fact for entry in check.lacking for fact in entry.facts}
        return lacking, [story[words.start : words.end] for words in check.kept]

    assert seen(sport) == ({"venue Hall", "rebounds 8"}, ["Adler", "22 points"])
    for index, rule in enumerate(sport.rules):
        sport = sport.switched(index, rule.field not in ("pts", "venue"))
    assert seen(sport) == ({"rebounds 8"}, ["Adler"])


def test_learning_again_replaces_only_rules_for_the_same_records(sport, business, tmp_path):
    shelf, other = RuleShelf(tmp_path / "rules"), business[Level.CLASS]
    assert shelf.add("../Past: 2024", sport.switched(0, False)) == "Past 2024"
    assert shelf.learned("past 2024", sport) == "Past 2024"
    assert shelf.learned("Past 2024", other) == "Past 2024 2"
    assert shelf.add("PAST 2024", sport) == "PAST 2024 3"
    assert [shelf.load(name) for name in shelf.names()] == [sport.switched(0, False), other, sport]


@pytest.mark.parametrize(
    ("plain", "typed"), [("pts", "\uff50\uff54\uff53"), ("pénalités", "pe\u0301nalite\u0301s")]
)
def test_a_field_is_the_same_however_it_is_typed(sport, rules_from_json, plain, typed):
    text = json.dumps(rules_as_json(sport))
    rules, retyped = (
        rules_from_json(json.loads(text.replace('"pts"', f'"{field}"'))) for field in (plain, typed)
    )
    assert retyped == rules and plain in {rule.field for rule in rules.rules}
    (record,) = load_records(f"Player,{typed}\nKit Ueda,19\n".encode(), "g.csv")
    assert record.items[0].by_key[plain] == "19"


def test_rules_mended_by_hand_mean_the_same(sport, rules_from_json):
    text = json.dumps(rules_as_json(sport)).replace('"field": "pts"', '"field": " PTS"')
    data = json.loads(text, parse_int=float)
    assert " PTS" in text
    assert rules_from_json(data) == sport
    with pytest.raises(CopyfuseError, match='"1" should be a whole number'):
        rules_from_json(data | {"version": "1"})


def test_a_date_saved_as_a_count_of_days_is_that_date():
    table = "Firm,Report date,Sales to date\nAcme,{},45364\n"
    serial, shown = (load_records(table.format(d).encode(), "r.csv") for d in (45364, "2024-03-13"))
    assert serial == shown
    assert serial[0].items[0].by_key["salestodate"] == "45364"


def test_a_story_on_one_row_of_its_game_or_spaced_otherwise_gives_the_same_rules(sport, tmp_path):
    once = [row | {"Text": row["Text"] * (n % 6 == 2)} for n, row in enumerate(games())]
    spaced = games()
    spaced[0]["Text"] = spaced[0]["Text"].replace(" ", "\xa0")
    for rows in (once, spaced):
        (tmp_path / "past.csv").write_text(as_csv(rows), "utf-8")
        archive = read_archive(tmp_path / "past.csv")
        assert (learn_rules(archive.records).rules, archive.skipped) == (sport.rules, ())


def test_a_record_without_a_story_is_not_taken_for_part_of_its_neighbour(tmp_path):
    rows = [row | {"Text": row["Text"] * (n % 3 > 0)} for n, row in enumerate(results(12))]
    (tmp_path / "past.csv").write_text(as_csv(sorted(rows, key=lambda row: row["Sector"])))
    archive = read_archive(tmp_path / "past.csv")
    assert ([len(record.items) for record in archive.records], len(archive.skipped)) == ([1] * 8, 4)
