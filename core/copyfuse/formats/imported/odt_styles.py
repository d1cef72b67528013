"""What the styles of an OpenDocument text say (ODF 1.3, part 3, chapters 16 and 20)."""

from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from copyfuse.formats.imported.paragraphs import Look
from copyfuse.formats.scripts import Script
from copyfuse.formats.style_names import kind_named
from copyfuse.text.document import Kind

if TYPE_CHECKING:
    from odfdo import Document, Element


class OdtStyles:
    def __init__(self, document: "Document", *, hides_white: bool) -> None:
        self._document, self._hides_white = document, hides_white
        self.look = cache(self._look)
        self.kind = cache(self._kind)
        self.first_number = cache(self._first_number)

    def _look(self, family: str, name: str | None, outer: Look) -> Look:
        """Of text in the style `name`, inside text that looks like `outer`."""
        found = (
            style.get_element("style:text-properties") for style in self._lineage(family, name)
        )
        properties = [each for each in found if each is not None]

        def value(attribute: str) -> str | None:
            return next(filter(None, (p.get_attribute_string(attribute) for p in properties)), None)

        look = outer
        if weight := value("fo:font-weight"):
            look = look._replace(bold=weight == "bold" or weight[0] in "6789")
        if slant := value("fo:font-style"):
            look = look._replace(italic=slant != "normal")
        if line := value("style:text-line-through-style"):
            look = look._replace(struck=line != "none")
        if display := value("text:display"):
            look = look._replace(hidden=display != "true")  # the only condition allowed is "none"
        if self._hides_white and (colour := value("fo:color")):
            is_automatic = value("style:use-window-font-color") == "true"
            look = look._replace(white=colour.lower() == "#ffffff" and not is_automatic)
        if position := value("style:text-position"):
            look = look._replace(script=_script(position.split()[0]))
        return look

    def _kind(self, name: str | None) -> Kind:
        for style in self._lineage("paragraph", name):
            shown = (style.get_attribute_string("style:name") or "").replace("_20_", " ")
            if kind := kind_named(shown):
                return kind
        return Kind.BODY

    def _first_number(self, name: str | None, depth: int) -> int | None:
        """None if the list has bullets at this depth."""
        style = self._document.get_style("list", name) if name else None
        path = f'text:list-level-style-number[@text:level="{depth + 1}"]'
        level = None if style is None else style.get_element(path)
        if level is None or not level.get_attribute_string("style:num-format"):
            return None
        return int(level.get_attribute_string("text:start-value") or 1)

    def _lineage(self, family: str, name: str | None) -> Iterator["Element"]:
        seen = set()
        while name and name not in seen:
            seen.add(name)
            if (style := self._document.get_style(family, name)) is None:
                return
            yield style
            name = style.get_attribute_string("style:parent-style-name")


def _script(height: str) -> Script:
    percent = {"super": 33, "sub": -33}.get(height) or float(height.removesuffix("%"))
    return Script.RAISED if percent > 0 else Script.LOWERED if percent < 0 else Script.BASELINE
