"""A story as the editor sees it: one string, and what its file says about parts of it."""

import datetime
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from copyfuse.text.comments import Thread
from copyfuse.text.formatting import Formatting, Omission

# A session's edits are placed in the text that its files gave when it began, so it records this
# number and they are always read that way. Raise it when a file would give other text.
READER_VERSION = 3


class Format(StrEnum):
    DOCX = "docx"
    MARKDOWN = "markdown"
    TEXT = "text"
    # Read, but never written.
    HTML = "html"
    ODT = "odt"
    RTF = "rtf"


class Kind(StrEnum):
    """What a block is. Only body text is ever fused or shortened."""

    BODY = "body"
    HEADING = "heading"  # also titles, bylines and date lines
    LIST = "list"
    TABLE = "table"
    CODE = "code"
    CAPTION = "caption"
    QUOTE = "quote"
    NOTE = "note"
    OTHER = "other"


@dataclass(frozen=True, slots=True)
class Block:
    """A paragraph, heading, list item or table row, without the space around it."""

    start: int
    end: int
    kind: Kind


@dataclass(frozen=True, slots=True, order=True)
class Mark:
    """Code points `start` up to `end`, and what the editor would call them: "a field"."""

    start: int
    end: int
    name: str


@dataclass(frozen=True, slots=True, order=True)
class Anchor:
    """Something unseen that belongs to the word before `position`, such as a footnote."""

    position: int
    name: str
    movable: bool = True


@dataclass(frozen=True)
class Document:
    """However the file was saved, `text` has "\\n" line ends, composed accents, ordinary spaces,
    no markup and each paragraph on one line. `name`, `original` and `reader_version` are enough to
    rebuild the rest.

    Each tuple is in reading order, and only `formatting` and `threads` have members that overlap.
    """

    name: str
    format: Format
    text: str = field(repr=False)
    blocks: tuple[Block, ...] = field(repr=False)
    original: bytes = field(repr=False)
    protected: tuple[Mark, ...] = ()  # no edit may touch these: fields, inline code
    anchors: tuple[Anchor, ...] = ()
    attached: tuple[Mark, ...] = ()  # better left in place than moved: links, commented words
    unbreakable: tuple[Mark, ...] = ()  # no new paragraph may start inside these
    barriers: tuple[Mark, ...] = ()  # breaks across which paragraphs cannot be joined
    encoding: str = "utf-8"
    date: datetime.date | None = None
    path: Path | None = field(default=None, compare=False)  # where it was read from
    is_edited: bool = False  # `text` has moved on from `original`
    reader_version: int = READER_VERSION
    formatting: tuple[Formatting, ...] = field(default=(), repr=False)
    omissions: tuple[Omission, ...] = field(default=(), repr=False)
    threads: tuple[Thread, ...] = field(default=(), repr=False)

    def is_protected(self, start: int, end: int) -> bool:
        return any(mark.start <= start and end <= mark.end for mark in self.protected)
