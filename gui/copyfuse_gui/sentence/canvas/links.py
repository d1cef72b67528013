"""Merges, joins and grafts: a label in the band between two sentences, with a line to each word.

There can be far more than will fit, so the band seats those in play and the best few others.
"""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath

from copyfuse.editing.graph.choices import ArcKey, ArcKind
from copyfuse.session.diagram import ArcState, Diagram, ShownArc, worth_offering
from copyfuse_gui.sentence.canvas.drawing import Drawing, Label, Route, arrowhead, dot, measured

# Each label's row and left edge. They are remembered, so that none moves from under the pointer.
Seats = dict[ArcKey, tuple[int, float]]

BAND_GAP = 8
_ROW, _CHIP, _PADDING, _SPACE = 26, 22, 4, 6
_MORE = 72  # kept free at the end of the last row
_INSET = QPointF(5, 0)
_MOST_OFFERED = 9
_DETAILS_IN_USE = 3  # of one plan's merges and grafts, which may be a dozen


def band_heights(diagram: Diagram, width: float) -> list[float]:
    """The same before the links are known as after, so that nothing moves as they come."""
    count, heights = _sentence_count(diagram), []
    for links in _by_band(diagram):
        needed = sum(_chip(link)[1] + _SPACE for link in _in_play(diagram, links))
        usual = (2 if count <= 3 else 1) if diagram.is_a_fusion else int(bool(links))
        rows = usual and max(usual, 1 + int(needed / (width - _MORE - 40)))
        heights.append(float(rows * _ROW + _PADDING + BAND_GAP) if rows else BAND_GAP)
    return heights


def with_room(heights: list[float], drawing: Drawing, diagram: Diagram) -> list[float]:
    """`heights`, with another row for each band in which a link in play found no seat."""
    return [
        max(height, _PADDING + BAND_GAP) + _ROW
        if any(link.target not in drawing.arcs for link in _in_play(diagram, links))
        else height
        for height, links in zip(heights, _by_band(diagram), strict=True)
    ]


def draw_links(drawing: Drawing, diagram: Diagram, seats: Seats) -> None:
    """Updates `seats`."""
    before = dict(seats)
    seats.clear()
    for band, links in zip(drawing.bands, _by_band(diagram), strict=True):
        in_play = _in_play(diagram, links)
        offers = [*_telling_details(links, in_play), *worth_offering(links)]
        # Joins stay while they are possible. The merges and grafts of a plan leave with it.
        stay = [
            link
            for link in links
            if link.target in before and link.can_be_pinned and link not in in_play
            if (link.target.kind is ArcKind.JOIN or link in offers)
        ]
        new = [link for link in offers if link.target not in before]
        boxes = _seat(band, in_play, stay + new[: max(0, _MOST_OFFERED - len(stay))], before)
        for link, box in boxes:
            seats[link.target] = (round((box.top() - band.top() - _PADDING) / _ROW), box.left())
            drawing.arcs[link.target] = _route(drawing, link, Label(box, _chip(link)[0]))
        if hidden := len(links) - len(boxes):
            box = QRectF(band.right() - _MORE, band.bottom() - _ROW, _MORE - _PADDING, _CHIP)
            drawing.more.append(Label(box, f"{hidden} more…"))


def _in_play(diagram: Diagram, links: list[ShownArc]) -> list[ShownArc]:
    """Those that must be drawn. With every phrase open, that is each merge and graft in use too."""
    return [
        link
        for link in links
        if link.state is not ArcState.CANDIDATE
        if link.state is not ArcState.CHOSEN or diagram.is_open or not link.is_a_detail
    ]


def _telling_details(links: list[ShownArc], in_play: list[ShownArc]) -> list[ShownArc]:
    """Of the merges and grafts in use, those that an editor might dispute."""
    labels = {link.label for link in in_play}
    in_use = (link for link in links if link.state is ArcState.CHOSEN and link.label not in labels)
    return [link for link in in_use if not _is_between_like_words(link)][:_DETAILS_IN_USE]


def _is_between_like_words(link: ShownArc) -> bool:
    arc = link.arc
    return arc.head is not None and arc.head.text.lower() == arc.dependent.text.lower()


def _sentence_count(diagram: Diagram) -> int:
    return len({word.unit.source for word in diagram.words})


def _by_band(diagram: Diagram) -> list[list[ShownArc]]:
    """A link lies just above the later of its sentences. A lone sentence has one band, below."""
    sources = sorted({word.unit.source for word in diagram.words})
    bands: list[list[ShownArc]] = [[] for _ in range(max(len(sources) - 1, min(len(sources), 1)))]
    for link in diagram.links:
        bands[max(sources.index(max(link.ends).source) - 1, 0)].append(link)
    return bands


def _chip(link: ShownArc) -> tuple[str, float]:
    text, width = measured(link.label, "link", 230)
    return text, width + 26  # with room for the pinned or forbidden sign


def _seat(
    band: QRectF, in_play: list[ShownArc], idle: list[ShownArc], before: Seats
) -> list[tuple[ShownArc, QRectF]]:
    """Links keep their seats, except that one in play may take an idle one's."""
    kept = {
        link.target: _box(band, *before[link.target], _chip(link)[1])
        for link in in_play + idle
        if link.target in before
    }
    boxes = {link.target: kept[link.target] for link in in_play if link.target in kept}
    for link in in_play + idle:
        if link.target in boxes:
            continue
        taken = list(boxes.values())
        box = kept.get(link.target)
        if box is None or any(box.intersects(other) for other in taken):
            box = _free_seat(band, _chip(link)[1], [*taken, *kept.values()])
            if box is None and link in in_play:
                box = _free_seat(band, _chip(link)[1], taken)
        if box is not None:
            boxes[link.target] = box
    return [(link, boxes[link.target]) for link in in_play + idle if link.target in boxes]


def _box(band: QRectF, row: int, left: float, width: float) -> QRectF:
    return QRectF(left, band.top() + _PADDING + row * _ROW, width, _CHIP)


def _free_seat(band: QRectF, width: float, taken: list[QRectF]) -> QRectF | None:
    """The first in reading order, so that the best links come first."""
    rows = round((band.height() - _PADDING) / _ROW)
    for row in range(rows):
        y = band.top() + _PADDING + row * _ROW
        edge = band.right() - (_MORE if row == rows - 1 else 0)
        walls = sorted((box.left(), box.right()) for box in taken if abs(box.top() - y) < 1)
        start = band.left() + _SPACE
        for left, right in [*walls, (edge, edge)]:
            if left - _SPACE - width >= start:
                return _box(band, row, start, width)
            start = max(start, right + _SPACE)
    return None


def _route(drawing: Drawing, link: ShownArc, label: Label) -> Route:
    route = Route(QPainterPath(), label, [])
    chip = label.box
    for end in link.ends:
        word = drawing.words[end].box
        is_above = word.center().y() < chip.center().y()
        start = QPointF(chip.center().x(), chip.top() if is_above else chip.bottom())
        # Above the middle of a word may be its role.
        stop = QPointF(word.center().x(), word.bottom()) if is_above else word.topLeft() + _INSET
        pull = QPointF(0, max(-40, min(40, (stop.y() - start.y()) / 2)))
        route.path.moveTo(start)
        route.path.cubicTo(start + pull, stop - pull, stop)
        pointed = link.target.kind is not ArcKind.MERGE and end == link.target.dependent
        route.tips.append(arrowhead(stop - pull, stop, 7) if pointed else dot(stop))
    return route
