"""The items in a scene. A re-solve changes few of them, and only those are painted again."""

from collections.abc import Callable, Set
from functools import partial
from typing import Any, TypeVar, cast

from PySide6.QtGui import QColor
from PySide6.QtWidgets import QGraphicsScene

from copyfuse.editing.graph.choices import ArcKey
from copyfuse.session.diagram import ArcState, Diagram, Target
from copyfuse_gui.canvas import items
from copyfuse_gui.canvas.drawing import Drawing
from copyfuse_gui.theme import Colours, colours

SomeItem = TypeVar("SomeItem", bound=items.Item)

_CROWD = 5  # links in use


class Contents:
    def __init__(self, scene: QGraphicsScene, *, boxed_words: bool) -> None:
        self.labels: dict[Target, items.Item] = {}
        self.lines: dict[ArcKey, items.LineItem] = {}
        self._scene, self._boxed = scene, boxed_words
        self._colours: Colours | None = None
        self._shown: dict[object, tuple[Any, items.Item]] = {}  # each with all that its look needs
        self._emphasised: list[items.Item] = []

    def show(self, diagram: Diagram | None, drawing: Drawing) -> None:
        palette, before = colours(), self._shown
        recoloured, self._colours = palette != self._colours, palette
        if recoloured:
            self._scene.setBackgroundBrush(QColor(palette.paper))
        self.emphasise(frozenset(), None)
        self._shown, self.labels, self.lines = {}, {}, {}

        def place(name: object, look: object, make: Callable[[], SomeItem]) -> SomeItem:
            if not recoloured and name in before and before[name][0] == look:
                self._shown[name] = before.pop(name)
            else:
                self._shown[name] = (look, make())
                self._scene.addItem(self._shown[name][1])
            return cast(SomeItem, self._shown[name][1])

        for number, band in enumerate(drawing.bands):
            place(("band", number), band, partial(items.BandItem, band, palette))
        for is_button, captions in ((False, drawing.numbers), (True, drawing.more)):
            for number, caption in enumerate(captions):
                make = partial(items.CaptionItem, caption, palette, is_button=is_button)
                place((is_button, number), caption, make)
        if diagram:
            crowded = sum(link.state is ArcState.CHOSEN for link in diagram.links) > _CROWD
            for word in diagram.words:
                if label := drawing.words.get(word.target):
                    box = partial(items.WordItem, word, label, palette, boxed=self._boxed)
                    self.labels[word.target] = place(word.target, (word.state, label), box)
            for arc in diagram.arcs:
                if route := drawing.arcs.get(key := arc.target):
                    look = (arc.state, arc.in_parse, route, crowded and not arc.in_parse)
                    line = partial(items.LineItem, arc, route, palette, crowded=crowded)
                    chip = partial(items.ChipItem, arc, route.label, palette)
                    self.lines[key] = place(("line", key), look, line)
                    self.labels[key] = place(key, look, chip)
        for _, item in before.values():
            self._scene.removeItem(item)

    def emphasise(self, lit: Set[Target | None], current: Target | None) -> None:
        wanted = {
            item: target
            for target in {*lit, current}
            if target is not None
            for item in (self.labels.get(target), self.lines.get(cast(ArcKey, target)))
            if item is not None
        }
        for item in self._emphasised:
            if item not in wanted:
                item.emphasise(lit=False, current=False)
        for item, target in wanted.items():
            item.emphasise(lit=target in lit, current=target == current)
        self._emphasised = list(wanted)
