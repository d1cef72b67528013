"""One open session file. Each save is one transaction, so a kill leaves the save before."""

import hashlib
import os
import sqlite3
import traceback
from contextlib import AbstractContextManager, ExitStack, closing, suppress
from pathlib import Path, PurePath
from typing import NamedTuple, Self
from urllib.parse import quote

from sqlite_utils import Database

from copyfuse.disk.claims import TakenError, claim
from copyfuse.disk.replacing import replacing
from copyfuse.session.board import NO_BOARD
from copyfuse.session.state import NO_RECORD, Session, Snapshot
from copyfuse.store import board_tables, failures, tables, upgrading
from copyfuse.store.failures import SQLITE_FAULTS, SessionFileError, explained, sqlite_code
from copyfuse.store.soundness import check_session

# Typing is appended as splices. Past this many, the story is written out afresh.
_MOST_SPLICES = 2000
_PATIENCE = 0.3  # seconds, for a window that is only looking whether the file is in use
_NONSENSE = (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError)


class _Stamp(NamedTuple):
    file: tuple[int, int]
    size: int
    modified: int


class SessionFile:
    """Holds the file's lock until closed. Use it from one thread at a time."""

    _db: Database
    _saved: Snapshot  # what the file holds

    def __init__(self, path: Path) -> None:
        """Use `create` or `open`."""
        self.path = path
        self._connection, self._claim = ExitStack(), ExitStack()
        self._claim.enter_context(_claim_on(path, _PATIENCE))
        self._splices = 0
        self._stamp: _Stamp | None = None  # the file as it was left; None after a failure

    @classmethod
    def create(cls, path: Path, snapshot: Snapshot) -> Self:
        with explained("save", path), ExitStack() as on_failure:
            file = on_failure.enter_context(closing(cls(path)))
            file.rewrite(snapshot)
            on_failure.pop_all()
            return file

    @classmethod
    def open(cls, path: Path, *, back_up: bool = True) -> tuple[Self, Session]:
        with explained("open", path), ExitStack() as on_failure:
            file = on_failure.enter_context(closing(cls(path)))
            session = file.reread(back_up=back_up)
            on_failure.pop_all()
            return file, session

    def rewrite(self, snapshot: Snapshot) -> None:
        """Write a whole new file. One that is there already stays until the new one is complete."""
        path = self.path
        self._disconnect()
        with explained("save", path):
            if _is_locked(path):
                raise SessionFileError("save", path, failures.IN_USE)
            with replacing(path) as new:
                with closing(_connect(new, keeps_journal=False)) as db, db.atomic():
                    tables.migrations.apply(db)
                    if snapshot.original:
                        tables.write_original(db, snapshot.original)
                    tables.write_story(db, snapshot)
                    tables.write_drafts(db, snapshot, {})
                    board_tables.write_board(db, snapshot.board, NO_BOARD)
                    tables.write_record(db, snapshot.record, NO_RECORD)
                # SQLite would replay a deleted file's journal into the new one.
                journal_of(path).unlink(missing_ok=True)
            self._db = self._connection.enter_context(closing(_connect(path)))
        self._saved, self._splices, self._stamp = snapshot, 0, _stamp_of(path)

    def reread(self, *, back_up: bool = True) -> Session:
        """A file in an older format is brought up to date, once it is known to be sound."""
        with explained("open", self.path):
            session = self._read()
            with suppress(OSError, sqlite3.Error):  # the first save tries again, and says why not
                upgrading.upgrade(self._db, self.path, back_up=back_up)
            self._splices = self._db.table("splices").count
        self._saved, self._stamp = session.snapshot(), _stamp_of(self.path)
        return session

    def save(self, snapshot: Snapshot, *, tidy: bool = False) -> None:
        """Write what changed since the snapshot before. `tidy` leaves no deleted text behind."""
        splices = self._splices + len(snapshot.splices)
        afresh = splices > (0 if tidy else _MOST_SPLICES)
        with explained("save", self.path):
            if self._is_in_doubt:
                self._take_up_again()
                afresh = True  # after a failed save, the splices on disk have a gap
            saved, before, self._stamp = self._saved, self._stamp or _stamp_of(self.path), None
            afresh |= snapshot.baseline != saved.baseline
            upgrading.upgrade(self._db, self.path)
            with self._db.atomic():
                (tables.write_story if afresh else tables.append_splices)(self._db, snapshot)
                tables.write_drafts(self._db, snapshot, saved.drafts)
                board_tables.write_board(self._db, snapshot.board, saved.board)
                tables.write_record(self._db, snapshot.record, saved.record)
        self._saved, self._splices = snapshot, 0 if afresh else splices
        after = _stamp_of(self.path)
        if before and after and before.file == after.file:  # not replaced during the save
            self._stamp = after

    @property
    def is_tidy(self) -> bool:
        return not self._splices and not self._is_in_doubt

    def close(self) -> None:
        self._disconnect()
        self._claim.close()

    @property
    def _is_in_doubt(self) -> bool:
        """SQLite would go on writing to a file that has been deleted or replaced, unawares."""
        return self._stamp is None or self._stamp != _stamp_of(self.path)

    def _take_up_again(self) -> None:
        """Carry on if the file holds just what was last saved: it may only have been copied back,
        made writable or plugged in again. Anything else in its place is somebody's work."""
        self._disconnect()
        if _stamp_of(self.path) is None:
            raise SessionFileError("save", self.path, failures.GONE)
        with suppress(SessionFileError):
            if _work_in(self._read().snapshot()) == _work_in(self._saved):
                return
        self._disconnect()
        raise SessionFileError("save", self.path, failures.REPLACED)

    def _read(self) -> Session:
        self._disconnect()
        _check_header(self.path)
        self._db = self._connection.enter_context(closing(_connect(self.path)))
        if self._db.execute("PRAGMA quick_check").fetchone()[0] != "ok":
            raise SessionFileError("open", self.path, failures.DAMAGED)
        try:
            check_session(session := upgrading.read_any_format(self._db))
        except _NONSENSE as error:
            traceback.clear_frames(error.__traceback__)  # a half-read query would keep the lock
            raise SessionFileError("open", self.path, failures.DAMAGED) from error
        return session

    def _disconnect(self) -> None:
        self._stamp = None
        self._connection.close()


