"""Whether what was read from a sound SQLite file is a session that the window can work with."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import fields, is_dataclass
from functools import cache
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from copyfuse.reports.report import ReportPlace
from copyfuse.session.board import Board
from copyfuse.session.draft import Draft
from copyfuse.session.length import WIDEST_LINE, Target
from copyfuse.session.marks import Mark, StoryThread
from copyfuse.session.state import Anchors, AttachedRecord, Original, Session
from copyfuse.session.story import Place
from copyfuse.text.sentence import Sentence

Check = Callable[[Any], bool]

_LARGEST = 2**31 - 1  # that Qt takes for a whole number


def check_session(session: Session) -> None:
    """Raises ValueError. Choices may point anywhere: one that does not fit is shown as stale."""
    parts = {
        tuple[Draft, ...]: tuple(session.drafts.values()),
        tuple[Anchors, ...]: tuple(session.anchors.values()),
        tuple[Place, ...]: tuple(session.boundaries),
        tuple[Mark, ...]: session.marks,
        tuple[StoryThread, ...]: session.threads,
        Target: session.target,
        frozenset[str]: session.dismissed,
        str: session.baseline,
        Original | None: session.original,
        Board: session.board,
        AttachedRecord: session.record,
    }
    if not all(_checker(kind)(part) for kind, part in parts.items()):
        raise ValueError("a value is of the wrong kind")
    if session.target.line_width > WIDEST_LINE:
        raise ValueError("no column is so wide")
    if session.record.decimal not in (None, ".", ","):
        raise ValueError("the attached record has no such decimal mark")
    if session.anchors.keys() != session.drafts.keys() or not all(session.anchors.values()):
        raise ValueError("an edit or its place is missing")
    ends = (place for anchors in session.anchors.values() for extent in anchors for place in extent)
    if not all(map(session.story.holds, (*ends, *session.boundaries))):
        raise ValueError("an edit lies outside the story")
    marked = (mark.extent for mark in session.marks)
    if not all(a < b and session.story.holds(a) and session.story.holds(b) for a, b in marked):
        raise ValueError("a lock or a note lies outside the story")
    threads = session.threads
    if len({thread.id for thread in threads if thread.comments}) < len(threads):
        raise ValueError("a comment is empty or is there twice")
    commented = (thread.extent for thread in threads)
    if not all(a <= b and session.story.holds(a) and session.story.holds(b) for a, b in commented):
        raise ValueError("a comment lies outside the story")
    if not all(_is_whole(draft, session.anchors[n]) for n, draft in session.drafts.items()):
        raise ValueError("an edit does not fit its sentences")
    sizes = {report.name: len(report.text) for report in session.board.reports}
    if not all(p.start <= p.end <= sizes.get(p.report, -1) for p in _places(session.board)):
        raise ValueError("a sentence lies outside its report")


@cache
def _checker(kind: Any) -> Check:
    """For values of the type `kind`, all through. Every whole number counts or places something."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        ways = [_checker(part) for part in parts]
        return lambda value: any(way(value) for way in ways)
    if origin is Literal:
        return lambda value: value in parts
    if origin in (tuple, frozenset):
        member = _checker(parts[0])
        return lambda value: isinstance(value, origin) and all(map(member, value))
    if is_dataclass(kind) or hasattr(kind, "_fields"):
        hints = get_type_hints(kind)
        names = [field.name for field in fields(kind)] if is_dataclass(kind) else hints
        checks = [(name, _checker(hints[name])) for name in names]
        return lambda v: isinstance(v, kind) and all(ok(getattr(v, name)) for name, ok in checks)
    if kind is int:
        return lambda value: type(value) is int and 0 <= value <= _LARGEST
    return lambda value: isinstance(value, (int | float) if kind is float else kind)


def _is_whole(draft: Draft, anchors: Anchors) -> bool:
    is_placed = (
        bool(draft.theme) or draft.accepted is not None or len(anchors) == len(draft.sources)
    )
    parsed = tuple(sentence.text for sentence in draft.sentences)
    return (
        is_placed
        and draft.picked < max(len(draft.options), 1)
        and all(start <= end for start, end in anchors)
        and parsed in ((), draft.sources)
        and all(map(_is_tree, draft.sentences))
    )


def _is_tree(sentence: Sentence) -> bool:
    words = sentence.words
    if any(
        word.index != n
        or word.head >= len(words)
        or not word.start <= word.end <= len(sentence.text)
        for n, word in enumerate(words)
    ):
        return False
    tops = [word.head for word in words]
    for _ in range(len(words).bit_length()):  # each round doubles the steps up
        tops = [tops[top] for top in tops]
    return len(set(tops)) <= 1 and all(words[top].head == top for top in tops)


def _places(board: Board) -> Iterator[ReportPlace]:
    for group in board.arrangement.groups:
        yield from group.sentences
    if board.draft is None:
        return
    lists: list[Iterable[ReportPlace]] = []
    for theme in board.draft.themes:
        lists += [theme.sentences, theme.used, theme.sources]
    for sentence in board.draft.sentences:
        lists += [sentence.sources, (token.source for token in sentence.tokens if token.source)]
    for places in lists:
        yield from places
