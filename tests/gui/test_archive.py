"""Mining an archive and reviewing it, under real keys."""

import json
import re
from pathlib import Path

import pytest
from PySide6.QtWidgets import QApplication

from archives import write_archive
from copyfuse.learning.mining.review import load_review
from copyfuse_gui.house.actions import LOCAL_KEYS
from driving import HAS_X, until
from word_files import deleted, paragraph, word_file

pytestmark = pytest.mark.skipif(not HAS_X, reason="needs Xvfb and xdotool")


def rows(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def reviewed(path):
    return [(row["doc"], row["edit"]) for row in rows(path) if row["reviewed"]]


def answers(folder):
    return [d.chosen for d in load_review(folder / "published-pairs.review.json").doubts]


def mine(app, folder):
    mining = app.window.house.mining
    app.key("ctrl+shift+a")
    until(mining.window.isActiveWindow)
    app.type(str(folder / "filed"))
    app.key("alt+e")
    app.type(str(folder / "published"))
    app.key("Return")
    until(lambda: mining.window.summary.isVisible() or mining.window.form.problem.isVisible())
    return mining


@pytest.fixture
def archive(tmp_path):
    write_archive(tmp_path)
    return tmp_path


def test_mine_answer_go_back_and_resume_in_another_run(open_window, archive):
    app, pairs = open_window(start=False), archive / "published-pairs.jsonl"
    mining = mine(app, archive)
    summary = mining.window.summary
    assert summary.title.text() == "4 stories compared"
    figures = {key: label.text() for key, label in summary.figures.items()}
    assert figures == {"merge": "1", "split": "1", "shortening": "1", "doubt": "3"}
    skipped = summary.skipped.box.toPlainText()
    assert all(name in skipped for name in ("spiked.txt", "scan.pdf", "broken.docx"))
    assert len(rows(pairs)) == 3

    app.key("Return")
    page = mining.window.queue_page
    until(page.isVisible)
    assert "&lt;b&gt;" in page.sentence.text()
    assert "background" in page.cards[0].words.text()
    assert page.cards[1].text.startswith("Water")  # it explains what the first leaves over
    app.key("Return")  # nothing is chosen, so this is no answer
    assert (page.index, answers(archive)) == (0, [None, None, None])
    app.key("1", "2", "3", "3", "Return")
    until(lambda: reviewed(pairs) == [("flood", "merge")])
    app.key("0")
    until(lambda: answers(archive) == [(0, 1), (), None])

    app.key("Left", "Left")
    assert (page.index, page.chosen) == (0, (0, 1))
    app.key("Delete")
    until(lambda: answers(archive) == [None, (), None] and not reviewed(pairs))
    app.key("space", "Down", "space", "Return")
    until(lambda: answers(archive) == [(0, 1), (), None] and mining.queue.is_saved)
    assert page.index == 2

    pairs.unlink()  # as if the run had died between writing the queue and the pairs
    app.key("Escape")
    again = open_window(start=False)
    again.key("ctrl+shift+d")
    window = again.window.house.mining.window
    until(window.isActiveWindow)
    assert (window.queue_page.index, reviewed(pairs)) == (2, [("flood", "merge")])
    again.key("1", "2", "Return")
    until(lambda: window.summary.figures["merge"].text() == "3")
    again.key("Left")
    assert (window.queue_page.isVisible(), window.queue_page.chosen) == (True, (0, 1))
    again.key("Return")
    assert window.summary.train.hasFocus()
    again.key("Return")
    style = again.window.house.style
    until(lambda: style.training and style.training.isVisible())
    assert len(rows(pairs)) == 5


def test_answers_that_cannot_be_saved_are_kept_until_they_can(open_window, archive):
    app = open_window(start=False)
    mining, pairs = mine(app, archive), archive / "published-pairs.jsonl"
    pairs.write_text("My notes.")
    app.key("Return", "1", "2", "Return")
    page = mining.window.queue_page
    until(page.problem.isVisible)
    assert pairs.read_text() == "My notes."
    app.answer(lambda box: box.reject())
    assert not app.window.close()
    pairs.unlink()
    page.problem.buttons["try_again"].click()
    until(lambda: mining.queue.is_saved)
    assert reviewed(pairs) == [("flood", "merge")]


def test_a_wrong_name_and_a_cancelled_run_write_nothing(open_window, archive):
    pairs = archive / "published-pairs.jsonl"
    pairs.write_text(records := '{"id": "g1", "points": 3}\n')
    app = open_window(start=False)
    mining = mine(app, archive)
    form = mining.window.form
    assert "something other than pairs" in form.problem.words.text()
    assert pairs.read_text() == records
    pairs.unlink()
    form.asked.emit(archive / "filed", archive / "published", pairs)
    form.progress.buttons["cancel"].click()
    assert mining.job.worker.wait(20)
    QApplication.processEvents()
    assert mining.queue.worker.wait(20)
    assert (list(archive.glob("*pairs*")), form.original.isEnabled()) == ([], True)


def test_one_folder_of_tracked_changes_is_an_archive(open_window, tmp_path):
    (folder := tmp_path / "tracked").mkdir()
    cut = paragraph("Tolls will ", deleted("in all likelihood have to "), "rise next year.")
    (folder / "tolls.docx").write_bytes(word_file(cut))
    app = open_window(start=False)
    window = app.window.house.mining.window
    app.key("ctrl+shift+a")
    until(window.isActiveWindow)
    app.key("alt+e")
    app.type(str(folder))
    app.key("Return")
    until(window.summary.train.hasFocus)
    [row] = rows(tmp_path / "tracked-pairs.jsonl")
    assert row["references"] == ["Tolls will rise next year."]


def test_the_manual_has_every_key_that_help_lists():
    docs = Path(__file__).parents[2] / "docs"
    manual = "".join((docs / page).read_text("utf-8") for page in ("archive.md", "selection.md"))
    keys = {key for listed in LOCAL_KEYS.values() for _, key, *_ in listed}
    assert {part for key in keys for part in key.split(" to ")} <= set(
        re.findall("`(\\S+)`", manual)
    )
