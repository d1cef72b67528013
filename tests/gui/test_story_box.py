import random

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QTextCursor

from drafting import FERRY


def test_the_session_follows_any_editing_and_undo_goes_all_the_way_back(app, qtbot):
    start = "aa 😀 aa\n\nنص\u00a0aa\naa"
    app.window.files.begin(start)
    box, desk, chance = app.window.story.box, app.window.desk, random.Random(3)
    for _ in range(300):
        cursor = box.textCursor()
        cursor.movePosition(QTextCursor.MoveOperation.Start)
        for mode, most in (
            (QTextCursor.MoveMode.MoveAnchor, 25),
            (QTextCursor.MoveMode.KeepAnchor, 4),
        ):
            cursor.movePosition(
                QTextCursor.MoveOperation.NextCharacter, mode, chance.randrange(most)
            )
        box.setTextCursor(cursor)
        if chance.random() < 0.5:
            pasted = QMimeData()
            pasted.setText(chance.choice(["a", "😀\r\n", "\ufeffa\u2029\0", "<b>", "e\u0301\t"]))
            box.insertFromMimeData(pasted)
        else:
            keys = [Qt.Key.Key_Backspace, Qt.Key.Key_Delete, Qt.Key.Key_Return, Qt.Key.Key_A]
            qtbot.keyClick(box, chance.choice(keys))
        assert desk.session.story.text == box.text
    end = box.text
    desk.history.setIndex(0)
    assert desk.session.story.text == box.text == start
    desk.history.setIndex(desk.history.count())
    assert desk.session.story.text == box.text == end


def test_typing_is_undone_a_word_at_a_time(app, qtbot):
    qtbot.keyClicks(app.window.story.box, "Two words")
    app.window.commands.undo.trigger()
    assert app.story == "Two "


def test_pasting_at_the_very_start_leaves_an_edit_in_place(app):
    app.fuse(FERRY)
    app.window.story.box.moveCursor(QTextCursor.MoveOperation.Start)
    app.window.story.box.insertPlainText("The title\n\n")
    app.window.commands.accept.trigger()
    assert app.story == f"The title\n\n{app.sentence}"
