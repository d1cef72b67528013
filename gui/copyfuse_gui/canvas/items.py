"""Paint words and arcs. Each state differs in shape as well as in colour."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPainterPath, QPainterPathStroker, QPen
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

from copyfuse.editing.graph.choices import ArcKind
from copyfuse.session.diagram import ArcState, ShownArc, ShownWord, WordState
from copyfuse_gui.canvas.drawing import Label, Route, font
from copyfuse_gui.theme import Colours

CLICKABLE_WIDTH = 12
_CENTRED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip


class Item(QGraphicsItem):
    """Something on the canvas, which may be `lit` by the pointer or `current` for the keys."""

    def __init__(self, bounds: QRectF, colours: Colours, depth: float) -> None:
        super().__init__()
        self.bounds, self.colours = bounds, colours
        self.lit = self.current = False
        self.setZValue(depth)

    def boundingRect(self) -> QRectF:
        return self.bounds.adjusted(-9, -9, 9, 9)

    def emphasise(self, *, lit: bool, current: bool) -> None:
        if (lit, current) != (self.lit, self.current):
            self.lit, self.current = lit, current
            self.update()

    def paint(
        self, painter: QPainter, _option: QStyleOptionGraphicsItem, /, widget: QWidget | None = None
    ) -> None:
        self.draw(painter)

    def draw(self, painter: QPainter) -> None:
        raise NotImplementedError

    def ring(self, painter: QPainter, radius: float) -> None:
        if self.current:
            painter.setPen(QPen(QColor(self.colours.ink), 1.5))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(self.bounds.adjusted(-2, -2, 2, 2), radius + 2, radius + 2)


class WordItem(Item):
    def __init__(self, word: ShownWord, label: Label, colours: Colours, *, boxed: bool) -> None:
        super().__init__(label.box, colours, 3)
        self._state, self._text, self._boxed = word.state, label.text, boxed

    def draw(self, painter: QPainter) -> None:
        colours, state, box = self.colours, self._state, self.bounds
        fill = {WordState.KEEP: colours.merge_wash, WordState.CUT: colours.cut_wash}
        ink = {
            WordState.SILENT: colours.muted,
            WordState.LOST: colours.cut,
            WordState.CUT: colours.cut,
        }
        edge = {WordState.KEEP: colours.merge, WordState.CUT: colours.cut}.get(state)
        edge = edge or (colours.faint if self._boxed else None)
        painter.setPen(QPen(QColor(edge), 1) if edge else QPen(Qt.PenStyle.NoPen))
        painter.setBrush(QColor(colours.glow if self.lit else fill.get(state, colours.paper)))
        painter.drawRoundedRect(box, 4, 4)
        face = QFont(font("word"))
        face.setStrikeOut(state in ink)
        face.setItalic(state is WordState.SILENT)
        face.setUnderline(state is WordState.KEEP)
        painter.setFont(face)
        painter.setPen(QColor(ink.get(state, colours.ink)))
        painter.drawText(box, _CENTRED, self._text)
        self.ring(painter, 4)


class LineItem(Item):
    """The line of an arc. Labels and words lie on top of every line."""

    def __init__(self, arc: ShownArc, route: Route, colours: Colours, *, crowded: bool) -> None:
        super().__init__(route.path.boundingRect(), colours, 1)
        self._arc, self._route = arc, route
        # Lines that cross the text stay in the background until they are pointed at.
        idle = arc.state is ArcState.CANDIDATE
        quiet = not arc.in_parse and arc.state is not ArcState.PINNED
        is_detail = crowded and arc.target.kind is not ArcKind.JOIN
        self._strength = 0.33 if quiet and (idle or is_detail) else 1.0

    def is_within(self, width: float, point: QPointF) -> bool:
        stroker = QPainterPathStroker()
        stroker.setWidth(width)
        return stroker.createStroke(self._route.path).contains(point)

    def draw(self, painter: QPainter) -> None:
        arc, path = self._arc, self._route.path
        colour = QColor(_hue(arc, self.colours))
        width = 2.8 if arc.state is ArcState.PINNED else 1.0 if arc.in_parse else 1.6
        if self.lit or self.current:
            painter.strokePath(path, QPen(QColor(self.colours.glow), width + 5))
        else:
            colour.setAlphaF(self._strength * (0.7 if width == 1 else 1))
        style = {
            ArcState.CANDIDATE: Qt.PenStyle.DashLine,
            ArcState.FORBIDDEN: Qt.PenStyle.DotLine,
        }.get(arc.state, Qt.PenStyle.SolidLine)
        painter.strokePath(path, QPen(colour, width, style))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour)
        for tip in self._route.tips:
            painter.drawPolygon(tip)


class ChipItem(Item):
    """The label of an arc: small print for a role, and a lozenge for a link."""

    def __init__(self, arc: ShownArc, label: Label, colours: Colours) -> None:
        super().__init__(label.box, colours, 2)
        self._arc, self._text = arc, label.text

    def draw(self, painter: QPainter) -> None:
        arc, colours, box = self._arc, self.colours, self.bounds
        hue, radius = _hue(arc, colours), box.height() / 2
        pinned, forbidden = arc.state is ArcState.PINNED, arc.state is ArcState.FORBIDDEN
        idle = arc.state is ArcState.CANDIDATE
        _, wash = _link_colours(arc, colours)
        fill = colours.cut_wash if forbidden else colours.paper if idle or arc.in_parse else wash
        if arc.in_parse:
            painter.setPen(Qt.PenStyle.NoPen)
        else:
            style = Qt.PenStyle.DashLine if idle else Qt.PenStyle.SolidLine
            painter.setPen(QPen(QColor(hue), 1 if idle else 1.5, style))
        painter.setBrush(QColor(hue if pinned else colours.glow if self.lit else fill))
        painter.drawRoundedRect(box, radius, radius)
        ink = QColor(colours.paper if pinned else colours.ink if self.lit else hue)
        face = QFont(font("role" if arc.in_parse else "link"))
        face.setStrikeOut(forbidden)
        face.setItalic(idle and arc.in_parse)
        painter.setFont(face)
        painter.setPen(ink)
        signed = (pinned or forbidden) and not arc.in_parse
        painter.drawText(box.adjusted(12 if signed else 0, 0, 0, 0), _CENTRED, self._text)
        if signed:
            _draw_sign(painter, QPointF(box.left() + 11, box.center().y()), ink, pinned=pinned)
        self.ring(painter, radius)


class BandItem(Item):
    """The strip between two sentences, where the links' labels lie."""

    def __init__(self, box: QRectF, colours: Colours) -> None:
        super().__init__(box, colours, 0)

    def draw(self, painter: QPainter) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(self.colours.window))
        painter.drawRoundedRect(self.bounds, 8, 8)


