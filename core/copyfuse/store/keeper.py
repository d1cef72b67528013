"""Keeps a session on disk at all times: in its own file, or else in the recovery folder."""

from contextlib import suppress
from pathlib import Path

from copyfuse.disk.claims import remove_quietly
from copyfuse.disk.replacing import clear_unfinished
from copyfuse.errors import CopyfuseError
from copyfuse.session.state import Session, Snapshot
from copyfuse.store.failures import SessionFileError, explained
from copyfuse.store.places import SUFFIX, new_recovery_path
from copyfuse.store.session_file import SessionFile, is_in_use, journal_of


class Keeper:
    """Must be given every snapshot of the session, in order, by one thread at a time."""

    def __init__(self, recovery_folder: Path) -> None:
        self._folder = recovery_folder
        self._file: SessionFile | None = None
        self._recovery: SessionFile | None = None

    def abandoned(self) -> list[Path]:
        """Work that a window left unsaved when it died, newest first."""
        clear_unfinished()
        times = {}
        for path in self._folder.glob(f"*{SUFFIX}"):
            with suppress(OSError):  # its window may have closed this moment
                if not is_in_use(path):
                    times[path] = path.stat().st_mtime
        return sorted(times, key=times.__getitem__, reverse=True)

    def discard_abandoned(self, path: Path) -> None:
        if not is_in_use(path):  # another window may have recovered it meanwhile
            with explained("discard", path):
                path.unlink(missing_ok=True)
            remove_quietly(journal_of(path))

    def open(self, path: Path) -> Session:
        """Lets go of the session before, but only once this one has opened."""
        if own := self._own(path):
            session = own.reread()
            self._drop_recovery()
            return session
        # A backup in the recovery folder would be offered as lost work at every start.
        is_recovery = path.parent == self._folder
        opened, session = SessionFile.open(path, back_up=not is_recovery)
        self.close()
        if is_recovery:
            self._recovery = opened
        else:
            self._file = opened
        return session

    def save(self, snapshot: Snapshot, *, tidy: bool = False) -> None:
        if self._file is None:
            self._save_for_recovery(snapshot)
            return
        try:
            self._file.save(snapshot, tidy=tidy)
        except CopyfuseError:
            # The editor needs to hear why their own file failed, whether or not this works.
            with suppress(CopyfuseError):
                self._save_for_recovery(snapshot)
            raise
        self._drop_recovery()

    def save_as(self, path: Path, snapshot: Snapshot) -> None:
        with suppress(CopyfuseError):  # the old file must not miss this snapshot's typing
            self.save(snapshot, tidy=True)
        if own := self._own(path):
            if not own.is_tidy:  # the editor has agreed to replace whatever is there now
                own.rewrite(snapshot)
                self._drop_recovery()
            return
        created = SessionFile.create(path.resolve(), snapshot)
        self.close()
        self._file = created

    @property
    def is_tidy(self) -> bool:
        return self._file is None or self._file.is_tidy

    def close(self) -> None:
        """Whatever is only in the recovery folder is thrown away."""
        if self._file:
            self._file.close()
            self._file = None
        self._drop_recovery()

    def _own(self, path: Path) -> SessionFile | None:
        return self._file if self._file and self._file.path.resolve() == path.resolve() else None

    def _save_for_recovery(self, snapshot: Snapshot) -> None:
        try:
            if self._recovery:
                with suppress(SessionFileError):
                    self._recovery.save(snapshot)
                    return
            with explained("save", self._folder):
                self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if self._recovery:  # it is nobody else's, so whatever became of it, it can be replaced
                self._recovery.rewrite(snapshot)
            else:
                self._recovery = SessionFile.create(new_recovery_path(self._folder), snapshot)
        except SessionFileError as error:
            raise CopyfuseError(
                f"Could not keep a recovery copy in {self._folder}: {error.cause}."
            ) from error

    def _drop_recovery(self) -> None:
        if self._recovery:
            self._recovery.close()
            remove_quietly(self._recovery.path)
            remove_quietly(journal_of(self._recovery.path))
            self._recovery = None
