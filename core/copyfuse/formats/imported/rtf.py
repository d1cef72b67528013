"""The paragraphs of a Rich Text file, with its tracked changes accepted (RTF 1.9.1)."""

import datetime
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any

from striprtf.striprtf import charset_map, specialchars

from copyfuse.errors import CopyfuseError
from copyfuse.formats.decoding import decode
from copyfuse.formats.imported.paragraphs import (
    UNREADABLE,
    CommentMark,
    Look,
    Paragraph,
    StyledRun,
    transcribe,
)
from copyfuse.formats.imported.rtf_comments import comment_marks
from copyfuse.formats.imported.rtf_groups import CHARACTER, Control, RtfGroup, parse_groups
from copyfuse.formats.packages import explaining_damage
from copyfuse.formats.scripts import Script
from copyfuse.formats.style_names import kind_named
from copyfuse.formats.text_source import ListItem, TextSource
from copyfuse.formats.transcript import plain
from copyfuse.text.document import Kind

RTF_MAGIC = b"{\\rtf"

_CODE_PAGES = {"mac": "mac_roman", "pc": "cp437", "pca": "cp850"}
_SWITCHES = {"b": "bold", "i": "italic", "v": "hidden", "strike": "struck", "striked": "struck"}
_SCRIPTS = {"super": Script.RAISED, "sub": Script.LOWERED, "nosupersub": Script.BASELINE}
_PARAGRAPH_ENDS = {"par", "sect", "page", "\n", "\r", "row"}
_BACKDROP = re.compile(  # with its colour, if it names one; a Mac's "cname" follows dark mode
    rb"\\(?:(?:cb|highlight|(?:ch|cl|tr)?c[bf]pat)([1-9]\d{0,5})"
    rb"|(?:shading|(?:ch|cl|tr)shdng)[1-9]|shpinst|cname)"
)
_LINK = re.compile(r'\s*HYPERLINK\s+"([^"]+)"')


def read_rtf(data: bytes, name: str, reader_version: int) -> TextSource:
    with explaining_damage(
        f"{name} is damaged or is not Rich Text. Save a fresh copy and try that."
    ):
        # Scripts write UTF-8 into Rich Text unescaped, whatever code page it names.
        raw = decode(data.replace(b"\0", b" "), name, legacy="latin-1")
        document = parse_groups(data, is_utf8=reader_version >= 3 and raw.encoding == "utf-8")
        try:
            whites = _unseen_colours(document, data) if reader_version >= 3 else set()
            paragraphs = _Reader(_Tables(document, whites)).read(document)
        except UnicodeDecodeError as error:
            raise CopyfuseError(
                f"{name} has characters that are not in the encoding that it names. "
                "Open it in a word processor, and save it as .docx."
            ) from error
        return transcribe(paragraphs, _creation_date(document))


def _creation_date(document: RtfGroup) -> datetime.date | None:
    for created in document.find("creatim"):
        with suppress(ValueError, OverflowError):
            year, month, day = (created.controls.get(part) or 0 for part in ("yr", "mo", "dy"))
            return datetime.date(year, month, day)
    return None


def _unseen_colours(document: RtfGroup, data: bytes) -> set[int]:
    """The numbers that stand for white, unless there is something for it to show against."""
    whites, number, full = set(), 0, 0
    for member in (member for table in document.find("colortbl") for member in table.members):
        if isinstance(member, Control):
            full += member.name in ("red", "green", "blue") and member.number == 255
        elif isinstance(member, bytes) and b";" in member:
            whites |= {number} if full == 3 else set()
            number, full = number + member.count(b";"), 0
    return whites if {int(colour or -1) for colour in _BACKDROP.findall(data)} <= whites else set()


@dataclass
class _State:
    """What a group takes from the one around it, and gives back when it ends."""

    look: Look = field(default_factory=Look)
    is_deleted: bool = False
    font: int | None = None
    fallback_length: int = 1  # of what follows a Unicode character, for older readers
    kind: Kind = Kind.BODY
    level: int = 0
    depth: int = 0  # in a list
    in_table: bool = False


