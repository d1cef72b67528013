"""The changes to a story, the editor's own and those tracked in its file, and taking one back."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from copyfuse.session.state import Edit, Session
from copyfuse.session.story import Extent, Grid, Splice, plain_lines
from copyfuse.text.changes import Change, PositionMap
from copyfuse.text.document import Document
from copyfuse.text.editing import grouped
from copyfuse.text.formatting import (
    OWN,
    FormatKind,
    Formatting,
    Omission,
    OmissionKind,
    Signature,
)


@dataclass(frozen=True, slots=True)
class TrackedChange:
    parts: tuple[Splice, ...]  # in reading order, each of which would put back what was there
    by: Signature = OWN

    @property
    def home(self) -> Extent:
        return self.parts[0].old

    def touches(self, extent: Extent) -> bool:
        return any(part.old.touches(extent) for part in self.parts)


def accepted_edits(session: Session) -> list[Extent]:
    drafts = session.drafts.values()
    return [session.anchors[d.id][0] for d in drafts if d.accepted is not None and not d.theme]


def own_changes(
    before: str, changes: Sequence[Change], grid: Grid, accepted: Sequence[Extent]
) -> list[TrackedChange]:
    """A move is one change, and so is an `accepted` edit: half of either would be a garble."""
    moved = PositionMap(changes)
    edits = sorted(map(grid.span, accepted))

    def place(change: Change) -> tuple[int, int]:
        end = moved.start(change.end)
        return end - len(change.text), end

    def go_together(one: Change, other: Change) -> bool:
        if before[one.end : other.start] in ("", " "):
            return True
        at = bisect_left(edits, place(other)[0], key=lambda edit: edit[1])
        return at < len(edits) and edits[at][0] <= place(one)[1]

    def undoing(change: Change) -> Splice:
        return Splice(grid.extent(*place(change)), plain_lines(before[change.start : change.end]))

    return [TrackedChange(tuple(map(undoing, group))) for group in grouped(changes, go_together)]


def colleagues_changes(document: Document, grid: Grid) -> Iterator[TrackedChange]:
    """What one author inserted and deleted in one place is one change."""
    pieces = [(f.start, f.end, "", f.by) for f in document.formatting if f.by]
    pieces += [(o.position, o.position, o.text, o.by) for o in document.omissions if o.by]
    joined: list[tuple[int, int, str, Signature]] = []
    for start, end, gone, by in sorted(pieces, key=lambda piece: piece[:2]):
        if joined and joined[-1][1] >= start and joined[-1][3].author == by.author:
            first, last, earlier, _ = joined.pop()
            start, end, gone = first, max(last, end), earlier + gone
        joined.append((start, end, gone, by))
    for start, end, gone, by in joined:
        yield TrackedChange((Splice(grid.extent(start, end), gone),), by)


def marks_of(
    changes: Sequence[TrackedChange], grid: Grid
) -> tuple[list[Formatting], list[Omission]]:
    """The editor's own, as they would be read from an export."""
    parts = [(*grid.span(part.old), part.text) for change in changes for part in change.parts]
    return (
        [Formatting(start, end, FormatKind.INSERTED, by=OWN) for start, end, _ in parts],
        [Omission(start, gone, OmissionKind.DELETED, OWN) for start, _, gone in parts if gone],
    )


def revert(session: Session, change: TrackedChange) -> Edit:
    """An accepted edit that made the change is forgotten with it."""
    gone = {
        draft.id: None
        for draft in session.drafts.values()
        if draft.accepted is not None and change.touches(session.anchors[draft.id][0])
    }
    return Edit(change.parts[::-1], gone, gone, baseline=session.baseline, shows=False)
