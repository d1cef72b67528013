"""Word, Markdown and text into the window, and out again."""

import pytest
from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMessageBox

from copyfuse.formats.documents import read_document, read_revisions
from copyfuse_gui.widgets import dialogs
from drafting import FERRY, extent_of
from driving import HAS_X, until
from formatted_stories import WRITERS
from word_files import rich_story


@pytest.fixture
def word_file(tmp_path):
    (path := tmp_path / "bridge.docx").write_bytes(rich_story())
    return path


@pytest.fixture
def export(app, monkeypatch):
    def export_to(action, path):
        monkeypatch.setattr(dialogs, "ask_to_save", lambda *_: path)
        monkeypatch.setattr(dialogs, "ask_text", lambda *_: "Copy desk")
        action.trigger()
        until(lambda: "xported" in app.window.statusBar().currentMessage())

    return export_to


def select(app, words):
    box = app.window.story.box
    box.setTextCursor(box.cursor_over(extent_of(app.story, words)))
    return box


def press(app, name, seen=None):
    def respond(box):
        assert isinstance(box, QMessageBox)
        if seen is not None:
            seen.append(box.text())
        next(button for button in box.buttons() if button.text() == name).click()

    app.answer(respond)


def test_a_dropped_word_file_exports_tracked_after_it_has_gone(app, word_file, export, tmp_path):
    window, data = app.window, QMimeData()
    data.setUrls([QUrl.fromLocalFile(word_file)])
    how = (
        Qt.DropAction.CopyAction,
        data,
        Qt.MouseButton.LeftButton,
        Qt.KeyboardModifier.NoModifier,
    )
    over_the_story = window.story.box.mapTo(window, QPoint(60, 60))
    for event in (QDragEnterEvent, QDropEvent):
        QApplication.sendEvent(window.windowHandle(), event(over_the_story.toPointF(), *how))
    until(lambda: app.story == read_document(word_file).text)

    for words, name in (("bridge to close", "a heading"), ("Nine million", "a table")):
        select(app, words)
        window.commands.shorten.trigger()
        assert name in window.refusal.words.text()
    select(app, "Monday. It")
    window.commands.fuse.trigger()
    app.solved()
    window.commands.accept.trigger()
    edited, sentence = app.story, app.sentence
    window.autosave.save_as(tmp_path / "bridge.copyfuse")
    window.files.begin("")
    word_file.unlink()
    window.files.open(tmp_path / "bridge.copyfuse")

    export(window.commands.export_tracked, tmp_path / "out.docx")
    rejected, accepted = read_revisions(read_document(tmp_path / "out.docx"))
    assert accepted.text == edited
    assert sentence in edited
    assert "on Monday. It was built" in rejected.text
    window.statusBar().clearMessage()
    export(window.commands.export_report, tmp_path / "report.html")
    assert "No sentence was fused" not in (tmp_path / "report.html").read_text("utf-8")


def test_a_refused_edit_is_named_and_the_rest_can_be_exported(app, word_file, export, tmp_path):
    app.window.files.open(word_file)
    select(app, "Survey").insertPlainText("Census")
    select(app, "Drivers").insertPlainText("Motorists")
    seen, out = [], tmp_path / "out.docx"
    press(app, "Go to the Edit", seen)
    export(app.window.commands.export_clean, out)
    assert "would alter a field" in seen[0]
    assert app.window.story.box.selection.start == extent_of(app.story, "Census").start
    assert not out.exists()
    press(app, "Export the Rest")
    export(app.window.commands.export_clean, out)
    until(out.exists)
    assert all(words in read_document(out).text for words in ("Survey", "Motorists"))


def test_a_source_changed_on_disk_is_noticed_and_never_lost(app, export, tmp_path, monkeypatch):
    (source := tmp_path / "story.md").write_text("The **ferry** left at noon.\n")
    app.window.files.open(source)
    select(app, "noon").insertPlainText("one")
    source.write_text("The writer went on.\n")
    until(app.window.exports.source.banner.isVisible)

    monkeypatch.setattr(dialogs, "ask_to_save", lambda *_: source)
    press(app, "Cancel")
    app.window.commands.export_markdown.trigger()
    assert app.window.exports.worker.wait(20)
    assert source.read_text() == "The writer went on.\n"
    press(app, "Replace Original")
    export(app.window.commands.export_markdown, source)
    assert source.read_text() == "The **ferry** left at one.\n"
    assert (tmp_path / "story (replaced 1).md").read_text() == "The writer went on.\n"


@pytest.mark.skipif(not HAS_X, reason="needs Xvfb and xdotool")
def test_a_pasted_page_is_clean_and_its_edits_are_tracked(app, export, tmp_path):
    data = QMimeData()
    data.setHtml(f"<style>p {{}}</style><p>{FERRY}</p><ul><li>Fares <b>rise</b>.</li></ul>")
    app.window.story.box.insertFromMimeData(data)
    pasted = app.story
    assert pasted == f"{FERRY}\n\n• Fares rise."
    app.key("ctrl+a", "ctrl+x", "ctrl+v")
    until(lambda: app.story == pasted)
    app.key("ctrl+Home", "ctrl+j")
    app.solved()
    app.key("ctrl+Return")
    until(lambda: app.draft.accepted)
    export(app.window.commands.export_tracked, tmp_path / "out.docx")
    rejected, accepted = read_revisions(read_document(tmp_path / "out.docx"))
    assert FERRY in rejected.text
    assert app.sentence in accepted.text


@pytest.mark.parametrize("suffix", ["odt", "rtf", "html", "docm"])
def test_other_formats_open_and_export_as_word(app, export, tmp_path, suffix):
    story = [
        [
            ("It spilt 10", "plain"),
            ("6", "raised"),
            (" aide", "hidden by style"),
            (" litres.", "plain"),
        ]
    ]
    (path := tmp_path / f"spill.{suffix}").write_bytes(WRITERS[suffix](story))
    app.window.files.open(path)
    until(lambda: app.story == "It spilt 10⁶ litres.")
    select(app, "spilt").insertPlainText("leaked")
    export(app.window.commands.export_tracked, tmp_path / "out.docx")
    texts = [version.text for version in read_revisions(read_document(tmp_path / "out.docx"))]
    assert texts == ["It spilt 10⁶ litres.", "It leaked 10⁶ litres."]
