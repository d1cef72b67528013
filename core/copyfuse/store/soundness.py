"""Whether what was read from a sound SQLite file is a session that the window can work with."""

from collections.abc import Iterable, Iterator

from copyfuse.reports.report import ReportPlace
from copyfuse.session.board import Board
from copyfuse.session.draft import Draft
from copyfuse.session.length import WIDEST_LINE
from copyfuse.session.state import Anchors, Session
from copyfuse.text.sentence import Sentence


def check_session(session: Session) -> None:
    """Raises ValueError. Choices may point anywhere: one that does not fit is shown as stale."""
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
