"""The list of themes: selecting, opening and dragging rows. What a gesture does is not here."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import chain

from PySide6.QtCore import QItemSelectionModel, QPoint, QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
)
from PySide6.QtWidgets import QApplication, QListWidget

from copyfuse.reports.draft import CombinedDraft, Theme
from copyfuse.reports.report import ReportPlace
from copyfuse_gui.combine.actions import BoardActions
from copyfuse_gui.combine.cards import HANDLE, Cards
from copyfuse_gui.combine.rows import BoardRow, rows_of
from copyfuse_gui.widgets.actions import new_menu, pop_up
from copyfuse_gui.widgets.theme import colours

_EDGE = 0.3  # of a card's height, at its top and bottom: a drop there goes beside it, not into it
_SCROLL_ZONE = 28  # pixels


@dataclass(frozen=True, slots=True)
class Landing:
    """Where dragged rows would go: into a theme, or before theme number `gap`."""

    into: Theme | None = None
    gap: int = 0
    is_in_draft: bool = True
    line: int = 0  # the row to outline, or to draw the line above


class ThemeList(QListWidget):
    chosen = Signal()  # the selection has changed
    picked = Signal()  # by a click or, during a gesture that needs a second theme, by Return
    escaped = Signal()
    dropped = Signal(object)  # the selection, at a Landing

    def __init__(self, actions: BoardActions) -> None:
        super().__init__()
        self.setAccessibleName("Themes")
        self.setProperty("look", "page")
        self.setStyleSheet("QListWidget { background: transparent; }")
        self.setSelectionMode(self.SelectionMode.ExtendedSelection)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalScrollBar().setSingleStep(20)
        self.setResizeMode(self.ResizeMode.Adjust)
        self.setWordWrap(True)
        self.addActions(list(chain(*actions.on_themes)))
        self.rows: list[BoardRow] = []
        self._actions, self._cards = actions, Cards(self)
        self.setItemDelegate(self._cards)
        self._draft: CombinedDraft | None = None
        self._opened: set[ReportPlace] = set()
        self._pressed: QPoint | None = None
        self._pointer: QPoint | None = None  # None unless dragging
        self._scroller = QTimer(self, interval=30)
        self._scroller.timeout.connect(self._scroll_along)
        self.itemSelectionChanged.connect(self.chosen)

    @property
    def selected(self) -> list[BoardRow]:
        return [self.rows[n] for n in sorted(index.row() for index in self.selectedIndexes())]

    def show_draft(self, draft: CombinedDraft | None) -> None:
        if draft is not self._draft:
            self._draft = draft
            self._rebuild()

    def select(self, place: ReportPlace, *, sentence: bool = False) -> None:
        """The theme that holds `place`, or that sentence of it."""
        if sentence and place not in self._opened:
            self._opened.add(place)
            self._rebuild()
        if (number := self._find(place, sentence)) is not None:
            self.setCurrentRow(number, QItemSelectionModel.SelectionFlag.ClearAndSelect)

    def set_open(self, theme: Theme, is_open: bool) -> None:
        self._opened -= {*theme.sentences}
        self._opened |= {*theme.sentences} if is_open else set()
        self._rebuild()

    def keyboardSearch(self, _search: str, /) -> None:
        """Letters are commands here."""

    def keyPressEvent(self, event: QKeyEvent, /) -> None:
        row = self.rows[self.currentRow()] if self.currentRow() >= 0 else None
        opens = {Qt.Key.Key_Right: True, Qt.Key.Key_Left: False}
        if event.key() == Qt.Key.Key_Escape:
            self._end_drag()
            self.escaped.emit()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.picked.emit()
        elif row and row.theme and event.key() in opens:
            self.set_open(row.theme, opens[Qt.Key(event.key())])
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent, /) -> None:
        pop_up(new_menu(self, "", *self._actions.on_themes), event.globalPos())

    def mousePressEvent(self, event: QMouseEvent, /) -> None:
        point = event.position().toPoint()
        row = self._row_at(point)
        is_plain = event.button() is Qt.MouseButton.LeftButton and not event.modifiers()
        self._pressed = point if is_plain and row and row.theme else None
        if self._pressed and row and row.theme and not row.sentence and point.x() < HANDLE:
            self._pressed = None
            self.set_open(row.theme, not row.is_open)
        elif not (self._pressed and row in self.selected):  # which are kept, to drag them all
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent, /) -> None:
        if event.position().x() < HANDLE:
            self.mousePressEvent(event)
        else:
            self._actions.graph.trigger()

    def mouseMoveEvent(self, event: QMouseEvent, /) -> None:
        point = event.position().toPoint()
        if self._pressed is None:
            return
        is_far = (point - self._pressed).manhattanLength() >= QApplication.startDragDistance()
        if is_far or self._pointer is not None:
            self._pointer = point
            if not self._scroller.isActive():
                self._scroller.start()
            self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent, /) -> None:
        pressed, was_dragging, landing = self._pressed, self._pointer is not None, self._landing()
        self._end_drag()
        if landing:
            self.dropped.emit(landing)
        elif pressed is not None and not was_dragging:
            flag = QItemSelectionModel.SelectionFlag.ClearAndSelect
            self.setCurrentRow(self.indexAt(pressed).row(), flag)
            self.picked.emit()
        self.setState(self.State.NoState)

    def paintEvent(self, event: QPaintEvent, /) -> None:
        super().paintEvent(event)
        if (landing := self._landing()) is None or self._pointer is None:
            return
        palette, painter = colours(), QPainter(self.viewport())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(palette.join), 2))
        area = self.visualItemRect(self.item(min(landing.line, self.count() - 1)))
        if landing.into:
            painter.drawRoundedRect(self._cards.box(self.rows[landing.line], area), 5, 5)
        else:
            y = area.top() if landing.line < self.count() else area.bottom()
            painter.drawLine(10, y + 1, area.right() - 8, y + 1)
        words = self._outcome(landing)
        label = self.fontMetrics().boundingRect(words).adjusted(-9, -3, 9, 3)
        label.moveTopLeft(self._pointer + QPoint(14, 10))
        label.moveRight(min(label.right(), area.right()))
        painter.setBrush(QColor(palette.join))
        painter.drawRoundedRect(label, 5, 5)
        painter.setPen(QColor(palette.on_accent))
        painter.drawText(label, Qt.AlignmentFlag.AlignCenter, words)
        painter.end()

    def _outcome(self, landing: Landing) -> str:
        if self.selected[0].sentence:
            return "Move into this theme" if landing.into else "Make a new theme"
        if landing.into:
            return "Join with this theme"
        return "Pin here" if landing.is_in_draft else "Drop from the draft"

    def _landing(self) -> Landing | None:
        point, draft = self._pointer, self._draft
        if point is None or draft is None or not self.viewport().rect().contains(point):
            return None
        if not (selected := self.selected):
            return None
        number, told = self.indexAt(point).row(), len(draft.sentences)
        if number < 0:
            return Landing(None, len(draft.themes), told == len(draft.themes), self.count())
        row, area = self.rows[number], self.visualItemRect(self.item(number))
        depth = (point.y() - area.top()) / area.height()
        if row.theme is None:
            return Landing(None, told, depth < 0.5, number + (depth >= 0.5))
        own = [n for n, each in enumerate(self.rows) if each.theme is row.theme]
        index = draft.themes.index(row.theme)
        if number == own[0] and depth < _EDGE:
            return Landing(None, index, index < told, number)
        if number == own[-1] and depth > 1 - _EDGE:
            return Landing(None, index + 1, index < told, number + 1)
        is_home = all(each.theme is row.theme for each in selected)
        return None if is_home else Landing(row.theme, line=own[0])

    def _scroll_along(self) -> None:
        if self._pointer is not None:
            y, bar = self._pointer.y(), self.verticalScrollBar()
            past = min(0, y - _SCROLL_ZONE) + max(0, y + _SCROLL_ZONE - self.viewport().height())
            bar.setValue(bar.value() + past // 2)
            self.viewport().update()

    def _end_drag(self) -> None:
        self._pressed = self._pointer = None
        self._scroller.stop()
        self.viewport().unsetCursor()
        self.viewport().update()

    def _row_at(self, point: QPoint) -> BoardRow | None:
        index = self.indexAt(point)
        return self.rows[index.row()] if index.isValid() else None

    def _find(self, place: ReportPlace | None, sentence: bool) -> int | None:
        holders = [n for n, r in enumerate(self.rows) if r.theme and place in r.theme.sentences]
        exact = [n for n in holders if sentence and self.rows[n].sentence == place]
        return next(iter(exact + holders), None)

    def _rebuild(self) -> None:
        """The selection follows its sentences, but stays put when its theme is dropped."""
        before, current = self.selected, self.currentRow()
        scrolled = self.verticalScrollBar().value()
        old = self.rows[current] if current >= 0 else None
        with QSignalBlocker(self):
            self.clear()
            self.rows = list(rows_of(self._draft, self._opened)) if self._draft else []
            self._cards.rows = self.rows
            self.addItems([row.spoken for row in self.rows])
            for number, row in enumerate(self.rows):
                if row.theme is None:
                    self.item(number).setFlags(Qt.ItemFlag.NoItemFlags)
            self.doItemsLayout()
            self.verticalScrollBar().setValue(scrolled)
            if old and self.rows:
                self._reselect(old, current, before)
        self.chosen.emit()

    def _reselect(self, old: BoardRow, current: int, selected: Collection[BoardRow]) -> None:
        found = self._find(old.key, bool(old.sentence))
        theme = None if found is None else self.rows[found].theme
        was_dropped = old.theme and old.theme.group.wanted is False
        if found is None or (theme and theme.group.wanted is False and not was_dropped):
            near = min(current, len(self.rows) - 1)
            found, selected = (near if self.rows[near].theme else near - 1 if near else 1), ()
        self.setAutoScroll(found != current and self.hasFocus())
        self.setCurrentRow(found, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self.setAutoScroll(True)
        for row in selected:
            if (number := self._find(row.key, bool(row.sentence))) is not None:
                self.item(number).setSelected(True)
