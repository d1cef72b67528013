"""Reading plain text."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field
from itertools import pairwise

from copyfuse.formats.transcript import Transcript
from copyfuse.text.blocks import find_paragraphs

_BROKEN_AT_HYPHEN = re.compile(r"\w--?$")


@dataclass(eq=False)
class Markup:
    """A pair of Markdown marks around some words, such as `**` and `**`."""

    tag: str
    opening: str = ""
    closing: str = ""
    address: str = ""


@dataclass
class TextSource:
    """A text or Markdown file, and the way from the editor's text back into it."""

    source: str
    transcript: Transcript = field(default_factory=Transcript)
    is_markdown: bool = False
    # From each place on, the markup that is in force; None over the marks themselves.
    markup: list[tuple[int, tuple[Markup, ...] | None]] = field(default_factory=lambda: [(0, ())])
    anchors: list[tuple[int, int]] = field(default_factory=list)  # where each is in `source`
    front_matter: str = ""

    def markup_at(self, place: int) -> tuple[Markup, ...]:
        return self.markup[bisect_right(self.markup, place, key=lambda m: m[0]) - 1][1] or ()

    def line_start(self, place: int) -> int:
        after_newline = self.source.rfind("\n", 0, place) + 1
        return max(after_newline, self.source.rfind("\r", after_newline, place) + 1)

    def lead(self, position: int) -> str:
        """What stands before character `position` of the text on its line, such as "## "."""
        place = self.transcript.starts[position]
        return self.source[self.line_start(place) : place]


def read_plain(source: str) -> TextSource:
    read = TextSource(source)
    transcript, done = read.transcript, 0
    for lines, kind in find_paragraphs(source):
        transcript.copy(source[done : lines[0][0]], done)
        transcript.begin(kind)
        for (start, end), (following, _) in pairwise(lines):
            transcript.copy(source[start:end], start)
            if not _BROKEN_AT_HYPHEN.search(source, max(end - 3, start), end):
                transcript.write(" ", end, following)
        start, done = lines[-1]
        transcript.copy(source[start:done], start)
    transcript.copy(source[done:], done)
    return read
