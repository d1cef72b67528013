"""The Tree tab: Graphviz's layout, worked out in the background and painted like the graph."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QRectF, Signal
from PySide6.QtGui import QPainterPath

from copyfuse.editing.graph.choices import ArcKind
from copyfuse.session.diagram import Diagram
from copyfuse_gui.sentence.canvas.drawing import Drawing, Label, Route, arrowhead, measured
from copyfuse_gui.sentence.canvas.view import Canvas
from copyfuse_gui.sentence.dragging import Dragging
from copyfuse_gui.tasks.worker import Worker

if TYPE_CHECKING:
    from copyfuse.formats.pictures import TreeLayout

_SPREAD = 1.2  # from Graphviz's points to pixels, as the window's type is larger
_LARGEST, _READABLE = 1.2, 0.7


class TreeView(Canvas):
    failed = Signal(str)

    def __init__(self, dragging: Dragging) -> None:
        super().__init__("Tree", dragging)
        self.worker = Worker(self, newest_only=True)
        self._asked: Diagram | None = None
        self._laid_out = Drawing()
        self._smallest = _READABLE

    def show_diagram(self, diagram: Diagram | None, *, passing: bool) -> None:
        if diagram is None:
            self.worker.cancel()
            self._asked, self._laid_out, self._smallest = None, Drawing(), _READABLE
        super().show_diagram(diagram, passing=passing)

    def fit(self) -> None:
        self._smallest = 0
        super().fit()

    def redraw(self) -> None:
        """Until the new layout comes, the last one shows the new pins."""
        diagram, bounds = self.diagram, self._laid_out.bounds
        if diagram and diagram is not self._asked and self.isVisible():
            self._asked = diagram
            self.worker.submit(
                lambda: _lay_out(diagram),
                lambda layout: self._show_layout(diagram, layout),
                self.failed.emit,
            )
        across = (self.width() - 4) / max(bounds.width(), 1)
        down = (self.height() - 4) / max(bounds.height(), 1)
        scale = self.zoom or max(min(across, down, _LARGEST), self._smallest)
        self.show_drawing(diagram, self._laid_out, scale)

    def _show_layout(self, diagram: Diagram, layout: "TreeLayout") -> None:
        first = not self._laid_out.chips
        self._laid_out = _drawing(diagram, layout)
        self.redraw()
        if first and self._laid_out.chips:
            boxes = (label.box for label in self._laid_out.chips.values())
            self.centerOn(min(boxes, key=QRectF.top).center())


def _lay_out(diagram: Diagram) -> "TreeLayout":
    from copyfuse.formats.pictures import lay_out_tree

    return lay_out_tree(diagram)


def _drawing(diagram: Diagram, layout: "TreeLayout") -> Drawing:
    from copyfuse.formats.dot import lines_of

    drawing = Drawing()
    for chip in diagram.chips:
        centre, (width, height) = layout.chips[chip.target]
        lines = [measured(line, "word", int(width * _SPREAD) + 6) for line in lines_of(chip.text)]
        wide = max(width * _SPREAD, *(wide + 8 for _, wide in lines))
        box = _around(centre, wide, max(height * _SPREAD - 2, 20 * len(lines) + 4))
        drawing.chips[chip.target] = Label(box, "\n".join(text for text, _ in lines))
        drawing.bounds |= box
    for arc in diagram.arcs:
        if arc.target not in layout.arcs:
            continue
        places, centre = layout.arcs[arc.target]
        points = [QPointF(*place) * _SPREAD for place in places]
        path = QPainterPath(points[0])
        for n in range(1, len(points), 3):
            path.cubicTo(points[n], points[n + 1], points[n + 2])
        text, wide = measured(arc.label, "role" if arc.in_parse else "link", 230)
        box = _around(centre, wide + 6, 14) if arc.in_parse else _around(centre, wide + 30, 20)
        tips = [] if arc.target.kind is ArcKind.MERGE else [arrowhead(points[-3], points[-1], 7)]
        drawing.arcs[arc.target] = Route(path, Label(box, text), tips)
        drawing.bounds |= box | path.boundingRect()
    drawing.bounds.adjust(-14, -14, 14, 14)
    return drawing


def _around(centre: tuple[float, float], width: float, height: float) -> QRectF:
    x, y = centre
    return QRectF(x * _SPREAD - width / 2, y * _SPREAD - height / 2, width, height)
