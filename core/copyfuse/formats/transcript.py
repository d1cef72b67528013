"""The editor's text, built up from a source so that every character knows its place there."""

import datetime
import re
import unicodedata
from array import array
from collections.abc import Iterable, Iterator
from dataclasses import replace

from copyfuse.errors import CopyfuseError
from copyfuse.formats.scripts import Script
from copyfuse.text.blocks import LINE, goes_on, guess_kind
from copyfuse.text.comments import Thread, on_words
from copyfuse.text.document import Anchor, Block, Document, Format, Kind, Mark
from copyfuse.text.formatting import FormatKind, Formatting, Omission

MAX_WORDS = 300_000

_UNSEEN = "\x00-\x08\x0e-\x1f\x7f\xad\u200b\u2060\ufeff\ufffe\uffff"
_SPACES = "\xa0\u2007\u2009\u202f"
_SPECIAL = re.compile(
    rf"(?P<newline>(?<!\r)\r+\n|[\r\v\f\x85\u2028\u2029])"
    rf"|(?P<unseen>[{_UNSEEN}])|(?P<space>[{_SPACES}])"
    r"|(?P<letter>\w[\u0300-\u036f\u1160-\u11ff\u3099\u309a]+)"
)


def check_length(name: str, words: int) -> None:
    if words > MAX_WORDS:
        raise CopyfuseError(
            f"{name} has more than {MAX_WORDS:,} words, the most that Copyfuse opens. "
            "Split it into parts."
        )


def plain(source: str) -> str:
    """With its spaces, accents and line ends made plain, and no control characters."""
    return _SPECIAL.sub(_made_plain, source)


def _made_plain(match: re.Match[str]) -> str:
    composed = unicodedata.normalize("NFC", match[0])
    return {"newline": "\n", "unseen": "", "space": " "}.get(str(match.lastgroup), composed)


class Transcript:
    """Character `n` of the text stands for `starts[n]` up to `ends[n]` of the source."""

    def __init__(self) -> None:
        self.starts = array("l")
        self.ends = array("l")
        self.protected: list[Mark] = []
        self.anchors: list[Anchor] = []
        self.attached: list[Mark] = []
        self.unbreakable: list[Mark] = []
        self.barriers: list[Mark] = []
        self.formatting: list[Formatting] = []
        self.omissions: list[Omission] = []
        self.threads: list[Thread] = []
        self._parts: list[str] = []
        self._kinds: list[tuple[int, Kind]] = [(0, Kind.BODY)]
        self._gap: str | None = None  # what was left out since the last character

    def __len__(self) -> int:
        return len(self.starts)

    @property
    def text(self) -> str:
        return "".join(self._parts)

    @property
    def last(self) -> str:
        """The last character, or a line end if there is none."""
        return self._parts[-1][-1] if self._parts else "\n"

    def leave_out(self, struck: str = "") -> None:
        """Hidden or `struck` words stand here. Those on either side get one space between them."""
        self._gap = (self._gap or "") + struck

    def copy(self, source: str, place: int) -> None:
        """Adds `source`, found at `place`, with its spaces, accents and line ends made plain."""
        done = self._close_gap(source[0], place) if source and self._gap is not None else 0
        for match in _SPECIAL.finditer(source, done):
            self._copy_exactly(source[done : match.start()], place + done)
            self.write(_made_plain(match), place + match.start(), place + match.end())
            done = match.end()
        self._copy_exactly(source[done:], place + done)

    def _close_gap(self, following: str, place: int) -> int:
        """Returns 1 if the character `following`, at `place`, is a space too many."""
        gap, self._gap = self._gap or "", None
        if plain(following) == " " and self.last.isspace():
            if self.last == " ":
                self.ends[-1] = place + 1
            return 1
        parts_words = gap != gap.strip() and not self.last.isspace()
        if parts_words and not following.isspace() and following not in ".,;:!?)]”’":
            self.write(" ", place - 1, place)
        return 0

    def _copy_exactly(self, source: str, place: int) -> None:
        self._parts += [source] * bool(source)
        self.starts.extend(range(place, place + len(source)))
        self.ends.extend(range(place + 1, place + len(source) + 1))

    def write(self, text: str, start: int, end: int) -> None:
        """Adds `text`, which as a whole stands for `start` up to `end` of the source."""
        if text:
            self._parts.append(text)
            self.starts.extend([start] + [end] * (len(text) - 1))
            self.ends.extend([end] * len(text))

    def note_script(self, first: int, script: Script, source: str) -> None:
        """`source` was just added from `first` on. Words have no raised characters to show it."""
        if script is not Script.BASELINE and script.spell(source) == source:
            kind = FormatKind.RAISED if script is Script.RAISED else FormatKind.LOWERED
            self.formatting.append(Formatting(first, len(self), kind))

    def begin(self, kind: Kind) -> None:
        """What follows is of this kind. Body text that reads as a title or list is not body."""
        self._kinds.append((len(self), kind))

    def document(
        self,
        name: str,
        format: Format,
        original: bytes,
        *,
        encoding: str = "utf-8",
        date: datetime.date | None = None,
        reader_version: int,
    ) -> Document:
        text = self.text
        protected = _merged(self.protected)
        shown = (each for each in self.formatting if each.start < each.end)
        return Document(
            name,
            format,
            text,
            tuple(self._blocks(text, {(mark.start, mark.end) for mark in protected})),
            original,
            protected=protected,
            anchors=tuple(self.anchors),
            attached=_merged(self.attached),
            unbreakable=_merged(self.unbreakable),
            barriers=tuple(self.barriers),
            encoding=encoding,
            date=date,
            reader_version=reader_version,
            formatting=tuple(sorted(shown, key=lambda each: each.start)),
            omissions=tuple(sorted(self.omissions, key=lambda each: each.position)),
            threads=tuple(sorted(self._placed_threads(text), key=lambda each: each.start)),
        )

    def _placed_threads(self, text: str) -> Iterator[Thread]:
        for thread in self.threads:
            start, end = on_words(text, thread.start, thread.end)
            yield replace(thread, start=start, end=end)

    def _blocks(self, text: str, protected: set[tuple[int, int]]) -> Iterable[Block]:
        index = 0
        for number, line in enumerate(LINE.finditer(text)):
            while index + 1 < len(self._kinds) and self._kinds[index + 1][0] <= line.start():
                index += 1
            kind = self._kinds[index][1]
            if kind is Kind.BODY:
                is_top = number == 0 and goes_on(text, line.end())
                kind = (
                    Kind.OTHER if line.span() in protected else guess_kind(line[0], is_top=is_top)
                )
            yield Block(line.start(), line.end(), kind)


def _merged(marks: list[Mark]) -> tuple[Mark, ...]:
    merged: list[Mark] = []
    for mark in sorted(marks):
        if merged and mark.start < merged[-1].end:
            merged[-1] = Mark(merged[-1].start, max(merged[-1].end, mark.end), merged[-1].name)
        elif mark.start < mark.end:
            merged.append(mark)
    return tuple(merged)
