"""Locks and notes on words of the story, and how they stay with those words as it changes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from enum import StrEnum

from copyfuse.session.story import Extent, Splice, Story

_WORD = re.compile(r"\w+(?:[-'’.,]\w+)*|[^\w\s.,;:]")
_CONTEXT = 3  # words on each side, which tell one "200" from another

_Word = tuple[str, Extent]


class MarkKind(StrEnum):
    LOCK = "lock"  # no suggestion or cut to length may lose these words
    FIGURE = "figure"  # the reports that the story was made from disagree on it


@dataclass(frozen=True, slots=True, order=True)
class Mark:
    extent: Extent
    kind: MarkKind = MarkKind.LOCK
    message: str = ""


class Carrier:
    """Takes marks through the splices of one edit, which may write their words somewhere else."""

    def __init__(self, story: Story, marks: Sequence[Mark]) -> None:
        self.has_disturbed = False  # so that the opposite splices might not put the marks back
        self._story, self._marks = story, list(marks)
        self._lifted: list[tuple[Mark, list[str], list[str], list[str]]] = []
        self._written: list[Extent] = []

    def carry(self, splice: Splice) -> None:
        """Call it just before `splice` is made."""
        if not (self._marks or self._lifted):
            return
        self._written = [*map(splice.carry_extent, self._written), splice.new]
        old, kept = splice.old, []
        for mark in self._marks:
            start, end = mark.extent
            self.has_disturbed |= mark.extent.touches(old)
            if old.start <= start and end <= old.end:
                sides = (Extent(old.start, start), mark.extent, Extent(end, old.end))
                before, own, after = ([w for w, _ in _words(self._story, e)] for e in sides)
                self._lifted.append((mark, before[-_CONTEXT:], own, after[:_CONTEXT]))
            else:
                kept.append(replace(mark, extent=splice.carry_extent(mark.extent)))
        self._marks = kept

    def marks(self) -> tuple[Mark, ...]:
        """Once all the splices are made. One whose words are gone has gone with them."""
        story, found = self._story, list(self._marks)
        if self._lifted:
            written = [word for extent in sorted(self._written) for word in _words(story, extent)]
            for mark, *words in self._lifted:
                found += (replace(mark, extent=extent) for extent in _found_in(written, *words))
        if self.has_disturbed:
            found = [mark for mark in found if story.read(mark.extent).strip()]
        return tuple(sorted(set(found)))


def _words(story: Story, extent: Extent) -> Iterator[_Word]:
    text, place, done = story.read(extent), extent.start, 0
    for word in _WORD.finditer(text):
        start = place.after(text[done : word.start()])
        place, done = start.after(word[0]), word.end()
        yield word[0].lower(), Extent(start, place)


def _found_in(
    written: Sequence[_Word], before: list[str], own: list[str], after: list[str]
) -> list[Extent]:
    """The words in one piece if they are, or in several if something has been set among them."""
    new, size = [word for word, _ in written], len(own)

    def familiarity(at: int) -> int:
        earlier = zip(reversed(new[:at]), reversed(before), strict=False)
        later = zip(new[at + size :], after, strict=False)
        return sum(one == other for one, other in (*earlier, *later))

    if whole := [at for at in range(len(new)) if own and new[at : at + size] == own]:
        runs = [(max(whole, key=familiarity), size)]
    else:
        blocks = SequenceMatcher(None, own, new, autojunk=False).get_matching_blocks()
        runs = [(block.b, block.size) for block in blocks if block.size]
    if 2 * sum(length for _, length in runs) <= size:
        return []  # other words, which have a "the" or two in common
    return [Extent(written[at][1].start, written[at + n - 1][1].end) for at, n in runs]
