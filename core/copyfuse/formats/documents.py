"""Opening a story, whatever its format."""

import codecs
from dataclasses import replace
from pathlib import Path, PurePath

from copyfuse.errors import CopyfuseError
from copyfuse.formats import suffixes
from copyfuse.formats.decoding import decode
from copyfuse.formats.files import read_at_most
from copyfuse.formats.imported.html import read_html
from copyfuse.formats.imported.odt import is_odt, read_odt
from copyfuse.formats.imported.rtf import RTF_MAGIC, read_rtf
from copyfuse.formats.markdown import read_markdown
from copyfuse.formats.packages import (
    MAX_MARKUP,
    MAX_UNPACKED,
    OFFICE_BINARY_MAGIC,
    ZIP_MAGIC,
    is_encrypted_office_file,
)
from copyfuse.formats.plain import read_plain
from copyfuse.formats.text_source import TextSource
from copyfuse.formats.transcript import MAX_WORDS, check_length
from copyfuse.formats.word.package import creation_date, open_word_file, reporting_damage
from copyfuse.formats.word.reader import read_word
from copyfuse.text.document import READER_VERSION, Document, Format

MAX_CHARACTERS = 5_000_000

_IMPORTERS = {Format.HTML: read_html, Format.ODT: read_odt, Format.RTF: read_rtf}
_REFUSED_BY_MAGIC = {b"%PDF-": ".pdf", OFFICE_BINARY_MAGIC: ".doc"}


def read_document(path: str | Path) -> Document:
    path = Path(path)
    data = read_at_most(path, MAX_UNPACKED, "Split it up.")
    return replace(load_document(data, path.name, strict=True), path=path.absolute())


def load_document(
    data: bytes, name: str, *, strict: bool = False, reader_version: int = READER_VERSION
) -> Document:
    """The document in a file's bytes. The name tells Markdown and HTML from plain text.

    `strict` is for bytes that were never opened before, and refuses an encoding that is not read.
    """
    format, encoding = _format_of(data, name), "utf-8"
    if format is Format.DOCX:
        word_file = open_word_file(data, name)
        with reporting_damage(name):
            transcript = read_word(word_file, name, reader_version).transcript
            date = creation_date(word_file)
    else:
        read, encoding = _read_source(data, name, format, strict, reader_version)
        read.note_looks()
        transcript, date = read.transcript, read.date
    return transcript.document(
        name, format, data, encoding=encoding, date=date, reader_version=reader_version
    )


def document_from_text(text: str, name: str = "Untitled.txt") -> Document:
    """Typed or pasted text as a document, against which later edits can be tracked."""
    data = text.encode(errors="replace")
    needs_mark = not text.isascii() or data.startswith((RTF_MAGIC, *_REFUSED_BY_MAGIC))
    return load_document(codecs.BOM_UTF8 * needs_mark + data, name)


def read_revisions(document: Document) -> tuple[Document, Document]:
    """The story with all of Word's tracked changes rejected, and with all of them accepted."""
    if document.format is not Format.DOCX:
        return document, document
    name, data, version = document.name, document.original, document.reader_version
    with reporting_damage(name):
        rejected = read_word(open_word_file(data, name), name, version, reject=True).transcript
    before = rejected.document(name, Format.DOCX, data, date=document.date, reader_version=version)
    return before, document


def format_to_write(path: Path) -> Format:
    if (format := suffixes.WRITTEN.get(path.suffix.lower())) is None:
        raise CopyfuseError(f"{path.name} cannot be written. End the name in .docx, .md or .txt.")
    return format


def source_of(document: Document) -> TextSource:
    """For any but a Word document."""
    data, version = document.original, document.reader_version
    return _read_source(data, document.name, document.format, False, version)[0]


def _read_source(
    data: bytes, name: str, format: Format, strict: bool, reader_version: int
) -> tuple[TextSource, str]:
    """With the encoding that edits have to fit."""
    if format in _IMPORTERS:
        if format is not Format.ODT and len(data) > MAX_MARKUP:
            raise CopyfuseError(f"{name} is over {MAX_MARKUP // 10**6} MB. Save it as .docx.")
        read = _IMPORTERS[format](data, name, reader_version)
        check_length(name, len(read.transcript.text.split(maxsplit=MAX_WORDS)))
        return read, "utf-8"
    too_long = CopyfuseError(
        f"{name} is longer than Copyfuse opens: {MAX_WORDS:,} words or {MAX_CHARACTERS:,} "
        "characters. Split it into parts."
    )
    if len(data) > MAX_CHARACTERS * 4:
        raise too_long
    decoded = decode(data, name, strict=strict)
    if len(source := decoded.text) > MAX_CHARACTERS:
        raise too_long
    check_length(name, len(source.split(maxsplit=MAX_WORDS)))
    read = (
        read_markdown(source, reader_version) if format is Format.MARKDOWN else read_plain(source)
    )
    return read, decoded.encoding


def _format_of(data: bytes, name: str) -> Format:
    if PurePath(name).name.startswith(("~$", ".~lock.")):
        raise CopyfuseError(
            f"{name} is the lock file that a word processor keeps beside an open document. "
            "Open the document itself."
        )
    if is_encrypted_office_file(data):
        raise CopyfuseError(f"{name} is locked with a password. Save a copy without one in Word.")
    if data.startswith(RTF_MAGIC):
        return Format.RTF
    by_magic = (suffix for magic, suffix in _REFUSED_BY_MAGIC.items() if data.startswith(magic))
    suffix = next(by_magic, PurePath(name).suffix.lower())
    if suffix in suffixes.REFUSED:
        raise CopyfuseError(
            f"{name} is {suffixes.REFUSED[suffix]}, which Copyfuse does not read. "
            "Save it as .docx, or copy its text and paste it in."
        )
    if data.startswith(ZIP_MAGIC):
        return Format.ODT if is_odt(data, name) else Format.DOCX
    return suffixes.READ.get(suffix, Format.TEXT)
