"""Merges, joins and grafts: a label in the band between two sentences, with a line to each word.

There can be far more than will fit, so the band seats those in play and the best few others.
"""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath

from copyfuse.editing.graph.choices import ArcKey, ArcKind
from copyfuse.session.diagram import ArcState, Diagram, ShownArc, worth_offering
from copyfuse_gui.canvas.drawing import Drawing, Label, Route, arrowhead, dot, measured

# Each label's row and left edge. They are remembered, so that none moves from under the pointer.
Seats = dict[ArcKey, tuple[int, float]]

BAND_GAP = 6
_ROW, _CHIP, _PADDING, _SPACE = 27, 22, 5, 6
_MORE = 78  # kept free at the end of the last row
_MOST_ROWS = 3  # unless the links in play need more


def band_heights(diagram: Diagram, width: float) -> list[float]:
    """Room for the links in play, and for those on offer as far as a few rows allow."""

    def rows(links: list[ShownArc]) -> int:
        return 1 + int(sum(_chip(link)[1] + _SPACE for link in links) / (width - _MORE - 40))

    heights = []
    most = _MOST_ROWS if _sentence_count(diagram) <= 3 else 1
    for links in _by_band(diagram):
        in_play, offers = _in_play(links), worth_offering(links)[: _most_offered(diagram)]
        count = max(rows(in_play), min(most, rows(in_play + offers)))
        heights.append(float(count * _ROW + _PADDING + BAND_GAP) if links else BAND_GAP)
    return heights


def with_room(heights: list[float], drawing: Drawing, diagram: Diagram) -> list[float]:
    """`heights`, with another row for each band in which a link in play found no seat."""
    return [
        max(height, _PADDING + BAND_GAP) + _ROW
        if any(link.target not in drawing.arcs for link in _in_play(links))
        else height
        for height, links in zip(heights, _by_band(diagram), strict=True)
    ]


def draw_links(drawing: Drawing, diagram: Diagram, seats: Seats) -> None:
    """Updates `seats`."""
    before = dict(seats)
    seats.clear()
    for band, links in zip(drawing.bands, _by_band(diagram), strict=True):
        idle = [link for link in links if link.state is ArcState.CANDIDATE]
        offers = worth_offering(links)
        # Joins stay while they are possible. The merges and grafts of a plan leave with it.
        stay = [
            link
            for link in idle
            if link.target in before and link.can_be_pinned
            if (link.target.kind is ArcKind.JOIN or link in offers)
        ]
        new = [link for link in offers if link.target not in before]
        room = max(0, _most_offered(diagram) - len(stay))
        boxes = _seat(drawing, band, _in_play(links), stay + new[:room], before)
        for link, box in boxes:
            seats[link.target] = (round((box.top() - band.top() - _PADDING) / _ROW), box.left())
            drawing.arcs[link.target] = _route(drawing, link, Label(box, _chip(link)[0]))
        if hidden := len(links) - len(boxes):
            box = QRectF(band.right() - _MORE, band.bottom() - _ROW, _MORE - _PADDING, _CHIP)
            drawing.more.append(Label(box, f"{hidden} more…"))


def _in_play(links: list[ShownArc]) -> list[ShownArc]:
    return [link for link in links if link.state is not ArcState.CANDIDATE]


def _most_offered(diagram: Diagram) -> int:
    return 7 if _sentence_count(diagram) <= 3 else 2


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
    return text, width + 28  # with room for the pinned or forbidden sign


def _seat(
    drawing: Drawing, band: QRectF, in_play: list[ShownArc], idle: list[ShownArc], before: Seats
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
            middle = sum(drawing.words[end].box.center().x() for end in link.ends) / 2
            box = _free_seat(band, middle, _chip(link)[1], [*taken, *kept.values()])
            if box is None and link.state is not ArcState.CANDIDATE:
                box = _free_seat(band, middle, _chip(link)[1], taken)
        if box is not None:
            boxes[link.target] = box
    return [(link, boxes[link.target]) for link in in_play + idle if link.target in boxes]


def _box(band: QRectF, row: int, left: float, width: float) -> QRectF:
    return QRectF(left, band.top() + _PADDING + row * _ROW, width, _CHIP)


def _free_seat(band: QRectF, middle: float, width: float, taken: list[QRectF]) -> QRectF | None:
    rows = round((band.height() - _PADDING) / _ROW)
    free = []
    for row in range(rows):
        y = band.top() + _PADDING + row * _ROW
        edge = band.right() - (_MORE if row == rows - 1 else 0)
        walls = sorted((box.left(), box.right()) for box in taken if abs(box.top() - y) < 1)
        start = band.left() + _SPACE
        for left, right in [*walls, (edge, edge)]:
            if (last := left - _SPACE - width) >= start:
                x = min(max(middle - width / 2, start), last)
                # Close up to a neighbour, rather than leave a gap too small for another label.
                x = start if x - start < 50 else last if last - x < 50 else x
                free.append((row, abs(x + width / 2 - middle), x))
            start = max(start, right + _SPACE)
    if not free:
        return None
    row, _, x = min(free)  # upper rows first, as a line to a lower one passes behind them
    return _box(band, row, x, width)


def _route(drawing: Drawing, link: ShownArc, label: Label) -> Route:
    route = Route(QPainterPath(), label, [])
    chip = label.box
    for end in link.ends:
        word = drawing.words[end].box
        if word.center().y() < chip.center().y():
            start, stop = (
                QPointF(chip.center().x(), chip.top()),
                QPointF(word.center().x(), word.bottom()),
            )
            pull = QPointF(0, -min(40, (start.y() - stop.y()) / 2))
            approach = stop - pull
        else:
            # A word's top is taken by its role, so come in at the side.
            side = -1 if chip.center().x() < word.center().x() else 1
            start = QPointF(chip.center().x(), chip.bottom())
            stop = QPointF(word.center().x() + side * word.width() / 2, word.top() + 5)
            pull = QPointF(0, min(40, (stop.y() - start.y()) / 2))
            approach = stop + QPointF(side * 16, -18)
        route.path.moveTo(start)
        route.path.cubicTo(start + pull, approach, stop)
        pointed = link.target.kind is not ArcKind.MERGE and end == link.target.dependent
        route.tips.append(arrowhead(approach, stop, 8) if pointed else dot(stop))
    return route
