"""The story as lines of text, so that a keystroke costs one line and not the whole story."""

import re
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from copyfuse.text.wording import count_words

# Text widgets start a new paragraph at each of these.
_LINE_END = re.compile("\r\n|[\r\u2029\ufdd0\ufdd1]")


class Place(NamedTuple):
    """Before code point `column` of line `line`, both counted from 0."""

    line: int
    column: int

    def after(self, text: str) -> "Place":
        """Where `text` ends if it starts here."""
        if breaks := text.count("\n"):
            return Place(self.line + breaks, len(text) - text.rindex("\n") - 1)
        return Place(self.line, self.column + len(text))


class Extent(NamedTuple):
    start: Place
    end: Place

    def overlaps(self, other: "Extent") -> bool:
        return self.start < other.end and other.start < self.end

    def covers(self, other: "Extent") -> bool:
        return self.start <= other.start and other.end <= self.end

    def touches(self, other: "Extent") -> bool:
        return self.start <= other.end and other.start <= self.end


@dataclass(frozen=True, slots=True)
class Splice:
    """Put `text` where `old` is."""

    old: Extent
    text: str

    @property
    def new(self) -> Extent:
        return Extent(self.old.start, self.old.start.after(self.text))

    def carry(self, place: Place) -> Place:
        """Where `place` is afterwards. One inside the replaced text goes to its end."""
        if place < self.old.start:
            return place
        old, new = self.old.end, self.new.end
        if place <= old:
            return new
        if place.line == old.line:
            return Place(new.line, new.column + place.column - old.column)
        return Place(place.line + new.line - old.line, place.column)

    def spares(self, extent: Extent) -> bool:
        """A quick way to know that `extent` stays where it is."""
        start, end = self.old
        same_lines = self.text.count("\n") == end.line - start.line
        return extent.end.line < start.line or (same_lines and extent.start.line > end.line)

    def carry_extent(self, extent: Extent) -> Extent:
        """Text typed at either edge of `extent` stays outside it."""
        if extent.end <= self.old.start:
            return extent
        if extent.start == self.old.start != self.old.end:
            return Extent(extent.start, self.carry(extent.end))
        return Extent(self.carry(extent.start), self.carry(extent.end))


class Grid:
    """Between places and offsets, which count code points from the start of one text."""

    def __init__(self, text: str) -> None:
        self._starts = list(accumulate((len(line) + 1 for line in text.split("\n")), initial=0))
        self.line_count = len(self._starts) - 1

    def place(self, offset: int) -> Place:
        line = bisect_right(self._starts, offset) - 1
        return Place(line, offset - self._starts[line])

    def extent(self, start: int, end: int) -> Extent:
        return Extent(self.place(start), self.place(end))

    def offset(self, place: Place) -> int:
        return self._starts[place.line] + place.column

    def span(self, extent: Extent) -> tuple[int, int]:
        return self.offset(extent.start), self.offset(extent.end)

    def length_of(self, line: int) -> int:
        return self._starts[line + 1] - self._starts[line] - 1

    def offsets(self, marks: Mapping[Place, bool]) -> dict[int, bool]:
        return {self.offset(place): mark for place, mark in marks.items()}


def plain_lines(text: str) -> str:
    """`text` as a story holds it: one kind of line end, and no byte-order marks or nulls."""
    whole = text.encode(errors="replace").decode()  # half a surrogate pair cannot be saved
    return _LINE_END.sub("\n", whole).replace("\ufeff", "").replace("\0", "")


class Story:
    def __init__(self, text: str = "") -> None:
        self.lines = text.split("\n")
        self.word_count = count_words(text)

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    @property
    def end(self) -> Place:
        return Place(len(self.lines) - 1, len(self.lines[-1]))

    @property
    def whole(self) -> Extent:
        return Extent(Place(0, 0), self.end)

    def holds(self, place: Place) -> bool:
        line, column = place
        return 0 <= line < len(self.lines) and 0 <= column <= len(self.lines[line])

    def nearest(self, place: Place) -> Place:
        line = min(place.line, len(self.lines) - 1)
        return Place(line, min(place.column, len(self.lines[line])))

    def read(self, extent: Extent) -> str:
        start, end = extent
        lines = self.lines[start.line : end.line + 1]
        lines[-1] = lines[-1][: end.column]
        lines[0] = lines[0][start.column :]
        return "\n".join(lines)

    def apply(self, splice: Splice) -> Splice:
        """Returns the splice that takes this one back."""
        start, end = splice.old
        if not (self.holds(start) and self.holds(end) and start <= end):
            raise ValueError(f"{splice.old} is not in the story")
        inverse = Splice(splice.new, self.read(splice.old))
        rows = slice(start.line, end.line + 1)
        old = self.lines[rows]
        new = old[0][: start.column] + splice.text + old[-1][end.column :]
        self.word_count += count_words(new) - sum(map(count_words, old))
        self.lines[rows] = new.split("\n")
        return inverse

    def space_before(self, place: Place) -> Extent:
        """The run of spaces and line ends that stops at `place`."""
        line, head = place.line, self.lines[place.line][: place.column].rstrip()
        while not head and line > 0:
            line -= 1
            head = self.lines[line].rstrip()
        return Extent(Place(line, len(head)), place)

    def space_after(self, place: Place) -> Extent:
        """The run of spaces and line ends that starts at `place`."""
        line, tail = place.line, self.lines[place.line][place.column :].lstrip()
        while not tail and line + 1 < len(self.lines):
            line += 1
            tail = self.lines[line].lstrip()
        return Extent(place, Place(line, len(self.lines[line]) - len(tail)))


def splice_between(old: Sequence[str], new: Sequence[str]) -> Splice:
    """The one splice, of whole lines, that turns the `old` lines into the `new`."""
    most = min(len(old), len(new)) - 1
    head = next((n for n in range(most) if old[n] != new[n]), most)
    tail = next((n for n in range(most - head) if old[-1 - n] != new[-1 - n]), most - head)
    last = len(old) - 1 - tail
    extent = Extent(Place(head, 0), Place(last, len(old[last])))
    return Splice(extent, "\n".join(new[head : len(new) - tail]))
