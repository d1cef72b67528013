"""A text editor whose undo is the window's. It converts Qt's UTF-16 positions to places."""

from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, QPoint
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QKeyEvent,
    QKeySequence,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit

from copyfuse.session.story import Extent, Place, plain_lines
from copyfuse_gui.widgets.actions import Actions, new_menu, pop_up
from copyfuse_gui.widgets.theme import copy_font


def dropped_files(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


class TextBox(QPlainTextEdit):
    def __init__(self, name: str, actions: Actions) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFont(copy_font())
        self.setUndoRedoEnabled(False)
        self.setTabChangesFocus(True)
        self.menu_groups = [
            [actions.undo, actions.redo],
            [actions.cut, actions.copy, actions.paste, actions.select_all],
        ]

    @property
    def text(self) -> str:
        """Unlike `toPlainText`, this keeps non-breaking spaces."""
        return plain_lines(self.document().toRawText())

    @property
    def selection(self) -> Extent:
        cursor = self.textCursor()
        return Extent(self.place_of(cursor.selectionStart()), self.place_of(cursor.selectionEnd()))

    def place_of(self, position: int) -> Place:
        block = self.document().findBlock(position)
        units = block.text().encode("utf-16-le", "surrogatepass")
        before = units[: 2 * (position - block.position())].decode("utf-16-le", "surrogatepass")
        return Place(block.blockNumber(), len(before))

    def place_at(self, point: QPoint) -> Place:
        return self.place_of(self.cursorForPosition(point).position())

    def position_of(self, place: Place) -> int:
        block = self.document().findBlockByNumber(place.line)
        before = block.text()[: place.column].encode("utf-16-le", "surrogatepass")
        return block.position() + len(before) // 2

    def cursor_over(self, extent: Extent) -> QTextCursor:
        cursor = QTextCursor(self.document())
        cursor.setPosition(self.position_of(extent.start))
        cursor.setPosition(self.position_of(extent.end), QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def wash(self, extent: Extent, colour: str) -> QTextEdit.ExtraSelection:
        mark = QTextEdit.ExtraSelection()
        mark.cursor = self.cursor_over(extent)
        mark.format.setBackground(QColor(colour))
        return mark

    def strike(self, extent: Extent, colour: str) -> QTextEdit.ExtraSelection:
        mark = QTextEdit.ExtraSelection()
        mark.cursor = self.cursor_over(extent)
        mark.format.setForeground(QColor(colour))
        mark.format.setFontStrikeOut(True)
        return mark

    def underline(
        self, extent: Extent, colour: str, style: QTextCharFormat.UnderlineStyle
    ) -> QTextEdit.ExtraSelection:
        mark = QTextEdit.ExtraSelection()
        mark.cursor = self.cursor_over(extent)
        mark.format.setUnderlineStyle(style)
        mark.format.setUnderlineColor(QColor(colour))
        return mark

    def event(self, event: QEvent, /) -> bool:
        if event.type() is QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            keys = QKeySequence.StandardKey
            if event.matches(keys.Undo) or event.matches(keys.Redo):
                event.ignore()
                return False
        return super().event(event)

    def canInsertFromMimeData(self, source: QMimeData, /) -> bool:
        return (source.hasText() or source.hasHtml()) and not dropped_files(source)

    def pasted_text(self, source: QMimeData) -> str:
        return source.text()

    def insertFromMimeData(self, source: QMimeData, /) -> None:
        if text := plain_lines(self.pasted_text(source)):
            self.insertPlainText(text)
            self.ensureCursorVisible()

    def contextMenuEvent(self, event: QContextMenuEvent, /) -> None:
        if event.reason() is event.Reason.Mouse and not self.textCursor().hasSelection():
            self.setTextCursor(self.cursorForPosition(event.pos()))
        pop_up(new_menu(self, "", *self.menu_groups), event.globalPos())
