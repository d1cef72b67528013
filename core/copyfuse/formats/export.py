"""Handing an edited story back: as Word with tracked changes, clean Word, Markdown or text."""

import datetime
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from copyfuse.errors import CopyfuseError
from copyfuse.formats.decoding import decode
from copyfuse.formats.documents import (
    document_from_text,
    format_to_write,
    load_document,
    source_of,
)
from copyfuse.formats.escaping import escape_markdown
from copyfuse.formats.files import write_atomically
from copyfuse.formats.markdown import read_markdown
from copyfuse.formats.placing import kinds_around
from copyfuse.formats.splice import splice
from copyfuse.formats.word.commenting import write_comments
from copyfuse.formats.word.creation import create_word
from copyfuse.formats.word.package import open_word_file, reporting_damage, without_macros
from copyfuse.formats.word.reader import read_word
from copyfuse.formats.word.writer import write_word
from copyfuse.text.changes import Change, PositionMap, apply_changes, find_changes
from copyfuse.text.comments import Thread
from copyfuse.text.document import Document, Format, Kind
from copyfuse.text.editing import Refusal, SplicePlan, follow_edits, follow_threads, plan_edits

_MARKDOWN_LEADS = {Kind.HEADING: "## ", Kind.LIST: "- ", Kind.QUOTE: "> "}


@dataclass(frozen=True)
class Export:
    data: bytes
    refusals: tuple[Refusal, ...] = ()  # the edits that were left out


class RefusedEditsError(CopyfuseError):
    """Nothing was written. Export again with `skip_refused` to write all the other edits."""

    def __init__(self, refusals: Sequence[Refusal]) -> None:
        self.refusals = tuple(refusals)
        count = "One edit" if len(refusals) == 1 else f"{len(refusals)} edits"
        named = "".join(f"\n- {refusal.message}" for refusal in refusals[:20])
        more = f"\n- and {len(refusals) - 20} more" * (len(refusals) > 20)
        super().__init__(f"{count} cannot be written safely. Undo or leave out:{named}{more}")


class WouldReplaceSourceError(CopyfuseError):
    """Nothing was written. Export again with `replace_source` if that is what the editor wants."""


def export_document(
    document: Document | None,
    edited: str,
    path: str | Path,
    *,
    tracked: bool = True,
    author: str = "Copyfuse",
    date: datetime.datetime | None = None,
    skip_refused: bool = False,
    source: str | Path | None = None,
    replace_source: bool = False,
    threads: Sequence[Thread] | None = None,
) -> Export:
    """Saves the story in the format that `path` ends in.

    The original is recognised where it was read, at `source`, and elsewhere by its name and bytes.
    """
    path = Path(path)
    format = format_to_write(path)
    if not replace_source and _is_source(path, document, source):
        raise WouldReplaceSourceError(f"{path} is the original story. Export under another name.")
    export = render_document(
        document, edited, format, tracked=tracked, author=author, date=date, threads=threads
    )
    if export.refusals and not skip_refused:
        raise RefusedEditsError(export.refusals)
    write_atomically(path, export.data)
    return export


def render_document(
    document: Document | None,
    edited: str,
    format: Format,
    *,
    tracked: bool = True,
    author: str = "Copyfuse",
    date: datetime.datetime | None = None,
    threads: Sequence[Thread] | None = None,
) -> Export:
    """The file's bytes with every edit that can be written, and the refusals of the others.

    `threads` are placed in `edited`, and only Word holds them. The default is the document's own.
    """
    if document is None:
        document = document_from_text(edited)
        threads = threads and list(follow_threads(threads, find_changes(edited, document.text)))
        edited = document.text
    elif document.is_edited:
        document = load_document(
            document.original, document.name, reader_version=document.reader_version
        )
    if format is Format.DOCX:
        author = "".join(filter(str.isprintable, author)).strip() or "Copyfuse"
        # Word shows a change's time as it is written, so this is local time.
        export = _as_word(document, edited, tracked, author, date or datetime.datetime.now())
        if threads is None and document.threads and document.format is not Format.DOCX:
            threads = follow_edits(document, edited).threads
        if threads:
            with reporting_damage(name := document.name):
                read = read_word(open_word_file(export.data, name), name, document.reader_version)
                data = write_comments(export.data, read, edited, threads, tracked=tracked)
            return replace(export, data=data)
        return export
    if format is document.format:
        return _in_own_format(document, edited)
    if format is Format.MARKDOWN:
        edited = _as_markdown(follow_edits(document, edited))
    return Export((edited.rstrip("\n") + "\n").encode(errors="replace"))


def _is_source(path: Path, document: Document | None, source: str | Path | None) -> bool:
    source = source or (document.path if document else None)
    try:
        if source is not None and Path(source).exists() and path.samefile(source):
            return True
        if document is None or path.name != Path(document.name).name:
            return False
        return path.is_file() and path.read_bytes() == document.original
    except OSError:
        return False


def _as_word(
    document: Document, edited: str, tracked: bool, author: str, date: datetime.datetime
) -> Export:
    name, version = document.name, document.reader_version
    if document.format is Format.DOCX:
        document = replace(document, original=without_macros(document.original, name))
    else:
        created = create_word(document, source_of(document), author, date)
        document = load_document(created, f"{name}.docx", reader_version=version)
    plan = plan_edits(document, edited)
    with reporting_damage(name):
        read = read_word(open_word_file(document.original, name), name, version)
        data = write_word(document, read, plan, tracked=tracked, author=author, date=date)
    return Export(data, plan.refusals)


def _in_own_format(document: Document, edited: str) -> Export:
    read = source_of(document)
    vetoes: dict[Change, str] = {}
    while True:
        plan = plan_edits(document, edited, vetoes)
        if not plan.changes:
            return Export(document.original, plan.refusals)
        written = splice(document, read, plan)
        if not read.has_marks or not (misread := _misread(document, plan, written)):
            saved = decode(document.original, document.name, strict=False)
            return Export(saved.encode(written), plan.refusals)
        vetoes |= dict.fromkeys(misread, "would upset the Markdown marks around it")


def _misread(document: Document, plan: SplicePlan, written: str) -> list[Change]:
    """The changes to blame if `written` does not read back as the edited story."""
    expected = apply_changes(document.text, plan.changes)
    found = _lines(read_markdown(written, document.reader_version).transcript.text)
    if _lines(expected) == found:
        return []
    moved, seen = PositionMap(plan.changes), set(found)

    def is_misread(change: Change) -> bool:
        start = expected.rfind("\n", 0, moved.end(change.start)) + 1
        end = expected.find("\n", moved.start(change.end))
        return not seen.issuperset(_lines(expected[start : end if end >= 0 else None]))

    # Cutting a footnote's text, say, shows far away, where its mark turns into plain words.
    in_notes = (c for c in plan.changes if kinds_around(document, c.end)[0] is Kind.NOTE)
    return list(filter(is_misread, plan.changes)) or list(in_notes) or list(plan.changes)


def _lines(text: str) -> list[str]:
    lines = (" ".join(line.split()) for line in unicodedata.normalize("NFC", text).split("\n"))
    return [line for line in lines if line]


def _as_markdown(story: Document) -> str:
    paragraphs = []
    for block in story.blocks:
        line = story.text[block.start : block.end]
        lead = _MARKDOWN_LEADS.get(block.kind, "")
        if typed := re.match(r"(?:#+|[-*+>]|\d+[.)]) +", line) if lead else None:
            lead, line = typed[0], line[typed.end() :]
        paragraphs.append(lead + escape_markdown(line))
    return "\n\n".join(paragraphs)
