"""The story's text, kept in step with the session one splice at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from weakref import WeakKeyDictionary

from PySide6.QtCore import QEvent, QMimeData, QPoint, Qt, Signal
from PySide6.QtGui import (
    QAction,
    QFont,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QTextCharFormat,
    QTextCursor,
    QWheelEvent,
)

from copyfuse.session import edits
from copyfuse.session.state import Session
from copyfuse.session.story import Extent, Place, Splice
from copyfuse_gui.document.desk import Desk
from copyfuse_gui.story.ghosts import ghosts_in, offset_among_ghosts, past_ghosts, without_ghosts
from copyfuse_gui.story.keystrokes import continues, splice_between
from copyfuse_gui.story.pasting import text_to_paste
from copyfuse_gui.widgets.actions import Actions
from copyfuse_gui.widgets.text_box import TextBox

_ERASERS: dict[int, int] = {Qt.Key.Key_Backspace: -1, Qt.Key.Key_Delete: 1}
_WHEEL_STEP = 120  # eighths of a degree
_UNSET = -1  # the state of a line that the typesetter must see again


class StoryBox(TextBox):
    clicked = Signal(object)  # at a Place, selecting nothing
    gathered = Signal(object)  # Ctrl+click
    escaped = Signal()
    _chosen_font: QFont | None = None

    def __init__(self, desk: Desk, actions: Actions) -> None:
        super().__init__("Story", actions)
        self.setProperty("look", "page")
        self.setPlaceholderText("Type or paste your story here.")
        self.document().setDocumentMargin(16)
        self.menu_groups[:0] = [
            [actions.fuse, actions.shorten, actions.gather],
            [actions.lock, actions.split, actions.unsplit],
            [actions.comment, actions.revert],
        ]
        self._desk, self._actions, self._wheeled = desk, actions, 0
        self._sizes = {
            actions.zoom_in: actions.larger_text,
            actions.zoom_out: actions.smaller_text,
            actions.fit: actions.usual_text,
        }
        self._in_step = False  # the change under way is in both the widget and the session
        self._runs = 0
        self._places: WeakKeyDictionary[Session, tuple[Extent, int]] = WeakKeyDictionary()
        self._last: Splice | None = None
        self.document().contentsChange.connect(self._typed)
        desk.spliced.connect(self._follow)
        desk.leaving.connect(self._note_place)
        desk.replaced.connect(self._reload)

    @property
    def text(self) -> str:
        return "\n".join(map(self._line, range(self.blockCount())))

    @property
    def visible_lines(self) -> range:
        last = self.cursorForPosition(self.viewport().rect().bottomRight()).blockNumber()
        first = self.firstVisibleBlock().blockNumber()
        return range(first, max(first, last) + 1)

    def place_of(self, position: int) -> Place:
        line, column = super().place_of(position)
        block = self.document().findBlock(position)
        return Place(
            line, column - sum(at < position - block.position() for at in ghosts_in(block))
        )

    def position_of(self, place: Place) -> int:
        """Before any ghosts that stand there."""
        block = self.document().findBlockByNumber(place.line)
        if not ghosts_in(block):
            return super().position_of(place)
        return block.position() + offset_among_ghosts(block, place.column)

    def cursor_over(self, extent: Extent) -> QTextCursor:
        start, end = map(self.position_of, extent)
        cursor = QTextCursor(self.document())
        cursor.setPosition(min(past_ghosts(self.document(), start, 1), end))
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def tip_at(self, point: QPoint) -> str:
        """That of the link, tracked change or ghost under the pointer."""
        cursor = self.cursorForPosition(point)
        if point.x() >= self.cursorRect(cursor).x():
            if cursor.atBlockEnd():
                return ""
            cursor.movePosition(QTextCursor.MoveOperation.NextCharacter)
        return cursor.charFormat().toolTip()

    @contextmanager
    def dressing(self) -> Iterator[QTextCursor]:
        """For changes to the looks and ghosts of lines, which are none to the story."""
        cursor = QTextCursor(self.document())
        self._in_step = True
        cursor.beginEditBlock()
        try:
            yield cursor
        finally:
            cursor.endEditBlock()
            self._in_step = False

    def createMimeDataFromSelection(self) -> QMimeData:
        data = QMimeData()
        data.setText(self._desk.session.story.read(self.selection))
        return data

    def reveal(self, extent: Extent) -> None:
        """Put the cursor at its start, and scroll only if some of it is out of sight."""
        start, end = (self.cursor_over(Extent(place, place)) for place in extent)
        in_sight = all(self.viewport().rect().contains(self.cursorRect(c)) for c in (start, end))
        self.setTextCursor(start)
        if not in_sight:
            self.centerCursor()

    def select(self, extent: Extent) -> None:
        self.reveal(extent)
        self.setTextCursor(self.cursor_over(extent))

    def use_font(self, font: QFont) -> None:
        self._chosen_font = font
        with self.keeping_place():
            self.setFont(font)

    def changeEvent(self, event: QEvent, /) -> None:
        """The theme puts the first font back, as it is applied and as it changes."""
        super().changeEvent(event)
        font, shown = self._chosen_font, self.font()
        if font is None or event.type() is not QEvent.Type.FontChange:
            return
        if (shown.families(), shown.pointSize()) != (font.families(), font.pointSize()):
            self.setFont(font)

    @contextmanager
    def keeping_place(self) -> Iterator[None]:
        """For a change all through the story, after which the editor should be where they were."""
        selection, top = self.selection, self.firstVisibleBlock().blockNumber()
        yield
        self.return_to(selection, top)

    def return_to(self, selection: Extent, top_line: int) -> None:
        start, end = map(self._desk.session.story.nearest, selection)
        self.setTextCursor(self.cursor_over(Extent(start, end)))
        top = self.document().findBlockByNumber(min(top_line, self.blockCount() - 1))
        self.verticalScrollBar().setValue(top.firstLineNumber())

    def event(self, event: QEvent, /) -> bool:
        is_offer = event.type() is QEvent.Type.ShortcutOverride
        if is_offer and isinstance(event, QKeyEvent) and self._sizing(event):
            event.accept()
            return True
        return super().event(event)

    def wheelEvent(self, event: QWheelEvent, /) -> None:
        if not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            super().wheelEvent(event)
            return
        self._wheeled += event.angleDelta().y()
        if abs(self._wheeled) >= _WHEEL_STEP:  # a touchpad gives far less
            sizing = self._actions.larger_text if self._wheeled > 0 else self._actions.smaller_text
            self._wheeled = 0
            sizing.trigger()

    def keyPressEvent(self, event: QKeyEvent, /) -> None:
        if sizing := self._sizing(event):
            sizing.trigger()
            return
        if event.key() == Qt.Key.Key_Escape:
            self.escaped.emit()
        elif step := _ERASERS.get(event.key()):
            self._skip_ghosts(step)
        super().keyPressEvent(event)

    def pasted_text(self, source: QMimeData) -> str:
        return text_to_paste(source, unwrap=self._desk.session.original is not None)

    def mousePressEvent(self, event: QMouseEvent, /) -> None:
        if _gathers(event):
            self.gathered.emit(self.place_at(event.position().toPoint()))
        else:
            super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent, /) -> None:
        if _gathers(event):
            return
        super().mouseReleaseEvent(event)
        if event.button() is Qt.MouseButton.LeftButton and not self.textCursor().hasSelection():
            self.clicked.emit(self.selection.start)

    def _sizing(self, event: QKeyEvent) -> QAction | None:
        """The keys that zoom the graph change the size of the text while it has the keyboard."""
        held = event.modifiers() & (
            Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
        )
        keys = QKeySequence(held.value | event.key())
        return next((own for zoom, own in self._sizes.items() if keys in zoom.shortcuts()), None)

    def _note_place(self) -> None:
        self._places[self._desk.session] = self.selection, self.firstVisibleBlock().blockNumber()

    def _reload(self) -> None:
        self._in_step, self._last = True, None
        self.moveCursor(QTextCursor.MoveOperation.Start)
        self.setCurrentCharFormat(QTextCharFormat())  # or the whole story would be set in it
        self.setPlainText(self._desk.session.story.text)
        self._in_step = False
        if place := self._places.get(self._desk.session):
            self.return_to(*place)

    def _follow(self, splice: Splice) -> None:
        if not self._in_step:
            self._in_step, self._last = True, None
            cursor = self.cursor_over(splice.old)
            cursor.insertText(splice.text)
            self._unset(splice.new)
            self._in_step = False
            self.setTextCursor(cursor)

    def _typed(self, position: int, _removed: int, added: int) -> None:
        if self._in_step:
            return
        end = self.document().characterCount() - 1
        changed = Extent(
            self.place_of(min(position, end)), self.place_of(min(position + added, end))
        )
        self._unset(changed)
        if (splice := self._difference(changed)) is None:
            return
        if not continues(self._last, splice):
            self._runs += 1
        self._in_step, self._last = True, splice
        try:
            self._desk.do(
                edits.typed(self._desk.session, splice), "Typing", run=("typing", self._runs)
            )
        finally:
            self._in_step = False

    def _unset(self, changed: Extent) -> None:
        for place in changed:  # any lines between them are new
            self.document().findBlockByNumber(place.line).setUserState(_UNSET)

    def _line(self, number: int) -> str:
        return without_ghosts(self.document().findBlockByNumber(number))

    def _skip_ghosts(self, step: int) -> None:
        cursor = self.textCursor()
        position = past_ghosts(self.document(), cursor.position(), step)
        if position != cursor.position() and not cursor.hasSelection():
            cursor.setPosition(position)
            self.setTextCursor(cursor)

    def _difference(self, changed: Extent) -> Splice | None:
        """Qt may report more than changed, so compare the lines that it names."""
        document, lines = self.document(), self._desk.session.story.lines
        first, last = changed.start.line, changed.end.line
        new = "\n".join(map(self._line, range(first, last + 1)))
        old = "\n".join(lines[first : last + 1 + len(lines) - document.blockCount()])
        return splice_between(old, new, changed.start)


def _gathers(event: QMouseEvent) -> bool:
    held = event.modifiers() & Qt.KeyboardModifier.ControlModifier
    return bool(held) and event.button() is Qt.MouseButton.LeftButton