class _Tables:
    """The fonts, colours, styles and comments that the text refers to."""

    def __init__(self, document: RtfGroup, whites: set[int]) -> None:
        header, self.whites = document.controls, whites
        named = next((codec for word, codec in _CODE_PAGES.items() if word in header), "cp1252")
        page = header.get("ansicpg")
        self._code_page = "mac_roman" if page == 10000 else f"cp{page}" if page else named
        self._usual_font = header.get("deff")
        self._codecs: dict[int | None, str] = {}
        for table in document.find("fonttbl"):
            for group in (table, *table.groups):
                font = None
                for name, number in (m for m in group.members if isinstance(m, Control)):
                    font = number if name == "f" else font
                    if name == "fcharset" and number in charset_map:
                        self._codecs[font] = charset_map[number]
        sheets = document.find("stylesheet")
        self._styles = {_style_key(style): style for sheet in sheets for style in sheet.groups}
        self.comments: dict[int, CommentMark] = {}  # none while their own text is read
        self.comments = comment_marks(document, self._words_in)

    def _words_in(self, group: RtfGroup) -> str:
        lines = ("".join(run.text for run in each.runs) for each in _Reader(self).read(group))
        return plain("\n".join(filter(str.strip, lines))).strip()

    def decode(self, data: bytes, font: int | None) -> str:
        return data.decode(
            self._codecs.get(self._usual_font if font is None else font, self._code_page)
        )

    def lineage(self, family: str, number: int | None) -> Iterator[tuple[str, RtfGroup]]:
        """A style, then those that it is based on, with their names."""
        seen = set()
        while number not in seen and (style := self._styles.get((family, number))):
            seen.add(number)
            name = b"".join(member for member in style.members if isinstance(member, bytes))
            yield name.decode("latin-1").strip("; "), style
            number = style.controls.get("sbasedon")


def _style_key(style: RtfGroup) -> tuple[str, int | None]:
    controls = style.controls
    family = next((name for name in ("cs", "ts", "ds") if name in controls), "s")
    return family, controls.get(family, 0)


