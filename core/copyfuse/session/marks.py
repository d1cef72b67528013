"""Locks, notes and comments on words of the story, and how they stay with them as it changes."""

import re
from bisect import bisect_left, bisect_right, insort
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from copyfuse.session.story import Extent, Splice, Story
from copyfuse.text.comments import Comment
from copyfuse.text.diff import matches
from copyfuse.text.tokens import COMPOUND

_WORD = re.compile(rf"{COMPOUND.pattern}|[^\w\s.,;:]")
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


@dataclass(frozen=True, slots=True)
class StoryThread:
    """A comment and its replies. If its words are deleted, it stays at their place."""

    id: int
    extent: Extent
    comments: tuple[Comment, ...]
    is_resolved: bool = False
    lost_words: str = ""  # to which it goes back if they are pasted in again


class _Lifted(NamedTuple):
    """Words that a splice took out whole, and their neighbours."""

    before: list[str]
    own: list[str]
    after: list[str]


class Carrier:
    """Takes marks through the splices of one edit, which may write their words somewhere else."""

    def __init__(self, story: Story, marks: Sequence[Mark], threads: Sequence[StoryThread]) -> None:
        self.has_disturbed = False  # so that the opposite splices might not put the marks back
        self.has_disturbed_threads = False
        self._story, self._marks, self._threads = story, list(marks), list(threads)
        self._lifted: list[tuple[Mark, _Lifted]] = []
        self._lifted_threads: dict[int, _Lifted] = {}
        self._written: list[Extent] = []

    def carry(self, splice: Splice) -> None:
        """Call it just before `splice` is made."""
        if not (self._marks or self._lifted or self._threads):
            return
        self._note_written(splice)
        old, kept = splice.old, []
        for mark in self._marks:
            if splice.spares(mark.extent):
                kept.append(mark)
                continue
            self.has_disturbed |= mark.extent.touches(old)
            if old.covers(mark.extent):
                self._lifted.append((mark, self._lift(mark.extent, old)))
            else:
                kept.append(replace(mark, extent=splice.carry_extent(mark.extent)))
        self._marks = kept
        self._threads = [self._carried(thread, splice) for thread in self._threads]

    def marks(self) -> tuple[Mark, ...]:
        """Once all the splices are made. One whose words are gone has gone with them."""
        story, found = self._story, list(self._marks)
        for mark, words in self._lifted:
            extents = _found_in(self._written_words, *words)
            found += (replace(mark, extent=extent) for extent in extents)
        if self.has_disturbed:
            found = [mark for mark in found if story.read(mark.extent).strip()]
        return tuple(sorted(set(found)))

    def threads(self) -> tuple[StoryThread, ...]:
        """Once all the splices are made."""
        return tuple(self._settled(t) if t.lost_words else t for t in self._threads)

    @cached_property
    def _written_words(self) -> list[_Word]:
        return [word for extent in self._written for word in _words(self._story, extent)]

    def _lift(self, extent: Extent, old: Extent) -> _Lifted:
        sides = (Extent(old.start, extent.start), extent, Extent(extent.end, old.end))
        before, own, after = ([word for word, _ in _words(self._story, side)] for side in sides)
        return _Lifted(before[-_CONTEXT:], own, after[:_CONTEXT])

    def _carried(self, thread: StoryThread, splice: Splice) -> StoryThread:
        extent, old = thread.extent, splice.old
        self.has_disturbed_threads |= bool(thread.lost_words)
        if splice.spares(extent):
            return thread
        self.has_disturbed_threads |= extent.touches(old)
        if extent.start < extent.end and old.covers(extent):
            self._lifted_threads.setdefault(thread.id, self._lift(extent, old))
            words = thread.lost_words or self._story.read(extent)
            # Words that are typed over the commented ones take the comment.
            place = splice.new if old == extent else Extent(old.start, old.start)
            return replace(thread, extent=place, lost_words=words)
        return replace(thread, extent=splice.carry_extent(extent))

    def _settled(self, thread: StoryThread) -> StoryThread:
        story, lifted = self._story, self._lifted_threads.get(thread.id)
        if thread.extent.start < thread.extent.end:
            return replace(thread, lost_words="")
        if lifted and (found := _found_in(self._written_words, *lifted)):
            return replace(thread, extent=Extent(found[0].start, found[-1].end), lost_words="")
        words = thread.lost_words.strip()
        for written in self._written:
            text = story.read(written)
            if text.strip() == words or (" " in words and words in text):
                start = written.start.after(text[: text.index(words)])
                return replace(thread, extent=Extent(start, start.after(words)), lost_words="")
        return thread

    def _note_written(self, splice: Splice) -> None:
        """Only what the splice can move is carried, as Replace All makes thousands."""
        written, (start, end) = self._written, splice.old
        first, last = bisect_left(written, start.line, key=lambda each: each.end.line), len(written)
        if splice.new.end.line == end.line:
            last = bisect_right(written, end.line, key=lambda each: each.start.line)
        written[first:last] = map(splice.carry_extent, written[first:last])
        insort(written, splice.new)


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
        runs = [(match.new, match.size) for match in matches(own, new) if match.size]
    if 2 * sum(length for _, length in runs) <= size:
        return []  # other words, which have a "the" or two in common
    return [Extent(written[at][1].start, written[at + n - 1][1].end) for at, n in runs]
