"""A story that is not a Word file, with the marks that the editor does not see."""

import datetime
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from copyfuse.formats.transcript import Transcript
from copyfuse.text.formatting import FormatKind, Formatting, Omission

_KINDS = {"Strong": FormatKind.BOLD, "Emphasis": FormatKind.ITALIC, "Link": FormatKind.LINK}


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

    def struck_places(self) -> Iterator[tuple[int, str, bool]]:
        """The struck words at their places in the text, and whether they stand as a paragraph."""
        text, starts, ends = self.transcript.text, self.transcript.starts, self.transcript.ends
        for place, words in self.struck:
            at = bisect_left(starts, place)
            ends_line = at == len(text) or text[at] == "\n"
            near = ends[at - 1] if at and ends_line else starts[at] if at < len(text) else 0
            stands_alone = "\n" in self.source[min(place, near) : max(place, near)]
            if stands_alone and ends_line:
                at += text[at : at + 2].count("\n")
            elif (
                not stands_alone
                and text[at - 1 : at] in " \n"
                and text[at : at + 1] not in " .,;:!?)\n"
            ):
                words = words.rstrip() + " "
            yield at, words, stands_alone

    def note_looks(self) -> None:
        """Once it is all read, tell the transcript what the marks mean for its words."""
        transcript, starts = self.transcript, self.transcript.starts
        for (start, marks), (end, _) in pairwise([*self.markup, (len(self.source), ())]):
            transcript.formatting += (
                Formatting(bisect_left(starts, start), bisect_left(starts, end), kind, address)
                for mark in marks or ()
                if (kind := _KINDS.get(mark.tag))
                for address in [mark.address * (kind is FormatKind.LINK)]
            )
        for at, words, stands_alone in self.struck_places():
            gap = "\n\n" * stands_alone
            text = gap + words if at == len(transcript) else words + gap
            transcript.omissions.append(Omission(at, text))
