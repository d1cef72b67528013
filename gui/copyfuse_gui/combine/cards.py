"""Paint a row of the board: a theme as a card, and its sentences set in under it."""

from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPointF, QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPen
from PySide6.QtWidgets import QListWidget, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from copyfuse_gui.combine.rows import BoardRow
from copyfuse_gui.widgets.theme import colours, copy_font

HANDLE = 38  # pixels from the left, within which a click opens or closes a theme
_PAD = 7
_WRAP = int(Qt.TextFlag.TextWordWrap)
_Index = QModelIndex | QPersistentModelIndex


class Cards(QStyledItemDelegate):
    def __init__(self, view: QListWidget) -> None:
        super().__init__(view)
        self.rows: Sequence[BoardRow] = ()
        self._view = view
        self._copy, self._small = copy_font(1.05), QFont(view.font())
        self._small.setPointSizeF(view.font().pointSizeF() * 0.92)
        self._line = QFontMetrics(self._small).height()
        self._height = lru_cache(maxsize=16_384)(self._measure)

    def box(self, row: BoardRow, area: QRect) -> QRect:
        return area.adjusted(HANDLE, 0, -8, -2) if row.sentence else area.adjusted(10, 4, -8, -3)

    def sizeHint(self, _option: QStyleOptionViewItem, index: _Index, /) -> QSize:
        row = self.rows[index.row()]
        if row.theme is None:
            return QSize(1, 2 * self._line + _PAD)
        area = QRect(0, 0, self._view.viewport().width(), 1000)
        inside = self._inside(row, area)
        words = self._height(row.text, inside.width(), True)
        figures = self._height(row.figures, inside.width(), False)
        return QSize(1, area.height() - inside.height() + self._line + words + figures)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index, /) -> None:
        row = self.rows[index.row()]
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if row.theme is None:
            font = QFont(self._view.font())
            font.setWeight(QFont.Weight.DemiBold)
            painter.setFont(font)
            painter.setPen(QColor(colours().muted))
            painter.drawText(
                option.rect.adjusted(12, 0, 0, -3), Qt.AlignmentFlag.AlignBottom, row.caption
            )
        else:
            self._paint_box(painter, row, option)
            self._paint_words(painter, row, self._inside(row, option.rect))
        painter.restore()

    def _inside(self, row: BoardRow, area: QRect) -> QRect:
        left, pad = (10, _PAD - 3) if row.sentence else (HANDLE - 12, _PAD)
        return self.box(row, area).adjusted(left, pad, -10, -pad)

    def _measure(self, text: str, width: int, is_copy: bool) -> int:
        metrics = QFontMetrics(self._copy if is_copy else self._small)
        return metrics.boundingRect(0, 0, width, 0, _WRAP, text).height() + 3 if text else 0

    def _paint_box(self, painter: QPainter, row: BoardRow, option: QStyleOptionViewItem) -> None:
        palette, box = colours(), self.box(row, option.rect)
        selected = option.state & QStyle.StateFlag.State_Selected
        focused = option.state & QStyle.StateFlag.State_HasFocus
        is_card = row.is_used and not row.sentence
        plain = palette.paper if is_card else palette.window
        painter.setBrush(QColor(palette.join_wash if selected else plain))
        edge = palette.join if focused else palette.window if row.sentence else palette.rule
        painter.setPen(QColor(edge))
        painter.drawRoundedRect(box.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
        if row.sentence:
            bar = QColor(palette.merge if row.is_used else palette.rule)
            painter.fillRect(box.left() + 1, box.top() + 5, 2, box.height() - 10, bar)
            return
        centre = QPointF(box.left() + 13, box.top() + _PAD + self._line / 2)
        tips = ((-4, -2), (0, 2), (4, -2)) if row.is_open else ((-2, -4), (2, 0), (-2, 4))
        painter.setPen(QPen(QColor(palette.muted), 1.5))
        painter.drawPolyline([centre + QPointF(*tip) for tip in tips])

    def _paint_words(self, painter: QPainter, row: BoardRow, inside: QRect) -> None:
        palette, metrics = colours(), QFontMetrics(self._small)
        painter.setFont(self._small)
        painter.setPen(QColor(palette.join))
        painter.drawText(inside, Qt.AlignmentFlag.AlignRight, row.tag)
        room = inside.width() - metrics.horizontalAdvance(row.tag) - 8
        painter.setPen(QColor(palette.muted))
        caption = metrics.elidedText(row.caption, Qt.TextElideMode.ElideRight, room)
        painter.drawText(inside, Qt.AlignmentFlag.AlignLeft, caption)
        words = inside.adjusted(0, self._line + 3, 0, 0)
        painter.setPen(QColor(palette.cut))
        below = self._height(row.text, inside.width(), True)
        painter.drawText(words.adjusted(0, below, 0, 0), _WRAP, row.figures)
        painter.setFont(self._copy)
        painter.setPen(QColor(palette.ink if row.is_used else palette.muted))
        painter.drawText(words, _WRAP, row.text)
