"""Lay the sentences out like prose, each word under its role and the arcs of its parse.

Only the text and the parse decide where a word goes, so nothing moves on a re-solve.
"""

from dataclasses import dataclass
from itertools import groupby

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath

from copyfuse.session.diagram import Diagram, ShownArc, ShownWord
from copyfuse.text.span import Span
from copyfuse_gui.canvas import links
from copyfuse_gui.canvas.drawing import Drawing, Label, Route, arrowhead, measured

_LEFT, _RIGHT, _TOP = 44, 22, 8
_WORD, _ROLE, _LEVEL, _LINE_GAP = 24, 14, 8, 9  # heights
_STEM = 4  # below the lowest level, for the arrowhead
_OVERHANG = 10  # of an arc that carries on from one line to another
_WIDEST_WORD = 380
_MOST_AIR = 34


@dataclass(frozen=True, slots=True)
class _Slot:
    line: int
    centre: float
    word: tuple[str, float]
    role: tuple[str, float]


@dataclass(frozen=True, slots=True)
class _Run:
    """The level part of an arc over one line, from the head's side to the dependent's."""

    arc: ShownArc
    line: int
    start: float
    end: float
    leaves_head: bool
    reaches_dependent: bool


@dataclass(frozen=True, slots=True)
class _Block:
    """One sentence, wrapped."""

    slots: dict[Span, _Slot]
    runs: list[tuple[_Run, int]]  # with the level of each, from 1
    tops: list[ShownArc]
    headroom: list[float]  # above each line's roles

    @property
    def height(self) -> float:
        return sum(room + _ROLE + _WORD + _LINE_GAP for room in self.headroom)


def height_at(diagram: Diagram, width: float) -> float:
    blocks = _blocks(diagram, width)
    return _TOP + sum(b.height for b in blocks) + sum(links.band_heights(diagram, width))


def draw_prose(diagram: Diagram, width: float, height: float, bands: list[float]) -> Drawing:
    """All but the links. Any `height` to spare goes round their bands, where it untangles them."""
    drawing, y = Drawing(), float(_TOP)
    blocks = _blocks(diagram, width)
    spare = height - _TOP - sum(block.height for block in blocks) - sum(bands)
    air = min(max(spare, 0) // (2 * len(bands) + 2), _MOST_AIR)
    for number, block in enumerate(blocks):
        _draw_block(drawing, block, number, y)
        y += block.height
        if number < len(bands):
            drawing.bands.append(QRectF(10, y + air, width - 20, bands[number] - links.BAND_GAP))
            y += bands[number] + 2 * air
    drawing.bounds = QRectF(0, 0, width, y)
    return drawing


def _blocks(diagram: Diagram, width: float) -> list[_Block]:
    parse = {arc.target.dependent: arc for arc in diagram.arcs if arc.in_parse}
    sentences = groupby(diagram.words, key=lambda word: word.unit.source)
    return [_block(list(words), parse, width) for _, words in sentences]


def _block(words: list[ShownWord], parse: dict[Span, ShownArc], width: float) -> _Block:
    slots, line, x = {}, 0, float(_LEFT)
    widest = int(min(_WIDEST_WORD, width - _LEFT - _RIGHT - 12))
    for word in words:
        arc = parse.get(word.target)
        text = measured(word.unit.text, "word", widest)
        role = measured(arc.label if arc else "", "role", 90)
        room = max(text[1] + 10, role[1] + 8)
        if x > _LEFT and x + room > width - _RIGHT:
            line, x = line + 1, _LEFT
        slots[word.target] = _Slot(line, x + room / 2, text, role)
        x += room + 2
    arcs = [parse[span] for span in slots if span in parse]
    runs = _stacked([run for arc in arcs for run in _runs(arc, slots, width)])
    headroom: list[float] = [
        _STEM + _LEVEL * max((level for run, level in runs if run.line == number), default=1)
        for number in range(line + 1)
    ]
    return _Block(slots, runs, [arc for arc in arcs if arc.target.head is None], headroom)


def _runs(arc: ShownArc, slots: dict[Span, _Slot], width: float) -> list[_Run]:
    if arc.target.head is None:
        return []
    head, dependent = slots[arc.target.head], slots[arc.target.dependent]
    forwards = arc.target.head < arc.target.dependent
    start = head.centre + (7 if forwards else -7)
    if head.line == dependent.line:
        return [_Run(arc, head.line, start, dependent.centre, True, True)]
    left, right = _LEFT - _OVERHANG, width - _RIGHT + _OVERHANG
    off, on = (right, left) if forwards else (left, right)
    return [
        _Run(arc, head.line, start, off, True, False),
        _Run(arc, dependent.line, on, dependent.centre, False, True),
    ]


def _stacked(runs: list[_Run]) -> list[tuple[_Run, int]]:
    """Each run goes one level above all the shorter ones that it overlaps."""
    placed: dict[int, list[tuple[float, float, int]]] = {}
    stacked = []
    for run in sorted(runs, key=lambda run: abs(run.end - run.start)):
        low, high = sorted((run.start, run.end))
        line = placed.setdefault(run.line, [])
        level = 1 + max((under for a, b, under in line if a < high and low < b), default=0)
        line.append((low, high, level))
        stacked.append((run, level))
    return stacked


def _draw_block(drawing: Drawing, block: _Block, number: int, top: float) -> None:
    role_tops = []
    for room in block.headroom:
        role_tops.append(top + room)
        top += room + _ROLE + _WORD + _LINE_GAP
    drawing.numbers.append(Label(QRectF(11, role_tops[0] + _ROLE + 3, 18, 18), str(number + 1)))
    roles = {}
    for span, slot in block.slots.items():
        y = role_tops[slot.line]
        (text, wide), (role, role_wide) = slot.word, slot.role
        box = QRectF(slot.centre - wide / 2 - 4, y + _ROLE, wide + 8, _WORD)
        drawing.words[span] = Label(box, text)
        roles[span] = Label(QRectF(slot.centre - role_wide / 2 - 3, y, role_wide + 6, _ROLE), role)
    for arc in block.tops:
        drawing.arcs[arc.target] = Route(QPainterPath(), roles[arc.target.dependent], [])
    for run, level in block.runs:
        key = run.arc.target
        route = drawing.arcs.setdefault(key, Route(QPainterPath(), roles[key.dependent], []))
        _draw_run(route, run, role_tops[run.line], level)


def _draw_run(route: Route, run: _Run, floor: float, level: int) -> None:
    y = floor - _STEM - _LEVEL * level + 1
    bend = min(8.0, abs(run.end - run.start) / 2)
    step = bend if run.end > run.start else -bend
    path = route.path
    if run.leaves_head:
        path.moveTo(run.start, floor)
        path.lineTo(run.start, y + bend)
        path.quadTo(run.start, y, run.start + step, y)
    else:
        path.moveTo(run.start, y)
    if run.reaches_dependent:
        path.lineTo(run.end - step, y)
        path.quadTo(run.end, y, run.end, y + bend)
        path.lineTo(run.end, floor - 2)
        route.tips.append(arrowhead(QPointF(run.end, y), QPointF(run.end, floor + 1), 5.5))
    else:
        path.lineTo(run.end, y)
