"""Tab goes through a window as it is read.

Qt goes by the order in which the controls were made, and many here are made as the work goes on.
"""

from collections.abc import Iterator
from functools import cmp_to_key

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QWidget


def move_on(window: QWidget, forward: bool) -> bool:
    """For a window's `focusNextPrevChild`, which Qt also calls as the control in use goes away."""
    now = window.focusWidget()
    stops = list(_stops_in(window, now))[:: 1 if forward else -1]
    after = stops.index(now) + 1 if now in stops else 0
    stop = next((stop for stop in stops[after:] + stops[:after] if _is_live(stop)), None)
    if stop:
        reason = Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason
        stop.setFocus(reason)
        for area in window.findChildren(QScrollArea):
            if area.viewport().isAncestorOf(stop):
                area.ensureWidgetVisible(stop)
    return stop is not None


def _stops_in(parent: QWidget, now: QWidget | None) -> Iterator[QWidget]:
    """With `now` in its place, even if it has just been hidden."""
    parts = [
        part
        for part in parent.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
        if not part.isWindow() and (_is_live(part) or (now and part.isAncestorOf(now)))
    ]
    for part in sorted(parts, key=cmp_to_key(_compare)):
        if part.focusPolicy() & Qt.FocusPolicy.TabFocus and not part.focusProxy():
            yield part
        elif inner := list(_stops_in(part, now)):
            yield from inner
        elif part is now or (isinstance(part, QScrollArea) and part.verticalScrollBar().maximum()):
            yield part  # text that scrolls could otherwise be read only with the mouse


def _is_live(widget: QWidget) -> bool:
    return widget.isVisible() and widget.isEnabled()


def _compare(one: QWidget, other: QWidget) -> int:
    here, there = one.geometry(), other.geometry()
    side_by_side = here.top() <= there.bottom() and there.top() <= here.bottom()
    return here.left() - there.left() if side_by_side else here.top() - there.top()
