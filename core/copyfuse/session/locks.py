"""Locking words of the story, so that no suggestion or cut to length loses them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from copyfuse.errors import CopyfuseError
from copyfuse.session import edits
from copyfuse.session.marks import Mark, MarkKind
from copyfuse.session.sentences import sentences_in
from copyfuse.session.state import Edit, Session
from copyfuse.session.story import Extent, Grid, Place, Story
from copyfuse.suggestions.keeping import Kept, every_mark, marks_in
from copyfuse.text.span import Span
from copyfuse.text.splitting import split_sentences
from copyfuse.text.tokens import has_words

LOCKED = "locked "  # begins the `fact` of words that are locked or commented on


def locks(session: Session) -> tuple[Extent, ...]:
    return tuple(mark.extent for mark in session.marks if mark.kind is MarkKind.LOCK)


def is_locked(session: Session, selection: Extent) -> bool:
    """Whether one lock holds all of the selection, or the bare cursor."""
    inner = _trimmed(session.story, selection) or selection
    return any(lock.start <= inner.start and inner.end <= lock.end for lock in locks(session))


def protected(session: Session) -> tuple[Extent, ...]:
    """The locked words, and those with a comment that is not resolved."""
    commented = (thread.extent for thread in session.threads if not thread.is_resolved)
    return (*locks(session), *(whole_words(session.story, extent) for extent in commented))


def whole_words(story: Story, extent: Extent) -> Extent:
    if extent.start == extent.end:
        return extent
    return Extent(_word_edge(story, extent.start, -1), _word_edge(story, extent.end, 1))


def chosen_words(session: Session, selection: Extent) -> Extent | None:
    """The selected words, whole, or else the sentence at the cursor."""
    if words := _trimmed(session.story, selection):
        return whole_words(session.story, words)
    return next(iter(sentences_in(session.story, session.boundaries, selection)), None)


def lock(session: Session, selection: Extent) -> Edit:
    if (wanted := chosen_words(session, selection)) is None:
        raise CopyfuseError("Select some words, or put the cursor in a sentence, to lock them.")
    joined = [m for m in session.marks if m.kind is MarkKind.LOCK and m.extent.touches(wanted)]
    ends = [place for extent in (wanted, *(mark.extent for mark in joined)) for place in extent]
    others = (mark for mark in session.marks if mark not in joined)
    return Edit(marks=tuple(sorted((*others, Mark(Extent(min(ends), max(ends)))))))


def unlock(session: Session, selection: Extent) -> Edit:
    """The selected words, or else the whole lock at the cursor."""
    story, kept = session.story, []
    for mark in session.marks:
        if mark.kind is not MarkKind.LOCK or not mark.extent.touches(selection):
            kept.append(mark)
        elif selection.start != selection.end:
            before = Extent(mark.extent.start, _word_edge(story, selection.start, -1))
            after = Extent(_word_edge(story, selection.end, 1), mark.extent.end)
            rests = (_trimmed(story, rest) for rest in (before, after))
            kept += (replace(mark, extent=r) for r in rests if r and has_words(story.read(r)))
    return Edit(marks=tuple(kept))


def locked_words(extents: Sequence[Extent], story: str) -> Iterator[Kept]:
    """Each is a fact of its own, and lies in one sentence, so none can stand in for another."""
    grid = Grid(story)
    for extent in extents:
        first, last = grid.span(extent)
        for start, end in split_sentences(story[first:last]):
            yield Kept(first + start, first + end, f"{LOCKED}{first + start}-{first + end}")


def keep_marks(session: Session, sentences: Sequence[Extent]) -> frozenset[Span]:
    """The protected words of these sentences, as places in an edit's sources."""
    near = [words for words in protected(session) if any(map(words.overlaps, sentences))]
    if not near:
        return frozenset()
    grid = Grid(story := session.story.text)
    ranges = list(map(grid.span, sentences))
    sources = edits.sources_at(session, sentences)
    return every_mark(marks_in(story, ranges, sources, locked_words(near, story)))


def _trimmed(story: Story, extent: Extent) -> Extent | None:
    start, end = story.space_after(extent.start).end, story.space_before(extent.end).start
    return Extent(start, end) if start < end else None


def _word_edge(story: Story, place: Place, step: int) -> Place:
    line, at = story.lines[place.line], place.column
    while 0 < at < len(line) and line[at - 1 : at + 1].isalnum():
        at += step
    return Place(place.line, at)
