import shutil

import pytest
from PySide6.QtWidgets import QApplication, QLineEdit, QMessageBox

from copyfuse.store.session_file import SessionFile
from copyfuse_gui import dialogs
from drafting import FERRY
from driving import until

Button = QMessageBox.StandardButton


def on_disk(path, tmp_path):
    """The story as a kill would leave it at this moment."""
    file, session = SessionFile.open(shutil.copy(path, tmp_path / "copy"))
    file.close()
    return session.story.text


def save_as(app, path):
    def respond(dialog):
        # Not selectFile, which Qt ignores once the name box has the focus.
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()

    app.answer(respond)
    return app.window.files.save_as()


def complaint():
    until(QApplication.activeModalWidget)
    box = QApplication.activeModalWidget()
    text = box.text()
    box.accept()
    return text


def test_typing_reaches_the_file_unasked(app, tmp_path):
    assert save_as(app, tmp_path / "story")
    app.window.story.box.insertPlainText("Hello.")
    with_text = tmp_path / "story.copyfuse"
    until(lambda: app.window.autosave.worker.wait(5) and on_disk(with_text, tmp_path) == "Hello.")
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
    assert on_disk(tmp_path / "mine.copyfuse", tmp_path) == app.story == "Mine."


def test_a_folder_that_vanishes_is_reported_and_the_work_can_go_elsewhere(app, tmp_path):
    (tmp_path / "stick").mkdir()
    assert save_as(app, tmp_path / "stick" / "story.copyfuse")
    shutil.rmtree(tmp_path / "stick")
    app.window.story.box.insertPlainText("Hello.")
    until(app.window.files.trouble.isVisible)
    assert app.window.isWindowModified()
    assert save_as(app, tmp_path / "safe.copyfuse")
    assert not app.window.files.trouble.isVisible()
    assert on_disk(tmp_path / "safe.copyfuse", tmp_path) == "Hello."


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_text_file_opens_and_is_listed_as_recent(app, tmp_path, encoding):
    path = tmp_path / "R&D café.txt"
    path.write_bytes("The café’s owner left.\r\n\r\nShe said “no”.".encode(encoding))
    app.window.files.open(path)
    app.window.commands.new.trigger()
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
