"""Lay the sentences out like prose, each chip under its role and the arcs of its parse.

Only the text, the parse and the folding decide where a chip goes, so nothing moves on a re-solve.
"""

from dataclasses import dataclass
from itertools import groupby

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFontMetricsF, QPainterPath

from copyfuse.session.diagram import Diagram, ShownArc, ShownPhrase
from copyfuse.text.span import Span
from copyfuse_gui.sentence.canvas import links
from copyfuse_gui.sentence.canvas.drawing import Drawing, Label, Route, arrowhead, font, measured

_LEFT, _RIGHT, _TOP = 46, 16, 5
_CHIP, _ROLE, _LEVEL, _LINE_GAP = 23, 12, 5, 4  # heights
_PADDING, _SPACE = 5, 4  # inside a chip, and between two
_STEM = 4  # below the lowest level, for the arrowhead
_OVERHANG = 8  # of an arc that carries on from one line to another
_MOST_AIR = 22


@dataclass(frozen=True, slots=True)
class _Slot:
    chip: ShownPhrase
    line: int
    centre: float
    words: list[tuple[str, float, float]]  # each with where it starts in the chip, and its width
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

    slots: dict[Span, _Slot]  # by the head of each chip
    runs: list[tuple[_Run, int]]  # with the level of each, from 1
    arcs: list[ShownArc]
    headroom: list[float]  # above each line's roles

    @property
    def height(self) -> float:
        return sum(room + _ROLE + _CHIP + _LINE_GAP for room in self.headroom)


def height_at(diagram: Diagram, width: float) -> float:
    blocks = _blocks(diagram, width)
    return 2 * _TOP + sum(b.height for b in blocks) + sum(links.band_heights(diagram, width))


def draw_prose(diagram: Diagram, width: float, height: float, bands: list[float]) -> Drawing:
    """All but the links. Any `height` to spare goes round their bands, where it untangles them."""
    drawing, y = Drawing(), float(_TOP)
    blocks = _blocks(diagram, width)
    spare = height - 2 * _TOP - sum(block.height for block in blocks) - sum(bands)
    air = min(max(spare, 0) // (2 * len(bands) + 2), _MOST_AIR)
    for number, block in enumerate(blocks):
        _draw_block(drawing, block, number, y)
        y += block.height
        if number < len(bands):
            room = bands[number] - links.BAND_GAP
            drawing.bands.append(QRectF(10, y + air + links.BAND_GAP / 2, width - 20, room))
            y += bands[number] + 2 * air
    drawing.bounds = QRectF(0, 0, width, y + _TOP)
    return drawing


def _blocks(diagram: Diagram, width: float) -> list[_Block]:
    sentences = groupby(diagram.chips, key=lambda chip: chip.unit.source)
    return [_block(diagram, list(chips), width) for _, chips in sentences]


def _block(diagram: Diagram, chips: list[ShownPhrase], width: float) -> _Block:
    parse = {arc.target.dependent: arc for arc in diagram.branches}
    slots, line, x = {}, 0, float(_LEFT)
    for chip in chips:
        arc = parse.get(chip.unit.span)
        words = _set(chip, width - _LEFT - _RIGHT - 2 * _PADDING)
        role = measured(arc.label if arc else "", "role", 90)
        room = max(_width(words), role[1] + 6)
        if x > _LEFT and x + room > width - _RIGHT:
            line, x = line + 1, _LEFT
        slots[chip.unit.span] = _Slot(chip, line, x + room / 2, words, role)
        x += room + _SPACE
    arcs = [parse[span] for span in slots if span in parse]
    runs = _stacked([run for arc in arcs for run in _runs(diagram, arc, slots, width)])
    headroom: list[float] = [
        _STEM + _LEVEL * max((level for run, level in runs if run.line == number), default=1)
        for number in range(line + 1)
    ]
    return _Block(slots, runs, arcs, headroom)


def _set(chip: ShownPhrase, room: float) -> list[tuple[str, float, float]]:
    """As running text. If it is too long for a line, its longest words are shortened."""
    space, widest = QFontMetricsF(font("word")).horizontalAdvance(" "), int(room)
    while True:
        words, x = [], float(_PADDING)
        for word in chip.words:
            text, wide = measured(word.text, "word", widest)
            words.append((text, x, wide))
            x += wide + space * word.text[-1:].isspace()
        if x - _PADDING <= room + space or widest < 20:
            return words
        widest = widest * 4 // 5


def _width(words: list[tuple[str, float, float]]) -> float:
    return words[-1][1] + words[-1][2] + _PADDING


def _runs(diagram: Diagram, arc: ShownArc, slots: dict[Span, _Slot], width: float) -> list[_Run]:
    if arc.target.head is None:
        return []
    head = slots[diagram.chip_of[arc.target.head].unit.span]
    dependent = slots[arc.target.dependent]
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
        top += room + _ROLE + _CHIP + _LINE_GAP
    drawing.numbers.append(Label(QRectF(13, role_tops[0] + _ROLE + 1, 21, 21), str(number + 1)))
    roles = {}
    for span, slot in block.slots.items():
        y, wide, (role, role_wide) = role_tops[slot.line], _width(slot.words), slot.role
        left = slot.centre - wide / 2
        drawing.chips[slot.chip.target] = Label(QRectF(left, y + _ROLE, wide, _CHIP), "")
        for word, (text, x, own) in zip(slot.chip.words, slot.words, strict=True):
            drawing.words[word.target] = Label(QRectF(left + x, y + _ROLE, own, _CHIP), text)
        roles[span] = Label(QRectF(slot.centre - role_wide / 2 - 3, y, role_wide + 6, _ROLE), role)
    for arc in block.arcs:
        drawing.arcs[arc.target] = Route(QPainterPath(), roles[arc.target.dependent], [])
    for run, level in block.runs:
        _draw_run(drawing.arcs[run.arc.target], run, role_tops[run.line], level)


def _draw_run(route: Route, run: _Run, floor: float, level: int) -> None:
    y = floor - _STEM - _LEVEL * level + 1
    bend = min(6.0, abs(run.end - run.start) / 2)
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
        route.tips.append(arrowhead(QPointF(run.end, y), QPointF(run.end, floor + 1), 5))
    else:
        path.lineTo(run.end, y)
