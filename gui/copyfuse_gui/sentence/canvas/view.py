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

from copyfuse.editing.graph.choices import ArcKey, ArcKind
from copyfuse.session.diagram import Diagram, ShownArc, Target
from copyfuse.text.span import Coverage, Span
from copyfuse_gui.sentence.canvas import items
from copyfuse_gui.sentence.canvas.contents import Contents
from copyfuse_gui.sentence.canvas.drawing import Drawing
from copyfuse_gui.sentence.canvas.navigation import neighbour
from copyfuse_gui.sentence.dragging import Dragging, Drop
from copyfuse_gui.widgets.theme import colours

ZOOM_STEP = 1.15
_ZOOMS = (0.2, 3.0)
_PATIENCE_MS = 120
_REACH = 26  # above or below a line of chips, within which a drop is on that line


class Canvas(QGraphicsView):
    selected = Signal(object)  # a Target, or None
    reached = Signal(object)  # a Target, by the arrow keys
    activated = Signal(object)
    hovered = Signal(object)  # a Target, the number of a sentence, or None
    number_clicked = Signal(int)
    homed = Signal()  # the Home key
    cancelled = Signal()
    menu_wanted = Signal(QPoint)  # for the selection
    links_wanted = Signal(QPoint)

    shows_sources = True

    def __init__(self, name: str, dragging: Dragging) -> None:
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
        self._contents = Contents(self.scene())
        self._dragging = dragging
        self._pressed: Target | None = None
        self._drop: Drop | None = None
        self._caret: items.CaretItem | None = None
        self._current: Target | None = None
        self._hovered: Target | int | None = None
        self._lit_arcs: Collection[ArcKey] = ()
        self._lit_spans: Collection[Span] = ()
        self._soon = QTimer(self, singleShot=True)
        self._soon.timeout.connect(self.redraw)

    def redraw(self) -> None:
        """Work out a drawing of `diagram`, and pass it to `show_drawing`."""
        raise NotImplementedError

    def show_diagram(self, diagram: Diagram | None, *, passing: bool) -> None:
        """A `passing` one is drawn only if the solve that will replace it is slow."""
        if diagram != self.diagram:
            passing &= self.diagram is not None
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

    def light_arcs(self, arcs: Collection[ArcKey]) -> None:
        """Those of another wording."""
        self._lit_arcs = [key for key in arcs if key.kind is not ArcKind.SOURCE and key.head]
        self._emphasise()

    @property
    def lit(self) -> set[Target]:
        contents = self._contents
        shown: list[tuple[Target, items.Item]] = [*contents.labels.items(), *contents.words.items()]
        return {target for target, item in shown if item.lit}

    def word_near(self, point: QPoint, /) -> tuple[Span, float] | None:
        inside = self.viewport().mapFromGlobal(point)
        if not (self.isVisible() and self.viewport().rect().contains(inside)):
            return None
        at, boxes = self.mapToScene(inside), self._word_boxes()

        def distance(word: Span) -> tuple[float, float]:
            box = boxes[word]
            across = max(box.left() - at.x(), at.x() - box.right(), 0)
            return max(box.top() - at.y(), at.y() - box.bottom(), 0) // 8, across

        word = min(boxes, key=distance, default=None)
        if word is None or distance(word)[0] * 8 > _REACH:
            return None
        return word, (at.x() - boxes[word].left()) / max(boxes[word].width(), 1)

    def show_drop(self, drop: Drop | None, /) -> None:
        self._drop = drop
        if self._caret:
            self.scene().removeItem(self._caret)
            self._caret = None
        if drop and drop.side != "on":
            box = self._word_boxes()[drop.word].adjusted(-2, 0, 2, 0)
            top = box.topLeft() if drop.side == "before" else box.topRight()
            self._caret = items.CaretItem(colours(), top, box.height())
            self.scene().addItem(self._caret)
        self._emphasise()

    def zoom_by(self, factor: float) -> None:
        self.zoom = min(max(self.transform().m11() * factor, _ZOOMS[0]), _ZOOMS[1])
        self.redraw()

    def fit(self) -> None:
        self.zoom = None
        self.redraw()

    def point_of(self, target: Target | None) -> QPoint:
        """The middle of a chip, a word or an arc's label, on the screen."""
        item = self._contents.labels.get(target) if target else None
        if item is None and isinstance(target, Span) and self.diagram:
            chip = self.diagram.chip_of.get(target)
            item = self._contents.words.get(target)
            item = item or (self._contents.labels.get(chip.target) if chip else None)
        inside = self.mapFromScene(item.bounds.center()) if item else self.rect().center()
        return self.viewport().mapToGlobal(inside)

    def mousePressEvent(self, event: QMouseEvent, /) -> None:
        if event.button() is not Qt.MouseButton.LeftButton:
            return
        point, screen = (
            self.mapToScene(event.position().toPoint()),
            event.globalPosition().toPoint(),
        )
        target = self._contents.target_at(point)
        if self._on_more(point):
            self.links_wanted.emit(screen)
        elif (source := self._number_at(point)) is not None:
            self.number_clicked.emit(source)
        elif target is None:
            self.cancelled.emit()
        elif isinstance(target, ArcKey):
            self.activated.emit(target)
        elif self.diagram and not isinstance(chip := self.diagram.parts[target], ShownArc):
            self._pressed = (
                self._contents.word_at(point) or target
            )  # a click, unless it becomes a drag
            self._dragging.press(
                self._contents.word_at(point) or chip.unit.span, chip.unit.span, screen
            )

    def mouseReleaseEvent(self, event: QMouseEvent, /) -> None:
        pressed, self._pressed = self._pressed, None
        if not self._dragging.release() and pressed:
            self.activated.emit(pressed)

    def mouseDoubleClickEvent(self, event: QMouseEvent, /) -> None:
        """Counts as one click: a second would take the first one back."""

    def mouseMoveEvent(self, event: QMouseEvent, /) -> None:
        shapes = Qt.CursorShape
        if self._dragging.move(event.globalPosition().toPoint()):
            self.viewport().setCursor(shapes.ClosedHandCursor)
            return
        point = self.mapToScene(event.position().toPoint())
        on_more, source = self._on_more(point), self._number_at(point)
        self._hover(
            None if on_more else self._contents.target_at(point) if source is None else source
        )
        hand = on_more or self._hovered is not None
        self.viewport().setCursor(shapes.PointingHandCursor if hand else shapes.ArrowCursor)

    def leaveEvent(self, event: QEvent, /) -> None:
        self._hover(None)

    def contextMenuEvent(self, event: QContextMenuEvent, /) -> None:
        if event.reason() is QContextMenuEvent.Reason.Mouse:
            self.selected.emit(self._contents.target_at(self.mapToScene(event.pos())))
            self.menu_wanted.emit(event.globalPos())
        else:
            self.menu_wanted.emit(self.point_of(self._current))

    def keyPressEvent(self, event: QKeyEvent, /) -> None:
        key = Qt.Key(event.key())
        if key in (Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Up, Qt.Key.Key_Down):
            boxes = {target: item.bounds for target, item in self._contents.labels.items()}
            start = self._current
            if self.diagram and isinstance(start, Span) and start in self.diagram.chip_of:
                start = self.diagram.chip_of[start].target
            if target := neighbour(boxes, start, key):
                self._hover(None)
                self.ensureVisible(boxes[target], 30, 40)
                self.reached.emit(target)
        elif key is Qt.Key.Key_Home:
            self.homed.emit()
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

    def _number_at(self, point: QPointF) -> int | None:
        numbers = enumerate(
            self.drawing.numbers if self.diagram and self.diagram.is_a_fusion else ()
        )
        return next((source for source, label in numbers if label.box.contains(point)), None)

    def _word_boxes(self) -> dict[Span, QRectF]:
        """On the tree a chip stands for its last word."""
        if self.drawing.words or not self.diagram:
            return {span: label.box for span, label in self.drawing.words.items()}
        drawn = ((chip, self.drawing.chips.get(chip.target)) for chip in self.diagram.chips)
        return {chip.words[-1].target: label.box for chip, label in drawn if label}

    def _hover(self, target: Target | int | None) -> None:
        if target != self._hovered:
            self._hovered = target
            self._emphasise()
            self.hovered.emit(target)

    def _emphasise(self) -> None:
        contents, hovered = self._contents, self._hovered
        arcs = [*self._lit_arcs]
        lit: set[items.Item | None] = set()
        if isinstance(hovered, int):
            lit.add(contents.numbers.get(hovered))
        elif isinstance(hovered, Span):
            lit.add(contents.labels.get(hovered))
        elif hovered:
            arcs.append(hovered)
        lit.update(
            item for key in arcs for item in (contents.labels.get(key), contents.lines.get(key))
        )
        if hovered is None and isinstance(self._current, ArcKey):
            arcs.append(self._current)
        spans = [
            *self._lit_spans,
            *(end for key in arcs for end in (key.head, key.dependent) if end),
        ]
        spans += [self._drop.word] if self._drop and self._drop.side == "on" else []
        pointed = Coverage(spans)
        chips = {span: contents.labels.get(span) for span in self.drawing.chips}
        words = (contents.words or chips).items() if spans else ()
        lit.update(item for span, item in words if pointed.overlaps(span))
        contents.emphasise(lit, self._current)
