"""Opening a story: Word, Markdown or plain text."""

import codecs
from dataclasses import replace
from pathlib import Path, PurePath

from copyfuse.errors import CopyfuseError
from copyfuse.formats.decoding import decode, encoding_of
from copyfuse.formats.files import read_at_most
from copyfuse.formats.markdown import front_matter_date, read_markdown
from copyfuse.formats.plain import read_plain
from copyfuse.formats.text_source import TextSource
from copyfuse.formats.transcript import MAX_WORDS, check_length
from copyfuse.formats.word.package import (
    MAX_UNPACKED,
    creation_date,
    open_word_file,
    reporting_damage,
)
from copyfuse.formats.word.reader import read_word
from copyfuse.text.document import Document, Format

SUFFIXES = {
    ".docx": Format.DOCX,
    ".md": Format.MARKDOWN,
    ".markdown": Format.MARKDOWN,
    ".txt": Format.TEXT,
    ".text": Format.TEXT,
}
MAX_CHARACTERS = 5_000_000

_OFFICE_BINARY = b"\xd0\xcf\x11\xe0"
_NOT_READ = [
    ("a PDF", b"%PDF-", (".pdf",)),
    ("a Rich Text file", b"{\\rtf", (".rtf",)),
    ("an old-style Word file (.doc)", _OFFICE_BINARY, (".doc", ".dot")),
    ("an OpenDocument file", None, (".odt", ".fodt")),
    ("a Pages file", None, (".pages",)),
    ("a web page", None, (".html", ".htm")),
]


def read_document(path: str | Path) -> Document:
    path = Path(path)
    data = read_at_most(path, MAX_UNPACKED, "Split it up.")
    return replace(load_document(data, path.name, strict=True), path=path.absolute())


def load_document(data: bytes, name: str, *, strict: bool = False) -> Document:
    """The document in a file's bytes. The name tells Markdown from plain text.

    `strict` is for bytes that were never opened before, and refuses text that comes out garbled.
    """
    format = _format_of(data, name)
    if format is Format.DOCX:
        word_file = open_word_file(data, name)
        with reporting_damage(name):
            transcript, date = read_word(word_file, name).transcript, creation_date(word_file)
        return transcript.document(name, format, data, date=date)
    read = read_text_source(data, name, format, strict=strict)
    return read.transcript.document(
        name,
        format,
        data,
        encoding=encoding_of(data, read.source)[1],
        date=front_matter_date(read.front_matter),
    )


def document_from_text(text: str, name: str = "Untitled.txt") -> Document:
    """Typed or pasted text as a document, against which later edits can be tracked."""
    return load_document(
        codecs.BOM_UTF8 * (not text.isascii()) + text.encode(errors="replace"), name
    )


def read_revisions(document: Document) -> tuple[Document, Document]:
    """The story with all its tracked changes rejected, and with all of them accepted."""
    if document.format is not Format.DOCX:
        return document, document
    name, data = document.name, document.original
    with reporting_damage(name):
        rejected = read_word(open_word_file(data, name), name, reject=True)
    return rejected.transcript.document(name, Format.DOCX, data, date=document.date), document


def format_to_write(path: Path) -> Format:
    if (format := SUFFIXES.get(path.suffix.lower())) is None:
        raise CopyfuseError(f"{path.name} cannot be written. End the name in .docx, .md or .txt.")
    return format


def read_text_source(data: bytes, name: str, format: Format, *, strict: bool = False) -> TextSource:
    too_long = CopyfuseError(
        f"{name} is longer than Copyfuse opens: {MAX_WORDS:,} words or {MAX_CHARACTERS:,} "
        "characters. Split it into parts."
    )
    if len(data) > MAX_CHARACTERS * 4:
        raise too_long
    source = decode(data, name, strict=strict)
    if len(source) > MAX_CHARACTERS:
        raise too_long
    check_length(name, len(source.split(maxsplit=MAX_WORDS)))
    return read_markdown(source) if format is Format.MARKDOWN else read_plain(source)


def _format_of(data: bytes, name: str) -> Format:
    suffix = PurePath(name).suffix.lower()
    if PurePath(name).name.startswith(("~$", ".~lock.")):
        raise CopyfuseError(
            f"{name} is the lock file that a word processor keeps beside an open document. "
            "Open the document itself."
        )
    if data.startswith(_OFFICE_BINARY) and "EncryptedPackage".encode("utf-16-le") in data:
        raise CopyfuseError(f"{name} is locked with a password. Save a copy without one in Word.")
    found = [what for what, magic, _ in _NOT_READ if magic and data.startswith(magic)]
    found += [what for what, _, suffixes in _NOT_READ if suffix in suffixes]
    if found:
        raise CopyfuseError(
            f"{name} is {found[0]}, which Copyfuse does not read. "
            "Save it as .docx, or copy its text and paste it in."
        )
    if data.startswith(b"PK\x03\x04"):
        return Format.DOCX
    return SUFFIXES.get(suffix, Format.TEXT)
