"""`copyfuse profile`, and `--profile`."""

import json

import pytest

from copyfuse import fuse
from copyfuse.learning.house.profile import Profile
from copyfuse.learning.house.shelf import Shelf
from copyfuse.learning.house.tastes import STYLES
from copyfuse.store.session_file import SessionFile
from copyfuse.text.messages import counted
from drafting import contrary_taste
from editors import Taste, archive_rows, edit_story, profiles_of_people, write_rows

PAIR = ("The mill was built in 1900.", "It closed in 1950.")
LONG = "The firm built a warehouse in Cardiff on Tuesday."


@pytest.fixture
def desk(engine):
    changes = contrary_taste(PAIR) | {"cut word:in place": -0.6, "cut word:in time": 2.0}
    Shelf().save(Profile("Desk", changes, changes))


def test_only_the_option_changes_a_result(copyfuse, desk):
    assert copyfuse("profile", "use", "desk").status == 0
    assert copyfuse("profile", "list").out == "  Standard\n* Desk\n"
    plain, styled = (copyfuse("fuse", *PAIR, *how).out for how in ((), ("--profile", "Desk")))
    assert plain == f"{fuse(PAIR).text}\n" != styled == f"{fuse(PAIR, profile='Desk').text}\n"
    assert "Cardiff" in copyfuse("shorten", LONG, "--max-words", 7).out
    assert "Tuesday" in copyfuse("shorten", LONG, "--max-words", 7, "--profile", "Desk").out


def test_every_job_of_a_batch_has_the_profile(copyfuse, desk, tmp_path):
    rows = write_rows(tmp_path / "rows.jsonl", [{"sources": PAIR}] * 3)
    run = copyfuse("fuse", "--batch", rows, "--jobs", 2, "--profile", "Desk")
    texts = [json.loads(line)["text"] for line in run.out.splitlines()]
    assert texts == [fuse(PAIR, profile="Desk").text] * 3


@pytest.mark.parametrize("command", ["fuse", "shorten", "tighten", "combine"])
def test_an_unknown_profile_is_refused_first(copyfuse, desk, command):
    run = copyfuse(command, "--profile", "Dsek")
    assert (run.status, run.out) == (1, "")
    assert "Choose from: Standard, Desk." in run.err


def test_tighten_and_combine_solve_with_the_profile(copyfuse, desk, tmp_path, monkeypatch):
    from copyfuse.learning.house.weighing import HouseWeights

    weighed, favour = [], HouseWeights.favour
    monkeypatch.setattr(HouseWeights, "favour", lambda *given: weighed.append(1) or favour(*given))
    (story := tmp_path / "story.txt").write_text(" ".join(PAIR))
    (post := tmp_path / "post.txt").write_text("A fire destroyed a warehouse in Leeds.")
    (star := tmp_path / "star.txt").write_text("A fire destroyed a warehouse on Monday.")
    for command in (
        ["tighten", story, "-o", tmp_path / "out.txt", "--replace"],
        ["combine", post, star],
    ):
        weighed.clear()
        assert copyfuse(*command, "--profile", "Desk").status == 0
        assert weighed


def test_train_saves_a_better_profile(copyfuse, engine, tmp_path):
    pairs = write_rows(tmp_path / "pairs.jsonl", archive_rows(24)[1::2])
    run = copyfuse("profile", "train", "Desk", pairs)
    assert "Adopted" in run.out and "there are no merges" in run.out
    assert "slower to cut: times" in copyfuse("profile", "show", "Desk").out


def test_a_failed_training_leaves_no_profile(copyfuse, engine, tmp_path):
    run = copyfuse("profile", "train", "Desk", write_rows(tmp_path / "few.jsonl", archive_rows(3)))
    assert (run.status, Shelf().names()) == (1, [])


def test_learn_reads_a_session_without_touching_it(copyfuse, engine, tmp_path):
    session = edit_story(engine, profiles_of_people(3), Taste(frozenset(STYLES), frozenset()))
    edits = counted(sum(bool(draft.accepted) for draft in session.drafts.values()), "edit")
    SessionFile.create(path := tmp_path / "day.copyfuse", session.snapshot()).close()
    saved = path.read_bytes()
    assert copyfuse("profile", "learn", "Desk", path, path).out == f"“Desk” learned from {edits}.\n"
    assert f"It knew {edits} already." in copyfuse("profile", "learn", "Desk", path).out
    assert path.read_bytes() == saved
    for bad in (tmp_path, tmp_path / "none.copyfuse", Shelf().folder / "Desk.json"):
        assert copyfuse("profile", "learn", "Desk", bad).status == 1


@pytest.mark.parametrize("command", ["reset", "delete"])
def test_nothing_is_forgotten_without_a_yes(copyfuse, desk, command, monkeypatch):
    monkeypatch.setattr("click.termui.visible_prompt_func", lambda _prompt: "n")
    assert copyfuse("profile", command, "Desk").status == 130
    assert Shelf().load("Desk").changes
    assert copyfuse("profile", command, "Desk", "--yes").status == 0
    assert not Shelf().load_or_start("Desk").changes
