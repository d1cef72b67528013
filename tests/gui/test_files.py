import os
import shutil
import subprocess
import sys
import threading

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMessageBox, QProgressDialog, QPushButton

from copyfuse.formats import sessions
from copyfuse.session.state import Session
from copyfuse.session.story import Story
from copyfuse.store.keeper import Keeper
from copyfuse.store.session_file import SessionFile
from copyfuse_gui.widgets import dialogs
from drafting import FERRY
from driving import until
from saving import complaint, on_disk, recoverable, save_as

Button = QMessageBox.StandardButton


def test_typing_reaches_the_file_unasked(app, tmp_path):
    assert save_as(app, tmp_path / "story")
    app.window.story.box.insertPlainText("Hello.")
    with_text = tmp_path / "story.copyfuse"
    until(lambda: app.window.autosave.worker.wait(5) and on_disk(with_text) == "Hello.")
    assert not app.window.isWindowModified()


def test_never_saved_work_is_offered_after_a_crash_but_not_while_it_is_open(open_window, tmp_path):
    first = open_window()
    first.window.story.box.insertPlainText(FERRY)
    until(lambda: first.window.autosave.worker.wait(5) and any(tmp_path.glob("recovery/u*")))
    assert not open_window().window.files.recovery.isVisible()

    [copy] = tmp_path.glob("recovery/*.copyfuse")
    shutil.copy(copy, copy.with_name("left behind.copyfuse"))
    second = open_window()
    assert second.window.files.recovery.isVisible()
    second.window.files.recovery.buttons["recover"].click()
    assert second.story == FERRY
    assert second.window.isWindowModified()


def test_a_recovery_copy_that_is_opened_by_name_is_not_thrown_away_unasked(app, tmp_path):
    keeper = Keeper(tmp_path / "elsewhere")
    (tmp_path / "recovery").mkdir(exist_ok=True)
    keeper.save_as(copy := tmp_path / "recovery/left.copyfuse", Session(Story(FERRY)).snapshot())
    keeper.close()
    app.window.files.open(copy)
    app.answer(lambda box: box.button(Button.Cancel).click())
    app.window.files.close()
    assert recoverable(app, tmp_path) == [FERRY]


def test_closing_with_unsaved_work_asks_first(app, tmp_path):
    app.window.story.box.insertPlainText("Hello.")
    until(lambda: any(tmp_path.glob("recovery/*.copyfuse")))
    app.answer(lambda box: box.button(Button.Cancel).click())
    assert not app.window.close()
    app.answer(lambda box: box.button(Button.Discard).click())
    assert app.window.close()
    assert list((tmp_path / "recovery").iterdir()) == []


def test_a_file_that_will_not_open_leaves_the_work_as_it_is(open_window, tmp_path):
    holder, app = open_window(), open_window()
    assert save_as(holder, tmp_path / "held.copyfuse")
    assert save_as(app, tmp_path / "mine.copyfuse")
    app.window.story.box.insertPlainText("Mine.")
    (tmp_path / "picture.txt").write_bytes(bytes(range(256)))
    for name, cause in {
        "held.copyfuse": "another Copyfuse window",
        "gone.copyfuse": "no such file",
        "picture.txt": "does not read as text",
    }.items():
        app.window.files.open(tmp_path / name)
        assert cause in complaint()
    assert app.window.files.save()
    assert on_disk(tmp_path / "mine.copyfuse") == app.story == "Mine."


def test_a_folder_that_vanishes_is_reported_and_the_work_can_go_elsewhere(app, tmp_path):
    (tmp_path / "stick").mkdir()
    assert save_as(app, tmp_path / "stick" / "story.copyfuse")
    shutil.rmtree(tmp_path / "stick")
    app.window.story.box.insertPlainText("Hello.")
    until(app.window.files.trouble.isVisible)
    assert app.window.isWindowModified()
    assert save_as(app, tmp_path / "safe.copyfuse")
    assert not app.window.files.trouble.isVisible()
    assert on_disk(tmp_path / "safe.copyfuse") == "Hello."


def session_file(path, text):
    SessionFile.create(path, Session(Story(text)).snapshot()).close()
    return path


def replace_by_renaming(path):
    session_file(path.with_name("theirs"), "Theirs.").replace(path)


def overwrite(path):
    shutil.copyfile(session_file(path.with_name("theirs"), "Theirs."), path)


@pytest.fixture
def saved(open_window, tmp_path):
    """A window whose file has all its work."""
    app, path = open_window(start=False), tmp_path / "story.copyfuse"
    assert save_as(app, path)
    app.window.story.box.insertPlainText("Mine.")
    assert app.window.files.save()
    return app, path


posix = pytest.mark.skipif(os.name != "posix", reason="elsewhere an open file cannot be removed")


@posix
@pytest.mark.parametrize(
    ("disturb", "cause"),
    [(os.unlink, "moved or deleted"), (replace_by_renaming, "replaced"), (overwrite, "replaced")],
)
def test_a_session_that_is_deleted_or_replaced_while_open_is_not_lost(
    saved, tmp_path, disturb, cause
):
    app, path = saved
    disturb(path)
    app.answer(lambda box: box.button(Button.Cancel).click())
    assert not app.window.close()  # though nothing was typed since the last save
    app.window.story.box.insertPlainText(" More.")
    assert not app.window.files.save()
    assert cause in app.window.files.trouble.words.text()
    assert recoverable(app, tmp_path) == ["Mine. More."]
    assert not path.exists() or on_disk(path) == "Theirs."
    assert save_as(app, path)
    assert (on_disk(path), recoverable(app, tmp_path)) == ("Mine. More.", [])
    assert not app.window.files.trouble.isVisible()


