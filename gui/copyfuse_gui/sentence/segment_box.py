"""A sentence in the colours of its sources, and where on the screen each of its words is."""

from dataclasses import dataclass

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit

from copyfuse.session.segments import Segment, SegmentKind
from copyfuse_gui.sentence.dragging import Drop
from copyfuse_gui.widgets.theme import colours

_SLACK = 4  # pixels on each side, without which a comma would be hard to hit


@dataclass(frozen=True, slots=True)
class _Placed:
    segment: Segment
    start: int  # in Qt's positions
    end: int


class SegmentBox(QPlainTextEdit):
    def __init__(self) -> None:
        super().__init__(readOnly=True, undoRedoEnabled=False)
        self.setProperty("look", "field")
        self.setTextInteractionFlags(Qt.TextInteractionFlag.NoTextInteraction)
        self.document().setDocumentMargin(8)
        self._placed: list[_Placed] = []
        self._drop: Drop | None = None

    def point_of(self, words: str) -> QPoint:
        """On the screen, the middle of the first word, joint or cut phrase that reads so."""
        placed = next(each for each in self._placed if each.segment.text == words)
        return self.viewport().mapToGlobal(self._box_of(placed).center())

    def show_drop(self, drop: Drop | None, /) -> None:
        self._drop = drop
        self.viewport().update()

    def paintEvent(self, event: QPaintEvent, /) -> None:
        super().paintEvent(event)
        drop = self._drop
        own = [
            p
            for p in self._placed
            if drop and p.segment.source and drop.word.overlaps(p.segment.source)
        ]
        if drop and own:
            is_before = drop.side == "before"
            edge = self._edge(own[0].start if is_before else own[-1].end)
            with QPainter(self.viewport()) as painter:
                caret = QRect(edge.x() + (-3 if is_before else 1), edge.y(), 3, edge.height())
                painter.fillRect(caret, QColor(colours().join))

    def _selection(self, first: int, last: int) -> QTextEdit.ExtraSelection:
        mark, cursor = QTextEdit.ExtraSelection(), QTextCursor(self.document())
        cursor.setPosition(self._placed[first].start)
        cursor.setPosition(self._placed[last].end, QTextCursor.MoveMode.KeepAnchor)
        mark.cursor = cursor
        return mark

    def _write(self, segments: list[Segment]) -> None:
        scrolled = self.verticalScrollBar().value()
        self.clear()
        cursor, self._placed = QTextCursor(self.document()), []
        cursor.beginEditBlock()
        looks: dict[object, QTextCharFormat] = {}
        last: object = None
        for segment in segments:
            style = (segment.kind, segment.source and segment.source.source)
            look = looks.get(style) or looks.setdefault(style, _look(segment))
            cursor.insertText(segment.before, look if style == last else QTextCharFormat())
            start, last = cursor.position(), style
            cursor.insertText(segment.text, look)
            self._placed.append(_Placed(segment, start, cursor.position()))
        cursor.endEditBlock()
        self.verticalScrollBar().setValue(scrolled)

    def _edge(self, position: int) -> QRect:
        cursor = QTextCursor(self.document())
        cursor.setPosition(position)
        return self.cursorRect(cursor)

    def _box_of(self, placed: _Placed) -> QRect:
        """Of its first line."""
        start, end = self._edge(placed.start), self._edge(placed.end)
        right = end.x() if end.y() == start.y() else start.x() + 2 * _SLACK
        return QRect(start.topLeft(), QPoint(right, start.bottom()))

    def _segment_at(self, point: QPoint) -> int | None:
        cursor = self.cursorForPosition(point)
        if not self.cursorRect(cursor).adjusted(-12, 0, 12, 0).contains(point):
            return None
        at = cursor.position()
        near = [n for n, each in enumerate(self._placed) if each.start - 1 <= at <= each.end + 1]
        for n in near:
            box = self._box_of(self._placed[n]).adjusted(-_SLACK, 0, _SLACK, 0)
            if self._placed[n].segment.source is None and box.contains(point):
                return n
        return next((n for n in near if self._placed[n].start <= at <= self._placed[n].end), None)


def _look(segment: Segment) -> QTextCharFormat:
    palette, look = colours(), QTextCharFormat()
    if segment.kind is SegmentKind.CUT:
        look.setForeground(QColor(palette.cut))
        look.setFontStrikeOut(True)
    elif segment.source:
        look.setBackground(QColor(palette.of_source(segment.source.source)[1]))
    else:
        is_own = segment.kind is SegmentKind.OWN
        look.setForeground(QColor(palette.graft if is_own else palette.join))
        look.setFontWeight(QFont.Weight.Bold)
        look.setFontItalic(is_own)
        look.setFontUnderline(is_own)
    return look
