"""Session files in an older format: reading them as they are, and bringing them up to date."""

import shutil
from contextlib import ExitStack, closing
from pathlib import Path

from sqlite_utils import Database

from copyfuse.session.state import Session
from copyfuse.store import tables
from copyfuse.text.messages import first_free


def read_any_format(db: Database) -> Session:
    """Writes nothing, so that a read-only file opens and a damaged one is left as it is."""
    if _version(db) == tables.FORMAT_VERSION:
        return tables.read_session(db)
    with closing(Database(memory=True, execute_plugins=False)) as copy:
        db.conn.backup(copy.conn)
        tables.migrations.apply(copy)
        return tables.read_session(copy)


def upgrade(db: Database, path: Path, *, back_up: bool = True) -> None:
    """If this fails, the file is as it was and no backup is left behind."""
    if (version := _version(db)) == tables.FORMAT_VERSION:
        return
    with ExitStack() as on_failure:
        if back_up:
            backup = _free_name(path, version)
            backup.touch(mode=0o600, exist_ok=False)
            on_failure.callback(backup.unlink)
            # Not a copy of the file: closing a second handle on it would release SQLite's lock.
            with closing(Database(backup, execute_plugins=False)) as copy:
                db.conn.backup(copy.conn)
        with db.atomic():
            tables.migrations.apply(db)
        on_failure.pop_all()
    if back_up:
        shutil.copymode(path, backup)


def _version(db: Database) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def _free_name(path: Path, version: int) -> Path:
    """An earlier backup may have been worked on since, so it is never replaced."""

    def named(stem: str) -> Path:
        return path.with_name(stem + path.suffix)

    return named(first_free(f"{path.stem}.format-{version}", "-{}", lambda s: named(s).exists()))
