"""What the Graph and Tree tabs share: showing a drawing, and reading the pointer and keys."""

from collections.abc import Collection

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QResizeEvent,
    QShowEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QFrame, QGraphicsScene, QGraphicsView

from copyfuse.session.diagram import Diagram, ShownArc, Target
from copyfuse.text.span import Coverage, Span
from copyfuse_gui.canvas import items
from copyfuse_gui.canvas.contents import Contents
from copyfuse_gui.canvas.drawing import Drawing
from copyfuse_gui.canvas.navigation import neighbour

ZOOM_STEP = 1.15
_ZOOMS = (0.2, 3.0)
_PATIENCE_MS = 120


class Canvas(QGraphicsView):
    selected = Signal(object)  # a Target, or None
    activated = Signal(object)
    hovered = Signal(object)
    cancelled = Signal()
    menu_wanted = Signal(QPoint)  # for the selection
    links_wanted = Signal(QPoint)

    boxed_words = False

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setScene(QGraphicsScene(self))
        self.scene().setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)
        self.setMouseTracking(True)
        self.diagram: Diagram | None = None
        self.drawing = Drawing()
        self.zoom: float | None = None  # None: as large as fits
        self._contents = Contents(self.scene(), boxed_words=self.boxed_words)
        self._current: Target | None = None
        self._hovered: Target | None = None
        self._lit_spans: Collection[Span] = ()
        self._soon = QTimer(self, singleShot=True)
        self._soon.timeout.connect(self.redraw)

    def redraw(self) -> None:
        """Work out a drawing of `diagram`, and pass it to `show_drawing`."""
        raise NotImplementedError

    def show_diagram(self, diagram: Diagram | None, *, passing: bool) -> None:
        """A `passing` one is drawn only if the solve that will replace it is slow."""
        if diagram != self.diagram:
            self.diagram = diagram
            if self.isVisible():  # in a turn of its own, and after the sentence
                self._soon.start(_PATIENCE_MS if passing and diagram else 0)

    def show_drawing(self, diagram: Diagram | None, drawing: Drawing, scale: float) -> None:
        self.drawing = drawing
        self._contents.show(diagram, drawing)
        self.setSceneRect(drawing.bounds if diagram else QRectF(0, 0, 1, 1))
        self.setTransform(QTransform.fromScale(scale, scale))
        self._emphasise()

    def show_current(self, target: Target | None) -> None:
        self._current = target
        self._emphasise()

    def light_words(self, spans: Collection[Span]) -> None:
        self._lit_spans = spans
        self._emphasise()

    def zoom_by(self, factor: float) -> None:
        self.zoom = min(max(self.transform().m11() * factor, _ZOOMS[0]), _ZOOMS[1])
        self.redraw()

    def fit(self) -> None:
        self.zoom = None
        self.redraw()

    def point_of(self, target: Target | None) -> QPoint:
        """The middle of a word or an arc's label, on the screen."""
        item = self._contents.labels.get(target) if target else None
        inside = self.mapFromScene(item.bounds.center()) if item else self.rect().center()
        return self.viewport().mapToGlobal(inside)

    def target_at(self, point: QPointF) -> Target | None:
        """Words and labels come first, and then the nearest line."""
        for target, item in self._contents.labels.items():
            if item.bounds.contains(point):
                return target
        near = {
            key: line
            for key, line in self._contents.lines.items()
            if line.boundingRect().contains(point)
        }
        found = None
        for width in (items.CLICKABLE_WIDTH, 7, 3):
            near = {key: line for key, line in near.items() if line.is_within(width, point)}
            found = next(iter(near), found)
        return found

    def mousePressEvent(self, event: QMouseEvent, /) -> None:
        if event.button() is not Qt.MouseButton.LeftButton:
            return
        point = self.mapToScene(event.position().toPoint())
        if self._on_more(point):
            self.links_wanted.emit(event.globalPosition().toPoint())
        elif target := self.target_at(point):
            self.activated.emit(target)
        else:
            self.cancelled.emit()

    def mouseDoubleClickEvent(self, event: QMouseEvent, /) -> None:
        """Counts as one click: a second would take the first one back."""

    def mouseMoveEvent(self, event: QMouseEvent, /) -> None:
        point = self.mapToScene(event.position().toPoint())
        on_more = self._on_more(point)
        self._hover(None if on_more else self.target_at(point))
        hand = on_more or self._hovered
        self.viewport().setCursor(
            Qt.CursorShape.PointingHandCursor if hand else Qt.CursorShape.ArrowCursor
        )

    def leaveEvent(self, event: QEvent, /) -> None:
        self._hover(None)

    def contextMenuEvent(self, event: QContextMenuEvent, /) -> None:
        if event.reason() is QContextMenuEvent.Reason.Mouse:
            self.selected.emit(self.target_at(self.mapToScene(event.pos())))
            self.menu_wanted.emit(event.globalPos())
        else:
            self.menu_wanted.emit(self.point_of(self._current))

    def keyPressEvent(self, event: QKeyEvent, /) -> None:
        key = Qt.Key(event.key())
        if key in (Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Up, Qt.Key.Key_Down):
            boxes = {target: item.bounds for target, item in self._contents.labels.items()}
            if target := neighbour(boxes, self._current, key):
                self._hover(None)
                self.ensureVisible(boxes[target], 30, 40)
                self.selected.emit(target)
        elif key in (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter) and self._current:
            self.activated.emit(self._current)
        elif key is Qt.Key.Key_Escape:
            self.cancelled.emit()
        else:
            super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent, /) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom_by(ZOOM_STEP ** (event.angleDelta().y() / 120))
        else:
            super().wheelEvent(event)

    def resizeEvent(self, event: QResizeEvent, /) -> None:
        super().resizeEvent(event)
        self._soon.start(0)

    def showEvent(self, event: QShowEvent, /) -> None:
        super().showEvent(event)
        self._soon.start(0)

    def _on_more(self, point: QPointF) -> bool:
        return any(label.box.contains(point) for label in self.drawing.more)

    def _hover(self, target: Target | None) -> None:
        if target != self._hovered:
            self._hovered = target
            self._emphasise()
            self.hovered.emit(target)

    def _emphasise(self) -> None:
        lit: set[Target | None] = {self._hovered}
        attended = self._hovered or self._current
        part = self.diagram.parts.get(attended) if self.diagram and attended else None
        if isinstance(part, ShownArc):
            lit.update(part.ends)
        if self._lit_spans:
            pointed = Coverage(self._lit_spans)
            lit.update(word for word in self.drawing.words if pointed.overlaps(word))
        self._contents.emphasise(lit, self._current)
