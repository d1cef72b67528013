"""The result as text to type in. Its words keep the colours of their sources, and point at them."""

from itertools import groupby

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QTextCharFormat
from PySide6.QtWidgets import QTextEdit

from copyfuse.session.draft import Draft
from copyfuse.session.segments import SegmentKind, segments_of
from copyfuse.session.story import Extent, Place
from copyfuse.text.span import Span
from copyfuse_gui.document.desk import Desk
from copyfuse_gui.widgets.actions import Actions
from copyfuse_gui.widgets.text_box import TextBox
from copyfuse_gui.widgets.theme import colours


class SentenceBox(TextBox):
    pointed = Signal(object)  # at the words of these source Spans

    def __init__(self, desk: Desk, actions: Actions) -> None:
        super().__init__("Result sentence, for typing", actions)
        self.setProperty("look", "field")
        self.document().setDocumentMargin(8)
        self.setMouseTracking(True)
        self._desk = desk
        self._showing = False
        self._words: list[tuple[Extent, Span | None]] = []
        self._pointed: list[Span] = []
        self.textChanged.connect(self._typed)
        self.cursorPositionChanged.connect(self._cursor_moved)

    def refresh(self, *, is_in_use: bool) -> None:
        draft = self._desk.draft
        text = draft.text if draft else ""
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
            for start, end, piece in (draft.wording.placed() if draft and is_in_use else ())
        ]
        self.setExtraSelections(self._marks(draft) if draft and is_in_use else [])

    def start_at(self, offset: int) -> None:
        place = Place(0, 0).after(self.text[:offset])
        self.setTextCursor(self.cursor_over(Extent(place, place)))

    def _marks(self, draft: Draft) -> list[QTextEdit.ExtraSelection]:
        palette, marks = colours(), []
        kinds = ((s.kind, s.source and s.source.source) for s in segments_of(draft, draft.wording))
        for (kind, source), run in groupby(zip(kinds, self._words, strict=True), lambda w: w[0]):
            extents = [extent for _, (extent, _) in run]
            words = Extent(extents[0].start, extents[-1].end)
            if kind is SegmentKind.OWN:
                rule = QTextCharFormat.UnderlineStyle.SingleUnderline
                marks += [
                    self.wash(words, palette.graft_wash),
                    self.underline(words, palette.graft, rule),
                ]
            elif source is not None:
                marks.append(self.wash(words, palette.of_source(source)[1]))
        return marks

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