def is_in_use(path: Path) -> bool:
    try:
        with _claim_on(path, 0):
            return _is_locked(path)
    except TakenError:
        return True


def journal_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-journal")


def database_uri(path: PurePath) -> str:
    """For a file that must exist. SQLite refuses a host, so a share's server goes in the path."""
    place = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file://{'' if place.startswith('/') else '/'}{place}?mode=rw"


def _claim_on(path: Path, patience: float) -> AbstractContextManager[None]:
    """SQLite's own lock is not enough. On POSIX a program loses it by closing any handle on the
    file, as a file dialog does when it looks inside to pick an icon."""
    return claim(hashlib.sha256(os.fsencode(path.resolve())).hexdigest(), patience=patience)


def _is_locked(path: Path) -> bool:
    try:
        _connect(path).close()
    except SQLITE_FAULTS as error:
        return sqlite_code(error) == sqlite3.SQLITE_BUSY
    return False


def _stamp_of(path: Path) -> _Stamp | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return _Stamp((status.st_dev, status.st_ino), status.st_size, status.st_mtime_ns)


def _work_in(snapshot: Snapshot) -> object:
    """All that the editor made. The rest is worked out again from it."""
    story = snapshot.lines, snapshot.baseline, snapshot.boundaries, snapshot.dismissed
    edits = snapshot.drafts, snapshot.marks
    return story, edits, snapshot.original, snapshot.board.request, snapshot.record


def _connect(path: Path, *, keeps_journal: bool = True) -> Database:
    """SQLite's lock keeps other programs out, and the system frees it if this one dies."""
    connection = sqlite3.connect(
        database_uri(path.resolve()), uri=True, timeout=0, check_same_thread=False
    )
    try:
        connection.execute("PRAGMA locking_mode = EXCLUSIVE")
        connection.execute("PRAGMA journal_size_limit = 0")
        connection.execute("PRAGMA secure_delete = ON")
        connection.execute("SELECT count(*) FROM sqlite_master").fetchall()
        if not keeps_journal:
            connection.execute("PRAGMA journal_mode = MEMORY")
        try:
            connection.executescript("BEGIN EXCLUSIVE; COMMIT")
        except sqlite3.OperationalError as error:
            # A read-only file can still be read. The first save will say why it fails.
            if sqlite_code(error) != sqlite3.SQLITE_READONLY:
                raise
        else:
            # SQLite ignores the journal of a save that was killed early, but it holds old text.
            with suppress(OSError):
                os.truncate(journal_of(path), 0)
        return Database(connection, execute_plugins=False)
    except SQLITE_FAULTS:
        connection.close()
        raise


def _check_header(path: Path) -> None:
    """Read by hand, because merely connecting can change another program's database."""
    with path.open("rb") as file:
        header = file.read(100)
    ours = int.from_bytes(header[68:72]) == tables.APPLICATION_ID
    if not (header.startswith(b"SQLite format 3\0") and ours):
        cause = "it is not a Copyfuse session, or is damaged. It has been left as it is"
        raise SessionFileError("open", path, cause)
    if int.from_bytes(header[60:64]) > tables.FORMAT_VERSION:
        cause = "it was saved by a newer Copyfuse. Update Copyfuse to open it"
        raise SessionFileError("open", path, cause)
