import errno
import os
import stat

import pytest

from copyfuse.errors import CopyfuseError
from copyfuse.formats.files import read_text, write_atomically


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize(
    "text", ["“Café crème” — it’s £5.\r\nReally.", "The señor left.", "K.C.", "£5", ""]
)
def test_text_reads_the_same_however_it_was_saved(text, encoding):
    assert read_text(text.encode(encoding)) == text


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


def test_a_place_that_cannot_hold_the_file_is_named(tmp_path):
    with pytest.raises(CopyfuseError, match="folder does not exist"):
        write_atomically(tmp_path / "missing/story.txt", b"")
    with pytest.raises(CopyfuseError, match="could not be saved"):
        write_atomically(tmp_path, b"")
