"""Adding, answering, resolving and deleting comments, each as an `Edit` to apply."""

import datetime
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from textwrap import shorten

from copyfuse.session import changes, edits
from copyfuse.session.draft import Draft
from copyfuse.session.marks import StoryThread
from copyfuse.session.state import Edit, Session
from copyfuse.session.story import Extent, Grid, plain_lines
from copyfuse.text.comments import Comment, Thread
from copyfuse.text.formatting import Signature

_LONGEST_QUOTED = 300  # characters


def in_order(session: Session) -> list[StoryThread]:
    return sorted(session.threads, key=lambda thread: (thread.extent, thread.id))


def open_on(session: Session, extents: Sequence[Extent]) -> list[StoryThread]:
    """The unresolved comments on any words of these."""
    unresolved = (thread for thread in in_order(session) if not thread.is_resolved)
    return [thread for thread in unresolved if any(map(thread.extent.overlaps, extents))]


def bearing_on(session: Session, draft: Draft) -> Iterator[tuple[StoryThread, bool]]:
    """The open comments on a draft's sources, and whether its sentence loses any of their words."""
    if draft.theme or draft.accepted is not None:
        return
    threads = open_on(session, session.anchors[draft.id])
    struck = changes.struck(draft) if threads else ()
    gone = [edits.place_in_story(session, draft, span) for span in struck]
    for thread in threads:
        yield thread, any(extent and extent.overlaps(thread.extent) for extent in gone)


def quoted(thread: StoryThread) -> str:
    first = thread.comments[0]
    return f"{first.by.author}’s comment: “{excerpt(first.text, _LONGEST_QUOTED)}”"


def excerpt(text: str, most: int) -> str:
    """On one line, and cut between words unless it is all one."""
    cut = shorten(text, most, placeholder="…")
    return text.strip()[: most - 1] + cut if cut == "…" else cut


def new_thread(session: Session, words: Extent) -> StoryThread:
    """It is part of the session only once something is said in it."""
    return StoryThread(max((thread.id for thread in session.threads), default=0) + 1, words, ())


def say(session: Session, thread: StoryThread, author: str, text: str) -> Edit:
    """A reply opens a resolved thread again."""
    now = datetime.datetime.now().isoformat("T", "seconds")
    comment = Comment(Signature(plain_lines(author), now, is_own=True), plain_lines(text).strip())
    return _setting(
        session, replace(thread, comments=(*thread.comments, comment), is_resolved=False)
    )


def reword(session: Session, thread: StoryThread, number: int, text: str) -> Edit:
    comments = list(thread.comments)
    comments[number] = replace(comments[number], text=plain_lines(text).strip())
    return _setting(session, replace(thread, comments=tuple(comments)))


def delete(session: Session, thread: StoryThread, number: int) -> Edit:
    """The first comment takes its replies with it."""
    rest = thread.comments[:number] + thread.comments[number + 1 :] if number else ()
    return _setting(session, replace(thread, comments=rest))


def resolve(session: Session, thread: StoryThread, is_resolved: bool) -> Edit:
    return _setting(session, replace(thread, is_resolved=is_resolved))


def from_document(threads: Iterable[Thread], text: str) -> tuple[StoryThread, ...]:
    grid = Grid(text)
    return tuple(
        StoryThread(number, grid.extent(each.start, each.end), each.comments, each.is_resolved)
        for number, each in enumerate(threads, 1)
    )


def for_document(threads: Iterable[StoryThread], text: str) -> Iterator[Thread]:
    grid = Grid(text)
    for each in threads:
        yield Thread(*grid.span(each.extent), each.comments, each.is_resolved)


def _setting(session: Session, thread: StoryThread) -> Edit:
    others = tuple(each for each in session.threads if each.id != thread.id)
    return Edit(threads=(*others, thread) if thread.comments else others)
