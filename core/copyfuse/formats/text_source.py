"""A story that is not a Word file, with the marks that the editor does not see."""

import datetime
from bisect import bisect_right
from dataclasses import dataclass, field

from copyfuse.formats.transcript import Transcript


@dataclass(eq=False)
class Markup:
    """A pair of Markdown marks around some words, such as `**` and `**`."""

    tag: str
    opening: str = ""
    closing: str = ""
    address: str = ""


@dataclass(frozen=True, slots=True)
class ListItem:
    number: int | None = None  # None for a bullet
    depth: int = 0


@dataclass
class TextSource:
    """A file's characters, and the way from the editor's text back into them."""

    source: str
    transcript: Transcript = field(default_factory=Transcript)
    has_marks: bool = False
    # From each place on, the markup that is in force; None over the marks themselves.
    markup: list[tuple[int, tuple[Markup, ...] | None]] = field(default_factory=lambda: [(0, ())])
    anchors: list[tuple[int, int]] = field(default_factory=list)  # where each is in `source`
    items: dict[int, ListItem] = field(default_factory=dict)  # by their start in the editor's text
    struck: list[tuple[int, str]] = field(default_factory=list)  # words, by their place in `source`
    date: datetime.date | None = None

    def markup_at(self, place: int) -> tuple[Markup, ...]:
        return self.markup[bisect_right(self.markup, place, key=lambda m: m[0]) - 1][1] or ()

    def line_start(self, place: int) -> int:
        after_newline = self.source.rfind("\n", 0, place) + 1
        return max(after_newline, self.source.rfind("\r", after_newline, place) + 1)

    def lead(self, position: int) -> str:
        """What stands before character `position` of the text on its line, such as "## "."""
        place = self.transcript.starts[position]
        return self.source[self.line_start(place) : place]
