"""Formatting and tracked changes in the story, and Show Changes."""

import random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QApplication

import word_files as w
from copyfuse_gui.story.ghosts import ghosts_in
from drafting import extent_of
from driving import HAS_X, pause, until

real_input = pytest.mark.skipif(not HAS_X, reason="needs Xvfb and xdotool")


@pytest.fixture
def opened(bare, tmp_path):
    (path := tmp_path / "bridge.docx").write_bytes(w.rich_story())
    bare.window.files.open(path)
    settle(bare)
    bare.come_back()
    return bare


def settle(app):
    app.window.structure.catch_up()
    app.window.story.refresh()


def look_of(app, words):
    return app.window.story.box.cursor_over(extent_of(app.story, words)).charFormat()


def ghosts(app):
    document = app.window.story.box.document()
    blocks = map(document.findBlockByNumber, range(document.blockCount()))
    return [words for block in blocks if (words := "".join(ghosts_in(block).values()).strip())]


def rows(app):
    rows = app.window.changes.list
    return [rows.item(n).text() for n in range(rows.count())]


def test_the_story_shows_its_formatting_and_who_changed_what(opened):
    story, box = opened.window.story, opened.window.story.box
    assert look_of(opened, "harbour bridge").font().bold()
    assert not look_of(opened, "will close").font().bold()
    assert look_of(opened, "spring of 1932").fontItalic()
    assert ghosts(opened) == ["†", "†", "five", "[picture]"]
    for words, tip in (
        ("long report", w.ADDRESS),
        ("nine million", "Inserted by Writer, 2 January 2020"),
    ):
        middle = box.cursorRect(box.cursor_over(extent_of(opened.story, words[:-3]))).center()
        assert tip in box.tip_at(middle)
    until(lambda: [by.author for _, _, by in story.margin.signatures] == ["Writer"])
    assert not opened.window.desk.history.count()


@real_input
def test_deleted_words_cannot_be_copied_or_erased_and_take_no_typing(opened):
    box, before = opened.window.story.box, opened.story
    box.select(extent_of(before, "cost about nine"))
    opened.key("ctrl+c")
    until(lambda: QApplication.clipboard().text() == "cost about nine")
    box.select(extent_of(before, "about"))
    opened.key("Left", "BackSpace")
    opened.type("-")
    until(lambda: opened.story == before.replace("cost about", "cost-about"))
    settle(opened)
    assert "five" in ghosts(opened)


def test_any_editing_among_ghosts_keeps_the_story_and_the_session_in_step(opened, qtbot):
    window, start, chance = opened.window, opened.story, random.Random(5)
    box, moves = window.story.box, QTextCursor.MoveOperation
    window.commands.show_changes.trigger()
    keys = [
        Qt.Key.Key_Backspace,
        Qt.Key.Key_Delete,
        Qt.Key.Key_Return,
        Qt.Key.Key_A,
        "😀",
        "\ufffc",
    ]
    for turn in range(150):
        cursor = QTextCursor(box.document())
        cursor.movePosition(moves.NextCharacter, n=chance.randrange(260))
        reach = chance.choice([0, 0, 1, 5])
        cursor.movePosition(moves.NextCharacter, QTextCursor.MoveMode.KeepAnchor, reach)
        box.setTextCursor(cursor)
        key = chance.choice(keys)
        box.insertPlainText(key) if isinstance(key, str) else qtbot.keyClick(box, key)
        if turn % 5 == 0:
            selection = box.selection
            settle(opened)
            assert box.selection == selection
        assert window.desk.session.story.text == box.text
    assert len(ghosts(opened)) > 4
    window.desk.history.setIndex(0)
    settle(opened)
    assert (box.text, ghosts(opened)) == (start, ["†", "†", "five", "[picture]"])


@real_input
def test_show_changes_marks_every_change_and_reverts_the_one_in_hand(opened):
    window, box, before = opened.window, opened.window.story.box, opened.story
    for old, new in (("Monday", "Friday"), (" last week", "")):
        box.select(extent_of(opened.story, old))
        box.insertPlainText(new)
    settle(opened)
    assert not look_of(opened, "Friday").fontUnderline()
    opened.key("ctrl+Home", "ctrl+d")
    listed = ["You · “Monday” → “Friday”", "You · Deleted “last week”"]
    until(lambda: rows(opened) == [*listed, "Writer · “five” → “about nine million”"])
    until(lambda: any("last week" in words for words in ghosts(opened)))
    assert look_of(opened, "Friday").fontUnderline()
    opened.key("shift+F9")
    until(lambda: "Writer" in window.changes.who.text())
    assert not window.commands.revert.isEnabled()
    opened.key("shift+F9")
    opened.click_button("Revert")
    until(lambda: opened.story == before.replace("Monday", "Friday"))
    opened.click_button("Done")
    pause(0.1)
    settle(opened)
    assert window.remarks.isVisible() and "Monday" not in "".join(ghosts(opened))
    opened.key("ctrl+z")
    until(lambda: "last week" not in opened.story)
