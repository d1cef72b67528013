"""The Graph tab. Zooming wraps the sentences again, so it never scrolls sideways."""

from dataclasses import replace
from functools import cache

from PySide6.QtCore import Qt, Signal

from copyfuse.session.diagram import Diagram
from copyfuse_gui.sentence.canvas import links, prose
from copyfuse_gui.sentence.canvas.drawing import Drawing
from copyfuse_gui.sentence.canvas.view import Canvas
from copyfuse_gui.sentence.dragging import Dragging

_SCALES = (1.2, 1.1, 1.0, 0.95, 0.9, 0.85, 0.8, 0.75, 0.7, 0.6, 0.5, 0.4, 0.3)
_READABLE = 0.75  # unless asked to fit, scroll rather than shrink below this
_SCROLL_BAR = 12
_NARROWEST = 380  # a band must hold the widest label


class GraphView(Canvas):
    reshaped = Signal()  # so `needed_height` may have changed

    def __init__(self, dragging: Dragging) -> None:
        super().__init__("Graph", dragging)
        self.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._seats: links.Seats = {}
        self._shape: object = None  # all that the scale, prose and seats were worked out for
        self._prose = Drawing()
        self._bands: list[float] = []
        self._scale = 1.0
        self._chips: object = None
        self._was_stopgap = False
        self._smallest = _READABLE

    def show_diagram(self, diagram: Diagram | None, *, passing: bool) -> None:
        if diagram is None:
            self._smallest, self._shape, self._chips = _READABLE, None, None
        super().show_diagram(diagram, passing=passing)

    def needed_height(self) -> int:
        """To show it all at its natural size."""
        return round(prose.height_at(self.diagram, self._width_at(1))) + 4 if self.diagram else 0

    def fit(self) -> None:
        self._smallest = _SCALES[-1]
        super().fit()

    def redraw(self) -> None:
        diagram = self.diagram
        if diagram is None:
            self.show_drawing(None, Drawing(), 1)
            return
        chips = [(chip.text, chip.unit.span, chip.unit.head.head) for chip in diagram.chips]
        roles = [arc.label for arc in diagram.branches]
        if (chips, self.width()) != self._chips:
            self._chips = (chips, self.width())
            self.reshaped.emit()
        size = (self.width(), self.height(), self.zoom, self._smallest)
        shape = (size, chips, roles, not diagram.links)
        # A band keeps its height through a re-solve, unless the links in play outgrow it.
        is_new = self._shape is None
        if self._was_stopgap:  # better links have come, and go first
            self._seats = {}
        self._was_stopgap = diagram.is_stopgap
        if shape != self._shape:
            self._shape, self._scale = shape, self.zoom or self._fitting_scale(diagram)
            self._lay_out(diagram, links.band_heights(diagram, self._width_at(self._scale)))
        drawing = self._with_links(diagram)
        for _ in diagram.links:  # at worst, a row for each
            if (bands := links.with_room(self._bands, drawing, diagram)) == self._bands:
                break
            self._lay_out(diagram, bands)
            drawing = self._with_links(diagram)
        self.show_drawing(diagram, drawing, self._scale)
        if is_new and len(drawing.numbers) > 1:  # a long first sentence would hide the links
            self.ensureVisible(drawing.bands[0], 0, self.height() // 4)

    def _lay_out(self, diagram: Diagram, bands: list[float]) -> None:
        width, height = self._width_at(self._scale), self.height() / self._scale
        self._bands, self._seats = bands, {}
        self._prose = prose.draw_prose(diagram, width, height, bands)

    def _with_links(self, diagram: Diagram) -> Drawing:
        drawing = replace(self._prose, arcs=dict(self._prose.arcs), more=[])
        links.draw_links(drawing, diagram, self._seats)
        return drawing

    def _fitting_scale(self, diagram: Diagram) -> float:
        @cache
        def height(scale: float) -> float:
            return prose.height_at(diagram, self._width_at(scale))

        def fits(scale: float) -> bool:
            return height(scale) * scale <= self.height() - 2

        allowed = [scale for scale in _SCALES if scale >= self._smallest]
        if not fits(allowed[-1]):
            # If it has to scroll anyway, it may as well be easy to read.
            return 1.0 if self._smallest == _READABLE else allowed[-1]
        largest = next(filter(fits, allowed))
        # Enlarging is not worth an extra line.
        return min((s for s in allowed if min(largest, 1) <= s <= largest), key=height)

    def _width_at(self, scale: float) -> float:
        return max((self.width() - _SCROLL_BAR) / scale, _NARROWEST)
