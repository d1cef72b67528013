"""A phrase in the hand, from the graph or the result to a place in either."""

from dataclasses import dataclass
from typing import Literal, Protocol

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

from copyfuse.editing.graph.describe import phrase_of
from copyfuse.editing.graph.model import Unit
from copyfuse.session.gestures import Gesture
from copyfuse.text.span import Span
from copyfuse_gui.document.solver import Solver
from copyfuse_gui.sentence.steering import Steering
from copyfuse_gui.widgets import controls

_BESIDE_THE_POINTER = QPoint(14, 20)
_MIDDLE = (0.25, 0.75)  # of a word's width: nearer to an edge, the gap there is meant


@dataclass(frozen=True, slots=True)
class Drop:
    word: Span
    side: Literal["before", "on", "after"]


class Surface(Protocol):
    """Somewhere to drop a phrase."""

    shows_sources: bool  # so the result is free to show a preview

    def word_near(self, point: QPoint, /) -> tuple[Span, float] | None:
        """With how far across it the point on the screen is, from 0 to 1 or beyond."""

    def show_drop(self, drop: Drop | None, /) -> None: ...


class Dragging(QObject):
    changed = Signal()  # so `hint` has

    def __init__(self, window: QWidget, solver: Solver, steering: Steering) -> None:
        super().__init__(window)
        self.surfaces: list[Surface] = []
        self.is_under_way = False
        self._window, self._solver, self._steering = window, solver, steering
        self._held: tuple[Span, Span, QPoint] | None = None
        self._drop: tuple[Surface, Drop] | None = None
        self._gesture: Gesture | None = None
        self.tag = controls.label(look="in hand")
        self.tag.setParent(window)
        self.tag.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.tag.hide()

    @property
    def hint(self) -> str:
        if not self._held or not self.is_under_way:
            return ""
        if not (self._drop and self._gesture):
            return "Take it to another gap between phrases. Esc lets go of it."
        what = "say that they are the same" if self._drop[1].side == "on" else "put it here"
        return f"Let go to {what}, or press Esc."

    def press(self, word: Span, head: Span, point: QPoint) -> None:
        """On `word`, in the phrase of `head`. It is no drag until the pointer has gone some way."""
        self._held = (word, head, point) if self._steering.can_rearrange else None

    def move(self, point: QPoint) -> bool:
        """Whether a drag is under way, and has taken the movement."""
        if self._held is None:
            return False
        if not self.is_under_way:
            if (point - self._held[2]).manhattanLength() < QApplication.startDragDistance():
                return False
            self.is_under_way = True
            self._watch_keys(True)
        self._aim(point)
        place = self._window.mapFromGlobal(point) + _BESIDE_THE_POINTER
        self.tag.adjustSize()
        self.tag.move(min(place.x(), self._window.width() - self.tag.width()), place.y())
        self.tag.setVisible(self.is_under_way)
        self.tag.raise_()
        return True

    def release(self) -> bool:
        """Whether that ended a drag, and so was no click."""
        gesture, was_under_way = self._gesture, self.is_under_way
        self._end()
        if was_under_way:
            self._steering.make(gesture)
        return was_under_way

    def eventFilter(self, _watched: QObject, event: QEvent, /) -> bool:
        if isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            self._end()
            self.is_under_way = True  # or letting go would be a click
            return True
        return False

    def _aim(self, point: QPoint) -> None:
        assert self._held
        gestures = self._solver.gestures
        word, head = (self._unit(span) for span in self._held[:2])
        if not (gestures and word and head):
            self._end()
            return
        found, gesture, text = None, None, phrase_of(head)
        for surface in self.surfaces:
            if (near := surface.word_near(point)) and (other := self._unit(near[0])):
                is_on = surface.shows_sources and _MIDDLE[0] < near[1] < _MIDDLE[1]
                if is_on and gestures.may_be_the_same(word, other):
                    found = surface, Drop(other.span, "on")
                else:
                    found = surface, Drop(other.span, "before" if near[1] < 0.5 else "after")
        if found == self._drop and self.tag.text():
            return
        if found and (other := self._unit(found[1].word)):
            if found[1].side == "on":
                gesture, text = gestures.same(word, other), f"{word.text} = {other.text}"
            else:
                move = gestures.move if found[1].side == "after" else gestures.move_before
                gesture = move(head, other)
        self._drop, self._gesture = found, gesture
        self.tag.setText(text)
        self._steering.previews.show(gesture if found and found[0].shows_sources else None)
        for surface in self.surfaces:
            surface.show_drop(found[1] if found and gesture and surface is found[0] else None)
        self.changed.emit()

    def _unit(self, span: Span) -> Unit | None:
        graph = self._solver.graph
        return next(iter(graph.forest.units_in(span)), None) if graph else None

    def _watch_keys(self, watching: bool) -> None:
        if focused := QApplication.focusWidget():
            (focused.installEventFilter if watching else focused.removeEventFilter)(self)

    def _end(self) -> None:
        if self.is_under_way:
            self._watch_keys(False)
            self._steering.previews.show(None)
            for surface in self.surfaces:
                surface.show_drop(None)
        self._held = self._drop = self._gesture = None
        self.is_under_way = False
        self.tag.clear()
        self.tag.hide()
        self.changed.emit()
