"""A list with a row for each person or thing, and its facts wrapped after its name."""

import re
from collections.abc import Sequence
from html import escape
from typing import TYPE_CHECKING

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QTextDocument
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from copyfuse_gui.widgets import controls
from copyfuse_gui.widgets.theme import colours

if TYPE_CHECKING:
    from copyfuse.selection.checklist import Entry

_Index = QModelIndex | QPersistentModelIndex
_SIDE, _ABOVE, _SHARE = 12, 4, 44  # pixels


class FactList(QListWidget):
    def __init__(self) -> None:
        super().__init__()
        self.entries: Sequence[Entry] = ()
        self.setAccessibleName("Facts")
        self.setProperty("look", "page")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setWordWrap(True)
        self.setItemDelegate(_Rows(self))

    def show_entries(self, entries: Sequence["Entry"]) -> None:
        row, scrolled = self.currentRow(), self.verticalScrollBar().value()
        self.clear()
        self.entries = entries
        for entry in entries:
            text = ": ".join(filter(None, (entry.subject, ", ".join(entry.facts))))
            item = QListWidgetItem(text, self)
            why = [*entry.rules, f"Reported {entry.share:.0%} of the time, at most."]
            item.setToolTip(controls.tip(*why))
            item.setData(Qt.ItemDataRole.AccessibleDescriptionRole, ". ".join(why))
        self.setCurrentRow(min(row, len(entries) - 1))
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)


class _Rows(QStyledItemDelegate):
    def __init__(self, facts: FactList) -> None:
        super().__init__(facts)
        self._list = facts

    def sizeHint(self, _option: QStyleOptionViewItem, index: _Index, /) -> QSize:
        height = self._text(index).size().height()
        return QSize(self._list.viewport().width(), round(height) + 2 * _ABOVE)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index, /) -> None:
        box, palette = option.rect, colours()
        painter.save()
        if option.state & QStyle.StateFlag.State_HasFocus:
            painter.fillRect(box, QColor(palette.join_wash))
        painter.setPen(QColor(palette.muted))
        share = f"{self._list.entries[index.row()].share:.0%}"
        painter.drawText(box.adjusted(0, _ABOVE, -_SIDE, 0), Qt.AlignmentFlag.AlignRight, share)
        painter.translate(box.left() + _SIDE, box.top() + _ABOVE)
        self._text(index).drawContents(painter)
        painter.restore()

    def _text(self, index: _Index) -> QTextDocument:
        entry, palette = self._list.entries[index.row()], colours()
        subject = f"<b>{escape(entry.subject)}</b> &nbsp;" if entry.subject else ""
        # A line does not end between a field and its figure.
        whole = (re.sub(r" (?=\S+$)", "&nbsp;", escape(fact)) for fact in entry.facts)
        facts = f' <span style="color:{palette.faint}">·</span> '.join(whole)
        text = QTextDocument(documentMargin=0, defaultFont=self._list.font())
        text.setHtml(f'<span style="color:{palette.ink}">{subject}{facts}</span>')
        text.setTextWidth(max(60, self._list.viewport().width() - 2 * _SIDE - _SHARE))
        return text
