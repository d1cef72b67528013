"""Write every change to one session to disk within a second, off the window's thread."""

import sys
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from copyfuse.errors import CopyfuseError
from copyfuse.session.state import Session
from copyfuse_gui.tasks.waiting import wait_for
from copyfuse_gui.tasks.worker import UNEXPECTED, Worker

if TYPE_CHECKING:
    from copyfuse.store.keeper import Keeper

T = TypeVar("T")

_DELAY_MS = 400
_RETRY_MS = 3000
_NOT_SAVED = "Could not save, because something went wrong inside Copyfuse."


class Autosave(QObject):
    changed = Signal()  # `path` or `problem`
    replaced = Signal()  # `session`

    def __init__(self, parent: QObject, recovery_folder: Path) -> None:
        super().__init__(parent)
        self.session = Session()
        self.path: Path | None = None  # None until the editor has named a file
        self.problem = ""
        self.worker = Worker(self, writes=True)
        self._folder = recovery_folder
        self._files_held = 0
        self._is_held_up = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._save_behind)

    @cached_property
    def _keeper(self) -> "Keeper":
        """Only for the worker's jobs: sqlite-utils imports pandas, which takes a while."""
        from copyfuse.store.keeper import Keeper

        return Keeper(self._folder)

    def find_abandoned(self, found: Callable[[list[Path]], None]) -> None:
        self.worker.submit(lambda: self._keeper.abandoned(), found, lambda _message: found([]))

    def discard_abandoned(self, path: Path) -> None:
        self._wait(lambda: self._keeper.discard_abandoned(path), "Discarding…")

    def save_soon(self) -> None:
        # Not restarted by each keystroke, or steady typing would never be saved.
        if not self._timer.isActive() or self._timer.interval() != _DELAY_MS:
            self._timer.start(_DELAY_MS)

    def save_now(self) -> bool:
        """Whether the editor's own file now has everything."""
        if self.path is None:
            return False
        is_behind, snapshot = self._timer.isActive(), self.session.snapshot()
        self._timer.stop()

        def save() -> None:
            if is_behind or snapshot.splices or not self._keeper.is_tidy:
                self._keeper.save(snapshot, tidy=True)

        try:
            self._wait(save, f"Saving {self.path.name}…")
        except CopyfuseError as error:
            self._report(str(error))
        except Exception:  # if this were raised, a window that is closing would not stop to ask
            self._report(_NOT_SAVED)
            sys.excepthook(*sys.exc_info())
        else:
            self._report("")
        return not self.problem

    def save_as(self, path: Path) -> None:
        snapshot = self.session.snapshot()
        self._wait(lambda: self._keeper.save_as(path, snapshot), f"Saving {path.name}…")
        self._now_at(path)

    def open(self, path: Path) -> None:
        self.session = self._wait(lambda: self._read(path), f"Opening {path.name}…")
        self.replaced.emit()
        self._timer.stop()
        self._now_at(None if path.parent == self._folder else path)

    def begin(self, session: Session) -> None:
        self.worker.submit(self._let_go, failed=self._report)
        self.session = session
        self.replaced.emit()
        self._timer.stop()
        self._now_at(None)
        if not session.is_empty:
            self.save_soon()

    def close(self) -> None:
        """Let go of the file, and of any recovery copy."""
        self.worker.submit_awaited(self._let_go).result()
        self._timer.stop()
        self._now_at(None)

    def _read(self, path: Path) -> Session:
        from copyfuse.formats.sessions import read_missing_threads

        read_missing_threads(session := self._keeper.open(path))
        return session

    def _let_go(self) -> None:
        if "_keeper" in vars(self):
            self._keeper.close()

    def _wait(self, job: Callable[[], T], doing: str) -> T:
        """No save may queue up behind the job, which can leave another session's file open."""
        self._is_held_up = True
        try:
            return wait_for(self.worker, job, doing)
        finally:
            self._is_held_up = False

    def _now_at(self, path: Path | None) -> None:
        self._files_held += 1
        self.path = path
        self._report("")

    def _save_behind(self) -> None:
        if self._is_held_up:
            self.save_soon()
            return
        snapshot, held = self.session.snapshot(), self._files_held

        def report(problem: str | None) -> None:
            if held == self._files_held:  # or else the news is about the file before
                self._report(_NOT_SAVED if problem and UNEXPECTED in problem else problem or "")

        self.worker.submit(lambda: self._keeper.save(snapshot), report, report)

    def _report(self, problem: str) -> None:
        self.problem = problem
        if problem and not self._timer.isActive():
            self._timer.start(_RETRY_MS)
        self.changed.emit()
