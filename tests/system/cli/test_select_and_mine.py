import json
from pathlib import Path

import pytest

from desks import as_csv, games


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_learn_then_apply(copyfuse):
    Path("games.csv").write_text(as_csv(games(12)))
    Path("game.csv").write_text("Player,PTS\nZoe Adler,24\nYara Berg,3\n")
    Path("draft.txt").write_text("Zoe Adler played well.")
    assert "a player's points" in copyfuse("select", "learn", "games.csv", "-o", "rules.json").out
    row = json.loads(
        copyfuse("select", "apply", "rules.json", "game.csv", "draft.txt", "--json").out
    )
    facts = {(fact["field"], fact["value"], fact["stated"]) for fact in row["facts"]}
    assert facts == {("Player", "Zoe Adler", True), ("PTS", "24", False)}
    assert row["keep"] == [{"start": 0, "end": 9, "text": "Zoe Adler"}]


@pytest.mark.parametrize("command", [["select", "learn", "games.csv"], ["mine", "--edited", "."]])
def test_the_output_never_replaces_a_file_of_another_kind(copyfuse, command):
    Path("games.csv").write_text(text := as_csv(games(6)))
    run = copyfuse(*command, "-o", "games.csv", "--replace")
    assert run.status == 1 and "something other than" in run.err
    assert Path("games.csv").read_text() == text


def test_mine(copyfuse):
    for side, text in [
        ("a", "Tolls will, it now seems, rise soon."),
        ("b", "Tolls will rise soon."),
    ]:
        Path(side).mkdir()
        Path(side, "tolls.txt").write_text(text)
    Path("a/spiked.txt").write_text("It never ran.")
    command = ("mine", "--original", "a", "--edited", "b", "-o", "p.jsonl", "--review", "q")
    for again in ((), ("--replace",)):
        run = copyfuse(*command, *again)
        assert "1 story: 0 merges, 0 splits, 1 shortening." in run.out and "spiked.txt" in run.err
    assert "add --replace" in copyfuse(*command).err
    assert json.loads(Path("p.jsonl").read_text())["references"] == ["Tolls will rise soon."]
    assert copyfuse("mine", "--edited", "b", "-o", "none.jsonl").status == 1
    assert not Path("none.jsonl").exists()


@pytest.mark.parametrize(
    ("record", "unknown"),
    [
        ("Player,Scored,REB\nZoe Adler,24,3\n", "Scored"),
        ('{"squad": [{"Player": "Zoe Adler", "PTS": 24}]}', "squad"),
        ("Player,PTS\nZoe Adler,24\n", None),
        ("Venue,Player,PTS,REB,Age\nMill Arena,Zoe Adler,24,3,30\n", None),
    ],
)
def test_facts_under_other_headings_are_not_passed_over_in_silence(copyfuse, record, unknown):
    Path("games.csv").write_text(as_csv(games(12)))
    Path("game.txt").write_text(record)
    copyfuse("select", "learn", "games.csv", "-o", "rules.json")
    run = copyfuse("select", "apply", "rules.json", "game.txt")
    assert f"do not know: {unknown}." in run.err if unknown else not run.err
