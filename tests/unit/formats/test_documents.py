import contextlib
import datetime
import io
import random
import textwrap
import unicodedata
import zipfile

import docx
import pytest

import word_files as w
from copyfuse.errors import CopyfuseError
from copyfuse.formats.documents import load_document, read_document
from copyfuse.formats.export import render_document
from copyfuse.formats.packages import MAX_MARKUP
from copyfuse.formats.transcript import MAX_WORDS
from copyfuse.text.document import Format, Kind

STORY = """Café owners fight rent rise

Monday, 3 March 2025

Owners of the Café Zoë said on Monday that a rent of £2 000 a week would close them. They have \
traded on the quay for thirty years. “We can’t pay it,” said one well-known owner, who wants talks.

- Rents rose by half.

The landlord did not reply. A hearing is set for May, when both sides will put their case in full.
"""


def wrapped(width):
    return "\n".join(textwrap.fill(line, width) for line in STORY.split("\n"))


SAVED = {
    "crlf": STORY.replace("\n", "\r\n").encode(),
    "cr": STORY.replace("\n", "\r").encode(),
    "bom": STORY.encode("utf-8-sig"),
    "utf-16": STORY.encode("utf-16"),
    "utf-16 big-endian": ("\ufeff" + STORY).encode("utf-16-be"),
    "windows-1252": STORY.encode("cp1252"),
    "no-break spaces": STORY.replace("2 0", "2\xa00").replace(". T", ".\xa0T").encode(),
    "decomposed": unicodedata.normalize("NFD", STORY).encode(),
    "wrapped, crlf": wrapped(60).replace("\n", "\r\n").encode(),
} | {f"wrapped at {width}": wrapped(width).encode() for width in (40, 50, 72, 80)}


@pytest.mark.parametrize("name", ["story.txt", "story.md"])
@pytest.mark.parametrize("way", SAVED)
def test_however_it_was_saved_the_story_is_the_same(way, name):
    clean, other = load_document(STORY.encode(), name), load_document(SAVED[way], name)
    assert (other.text, other.blocks) == (clean.text, clean.blocks)
    assert [b.kind for b in other.blocks] == [Kind.HEADING] * 2 + [Kind.BODY, Kind.LIST, Kind.BODY]


@pytest.mark.parametrize("name", ["story.txt", "story.md"])
@pytest.mark.parametrize("way", SAVED)
def test_export_changes_only_the_bytes_that_were_edited(way, name):
    document = load_document(SAVED[way], name)
    edited = document.text.replace("reply. A hearing", "reply, and a hearing")
    codec = {"utf-16": "utf-16-le", "utf-16 big-endian": "utf-16-be"}.get(way, "ascii")
    expected = SAVED[way].replace("reply. A".encode(codec), "reply, and a".encode(codec))
    assert expected != SAVED[way]
    assert render_document(document, edited, document.format).data == expected


@pytest.mark.parametrize(
    "text", ["Café.", "It cost £5.", "“No,” she said.", "A – B", "naïve Zoë’s"]
)
def test_short_windows_files(text):
    assert load_document(text.encode("cp1252"), "a.txt").text == text


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.pdf", b"%PDF-1.7", "a PDF"),
        ("renamed.docx", b"%PDF-1.7", "a PDF"),
        ("a.doc", b"\xd0\xcf\x11\xe0" + bytes(99), "old-style Word"),
        ("a.rtf", b"{\\rtf1 Hello", "damaged"),
        ("a.rtf", b"{\\rtf1 \x81}", "not in the encoding"),
        ("a.rtf", b"Hello", "not Rich Text"),
        ("a.dotx", w.rich_story(), "template"),
        ("a.odt", w.rich_story()[:900], "damaged or is not an OpenDocument"),
        ("renamed.docx", w.zipped({"mimetype": "x"}), "OpenDocument"),
        ("a.docx", b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "password"),
        ("~$story.docx", bytes(162), "lock file"),
        ("a.docx", w.rich_story()[:900], "damaged"),
        ("a.docx", b"", "damaged"),
        ("a.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1\0\0", "does not read as text"),
        ("long.txt", b"a " * (MAX_WORDS + 1), "300,000 words"),
        ("long.docx", w.word_file(w.paragraph("a " * (MAX_WORDS + 1))), "300,000 words"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_read_is_named(name, data, cause):
    with pytest.raises(CopyfuseError, match=cause) as error:
        load_document(data, name)
    assert name in str(error.value)


def test_a_package_that_unpacks_to_too_much_is_refused():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as package:
        package.writestr("word/document.xml", bytes(MAX_MARKUP + 1))
    with pytest.raises(CopyfuseError, match="too large"):
        load_document(data.getvalue(), "big.docx")


def test_a_missing_file_or_a_folder_is_reported(tmp_path):
    for path in (tmp_path / "gone.docx", tmp_path):
        with pytest.raises(CopyfuseError, match="could not be opened"):
            read_document(path)


def test_the_documents_own_date():
    dated, data = docx.Document(), io.BytesIO()
    dated.core_properties.created = datetime.datetime(2021, 2, 3, 12).astimezone(datetime.UTC)
    dated.save(data)
    assert load_document(data.getvalue(), "a.docx").date == datetime.date(2021, 2, 3)
    assert load_document(w.rich_story(), "a.docx").date is None
    for front, date in {
        "2021-02-03 09:00": datetime.date(2021, 2, 3),
        "soon": None,
        "[": None,
    }.items():
        document = load_document(f"\ufeff---\ndate: {front}\n---\nIt rained.\n".encode(), "a.md")
        assert (document.date, document.text) == (date, "It rained.")


@pytest.mark.parametrize("seed", range(4))
def test_a_mangled_word_file_is_read_or_refused(seed):
    chance, whole = random.Random(seed), w.parts(w.rich_story())
    for _ in range(40):
        parts = dict(whole)
        name = chance.choice([*parts, *["word/document.xml"] * 8])
        pieces = parts[name].replace(b"><", b">\0<").split(b"\0")
        empty = [n for n, piece in enumerate(pieces) if piece.endswith(b"/>")] or [0]
        pieces[chance.choice(empty)] = pieces[chance.choice(empty)] * chance.randrange(3)
        parts[name] = b"".join(pieces)
        data = bytearray(w.zipped(parts))
        if chance.random() < 0.3:
            data[chance.randrange(len(data))] = chance.randrange(256)
        with contextlib.suppress(CopyfuseError):
            document = load_document(bytes(data), "a.docx")
            assert all(0 <= b.start < b.end <= len(document.text) for b in document.blocks)
            render_document(document, w.random_edit(document.text, chance), Format.DOCX)


@pytest.mark.parametrize("name", ["a.txt", "a.md"])
def test_any_jumble_of_marks_survives_an_edit_elsewhere(name):
    chance = random.Random(1)
    bits = [
        *"*_`[]()<>!#|\\-~\t é\xa0\r",
        "\n",
        "\n\n",
        "\r\n",
        "**",
        "](u)",
        "[^1]",
        "[^1]: ",
        "&amp;",
    ]
    bits += ["word", " word ", "e\u0301", "```", "> ", "1. ", "    ", "<b>", "[]", "[word]: u\n"]
    for _ in range(400):
        source = "\ufeffFirst one.\n\n" + "".join(chance.choices(bits, k=chance.randint(1, 25)))
        document = load_document(source.encode(), name)
        edited = document.text.replace("First", "Next")
        written = render_document(document, edited, document.format).data
        assert written.decode() == source.replace("First", "Next")
        render_document(document, w.random_edit(document.text, chance), document.format)
