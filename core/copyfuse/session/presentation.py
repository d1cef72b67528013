"""The story as it is set on the screen or the page: what each line has besides its words."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from copyfuse.session import tracking
from copyfuse.session.story import Extent, Grid
from copyfuse.session.tracking import TrackedChange
from copyfuse.text.changes import Change
from copyfuse.text.document import Document, Kind
from copyfuse.text.formatting import Formatting, Omission, OmissionKind

_SHOWN_OBJECTS = ("a footnote", "an endnote", "a note mark", "a picture")


@dataclass(frozen=True, slots=True)
class LineMarks:
    """Places are columns of the line."""

    formatting: tuple[Formatting, ...] = ()
    omissions: tuple[Omission, ...] = ()

    def stretches(self, length: int) -> Iterator[tuple[int, int, list[Formatting]]]:
        """The line in parts that each have one look, and no omission inside."""
        edges = {0, length, *(omission.position for omission in self.omissions)}
        edges.update(edge for each in self.formatting for edge in (each.start, each.end))
        for start, end in pairwise(sorted(edges)):
            yield start, end, [each for each in self.formatting if each.start <= start < each.end]


NO_MARKS = LineMarks()


@dataclass(frozen=True)
class Presentation:
    document: Document
    kinds: list[Kind]  # of each line
    marks: Mapping[int, LineMarks] = field(repr=False)  # of the lines that have any
    changes: Sequence[TrackedChange] = field(repr=False)  # in reading order

    @property
    def colleagues(self) -> list[str]:
        return list(dict.fromkeys(c.by.author for c in self.changes if not c.by.is_own))


def present(
    document: Document, before: str, own: Sequence[Change], accepted: Sequence[Extent]
) -> Presentation:
    """`own` are the changes to show as the editor's, which turned `before` into the document."""
    grid = Grid(document.text)
    kinds = [Kind.BODY] * grid.line_count
    for block in document.blocks:
        if block.kind is not Kind.BODY:
            start, end = grid.extent(block.start, block.end)
            kinds[start.line : end.line + 1] = [block.kind] * (end.line + 1 - start.line)
    changes = tracking.own_changes(before, own, grid, accepted) if own else []
    inserted, deleted = tracking.marks_of(changes, grid)
    objects = (
        Omission(anchor.position, anchor.name, OmissionKind.OBJECT)
        for anchor in document.anchors
        if anchor.name in _SHOWN_OBJECTS
    )
    formatting = _formatting_by_line(grid, (*document.formatting, *inserted))
    omissions = _omissions_by_line(document.text, grid, (*objects, *document.omissions, *deleted))
    marks = {
        line: LineMarks(tuple(formatting[line]), tuple(omissions[line]))
        for line in {*formatting, *omissions}
    }
    changes += tracking.colleagues_changes(document, grid)
    return Presentation(document, kinds, marks, sorted(changes, key=lambda change: change.home))


def _formatting_by_line(
    grid: Grid, formatting: Iterable[Formatting]
) -> dict[int, list[Formatting]]:
    lines = defaultdict(list)
    for each in formatting:
        start, end = grid.extent(each.start, each.end)
        for line in range(start.line, end.line + 1):
            first = start.column if line == start.line else 0
            last = end.column if line == end.line else grid.length_of(line)
            if first < last:
                lines[line].append(replace(each, start=first, end=last))
    return lines


def _omissions_by_line(
    text: str, grid: Grid, omissions: Iterable[Omission]
) -> dict[int, list[Omission]]:
    joined: list[Omission] = []
    for each in sorted(omissions, key=lambda each: each.position):
        same = joined and replace(joined[-1], text=each.text) == each
        if same and each.kind is not OmissionKind.OBJECT:
            each = replace(each, text=joined.pop().text + each.text)
        joined.append(each)
    lines = defaultdict(list)
    for each in (_set_off(text, each) for each in joined):
        line, column = grid.place(each.position)
        lines[line].append(replace(each, position=column))
    return defaultdict(list, {n: sorted(own, key=lambda o: o.position) for n, own in lines.items()})


def _set_off(text: str, omission: Omission) -> Omission:
    """Whole paragraphs go on the blank line where they stood, and words apart from the next."""
    at, words = omission.position, omission.text
    before, after = text[max(at - 2, 0) : at], text[at : at + 2]
    if omission.kind is OmissionKind.OBJECT or not words.strip():
        return omission
    if words[-1] == "\n" and before == "\n\n":
        return replace(omission, position=at - 1, text=words.strip())
    if words[0] == "\n" and after == "\n\n":
        return replace(omission, position=at + 1, text=words.strip())
    if not before[-1:].strip():
        words = words.lstrip(" ") + " " * (after[:1].isalnum() and not words[-1].isspace())
    return replace(omission, text=words)
