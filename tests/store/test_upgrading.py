"""The samples are files as each format's release saved them. Never write them again."""

import os
import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from copyfuse.errors import CopyfuseError
from copyfuse.session.state import NO_RECORD, AttachedRecord, Edit
from copyfuse.store import tables
from copyfuse.store.keeper import Keeper
from copyfuse.store.session_file import SessionFile

NOBODY = 65534
SAMPLES = {path.name: path.read_bytes() for path in Path(__file__).parent.glob("*.copyfuse")}
RECORD = AttachedRecord(
    "sailings.csv", b"Ferry;Cars;Fare\r\nGull;12;9,5\r\nTern;40;1.250\r\n", 1, ","
)


def sample(version, folder):
    folder.mkdir(exist_ok=True)
    (path := folder / "ferry.copyfuse").write_bytes(SAMPLES[f"format-{version}.copyfuse"])
    return path


def stored(path):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("PRAGMA user_version").fetchone()[0], set(connection.iterdump())


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def assert_whole(session):
    draft = session.drafts[1]
    assert session.story.text == f"{draft.accepted} More soon."
    assert draft.sources == ("The ferry left at noon.", "It carried forty cars, the port said.")
    assert draft.settled
    assert len(draft.choices.pins) == 1


@pytest.mark.parametrize("version", range(1, tables.FORMAT_VERSION + 1))
def test_the_sample_of_every_format_opens(tmp_path, version):
    path = sample(version, tmp_path)
    assert stored(path)[0] == version
    file, session = SessionFile.open(path)
    file.close()
    assert_whole(session)
    assert session.record == (NO_RECORD if version == 1 else RECORD)


def test_an_older_file_is_backed_up_once_keeps_every_row_and_takes_a_record(tmp_path):
    path = sample(1, tmp_path)
    path.chmod(0o640)
    before = stored(path)
    SessionFile.open(path)[0].close()
    backup = tmp_path / "ferry.format-1.copyfuse"
    assert (stored(backup), backup.stat().st_mode) == (before, path.stat().st_mode)
    version, rows = stored(path)
    assert version == tables.FORMAT_VERSION
    assert rows > before[1]

    file, session = SessionFile.open(path)
    session.apply(Edit(record=RECORD))
    file.save(session.snapshot())
    file.close()
    file, session = SessionFile.open(path)
    file.close()
    assert_whole(session)
    assert session.record == RECORD
    assert names(tmp_path) == [path.name, backup.name]


def test_an_earlier_backup_is_not_replaced(tmp_path):
    earlier = tmp_path / "ferry.format-1.copyfuse"
    earlier.write_text("Worked on since.")
    SessionFile.open(sample(1, tmp_path))[0].close()
    assert earlier.read_text() == "Worked on since."
    assert stored(tmp_path / "ferry.format-1-2.copyfuse")[0] == 1


def test_a_damaged_older_file_is_left_as_it_is(tmp_path):
    path = sample(1, tmp_path)
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE drafts SET choices = '[1'")
    before = path.read_bytes()
    with pytest.raises(CopyfuseError, match="damaged"):
        SessionFile.open(path)
    assert (path.read_bytes(), names(tmp_path)) == (before, [path.name])


@pytest.fixture
def home():
    """A folder of an ordinary user's, since nothing is read-only to root."""
    with ExitStack() as stack:
        if os.name == "posix" and os.geteuid() == 0:
            os.seteuid(NOBODY)
            stack.callback(os.seteuid, 0)
        yield Path(stack.enter_context(TemporaryDirectory()))


@pytest.mark.parametrize("locked", ["folder", "file"])
def test_an_older_file_that_is_read_only_opens_and_can_be_saved_elsewhere(home, locked):
    path = sample(1, home / "archive")
    before, target = path.read_bytes(), path if locked == "file" else path.parent
    target.chmod(0o555)
    keeper = Keeper(home / "recovery")
    session = keeper.open(path)
    assert_whole(session)
    session.apply(Edit(record=RECORD))
    with pytest.raises(CopyfuseError, match="read-only"):
        keeper.save(session.snapshot())
    keeper.save_as(home / "mine.copyfuse", session.snapshot())
    keeper.close()
    target.chmod(0o755)
    assert (path.read_bytes(), names(path.parent)) == (before, [path.name])
    assert keeper.open(home / "mine.copyfuse").record == RECORD
    keeper.close()


def test_an_older_recovery_file_is_offered_once(tmp_path):
    path, keeper = sample(1, tmp_path), Keeper(tmp_path)
    assert keeper.abandoned() == [path]
    session = keeper.open(path)
    assert_whole(session)
    session.apply(Edit(record=RECORD))
    keeper.save(session.snapshot())
    assert keeper.abandoned() == []
    keeper.close()
    assert names(tmp_path) == []
