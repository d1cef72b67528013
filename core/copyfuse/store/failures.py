"""Why a session file could not be opened or saved, in an editor's words."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from copyfuse.disk.claims import TakenError
from copyfuse.errors import CopyfuseError

IN_USE = "it is open in another Copyfuse window. Close it there first"
DAMAGED = "it is damaged. It has been left as it is; try a backup"
GONE = "it has been moved or deleted, or its disk is unplugged. Use Save As"
REPLACED = "another program has changed or replaced it. Use Save As, with a new name to keep both"
_FULL = "the disk is full. Free some space, or save somewhere else"
_READ_ONLY = "it or its folder is read-only. Save somewhere else"
_NO_FOLDER = "its folder is read-only or missing. Use another folder"

_SQLITE_CAUSES = {
    sqlite3.SQLITE_BUSY: IN_USE,
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: _NO_FOLDER,
    sqlite3.SQLITE_IOERR: "the disk is full, faulty or unplugged. Use another disk",
}
_SAVING_CAUSES: dict[int | None, str] = {
    **dict.fromkeys((errno.ENOSPC, errno.EDQUOT), _FULL),
    **dict.fromkeys((errno.EACCES, errno.EPERM, errno.EROFS), _READ_ONLY),
    **dict.fromkeys((errno.ENOENT, errno.ENOTDIR), _NO_FOLDER),
}
# SQLite's message about a damaged schema can quote bytes that are not text.
SQLITE_FAULTS = (sqlite3.Error, UnicodeDecodeError)


class SessionFileError(CopyfuseError):
    def __init__(self, verb: str, path: Path, cause: str) -> None:
        super().__init__(f"Could not {verb} “{path.name}”: {cause}.")
        self.cause = cause


@contextmanager
def explained(verb: str, path: Path) -> Iterator[None]:
    try:
        yield
    except TakenError as error:
        raise SessionFileError(verb, path, IN_USE) from error
    except SQLITE_FAULTS as error:
        cause = _SQLITE_CAUSES.get(sqlite_code(error), DAMAGED)
        raise SessionFileError(verb, path, cause) from error
    except OSError as error:
        causes = _SAVING_CAUSES if verb == "save" else {}
        cause = causes.get(error.errno, str(error.strerror).lower())
        raise SessionFileError(verb, path, cause) from error


def sqlite_code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF  # the rest is the extended code
