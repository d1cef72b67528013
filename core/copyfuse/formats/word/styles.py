"""What a Word paragraph is and how its runs look, going by styles (ECMA-376, part 1, 17.7)."""

from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from docx.document import Document as WordFile
from docx.opc.constants import RELATIONSHIP_TYPE

from copyfuse.formats.scripts import Script
from copyfuse.formats.style_names import kind_named
from copyfuse.formats.word.package import Element, W
from copyfuse.text.document import Kind
from copyfuse.text.formatting import FormatKind

_OFF = (None, "0", "false", "off", "none")
_SCRIPTS: dict[str | None, Script] = {"superscript": Script.RAISED, "subscript": Script.LOWERED}
_MEANINGFUL = ("vanish", "strike", "dstrike", "vertAlign", "b", "i", "u", "color")
_WHITE = "FFFFFF"
_TOGGLES = ("vanish", "strike", "b", "i")
_EMPHASES = {"b": FormatKind.BOLD, "i": FormatKind.ITALIC, "u": FormatKind.UNDERLINE}


class WordLook(NamedTuple):
    """The formatting that changes what a run says, or that the editor is shown."""

    hidden: bool = False
    struck: bool = False  # or white on white, which also takes room, and is safer shown so
    script: Script = Script.BASELINE
    emphases: tuple[FormatKind, ...] = ()


def setting(element: Element | None, *path: str) -> str | None:
    """The value at `path`: None if nothing is there, "1" for a bare switch."""
    for name in path:
        element = None if element is None else element.find(W + name)
    return None if element is None else element.get(W + "val", "1")


def is_on(value: str | None) -> bool:
    return value not in _OFF


class Styles:
    def __init__(self, word_file: WordFile, *, hides_white: bool) -> None:
        self._word_file, self._hides_white = word_file, hides_white
        root = word_file.styles.element
        self._styles = {style.get(W + "styleId"): style for style in root.iter(W + "style")}
        self._usual = {
            style.get(W + "type", "paragraph"): identifier
            for identifier, style in self._styles.items()
            if is_on(style.get(W + "default"))
        }
        self._defaults = root.find(f"{W}docDefaults/{W}rPrDefault")
        self._kind_of_style = cache(self._find_kind)
        self._inherited = cache(self._inherit)
        self._styles_around = lru_cache(maxsize=1)(_table_and_paragraph_styles)

    def kind_of(self, paragraph: Element) -> Kind:
        kind = self._kind_of_style(setting(paragraph, "pPr", "pStyle"))
        return (_of_properties(paragraph) or kind) if kind is Kind.BODY else kind

    def look_of(self, paragraph: Element, run: Element | None = None) -> WordLook:
        """Without `run`, of one that has no formatting of its own."""
        own = None if run is None else run.find(W + "rPr")
        values = self._inherited(*self._styles_around(paragraph), setting(own, "rStyle"))
        if own is not None:
            direct = own.iterchildren(*(W + name for name in _MEANINGFUL))
            values = values | {str(e.tag).removeprefix(W): e.get(W + "val", "1") for e in direct}
        is_white = self._hides_white and (values["color"] or "").upper() == _WHITE
        return WordLook(
            is_on(values["vanish"]),
            is_on(values["strike"])
            or is_on(values["dstrike"])
            or (is_white and self._is_on_white(paragraph, own)),
            _SCRIPTS.get(values["vertAlign"], Script.BASELINE),
            tuple(kind for name, kind in _EMPHASES.items() if is_on(values[name])),
        )

    def _is_on_white(self, paragraph: Element, own: Element | None) -> bool:
        """A table's cells are shaded in too many ways to be sure."""
        names = (
            setting(paragraph, "pPr", "pStyle") or self._usual.get("paragraph"),
            setting(own, "rStyle"),
        )
        styles = (style for name in names for _, style in self._lineage(name))
        holders = (each for each in (own, paragraph.find(W + "pPr"), *styles) if each is not None)
        return not (
            any(_is_coloured(e) for each in holders for e in each.iter(W + "shd", W + "highlight"))
            or next(paragraph.iterancestors(W + "tbl"), None) is not None
            or self._has_backdrop
        )

    @cached_property
    def _has_backdrop(self) -> bool:
        relations = self._word_file.part.rels.values()
        kinds = (RELATIONSHIP_TYPE.HEADER, RELATIONSHIP_TYPE.FOOTER)
        margins = (r.target_part.element for r in relations if r.reltype in kinds)
        behind = '//w:background | //wp:anchor[@behindDoc="1" or @behindDoc="true"] | //w:pict'
        return any(part.xpath(behind) for part in (self._word_file.element, *margins))

    def _inherit(self, *identifiers: str | None) -> dict[str, str | None]:
        """From the table's, the paragraph's and the run's style, in that order."""
        chains = [
            list(self._lineage(identifier if identifier in self._styles else self._usual.get(kind)))
            for kind, identifier in zip(
                ("table", "paragraph", "character"), identifiers, strict=True
            )
        ]
        values = {}
        for name in _MEANINGFUL:
            default = setting(self._defaults, "rPr", name)
            found = (
                next(filter(None, (setting(style, "rPr", name) for _, style in chain)), None)
                for chain in chains
            )
            levels = [value for value in found if value is not None]
            if name in _TOGGLES:  # 17.7.3: a second kind of style switches it back off
                values[name] = default if is_on(default) else str(sum(map(is_on, levels)) % 2)
            else:
                values[name] = levels[-1] if levels else default
        return values

    def _lineage(self, identifier: str | None) -> Iterator[tuple[str, Element | None]]:
        """A style, then those that it is based on."""
        seen = set()
        while identifier is not None and identifier not in seen:
            seen.add(identifier)
            yield identifier, (style := self._styles.get(identifier))
            identifier = setting(style, "basedOn")

    def _find_kind(self, style_id: str | None) -> Kind:
        for identifier, style in self._lineage(style_id):
            if kind := kind_named(setting(style, "name") or identifier) or _of_properties(style):
                return kind
        return Kind.BODY


def _is_coloured(shading: Element) -> bool:
    is_plain = shading.get(W + "val") in (None, "clear", "nil", "none", "white")
    return not is_plain or shading.get(W + "fill", "auto").upper() not in ("AUTO", _WHITE)


def _table_and_paragraph_styles(paragraph: Element) -> tuple[str | None, str | None]:
    table = next(paragraph.iterancestors(W + "tbl"), None)
    return setting(table, "tblPr", "tblStyle"), setting(paragraph, "pPr", "pStyle")


def _of_properties(holder: Element | None) -> Kind | None:
    if setting(holder, "pPr", "outlineLvl") not in (None, "9"):
        return Kind.HEADING
    if setting(holder, "pPr", "numPr", "numId") not in (None, "0"):
        return Kind.LIST
    return None
