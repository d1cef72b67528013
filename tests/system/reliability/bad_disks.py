"""The window on a disk that really fills, among folders that really refuse it.

test_bad_disks.py runs these where SMALL_DISK is a small tmpfs and root obeys permissions.
"""

import errno
import os
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from copyfuse.formats.documents import read_document
from copyfuse_gui.widgets import dialogs
from drafting import FERRY
from driving import Driver, until
from saving import complaint, on_disk, recoverable, save_as

MORE = " More and more." * 3000


@contextmanager
def full(folder):
    filler = folder / "filler"
    with pytest.raises(OSError, match=os.strerror(errno.ENOSPC)):
        filler.write_bytes(bytes(10_000_000))
    yield "disk is full"
    filler.unlink()


@contextmanager
def read_only(folder):
    folder.chmod(0o555)
    yield "read-only"
    folder.chmod(0o755)


either_fault = pytest.mark.parametrize("fault", [full, read_only])


@pytest.fixture
def disk():
    with TemporaryDirectory(dir=os.environ["SMALL_DISK"]) as folder:
        yield Path(folder)


@pytest.fixture
def app(qtbot, tmp_path, monkeypatch):
    monkeypatch.setattr("copyfuse_gui.document.autosave._RETRY_MS", 100)
    yield (driver := Driver(tmp_path, start=False))
    driver.close()


@either_fault
def test_saving_fails_aloud_and_resumes_by_itself(app, disk, tmp_path, fault):
    files, path = app.window.files, disk / "story.copyfuse"
    app.window.files.begin(FERRY)
    assert save_as(app, path)
    with fault(disk) as cause:
        app.window.story.box.insertPlainText(MORE)
        until(files.trouble.isVisible)
        assert cause in files.trouble.words.text()
        assert not files.save()
        assert app.window.isWindowModified()
        assert recoverable(app, tmp_path) == [app.story]
        assert on_disk(path) == FERRY
    until(lambda: not files.trouble.isVisible())
    assert on_disk(path) == app.story
    assert recoverable(app, tmp_path) == []


@either_fault
def test_a_failed_save_as_spares_the_old_file_and_another_place_works(app, disk, tmp_path, fault):
    (path := disk / "story.copyfuse").write_bytes(b"Old.")
    app.window.story.box.insertPlainText(FERRY)
    with fault(disk) as cause:
        before = set(disk.iterdir())
        assert not save_as(app, path)
        assert cause in complaint()
        assert (set(disk.iterdir()), path.read_bytes()) == (before, b"Old.")
        assert recoverable(app, tmp_path) == [FERRY]
        assert save_as(app, tmp_path / "safe.copyfuse")
    assert on_disk(tmp_path / "safe.copyfuse") == FERRY


def test_a_read_only_session_opens_is_never_replaced_and_saves_once_it_may(app, disk):
    files, path = app.window.files, disk / "story.copyfuse"
    files.begin(FERRY)
    assert save_as(app, path)
    files.close()
    path.chmod(0o444)
    files.open(path)
    app.window.story.box.insertPlainText("New. ")
    until(lambda: "read-only" in files.trouble.words.text())
    assert not save_as(app, path)
    assert "read-only" in complaint()
    assert on_disk(path) == FERRY
    path.chmod(0o644)
    until(lambda: not files.trouble.isVisible())
    assert on_disk(path) == f"New. {FERRY}"


@pytest.mark.parametrize(("fault", "is_begun"), [(full, True), (full, False), (read_only, False)])
def test_a_recovery_copy_that_fails_says_so_and_catches_up(
    app, disk, tmp_path, monkeypatch, fault, is_begun
):
    monkeypatch.setenv("XDG_STATE_HOME", str(disk))  # the whole home folder is on that disk
    (tmp_path / "recovery").symlink_to(disk)
    files, box = app.window.files, app.window.story.box
    if is_begun:
        box.insertPlainText(FERRY)
        until(lambda: recoverable(app, tmp_path) == [FERRY])
    with fault(disk) as cause:
        box.insertPlainText(MORE)
        until(files.trouble.isVisible)
        assert all(words in files.trouble.words.text() for words in ("recovery copy", cause))
    until(lambda: not files.trouble.isVisible())
    assert recoverable(app, tmp_path) == [app.story]
    with fault(disk):
        box.insertPlainText(MORE)
        assert save_as(app, tmp_path / "safe.copyfuse")
    assert on_disk(tmp_path / "safe.copyfuse") == app.story


def test_a_source_in_a_forbidden_folder_does_not_stop_its_session(app, disk, tmp_path):
    (source := disk / "story.txt").write_text(FERRY)
    app.window.files.open(source)
    path = tmp_path / "story.copyfuse"
    assert save_as(app, path)
    app.window.files.close()
    disk.chmod(0)
    app.window.files.open(path)
    assert app.story == FERRY
    app.window.files.open(source)
    assert "could not be opened" in complaint()
    disk.chmod(0o755)


def test_every_export_fails_aloud_spares_the_old_file_and_then_works(app, disk, monkeypatch):
    monkeypatch.setattr(dialogs, "ask_to_save", lambda _parent, _title, name, _: disk / name.name)
    monkeypatch.setattr(dialogs, "ask_text", lambda *_: "Copy desk")
    app.window.start()
    app.fuse(FERRY)
    named = {name: each for name, each in vars(app.window.commands).items() if "export_" in name}
    actions = [*named.pop("export_graph").values(), *named.values()]

    def export_all():
        for action in actions:
            action.trigger()
        assert app.window.exports.worker.wait(120)

    export_all()
    paths = list(disk.iterdir())
    assert len(paths) == len(actions) >= 11
    for path in paths:
        path.write_bytes(b"Old.")
    for fault in (full, read_only):
        with fault(disk) as cause:
            for action in actions:
                action.trigger()
                assert cause in complaint()
        assert {path: path.read_bytes() for path in disk.iterdir()} == dict.fromkeys(paths, b"Old.")
    export_all()
    assert all(path.stat().st_size > 40 for path in paths)
    assert read_document(disk / "Untitled-tracked.docx").text == FERRY
