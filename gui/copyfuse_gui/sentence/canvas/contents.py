"""The items in a scene. A re-solve changes few of them, and only those are painted again."""

from collections.abc import Callable, Set
from functools import partial
from typing import Any, TypeVar, cast

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QGraphicsScene

from copyfuse.editing.graph.choices import ArcKey
from copyfuse.session.diagram import ArcState, Diagram, Target
from copyfuse.text.span import Span
from copyfuse_gui.sentence.canvas import items
from copyfuse_gui.sentence.canvas.drawing import Drawing
from copyfuse_gui.widgets.theme import Colours, colours

SomeItem = TypeVar("SomeItem", bound=items.Item)

_CROWD = 5  # links in use


class Contents:
    def __init__(self, scene: QGraphicsScene) -> None:
        self.labels: dict[Target, items.Item] = {}  # the chips, and the labels of the arcs
        self.words: dict[Span, items.Item] = {}
        self.lines: dict[ArcKey, items.LineItem] = {}
        self.numbers: dict[int, items.Item] = {}
        self._scene = scene
        self._colours: Colours | None = None
        self._shown: dict[object, tuple[Any, items.Item]] = {}  # each with all that its look needs
        self._emphasised: set[items.Item] = set()

    def show(self, diagram: Diagram | None, drawing: Drawing) -> None:
        palette, before = colours(), self._shown
        recoloured, self._colours = palette != self._colours, palette
        if recoloured:
            self._scene.setBackgroundBrush(QColor(palette.paper))
        self.emphasise(frozenset(), None)
        self._shown, self.labels, self.words, self.lines, self.numbers = {}, {}, {}, {}, {}

        def place(name: object, look: object, make: Callable[[], SomeItem]) -> SomeItem:
            if not recoloured and name in before and before[name][0] == look:
                self._shown[name] = before.pop(name)
            else:
                self._shown[name] = (look, make())
                self._scene.addItem(self._shown[name][1])
            return cast(SomeItem, self._shown[name][1])

        for number, band in enumerate(drawing.bands):
            place(("band", number), band, partial(items.BandItem, band, palette))
        for number, more in enumerate(drawing.more):
            place(("more", number), more, partial(items.MoreItem, more, palette))
        if diagram:
            crowded = sum(link.state is ArcState.CHOSEN for link in diagram.links) > _CROWD
            for source, badge in enumerate(drawing.numbers):
                leads = source == diagram.leader
                circle = partial(items.NumberItem, badge, source, palette, leads=leads)
                self.numbers[source] = place(source, (badge, leads), circle)
            for chip in diagram.chips:
                if label := drawing.chips.get(chip.target):
                    box = partial(items.PhraseItem, chip, label, palette)
                    self.labels[chip.target] = place(chip.target, (chip.state, label), box)
            for word in diagram.words:
                if label := drawing.words.get(span := word.target):
                    text = partial(items.WordItem, word, label, palette)
                    self.words[span] = place(("word", span), (word.state, label), text)
            for arc in diagram.arcs:
                if route := drawing.arcs.get(key := arc.target):
                    look = (
                        arc.state,
                        arc.objection,
                        arc.in_parse,
                        route,
                        crowded and not arc.in_parse,
                    )
                    line = partial(items.LineItem, arc, route, palette, crowded=crowded)
                    lozenge = partial(items.LabelItem, arc, route.label, palette)
                    self.lines[key] = place(("line", key), look, line)
                    self.labels[key] = place(key, look, lozenge)
        for _, item in before.values():
            self._scene.removeItem(item)

    def target_at(self, point: QPointF) -> Target | None:
        """Chips and labels come first, and then the nearest line."""
        for target, item in self.labels.items():
            if item.bounds.contains(point):
                return target
        near = {
            key: line for key, line in self.lines.items() if line.boundingRect().contains(point)
        }
        found = None
        for width in (items.CLICKABLE_WIDTH, 7, 3):
            near = {key: line for key, line in near.items() if line.is_within(width, point)}
            found = next(iter(near), found)
        return found

    def word_at(self, point: QPointF) -> Span | None:
        """Even inside a folded phrase."""
        words = self.words.items()
        return next((s for s, w in words if w.bounds.adjusted(-3, 0, 3, 0).contains(point)), None)

    def emphasise(self, lit: Set[items.Item | None], current: Target | None) -> None:
        ringed = (
            self.labels.get(current) or self.words.get(cast(Span, current)) if current else None
        )
        rings = {ringed, self.lines.get(cast(ArcKey, current))}
        wanted = {item for item in (*lit, *rings) if item}
        for item in self._emphasised | wanted:
            item.emphasise(lit=item in lit, current=item in rings)
        self._emphasised = wanted
