"""The story with its comments in the margin, each card level with its words if there is room."""

from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QTextEdit, QWidget

from copyfuse.session.marks import StoryThread
from copyfuse.session.story import Extent, Place
from copyfuse_gui.story.comment_card import CommentCard
from copyfuse_gui.story.comments import Comments
from copyfuse_gui.story.story_box import StoryBox
from copyfuse_gui.widgets import controls
from copyfuse_gui.widgets.actions import Actions
from copyfuse_gui.widgets.theme import colours

_GAP = 6  # pixels
_CARD_LETTERS, _FEWEST_LETTERS = 29, 85  # a card's width, and the least that has room for one


class CommentRail(QWidget):
    """In a narrow story only the card in hand is shown, over the text below its words."""

    resized = Signal(int)  # the room that the cards need

    def __init__(self, box: StoryBox, comments: Comments, actions: Actions) -> None:
        super().__init__()
        self.cards: dict[int, CommentCard] = {}
        self._box, self._comments, self._actions = box, comments, actions
        self._room = 0
        self.setLayout(controls.column(box))
        self.arrange_soon = controls.soon(self, self.arrange, 0)
        comments.changed.connect(self.arrange_soon)
        comments.leaving.connect(self._post)
        comments.entered.connect(self._enter)
        box.verticalScrollBar().valueChanged.connect(self.arrange_soon)

    def highlights(self, lines: range) -> list[QTextEdit.ExtraSelection]:
        palette, current = colours(), self._comments.current
        threads = [t for t in self._within(lines) if not t.is_resolved and t is not current]
        washes = [(thread, palette.note_wash) for thread in threads]
        washes += [(current, palette.note_glow)] if current else []
        return [self._box.wash(self._comments.words_of(thread), ink) for thread, ink in washes]

    def arrange(self) -> None:
        letter, current = self.fontMetrics().averageCharWidth() * 1.1, self._comments.current
        width = round(_CARD_LETTERS * letter)
        is_beside = self.width() >= _FEWEST_LETTERS * letter
        if (room := (width + _GAP) * (is_beside and bool(self._comments.threads))) != self._room:
            self._room = room
            self.resized.emit(room)
        threads = self._within(self._box.visible_lines) if is_beside else []
        threads = [t for t in threads if t is not current and self._is_in_sight(t)]
        if current and (self._is_in_sight(current) or self._is_in_use(current)):
            threads.append(current)
        threads.sort(key=lambda thread: (thread.extent, thread.id))
        cards = self._cards_for(threads)
        if not is_beside:
            width = min(round(1.3 * width), self.width() - 6 * _GAP)
        heights = [min(card.height_for(width), self.height() - 2 * _GAP) for card in cards]
        left = self._box.verticalScrollBar().isVisible() * self._box.verticalScrollBar().width()
        left = self.width() - left - width - (_GAP if is_beside else 3 * _GAP)
        wanted = [
            self._line_at(t.extent.start)[0] - 5 if is_beside else self._clear_of(t, height)
            for t, height in zip(threads, heights, strict=True)
        ]
        fixed = threads.index(current) if current in threads else None
        tops = stacked(wanted, heights, fixed, self.height())
        for card, top, height in zip(cards, tops, heights, strict=True):
            card.place(left, top, width, height)

    def resizeEvent(self, _event: QResizeEvent, /) -> None:
        self.arrange_soon()

    def wheelEvent(self, event: QWheelEvent, /) -> None:
        self._box.wheelEvent(event)

    def _within(self, lines: range) -> list[StoryThread]:
        return [
            thread
            for thread in self._comments.threads
            if thread.extent.start.line < lines.stop and thread.extent.end.line >= lines.start
        ]

    def _line_at(self, place: Place) -> tuple[int, int]:
        """Its top and bottom."""
        lines = self._box.visible_lines
        if place.line not in lines:
            return (-1, -1) if place.line < lines.start else (self.height(), self.height())
        line = self._box.cursorRect(self._box.cursor_over(Extent(place, place)))
        return line.top(), line.bottom()

    def _is_in_sight(self, thread: StoryThread) -> bool:
        start, end = thread.extent
        return self._line_at(start)[0] < self.height() and self._line_at(end)[1] > 0

    def _is_in_use(self, thread: StoryThread) -> bool:
        card = self.cards.get(thread.id)
        return bool(card and (card.field.hasFocus() or card.field.toPlainText()))

    def _clear_of(self, thread: StoryThread, height: int) -> int:
        below = self._line_at(thread.extent.end)[1] + _GAP
        above = self._line_at(thread.extent.start)[0] - _GAP - height
        return above if below + height > self.height() and above >= 0 else below

    def _cards_for(self, threads: Sequence[StoryThread]) -> list[CommentCard]:
        for number in self.cards.keys() - {thread.id for thread in threads}:
            card = self.cards.pop(number)
            if (focused := QApplication.focusWidget()) and card.isAncestorOf(focused):
                self._box.setFocus()
            card.hide()
            card.deleteLater()
        for thread in threads:
            if thread.id not in self.cards:
                card = self.cards[thread.id] = CommentCard(self, self._comments, self._actions)
                card.reshaped.connect(self.arrange_soon)
                card.left.connect(lambda: self._box.setFocus())
            self.cards[thread.id].show_thread(thread, in_hand=thread is self._comments.current)
        cards = [self.cards[thread.id] for thread in threads]
        stops = (w for card in cards for w in card.findChildren(QWidget) if _takes_tab(w))
        for one, following in pairwise((self._box, *stops)):
            QWidget.setTabOrder(one, following)
        return cards

    def _card_in_hand(self) -> CommentCard | None:
        current = self._comments.current
        return self.cards.get(current.id) if current else None

    def _post(self) -> None:
        if card := self._card_in_hand():
            card.post()

    def _enter(self) -> None:
        self.arrange()
        if (current := self._comments.current) and not self._is_in_sight(current):
            self._box.reveal(current.extent)
            self.arrange()
        if card := self._card_in_hand():
            card.field.setFocus()
            card.ensureWidgetVisible(card.field)


def _takes_tab(widget: QWidget) -> bool:
    return bool(widget.focusPolicy() & Qt.FocusPolicy.TabFocus) and not widget.focusProxy()


def stacked(
    wanted: Sequence[int], heights: Sequence[int], fixed: int | None, room: int
) -> list[int]:
    """Tops near those `wanted`, with no overlaps. Card `fixed` is wholly in the `room`."""
    tops = [max(min(top, room - h - _GAP), _GAP) for top, h in zip(wanted, heights, strict=True)]
    for at in range((fixed or 0) + 1, len(tops)):
        tops[at] = max(tops[at], tops[at - 1] + heights[at - 1] + _GAP)
    for at in range((fixed or 0) - 1, -1, -1):
        tops[at] = min(tops[at], tops[at + 1] - heights[at] - _GAP)
    if fixed is None and tops and tops[-1] + heights[-1] > room:
        pushed_up = stacked(tops, heights, len(tops) - 1, room)
        return pushed_up if pushed_up[0] >= 0 else tops
    return tops