@posix
def test_the_file_that_replaced_the_session_can_be_opened_in_its_place(saved):
    app, path = saved
    replace_by_renaming(path)
    app.answer(lambda box: box.button(Button.Discard).click())
    app.window.files.open(path)
    app.window.story.box.insertPlainText("All ")
    assert app.window.files.save()
    assert on_disk(path) == "All Theirs."


@posix
def test_a_session_that_is_only_copied_back_goes_on_being_saved(saved, tmp_path):
    app, path = saved
    shutil.copy(path, tmp_path / "synced").replace(path)
    app.window.story.box.insertPlainText(" More.")
    assert app.window.files.save()
    assert on_disk(path) == "Mine. More."


def test_another_program_is_kept_out_even_after_this_one_has_looked_inside_the_file(saved):
    _, path = saved
    path.read_bytes()  # as a file dialog does, which on POSIX drops SQLite's lock
    script = (
        "import sys, pathlib, copyfuse.store.session_file as store\n"
        "store.SessionFile.open(pathlib.Path(sys.argv[1]))"
    )
    other = subprocess.run([sys.executable, "-c", script, path], capture_output=True, check=False)
    assert b"open in another Copyfuse window" in other.stderr


def test_one_window_does_not_save_over_the_file_of_another(saved, open_window):
    _, path = saved
    second = open_window(start=False)
    assert not save_as(second, path)
    assert "another Copyfuse window" in complaint()
    assert on_disk(path) == "Mine."


def held_up(monkeypatch, holder, name):
    """Make that function wait for the event."""
    go_on, function = threading.Event(), getattr(holder, name)

    def slow(*arguments, **options):
        assert go_on.wait(20), "the window's thread is stalled"
        return function(*arguments, **options)

    monkeypatch.setattr(holder, name, slow)
    return go_on


def test_the_event_loop_runs_while_files_are_read_and_written(saved, tmp_path, monkeypatch):
    app, path = saved
    files, box = app.window.files, app.window.story.box
    (story := tmp_path / "story.txt").write_text(FERRY)
    for holder, name, command in [
        (sessions, "session_from_file", lambda: files.open(story)),
        (Keeper, "save_as", lambda: app.window.autosave.save_as(tmp_path / "other.copyfuse")),
        (Keeper, "save", lambda: (box.insertPlainText("So: "), files.save())),
        (Keeper, "open", lambda: files.open(path)),
    ]:
        QTimer.singleShot(30, held_up(monkeypatch, holder, name).set)
        command()
    assert (app.story, on_disk(tmp_path / "other.copyfuse")) == ("Mine.", f"So: {FERRY}")


def test_a_late_change_to_one_session_never_reaches_the_file_of_the_next(
    saved, tmp_path, monkeypatch
):
    app, _ = saved
    other = session_file(tmp_path / "other.copyfuse", "Other.")
    QTimer.singleShot(700, held_up(monkeypatch, Keeper, "open").set)
    QTimer.singleShot(0, lambda: app.window.story.box.insertPlainText(" Late."))
    app.window.autosave.open(other)
    assert app.window.autosave.worker.wait(20)
    assert on_disk(other) == app.story == "Other."


def test_a_slow_opening_can_be_cancelled(saved, tmp_path, monkeypatch):
    app, _ = saved
    (story := tmp_path / "R&D long.txt").write_text(FERRY)
    go_on, seen = held_up(monkeypatch, sessions, "session_from_file"), []

    def cancel(dialog):
        seen.append(isinstance(dialog, QProgressDialog) and dialog.labelText())
        dialog.findChild(QPushButton).click()

    app.answer(cancel)
    app.window.files.open(story)
    go_on.set()
    assert app.window.files.worker.wait(20)
    assert (seen, app.story) == (["Opening R&D long.txt…"], "Mine.")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_text_file_opens_and_is_listed_as_recent(app, tmp_path, encoding):
    path = tmp_path / "R&D café.txt"
    path.write_bytes("The café’s owner left.\r\n\r\nShe said “no”.".encode(encoding))
    app.window.files.open(path)
    app.window.commands.close.trigger()
    assert app.story == ""
    app.window.commands.recent.actions()[0].trigger()
    assert app.story == "The café’s owner left.\n\nShe said “no”."


def test_every_export_writes_its_file(app, tmp_path, monkeypatch):
    monkeypatch.setattr(dialogs, "ask_to_save", lambda _parent, _title, name, _kind: name)
    app.fuse(FERRY)
    actions = app.window.commands
    for action in (actions.export_story, actions.export_sentence, *actions.export_graph.values()):
        action.trigger()
    actions.copy_sentence.trigger()
    assert app.window.exports.worker.wait(60)
    assert QApplication.clipboard().text() == app.sentence
    assert (tmp_path / "Untitled-edited.txt").read_text() == FERRY
    assert (tmp_path / "Untitled-sentence.txt").read_text() == f"{app.sentence}\n"
    starts = {path.suffix: path.read_bytes()[:4] for path in tmp_path.glob("Untitled-graph.*")}
    assert starts == {".svg": b"<?xm", ".png": b"\x89PNG", ".pdf": b"%PDF", ".dot": b"digr"}
