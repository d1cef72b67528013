"""One open session file. Each save is one transaction, so a kill leaves the save before."""

import errno
import shutil
import sqlite3
import uuid
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Self

from sqlite_utils import Database

from copyfuse.errors import CopyfuseError
from copyfuse.session.board import NO_BOARD, Board
from copyfuse.session.draft import Draft
from copyfuse.session.state import NO_RECORD, AttachedRecord, Session, Snapshot
from copyfuse.store import board_tables, tables, upgrading

# Typing is appended as splices. Past this many, the story is written out afresh.
_MOST_SPLICES = 2000

_CAUSES = {
    sqlite3.SQLITE_BUSY: "it is open in another Copyfuse window. Close it there first",
    sqlite3.SQLITE_FULL: "the disk is full. Free some space, or save somewhere else",
    sqlite3.SQLITE_READONLY: "it or its folder is read-only, or has moved. Save somewhere else",
    sqlite3.SQLITE_CANTOPEN: "its folder is read-only or missing. Use another folder",
    sqlite3.SQLITE_IOERR: "the disk is full, faulty or unplugged. Use another disk",
}
# SQLite's message about a damaged schema can quote bytes that are not text.
_FAULTS = (sqlite3.Error, UnicodeDecodeError)
_DAMAGED = "it is damaged. It has been left as it is; try a backup"


class SessionFile:
    """Holds the file's lock until closed. Use it from one thread at a time."""

    def __init__(
        self,
        path: Path,
        db: Database,
        stored: Mapping[int, Draft],
        board: Board,
        record: AttachedRecord,
    ) -> None:
        self.path = path
        self._db = db
        self._stored, self._board, self._record = stored, board, record
        self._splices = db.table("splices").count
        self._baseline = db.execute("SELECT baseline FROM story").fetchone()[0]
        self._behind = False  # a save failed, so the splices on disk have a gap

    @classmethod
    def create(cls, path: Path, snapshot: Snapshot) -> Self:
        """Write a whole new file. One that is there already stays until the new one is complete."""
        partial = path.with_name(f".{uuid.uuid4().hex}.partial")
        with _explained("save", path):
            if is_in_use(path):
                raise CopyfuseError(_message("save", path, _CAUSES[sqlite3.SQLITE_BUSY]))
            try:
                with closing(_connect(partial, "rwc")) as db, db.atomic():
                    tables.migrations.apply(db)
                    if snapshot.original:
                        tables.write_original(db, snapshot.original)
                    tables.write_story(db, snapshot)
                    tables.write_drafts(db, snapshot, {})
                    board_tables.write_board(db, snapshot.board, NO_BOARD)
                    tables.write_record(db, snapshot.record, NO_RECORD)
                if path.exists():
                    shutil.copymode(path, partial)
                # SQLite would replay a deleted file's journal into the new one.
                path.with_name(f"{path.name}-journal").unlink(missing_ok=True)
                partial.replace(path)
            finally:
                if partial.exists():
                    partial.unlink()
            return cls(path, _connect(path), snapshot.drafts, snapshot.board, snapshot.record)

    @classmethod
    def open(cls, path: Path, *, back_up: bool = True) -> tuple[Self, Session]:
        """A file in an older format is brought up to date, once it is known to be sound."""
        with _explained("open", path), ExitStack() as on_failure:
            _check_header(path)
            db = on_failure.enter_context(closing(_connect(path)))
            if db.execute("PRAGMA quick_check").fetchone()[0] != "ok":
                raise CopyfuseError(_message("open", path, _DAMAGED))
            try:
                session = upgrading.read_any_format(db)
            except (AttributeError, LookupError, TypeError, ValueError) as error:
                raise CopyfuseError(_message("open", path, _DAMAGED)) from error
            with suppress(OSError, sqlite3.Error):  # the first save tries again, and says why not
                upgrading.upgrade(db, path, back_up=back_up)
            opened = cls(path, db, dict(session.drafts), session.board, session.record)
            on_failure.pop_all()
            return opened, session

    def save(self, snapshot: Snapshot, *, tidy: bool = False) -> None:
        """Write what changed since the snapshot before. `tidy` leaves no deleted text behind."""
        splices = self._splices + len(snapshot.splices)
        afresh = self._behind or splices > (0 if tidy else _MOST_SPLICES)
        afresh |= snapshot.baseline != self._baseline
        self._behind = True
        with _explained("save", self.path):
            if not self.path.exists():
                raise CopyfuseError(_message("save", self.path, _CAUSES[sqlite3.SQLITE_READONLY]))
            upgrading.upgrade(self._db, self.path)
            with self._db.atomic():
                (tables.write_story if afresh else tables.append_splices)(self._db, snapshot)
                tables.write_drafts(self._db, snapshot, self._stored)
                board_tables.write_board(self._db, snapshot.board, self._board)
                tables.write_record(self._db, snapshot.record, self._record)
        self._behind, self._stored = False, snapshot.drafts
        self._baseline, self._board = snapshot.baseline, snapshot.board
        self._record = snapshot.record
        self._splices = 0 if afresh else splices

    @property
    def is_tidy(self) -> bool:
        return not self._splices and not self._behind

    def close(self) -> None:
        self._db.close()


def is_in_use(path: Path) -> bool:
    try:
        _connect(path).close()
    except _FAULTS as error:
        return _code(error) == sqlite3.SQLITE_BUSY
    return False


def _connect(path: Path, mode: str = "rw") -> Database:
    """SQLite's own lock keeps other windows out, and the system frees it if this one dies."""
    connection = sqlite3.connect(
        f"{path.resolve().as_uri()}?mode={mode}", uri=True, timeout=0, check_same_thread=False
    )
    try:
        connection.execute("PRAGMA locking_mode = EXCLUSIVE")
        connection.execute("PRAGMA journal_size_limit = 0")
        connection.execute("PRAGMA secure_delete = ON")
        connection.execute("SELECT count(*) FROM sqlite_master").fetchall()
        try:
            connection.executescript("BEGIN EXCLUSIVE; COMMIT")
        except sqlite3.OperationalError as error:
            # A read-only file can still be read. The first save will say why it fails.
            if _code(error) != sqlite3.SQLITE_READONLY:
                raise
        return Database(connection, execute_plugins=False)
    except _FAULTS:
        connection.close()
        raise


def _check_header(path: Path) -> None:
    """Read by hand, because merely connecting can change another program's database."""
    with path.open("rb") as file:
        header = file.read(100)
    ours = int.from_bytes(header[68:72]) == tables.APPLICATION_ID
    if not (header.startswith(b"SQLite format 3\0") and ours):
        cause = "it is not a Copyfuse session, or is damaged. It has been left as it is"
        raise CopyfuseError(_message("open", path, cause))
    if int.from_bytes(header[60:64]) > tables.FORMAT_VERSION:
        cause = "it was saved by a newer Copyfuse. Update Copyfuse to open it"
        raise CopyfuseError(_message("open", path, cause))


@contextmanager
def _explained(verb: str, path: Path) -> Iterator[None]:
    try:
        yield
    except _FAULTS as error:
        raise CopyfuseError(_message(verb, path, _CAUSES.get(_code(error), _DAMAGED))) from error
    except OSError as error:
        cause = str(error.strerror).lower()
        if verb == "save" and error.errno in (errno.EACCES, errno.EROFS):
            cause = _CAUSES[sqlite3.SQLITE_READONLY]
        raise CopyfuseError(_message(verb, path, cause)) from error


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF  # the rest is the extended code


def _message(verb: str, path: Path, cause: str) -> str:
    return f"Could not {verb} “{path.name}”: {cause}."
