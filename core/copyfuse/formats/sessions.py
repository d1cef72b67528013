"""A session as a document: the file that it began from, the story now, and what to export."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Self

from copyfuse.errors import CopyfuseError
from copyfuse.formats.documents import document_from_text, load_document, read_document
from copyfuse.formats.export import Export, render_document
from copyfuse.formats.report import ReportedEdit, html_report
from copyfuse.session import commenting, edits
from copyfuse.session.locks import whole_words
from copyfuse.session.marks import StoryThread
from copyfuse.session.presentation import Presentation, present
from copyfuse.session.state import Original, Session
from copyfuse.session.story import Extent, Story, plain_lines
from copyfuse.text.blocks import find_blocks
from copyfuse.text.changes import find_changes
from copyfuse.text.document import Document, Format
from copyfuse.text.editing import changes_to, follow_changes, follow_edits, follow_threads


def session_from_file(path: Path) -> Session:
    document = read_document(path)
    original = Original(document.name, document.original, str(document.path))
    session = Session(Story(plain_lines(document.text)), original=original)
    session.threads = _threads_in(document, session.story.text)
    return session


def read_missing_threads(session: Session) -> None:
    """For a session of format 1, 2 or 3, whose original's comments were never read."""
    if session.lacks_threads and (original := session.original):
        with suppress(CopyfuseError):  # the story can still be edited, and an export will say why
            session.threads = _threads_in(_read(original), session.story.text)
    session.lacks_threads = False


def _threads_in(document: Document, story: str) -> tuple[StoryThread, ...]:
    threads = follow_edits(document, story).threads if document.threads else ()
    return commenting.from_document(threads, story)


def story_document(original: Original | None, text: str) -> Document:
    """`text` with its blocks: as its file had them or, if it was typed, as they seem to be."""
    if original is None:
        return Document("Untitled.txt", Format.TEXT, text, find_blocks(text), b"")
    return follow_edits(_loaded(original), text)


def present_story(
    original: Original | None,
    baseline: str,
    text: str,
    accepted: Sequence[Extent] = (),
    *,
    with_changes: bool,
) -> Presentation:
    """`with_changes` marks the editor's own, among which each `accepted` edit counts as one."""
    if original is None:
        changes = find_changes(baseline, text) if baseline and with_changes else []
        return present(story_document(None, text), baseline, changes, accepted)
    before = _loaded(original)
    changes = changes_to(before, text)
    document = follow_changes(before, text, changes)
    return present(document, before.text, changes if with_changes else [], accepted)


@dataclass(frozen=True)
class Handover:
    """All that an export needs of a session, safe to give to another thread."""

    original: Original | None
    baseline: str
    text: str
    edits: tuple[ReportedEdit, ...]
    threads: tuple[StoryThread, ...]

    @classmethod
    def of(cls, session: Session) -> Self:
        drafts = sorted(session.drafts.values(), key=lambda draft: session.anchors[draft.id])
        accepted = (d for d in drafts if d.accepted is not None and edits.in_place(session, d))
        # The story has what was accepted, even if the draft has been steered further since.
        reported = tuple(ReportedEdit(d.sources, d.traced(d.accepted or "")) for d in accepted)
        threads = tuple(
            replace(thread, extent=whole_words(session.story, thread.extent))
            for thread in commenting.in_order(session)
        )
        return cls(session.original, session.baseline, session.story.text, reported, threads)

    def versions(self) -> tuple[Document, str]:
        """The document to compare with, and the edited story."""
        if self.original:
            return _loaded(self.original), self.text
        return document_from_text(self.baseline or self.text), document_from_text(self.text).text

    def render(self, format: Format, *, tracked: bool, author: str) -> Export:
        before, after = self.versions() if tracked or self.original else (None, self.text)
        threads = list(commenting.for_document(self.threads, self.text))
        if threads and after != self.text:
            threads = list(follow_threads(threads, find_changes(self.text, after)))
        return render_document(
            before, after, format, tracked=tracked, author=author, threads=threads
        )

    def report(self, title: str) -> bytes:
        before, after = self.versions()
        return html_report(before.text, after, self.edits, title).encode()


@lru_cache(maxsize=4)
def _loaded(original: Original) -> Document:
    """Without its comments: the session has those, with all that the editor has done to them."""
    return replace(_read(original), threads=())


def _read(original: Original) -> Document:
    return load_document(original.data, original.name, reader_version=original.reader_version)
