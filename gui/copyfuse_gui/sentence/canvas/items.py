"""Paint words and arcs. Each state differs in shape as well as in colour."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPainterPath, QPainterPathStroker, QPen
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

from copyfuse.editing.graph.choices import ArcKind
from copyfuse.session.diagram import ArcState, ShownArc, ShownPhrase, ShownWord, WordState
from copyfuse_gui.sentence.canvas.drawing import Label, Route, font
from copyfuse_gui.widgets.theme import Colours

CLICKABLE_WIDTH = 12
_GONE = {WordState.SILENT, WordState.LOST, WordState.CUT}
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


class PhraseItem(Item):
    """A chip, in the colour of its sentence. On the tree it has its text; on the graph, words."""

    def __init__(self, chip: ShownPhrase, label: Label, colours: Colours) -> None:
        super().__init__(label.box, colours, 3)
        self._state, self._text, self._source = chip.state, label.text, chip.unit.source

    def draw(self, painter: QPainter) -> None:
        colours = self.colours
        ink, wash = colours.of_source(self._source)
        is_gone = self._state in _GONE
        edge = QColor(ink)
        edge.setAlphaF(1 if self.lit else 0.3)
        style = Qt.PenStyle.DashLine if is_gone else Qt.PenStyle.SolidLine
        painter.setPen(QPen(edge, 1.4 if self.lit else 1, style))
        painter.setBrush(QColor(colours.paper if is_gone else wash))
        painter.drawRoundedRect(self.bounds, 5, 5)
        _draw_words(painter, self.bounds, self._text, self._state, colours)
        self.ring(painter, 5)


class WordItem(Item):
    def __init__(self, word: ShownWord, label: Label, colours: Colours) -> None:
        super().__init__(label.box, colours, 4)
        self._state, self._text = word.state, label.text

    def draw(self, painter: QPainter) -> None:
        if self.lit:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(self.colours.glow))
            painter.drawRoundedRect(self.bounds.adjusted(-2, 2, 2, -2), 3, 3)
        _draw_words(painter, self.bounds, self._text, self._state, self.colours)
        self.ring(painter, 3)


class CaretItem(Item):
    """Where a phrase in the hand would go."""

    def __init__(self, colours: Colours, top: QPointF, height: float) -> None:
        super().__init__(QRectF(top.x() - 1.5, top.y() - 4, 3, height + 8), colours, 9)

    def draw(self, painter: QPainter) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(self.colours.join))
        painter.drawRoundedRect(self.bounds, 1.5, 1.5)


class LineItem(Item):
    """The line of an arc. Labels and words lie on top of every line."""

    def __init__(self, arc: ShownArc, route: Route, colours: Colours, *, crowded: bool) -> None:
        super().__init__(route.path.boundingRect(), colours, 1)
        self._arc, self._route = arc, route
        # Lines that cross the text stay in the background until they are pointed at.
        idle = arc.state is ArcState.CANDIDATE
        quiet = not arc.in_parse and arc.state is not ArcState.PINNED
        is_detail = crowded and arc.target.kind is not ArcKind.JOIN
        self._strength = 0.22 if quiet and (idle or is_detail) else 1.0

    def emphasise(self, *, lit: bool, current: bool) -> None:
        super().emphasise(lit=lit, current=current)
        self.setZValue(1.5 if lit or current else 1)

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


class LabelItem(Item):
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
        if not arc.in_parse or pinned or forbidden or self.lit:  # links pass behind a role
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


class NumberItem(Item):
    """A sentence's number, which a click makes the one that leads."""

    def __init__(self, label: Label, source: int, colours: Colours, *, leads: bool) -> None:
        super().__init__(label.box, colours, 2)
        self._text, self._source, self._leads = label.text, source, leads

    def boundingRect(self) -> QRectF:
        return self.bounds.adjusted(-12, -14, 12, 4)

    def draw(self, painter: QPainter) -> None:
        ink, wash = self.colours.of_source(self._source)
        painter.setPen(QPen(QColor(ink), 1.2))
        painter.setBrush(QColor(ink if self._leads else self.colours.glow if self.lit else wash))
        painter.drawEllipse(self.bounds)
        if self._leads:
            painter.setFont(font("role"))
            painter.drawText(self.bounds.translated(0, -18), _CENTRED, "leads")
        painter.setFont(font("link"))
        painter.setPen(QColor(self.colours.paper if self._leads else ink))
        painter.drawText(self.bounds, _CENTRED, self._text)


class MoreItem(Item):
    """The count of links that are not drawn."""

    def __init__(self, label: Label, colours: Colours) -> None:
        super().__init__(label.box, colours, 2)
        self._text = label.text

    def draw(self, painter: QPainter) -> None:
        painter.fillRect(self.bounds, QColor(self.colours.window))
        painter.setFont(font("link"))
        painter.setPen(QColor(self.colours.join))
        painter.drawText(self.bounds, _CENTRED, self._text)


def _draw_words(
    painter: QPainter, box: QRectF, text: str, state: WordState, colours: Colours
) -> None:
    face = QFont(font("word"))
    face.setStrikeOut(state in _GONE)
    face.setItalic(state is WordState.SILENT)
    face.setUnderline(state is WordState.KEEP)
    painter.setFont(face)
    gone = colours.muted if state is WordState.SILENT else colours.cut
    kept = colours.merge if state is WordState.KEEP else colours.ink
    painter.setPen(QColor(gone if state in _GONE else kept))
    painter.drawText(box, _CENTRED, text)


def _hue(arc: ShownArc, colours: Colours) -> str:
    if arc.state is ArcState.FORBIDDEN:
        return colours.cut
    if arc.in_parse:
        return colours.join if arc.state is ArcState.PINNED else colours.muted
    is_doubtful = arc.objection and arc.state is ArcState.CANDIDATE
    return colours.muted if is_doubtful else _link_colours(arc, colours)[0]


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