class CaptionItem(Item):
    """A sentence's number, or the count of links that are not drawn."""

    def __init__(self, label: Label, colours: Colours, *, is_button: bool) -> None:
        super().__init__(label.box, colours, 2)
        self._text, self._is_button = label.text, is_button

    def draw(self, painter: QPainter) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(self.colours.window if self._is_button else self.colours.muted))
        painter.drawRoundedRect(self.bounds, 9, 9)
        painter.setFont(font("link"))
        painter.setPen(QColor(self.colours.join if self._is_button else self.colours.paper))
        painter.drawText(self.bounds, _CENTRED, self._text)


def _hue(arc: ShownArc, colours: Colours) -> str:
    if arc.state is ArcState.FORBIDDEN:
        return colours.cut
    if arc.in_parse:
        return colours.join if arc.state is ArcState.PINNED else colours.muted
    return _link_colours(arc, colours)[0]


def _link_colours(arc: ShownArc, colours: Colours) -> tuple[str, str]:
    """Its ink and its wash."""
    return {
        ArcKind.MERGE: (colours.merge, colours.merge_wash),
        ArcKind.GRAFT: (colours.graft, colours.graft_wash),
    }.get(arc.target.kind, (colours.join, colours.join_wash))


def _draw_sign(painter: QPainter, centre: QPointF, ink: QColor, *, pinned: bool) -> None:
    """A pin or a cross, drawn because fonts may lack them."""
    sign = QPainterPath()
    if pinned:
        sign.addEllipse(QPointF(0, -2.5), 2.4, 2.4)
        painter.fillPath(sign.translated(centre), ink)
        sign.moveTo(0, 0)
        sign.lineTo(0, 5.5)
    else:
        for side in (-3, 3):
            sign.moveTo(side, -3)
            sign.lineTo(-side, 3)
    painter.strokePath(sign.translated(centre), QPen(ink, 1.5))
