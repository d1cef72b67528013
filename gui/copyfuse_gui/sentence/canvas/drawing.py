"""Where everything on a canvas goes. Sizes are in pixels at 100% zoom."""

import math
from dataclasses import dataclass, field
from functools import cache, lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QGuiApplication, QPainterPath, QPolygonF

from copyfuse.editing.graph.choices import ArcKey
from copyfuse.text.span import Span
from copyfuse_gui.widgets.theme import copy_font


@dataclass(frozen=True, slots=True)
class Label:
    box: QRectF
    text: str


@dataclass(frozen=True, slots=True)
class Route:
    path: QPainterPath
    label: Label
    tips: list[QPolygonF]  # arrowheads and end dots


@dataclass(slots=True)
class Drawing:
    bounds: QRectF = field(default_factory=QRectF)
    chips: dict[Span, Label] = field(default_factory=dict)
    words: dict[Span, Label] = field(default_factory=dict)  # unless the chips have their own text
    arcs: dict[ArcKey, Route] = field(default_factory=dict)
    numbers: list[Label] = field(default_factory=list)  # of the sentences
    bands: list[QRectF] = field(default_factory=list)  # where the links' labels lie
    more: list[Label] = field(default_factory=list)  # stand for the links that are not drawn


@cache
def font(use: str) -> QFont:
    """For a "word", a "role" or a "link"."""
    made = copy_font() if use == "word" else QFont(QGuiApplication.font())
    made.setPixelSize({"word": 15, "role": 10, "link": 12}[use])
    # Hinted widths do not scale, and the text would outgrow its box on zooming.
    made.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return made


@lru_cache(maxsize=4096)
def measured(text: str, use: str, widest: int) -> tuple[str, float]:
    """`text` on one line, shortened in the middle if need be, and its width."""
    metrics = QFontMetricsF(font(use))
    line = metrics.elidedText(" ".join(text.split()), Qt.TextElideMode.ElideMiddle, widest)
    return line, metrics.horizontalAdvance(line)


def arrowhead(tail: QPointF, tip: QPointF, size: float) -> QPolygonF:
    angle = math.atan2(tail.y() - tip.y(), tail.x() - tip.x())
    wings = [QPointF(math.cos(angle + turn), math.sin(angle + turn)) for turn in (-0.48, 0.48)]
    return QPolygonF([tip, *(tip + wing * size for wing in wings)])


def dot(centre: QPointF, radius: float = 2.6) -> QPolygonF:
    circle = QPainterPath()
    circle.addEllipse(centre, radius, radius)
    return circle.toFillPolygon()
