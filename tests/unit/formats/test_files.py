import errno
import os
import stat

import ftfy.bad_codecs  # noqa: F401 (adds the sloppy codecs)
import pytest

from copyfuse.disk.replacing import replacing
from copyfuse.errors import CopyfuseError
from copyfuse.formats.documents import document_from_text, load_document, read_document
from copyfuse.formats.export import render_document
from copyfuse.formats.files import read_at_most, read_text, write_atomically
from drafting import EMAILS, GASWORKS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize(
    "text", ["“Café crème” — it’s £5.\r\nReally.", "The señor left.", "K.C.", "£5", ""]
)
def test_text_reads_the_same_however_it_was_saved(text, encoding):
    assert read_text(text.encode(encoding)) == text


@pytest.mark.parametrize(
    "text",
    ["SÃO PAULO: AMANHÃ”", "Ódor, Ñuñoa and Éric Škoda", "¿Qué? ÒDRE", "O’Neil’s 3–1 win™.", "§5"],
)
def test_rare_letters_of_windows_1252(text):
    assert read_text(text.encode("cp1252")) == text


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("Crème.".encode("mac_roman"), "Mac Roman"),
        ("Over.".encode("utf-8-sig") + b"\xa35", "damaged"),
        ("It’s over.".encode("utf-16-le"), "UTF-16 without a byte-order mark"),
        ("It’s over.".encode("utf-16-be"), "UTF-16 without a byte-order mark"),
    ],
)
def test_text_that_would_be_misread_is_refused_with_the_cause(tmp_path, data, cause):
    (path := tmp_path / "story.txt").write_bytes(data)
    for read in (read_text, read_document):
        with pytest.raises(CopyfuseError, match=f"(?s)(?=.*story.txt).*{cause}.*as UTF-8"):
            read(path)


CLEAN = "It’s the café’s £5 deal.\nZoë said – twice – “no”.\n"
TWICE = CLEAN.encode().decode("sloppy-windows-1252")


@pytest.mark.parametrize(
    "data",
    [
        TWICE.encode(),
        TWICE.encode("utf-8-sig"),
        CLEAN.encode().decode("latin-1").encode(),
        CLEAN[:25].encode() + CLEAN[25:].encode("cp1252"),
        CLEAN[:9].encode("cp1252") + CLEAN[9:20].encode() + CLEAN[20:].encode("cp1252"),
    ],
)
def test_utf_8_that_was_saved_twice_or_mixed_reads_and_exports_clean(data):
    assert read_text(data) == CLEAN
    document = load_document(data, "story.txt", strict=True)
    export = render_document(document, document.text.replace("deal", "Łódź"), document.format)
    assert export.data.decode("utf-8-sig") == CLEAN.replace("deal", "Łódź")


def test_typed_text_and_an_older_sessions_original_are_not_mended():
    line = "Itâ€™s over."
    for document in (
        document_from_text(line),
        load_document(line.encode(), "a.txt", reader_version=2),
    ):
        export = render_document(document, line.replace("over", "on"), document.format)
        assert (document.text, export.data.decode("utf-8-sig")) == (line, "Itâ€™s on.")


def test_a_story_in_mac_roman_is_told_from_one_in_windows_1252():
    story = f"{GASWORKS} {EMAILS}".replace("'", "’")
    assert load_document(story.encode("cp1252"), "a.txt", strict=True).text == story
    with pytest.raises(CopyfuseError, match="Mac Roman"):
        load_document(story.encode("mac_roman"), "a.txt", strict=True)
    assert load_document("It’s".encode("cp1252"), "a.txt", strict=True).text == "It’s"


def test_a_story_that_a_session_holds_garbled_can_still_be_exported():
    document = load_document("It’s over. Go.".encode("mac_roman"), "story.txt")
    export = render_document(document, document.text.replace("Go", "Stay"), document.format)
    assert export.data.decode("mac_roman") == "It’s over. Stay."


def test_a_file_past_its_limit_is_refused(tmp_path):
    (path := tmp_path / "big.csv").write_bytes(bytes(10**6 + 1))
    with pytest.raises(CopyfuseError, match=r"big\.csv is over 1 MB\. Use less"):
        read_at_most(path, 10**6, "Use less.")
    assert read_at_most(path, 10**6 + 1, "") == path.read_bytes()


def test_what_is_not_text_is_refused(tmp_path):
    with pytest.raises(CopyfuseError, match="does not read as text"):
        read_text(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\0\0")
    with pytest.raises(CopyfuseError, match="could not be opened"):
        read_text(tmp_path / "missing.txt")


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX links and permissions")
def test_saving_keeps_permissions_and_links(tmp_path):
    story, link = tmp_path / "story.txt", tmp_path / "link.txt"
    story.write_bytes(b"old")
    story.chmod(0o640)
    link.symlink_to(story)
    write_atomically(link, b"new")
    assert link.is_symlink()
    assert (story.read_bytes(), stat.S_IMODE(story.stat().st_mode)) == (b"new", 0o640)


def test_a_full_disk_loses_nothing(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    story = tmp_path / "story.txt"
    story.write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(CopyfuseError, match="disk is full"):
        write_atomically(story, b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


def test_clearing_up_after_a_kill_spares_a_file_that_is_still_being_written(tmp_path):
    with replacing(tmp_path / "story.txt") as new:
        new.write_bytes(b"new")
        write_atomically(tmp_path / "other.txt", b"other")
    assert sorted(path.read_bytes() for path in tmp_path.iterdir()) == [b"new", b"other"]


def test_a_place_that_cannot_hold_the_file_is_named(tmp_path):
    with pytest.raises(CopyfuseError, match="folder does not exist"):
        write_atomically(tmp_path / "missing/story.txt", b"")
    with pytest.raises(CopyfuseError, match="could not be saved"):
        write_atomically(tmp_path, b"")