class _Reader:
    def __init__(self, tables: _Tables) -> None:
        self._tables = tables
        self._done: list[Paragraph] = []
        self._paragraph = Paragraph()
        self._boxed: list[Paragraph] = []
        self._label: str | None = None  # the bullet or number of the paragraph being read
        self._to_skip = 0

    def read(self, group: RtfGroup, outer: _State | None = None) -> list[Paragraph]:
        state = (
            _State(font=outer.font, fallback_length=outer.fallback_length) if outer else _State()
        )
        self._members(group, state)
        self._end_paragraph(state)
        return self._done

    def _members(self, group: RtfGroup, state: _State) -> None:
        # Bytes are joined first, as one character can take two.
        for is_text, members in groupby(group.members, lambda member: isinstance(member, bytes)):
            if is_text:
                data = b"".join(member for member in members if isinstance(member, bytes))
                data, self._to_skip = data[self._to_skip :], max(self._to_skip - len(data), 0)
                self._add(self._tables.decode(data, state.font), state)
                continue
            for member in members:
                if isinstance(member, RtfGroup):
                    self._to_skip = 0
                    self._group(member, replace(state))
                    self._to_skip = 0
                elif self._to_skip:
                    self._to_skip -= 1
                elif isinstance(member, Control):
                    self._control(member, state)

    def _group(self, group: RtfGroup, state: _State) -> None:
        is_shown = not (state.look.hidden or state.is_deleted)
        if mark := self._tables.comments.get(id(group)):
            self._paragraph.add_mark(mark)
        elif group.name in ("listtext", "pntext"):
            self._label = self._text_of(group, state)
        elif group.name == "footnote" or "footnote" in group.controls:
            if is_shown:
                self._paragraph.add_note(_Reader(self._tables).read(group, state), state.look)
        elif group.name == "field":
            instruction = "".join(self._text_of(each, state) for each in group.find("fldinst"))
            if link := _LINK.match(instruction):
                state.look = state.look._replace(address=link[1])
            self._members(group, state)
        elif group.name == "upr":  # its text twice, the second time in Unicode
            for unicode in group.find("ud"):
                self._members(unicode, state)
        elif group.name in ("shp", "shpgrp", "do"):
            for box in group.find("shptxt", "dptxbxtext", "shprslt") if is_shown else ():
                if box.name != "shprslt":  # the same again, for older readers
                    self._boxed += _Reader(self._tables).read(box, state)
        elif group.name in ("mmath", "object"):
            self._add(UNREADABLE, state)
        elif group.name == "nesttableprops":
            self._add(" ", state)
        elif not group.is_aside:
            self._members(group, state)

    def _text_of(self, group: RtfGroup, state: _State) -> str:
        paragraphs = _Reader(self._tables).read(group, state)
        return "".join(run.text for paragraph in paragraphs for run in paragraph.runs)

    def _control(self, control: Control, state: _State) -> None:
        name, number = control
        if name in _PARAGRAPH_ENDS and (name == "row" or not state.in_table):
            if not state.is_deleted:
                self._end_paragraph(state)
        elif name in _PARAGRAPH_ENDS or name == "nestcell":
            self._add(" ", state)
        elif name == "cell":
            self._paragraph.kind = Kind.TABLE
            self._paragraph.end_cell()
        elif name == "u" and number is not None:
            self._add(chr(number % 0x10000), state)
            self._to_skip = state.fallback_length
        elif name == CHARACTER and number:
            self._add(chr(number), state)
        elif name == "cf":
            state.look = state.look._replace(white=number in self._tables.whites)
        elif name in specialchars:
            self._add(specialchars[name], state)
        elif name in ("s", "cs"):
            self._apply_style(control, state)
        else:
            _apply_format(control, state)

    def _apply_style(self, control: Control, state: _State) -> None:
        """Not every writer repeats a style's formatting after its number, as it should."""
        styles = list(self._tables.lineage(*control))
        for _, style in reversed(styles):
            for name in ("v", "strike", "striked", "super", "sub"):
                if name in style.controls:
                    _apply_format(Control(name, style.controls[name]), state)
        if control.name == "s":
            state.kind = next(filter(None, (kind_named(name) for name, _ in styles)), Kind.BODY)
            numbered = re.fullmatch(r"heading ([1-9])", styles[0][0].lower()) if styles else None
            state.level = int(numbered[1]) if numbered else 0

    def _add(self, text: str, state: _State) -> None:
        self._paragraph.add(
            text, state.look._replace(hidden=True) if state.is_deleted else state.look
        )
        if text and self._paragraph.kind is not Kind.TABLE:
            # Some writers close the group that holds a paragraph's style before they end it.
            self._paragraph.kind, self._paragraph.level = state.kind, state.level

    def _end_paragraph(self, state: _State) -> None:
        paragraph = self._paragraph
        paragraph.runs = [_with_pairs_joined(run) for run in paragraph.joined_runs()]
        label = (self._label or "").strip()
        if label and paragraph.kind not in (Kind.HEADING, Kind.TABLE):
            number = re.search(r"([0-9]{1,6})\W*$", label)
            paragraph.kind = Kind.LIST
            paragraph.item = ListItem(int(number[1]) if number else None, state.depth)
        self._done += [paragraph, *(Paragraph(Kind.CAPTION, runs=box.runs) for box in self._boxed)]
        self._paragraph, self._boxed, self._label = Paragraph(), [], None


def _apply_format(control: Control, state: _State) -> None:
    look, is_on = state.look, control.number != 0
    match control:
        case ("plain", _):
            state.look, state.is_deleted, state.font = Look(address=look.address), False, None
        case ("pard", _):
            state.kind, state.level, state.depth, state.in_table = Kind.BODY, 0, 0, False
        case (name, _) if name in _SWITCHES:
            switch: dict[str, Any] = {_SWITCHES[name]: is_on}
            state.look = look._replace(**switch)
        case (name, _) if name in _SCRIPTS:
            state.look = look._replace(script=_SCRIPTS[name] if is_on else Script.BASELINE)
        case ("deleted" | "mvf", _):
            state.is_deleted = is_on
        case ("f", font):
            state.font = font
        case ("uc", int(length)):
            state.fallback_length = max(length, 0)
        case ("outlinelevel", int(level)) if 0 <= level < 9:
            state.kind, state.level = Kind.HEADING, level + 1
        case ("ilvl", int(depth)):
            state.depth = max(depth, 0)
        case ("intbl", _):
            state.in_table = True


def _with_pairs_joined(run: StyledRun) -> StyledRun:
    """An emoji is written as the two halves that it has in UTF-16."""
    return run._replace(text=run.text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))
