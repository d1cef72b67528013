"""No command replaces a file unasked, or passes one over in silence."""

import pytest

from desks import as_csv, games

STORY = "The mill closed on Monday.\n"


@pytest.fixture(autouse=True)
def desk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("a.txt", "b.txt"):
        (tmp_path / name).write_text(STORY)


@pytest.mark.parametrize(
    ("command", "taken"),
    [
        ("tighten a.txt -o notes.txt", "notes.txt"),
        ("tighten a.txt -o new.txt --report", "new.txt.html"),
        ("tighten a.txt b.txt -o done", "done/b.txt"),
        ("combine a.txt b.txt -o notes.txt", "notes.txt"),
        ("combine a.txt b.txt --json -o notes.json", "notes.json"),
    ],
)
def test_a_file_is_replaced_only_when_asked(copyfuse, tmp_path, command, taken):
    (notes := tmp_path / taken).parent.mkdir(exist_ok=True)
    notes.write_text("My notes.")
    before = set(tmp_path.rglob("*"))
    refused = copyfuse(*command.split())
    assert refused.status == 1 and "--replace" in refused.err
    assert (notes.read_text(), set(tmp_path.rglob("*"))) == ("My notes.", before)
    assert copyfuse(*command.split(), "--replace").status == 0
    assert "mill" in notes.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "command", ["select learn games.csv -o", "profile export News", "profile style News --to"]
)
def test_nor_is_a_file_of_the_commands_own_kind(copyfuse, tmp_path, command):
    (tmp_path / "games.csv").write_text(as_csv(games(6)))
    (tmp_path / "sheet.txt").write_text("[style]\npercent = per cent\n")
    copyfuse("profile", "style", "News", "--from", "sheet.txt")
    assert copyfuse(*command.split(), "out").status == 0
    (out := tmp_path / "out").write_bytes(earlier := out.read_bytes() + b"\n")
    assert "add --replace" in copyfuse(*command.split(), "out").err
    assert out.read_bytes() == earlier
    assert copyfuse(*command.split(), "out", "--replace").status == 0
    assert out.read_bytes() != earlier


@pytest.mark.parametrize(
    "command",
    [
        "tighten unread.txt -o gone/a.txt",
        "combine unread.txt -o gone/a.txt",
        "mine --edited unread -o gone/pairs.jsonl",
        "mine --edited unread -o pairs.jsonl --review gone/review.json",
        "select learn unread.csv -o gone/rules.json",
    ],
)
def test_a_missing_folder_is_found_before_anything_is_read(copyfuse, command):
    run = copyfuse(*command.split())
    assert run.status == 1 and "The folder gone does not exist" in run.err


def test_a_folder_run_accounts_for_every_file(copyfuse, tmp_path):
    (tmp_path / "c.html").write_text(f"<p>{STORY}")
    (tmp_path / "old").mkdir()
    for name in ("d.dotx", "e.jpg", "a.txt.html"):
        (tmp_path / name).write_text("x")
    run = copyfuse("tighten", ".", "-o", "done")
    assert {path.name for path in (tmp_path / "done").iterdir()} == {
        "a.txt",
        "b.txt",
        "c.html.docx",
    }
    assert all(name in run.err for name in ("d.dotx", "e.jpg", "a.txt.html", "old"))
