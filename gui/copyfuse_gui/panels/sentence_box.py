"""The finished sentence. It can be typed in, and its words point back at their sources."""

from itertools import groupby

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QResizeEvent

from copyfuse.session.story import Extent, Place
from copyfuse.text.span import Span
from copyfuse_gui.actions import Actions
from copyfuse_gui.desk import Desk
from copyfuse_gui.panels.text_box import TextBox
from copyfuse_gui.theme import colours, copy_font

_MOST_LINES = 5
_LONG = 260  # characters, from which the type is smaller


class SentenceBox(TextBox):
    pointed = Signal(object)  # at the words of these source Spans

    def __init__(self, desk: Desk, actions: Actions) -> None:
        super().__init__("Result sentence", actions)
        self.setProperty("look", "field")
        self.document().setDocumentMargin(8)
        self.setMouseTracking(True)
        self._desk = desk
        self._showing = False
        self._words: list[tuple[Extent, Span | None]] = []
        self._pointed: list[Span] = []
        self.textChanged.connect(self._typed)
        self.cursorPositionChanged.connect(self._cursor_moved)
        self.document().documentLayout().documentSizeChanged.connect(self._fit_height)

    def refresh(self) -> None:
        draft = self._desk.draft
        text = draft.text if draft else ""
        font = copy_font(1.35 if not draft or sum(map(len, draft.sources)) < _LONG else 1.1)
        if font.pointSizeF() != self.font().pointSizeF():
            self.setFont(font)
        if text != self.text:
            position = self.textCursor().position()
            self._showing = True
            self.setPlainText(text)
            cursor = self.textCursor()
            cursor.setPosition(min(position, self.document().characterCount() - 1))
            self.setTextCursor(cursor)
            self._showing = False
            self._point_at(None)
        self._words = [
            (Extent(Place(0, 0).after(text[:start]), Place(0, 0).after(text[:end])), piece.source)
            for start, end, piece in (draft.wording.placed() if draft else ())
        ]
        runs = groupby(self._words, key=lambda word: word[1] is None)
        written = [[extent for extent, _ in words] for is_new, words in runs if is_new]
        added = [Extent(extents[0].start, extents[-1].end) for extents in written]
        self.setExtraSelections([self.wash(extent, colours().join_wash) for extent in added])

    def sizeHint(self) -> QSize:
        return QSize(300, self.minimumHeight())

    def keyPressEvent(self, event: QKeyEvent, /) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent, /) -> None:
        super().mouseMoveEvent(event)
        point = event.position().toPoint()
        cursor = self.cursorForPosition(point)
        beside = self.cursorRect(cursor).adjusted(-14, 0, 14, 0).contains(point)
        self._point_at(self.place_of(cursor.position()) if beside else None)

    def leaveEvent(self, event: QEvent, /) -> None:
        self._point_at(None)

    def resizeEvent(self, event: QResizeEvent, /) -> None:
        super().resizeEvent(event)
        self._fit_height()

    def _fit_height(self) -> None:
        lines = min(max(int(self.document().size().height()), 1), _MOST_LINES)
        line = self.cursorRect().height() or self.fontMetrics().lineSpacing()
        self.setFixedHeight(lines * max(line, self.fontMetrics().lineSpacing()) + 22)

    def _typed(self) -> None:
        draft = self._desk.draft
        if not self._showing and draft and self.text != draft.text:
            self._desk.revise(draft.write(self.text), "Typing", run=("by hand", draft.id))

    def _cursor_moved(self) -> None:
        if self.hasFocus() and not self._showing:
            self._point_at(self.selection.start)

    def _point_at(self, place: Place | None) -> None:
        spans = [
            source
            for extent, source in self._words
            if place and source and extent.start <= place <= extent.end
        ][:1]
        if spans != self._pointed:
            self._pointed = spans
            self.pointed.emit(spans)
