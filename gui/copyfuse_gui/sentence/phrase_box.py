"""The result as phrases and joints: click one to cut or change it, or drag it elsewhere."""

from itertools import groupby

from PySide6.QtCore import QEvent, QPoint, Qt, Signal
from PySide6.QtGui import (
    QAccessible,
    QAccessibleAnnouncementEvent,
    QColor,
    QContextMenuEvent,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QTextCharFormat,
)

from copyfuse.editing.graph.model import Unit
from copyfuse.session.segments import Segment, SegmentKind, segments_of, segments_with_cuts
from copyfuse.session.stops import Stop, StopKind, stops_in
from copyfuse.text.span import Span
from copyfuse_gui.document.desk import Desk
from copyfuse_gui.document.solver import Solver
from copyfuse_gui.sentence.canvas import menus
from copyfuse_gui.sentence.dragging import Dragging
from copyfuse_gui.sentence.segment_box import SegmentBox
from copyfuse_gui.sentence.steering import Steering
from copyfuse_gui.widgets import controls
from copyfuse_gui.widgets.actions import Actions, pop_up
from copyfuse_gui.widgets.theme import colours


class PhraseBox(SegmentBox):
    pointed = Signal(object)  # at the words of these source Spans
    hinted = Signal(str)
    typing_wanted = Signal(int, str)  # at this offset in the sentence, beginning with this text

    shows_sources = False

    def __init__(
        self, desk: Desk, solver: Solver, steering: Steering, dragging: Dragging, actions: Actions
    ) -> None:
        super().__init__()
        self.setAccessibleName("Result sentence")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setTabChangesFocus(True)
        self.setMouseTracking(True)
        self._desk, self._solver, self._steering = desk, solver, steering
        self._dragging, self._actions = dragging, actions
        self._shown: object = None
        self.stops: list[Stop] = []
        self._current: int | None = None  # of `stops`, for the keys
        self._hovered: int | None = None  # of the segments
        self._pressed: int | None = None
        dragging.surfaces.append(self)

    def refresh(self) -> None:
        draft, preview, diagram = (
            self._desk.draft,
            self._steering.previews.shown,
            self._solver.diagram,
        )
        segments = segments_with_cuts(draft) if draft and not preview else []
        if draft and preview and preview.wording:
            segments = list(segments_of(draft, preview.wording))
        self.stops = stops_in(segments, diagram) if diagram and not preview else []
        controls.restyle(self, "preview" if preview else "field")
        if (segments, colours()) != self._shown:
            self._shown, self._hovered, self._pressed = (segments, colours()), None, None
            self._write(segments)
            self.hinted.emit("")
        self._mark()

    def word_near(self, point: QPoint, /) -> tuple[Span, float] | None:
        inside = self.viewport().mapFromGlobal(point)
        if not (self.isVisible() and self.viewport().rect().contains(inside)):
            return None
        at = self.cursorForPosition(inside).position()
        words = [each for each in self._placed if self._unit_of(each.segment)]
        if not words:
            return None
        word = min(words, key=lambda each: max(each.start - at, at - each.end, 0))
        assert word.segment.source
        return word.segment.source, float(2 * at > word.start + word.end)

    def mousePressEvent(self, event: QMouseEvent, /) -> None:
        if event.button() is not Qt.MouseButton.LeftButton:
            return
        self._pressed = at = self._segment_at(event.position().toPoint())
        stop = self._stop_of(at)
        if at is not None and stop and stop.kind is StopKind.PHRASE:
            self._dragging.press(stop.head.span, stop.head.span, event.globalPosition().toPoint())

    def mouseReleaseEvent(self, event: QMouseEvent, /) -> None:
        pressed, self._pressed = self._pressed, None
        if (
            not self._dragging.release()
            and pressed is not None
            and (stop := self._stop_of(pressed))
        ):
            self._current = None
            self._activate(stop, self._unit_of(self._placed[pressed].segment))

    def mouseDoubleClickEvent(self, event: QMouseEvent, /) -> None:
        """Counts as one click: a second would take the first one back."""

    def mouseMoveEvent(self, event: QMouseEvent, /) -> None:
        shapes = Qt.CursorShape
        if self._dragging.move(event.globalPosition().toPoint()):
            self.viewport().setCursor(shapes.ClosedHandCursor)
            return
        self._hover(self._segment_at(event.position().toPoint()))
        is_live = self._stop_of(self._hovered) is not None
        self.viewport().setCursor(shapes.PointingHandCursor if is_live else shapes.ArrowCursor)

    def leaveEvent(self, event: QEvent, /) -> None:
        self._hover(None)

    def focusInEvent(self, event: QFocusEvent, /) -> None:
        super().focusInEvent(event)
        self._mark()

    def focusOutEvent(self, event: QFocusEvent, /) -> None:
        super().focusOutEvent(event)
        self._mark()

    def contextMenuEvent(self, event: QContextMenuEvent, /) -> None:
        if event.reason() is event.Reason.Mouse and (
            stop := self._stop_of(self._segment_at(event.pos()))
        ):
            self._reach(self.stops.index(stop))
        pop_up(menus.result_menu(self, self._steering, self._actions), event.globalPos())

    def keyPressEvent(self, event: QKeyEvent, /) -> None:
        keys, key, stop = Qt.Key, event.key(), self.current
        if key in (keys.Key_Left, keys.Key_Right) and self.stops:
            step = 1 if key == keys.Key_Right else -1
            start = min(step, 0) if self._current is None else self._current + step
            self._reach(start % len(self.stops))
        elif key in (keys.Key_Space, keys.Key_Return, keys.Key_Enter):
            if stop:
                self._activate(stop, None)
        elif key == keys.Key_Home:
            self._steering.move_to_the_start()
        elif key == keys.Key_Escape:
            self._steering.cancel()
        elif event.text().isprintable() and event.text():
            self.typing_wanted.emit(self.offset, event.text())
        else:
            super().keyPressEvent(event)

    @property
    def current(self) -> Stop | None:
        return next(iter(self.stops[self._current :]), None) if self._current is not None else None

    @property
    def offset(self) -> int:
        """Where in the sentence the keys have got to."""
        earlier = self._placed[: self.current.segments.start] if self.current else []
        said = (each.segment for each in earlier if each.segment.kind is not SegmentKind.CUT)
        return len("".join(each.before + each.text for each in said).lstrip())

    def _activate(self, stop: Stop, word: Unit | None) -> None:
        steering, gestures, diagram = self._steering, self._solver.gestures, self._solver.diagram
        if not (gestures and diagram):
            return
        if steering.pending:
            steering.activate(stop.units[-1].span)
        elif stop.kind is StopKind.CUT:
            steering.make(gestures.restore(stop.target) if stop.target else None)
        elif stop.kind is StopKind.JOINT:
            corner = self._edge(self._placed[stop.segments.start].start).bottomLeft()
            menu = menus.joint_menu(self, steering, gestures, diagram, stop.head)
            pop_up(menu, self.viewport().mapToGlobal(corner))
        elif units := gestures.cuttable(word or stop.head):
            steering.make(gestures.cut(units))
        else:
            steering.said.emit("The sentence cannot do without those words.")

    def _reach(self, number: int) -> None:
        self._current, self._hovered, stop = number, None, self.stops[number]
        self._steering.select(stop.target)
        cursor = self.textCursor()
        cursor.setPosition(self._placed[stop.segments.start].start)
        self.setTextCursor(cursor)
        self._attend(stop, None)
        words = " ".join(self._placed[at].segment.text for at in stop.segments)
        self.setAccessibleDescription(told := f"{words}. {self._hint(stop, None)}")
        if QAccessible.isActive():
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, told))

    def _hover(self, at: int | None) -> None:
        if at != self._hovered:
            self._hovered = at
            word = self._unit_of(self._placed[at].segment) if at is not None else None
            self._attend(self._stop_of(at), word)

    def _attend(self, stop: Stop | None, word: Unit | None) -> None:
        units = [word] if word else stop.units if stop and stop.kind is not StopKind.JOINT else []
        self.pointed.emit([unit.span for unit in units])
        self.hinted.emit(self._hint(stop, word) if stop else "")
        self._mark()

    def _hint(self, stop: Stop, word: Unit | None) -> str:
        if stop.kind is not StopKind.PHRASE:
            return (
                "Click to restore it." if stop.kind is StopKind.CUT else "Click for another joint."
            )
        cut = "Click to cut what is underlined. " * bool(self._would_go(stop, word))
        return (cut + "Drag to move." * self._steering.can_rearrange).strip()

    def _would_go(self, stop: Stop, word: Unit | None) -> list[Unit]:
        gestures, is_a_phrase = self._solver.gestures, stop.kind is StopKind.PHRASE
        return gestures.cuttable(word or stop.head) if gestures and is_a_phrase else []

    def _mark(self) -> None:
        marks, word, stop = [], None, self.current if self.hasFocus() else None
        if self._hovered is not None:
            word, stop = (
                self._unit_of(self._placed[self._hovered].segment),
                self._stop_of(self._hovered),
            )
        if stop and (self._hovered is None or stop.kind is not StopKind.PHRASE):
            marks.append(self._selection(stop.segments.start, stop.segments.stop - 1))
            marks[-1].format.setBackground(QColor(colours().glow))
        going = self._would_go(stop, word) if stop and not self._steering.pending else []
        goes = (self._unit_of(each.segment) in going for each in self._placed if going)
        for is_going, run in groupby(enumerate(goes), lambda pair: pair[1]):
            if is_going:
                numbers = [at for at, _ in run]
                marks.append(self._selection(numbers[0], numbers[-1]))
                marks[-1].format.setUnderlineStyle(QTextCharFormat.UnderlineStyle.SingleUnderline)
                marks[-1].format.setUnderlineColor(QColor(colours().cut))
        self.setExtraSelections(marks)

    def _unit_of(self, segment: Segment) -> Unit | None:
        diagram, source = self._solver.diagram, segment.source
        if diagram and source and segment.kind is SegmentKind.COPIED:
            return diagram.unit_at.get((source.source, source.start))
        return None

    def _stop_of(self, at: int | None) -> Stop | None:
        """A joint may have a cut phrase inside it."""
        holders = (stop for stop in self.stops if at is not None and at in stop.segments)
        return min(holders, key=lambda stop: len(stop.segments), default=None)
