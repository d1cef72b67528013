import errno
import os
import stat

import pytest

from copyfuse.disk.replacing import replacing
from copyfuse.errors import CopyfuseError
from copyfuse.formats.documents import load_document, read_document
from copyfuse.formats.export import render_document
from copyfuse.formats.files import read_at_most, read_text, write_atomically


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


@pytest.mark.parametrize(
    "line", ["Take √∞ as read.", "Each is 5 Å².", "A Ø½ inch pipe.", "Search for `itâ€™s`."]
)
def test_utf_8_is_read_and_written_back_as_it_is(line):
    document = load_document(f"{line} Go.".encode(), "a.md", strict=True)
    export = render_document(document, document.text.replace("Go", "Stay"), document.format)
    assert export.data.decode() == f"{line} Stay."


@pytest.mark.parametrize("name", ["Ólafur Ólafsson", "Seán Ó Súilleabháin", "Òscar", "Ñuble"])
def test_a_whole_story_in_windows_1252_is_not_refused_for_a_name(name):
    story = f"{'The council met on Monday to discuss the plan for the harbour. ' * 12}Ask {name}."
    assert load_document(story.encode("cp1252"), "a.txt", strict=True).text == story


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
