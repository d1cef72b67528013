"""Write every change to disk within a second, off the window's thread."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from copyfuse.errors import CopyfuseError
from copyfuse.session.state import Session
from copyfuse_gui.desk import Desk
from copyfuse_gui.worker import Worker

if TYPE_CHECKING:
    from copyfuse.store.keeper import Keeper

_DELAY_MS = 400
_RETRY_MS = 3000


class Autosave(QObject):
    changed = Signal()  # `path` or `problem`

    def __init__(self, desk: Desk, recovery_folder: Path) -> None:
        super().__init__(desk)
        self.path: Path | None = None  # None until the editor has named a file
        self.problem = ""
        self.worker = Worker(self)
        self._desk, self._folder = desk, recovery_folder
        self._files_held = 0
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._save_behind)
        desk.changed.connect(self.save_soon)

    @cached_property
    def _keeper(self) -> "Keeper":
        """Only for the worker's jobs: sqlite-utils imports pandas, which takes a while."""
        from copyfuse.store.keeper import Keeper

        return Keeper(self._folder)

    def find_abandoned(self, found: Callable[[list[Path]], None]) -> None:
        self.worker.submit(lambda: self._keeper.abandoned(), found, lambda _message: found([]))

    def discard_abandoned(self, path: Path) -> None:
        self.worker.run(lambda: self._keeper.discard_abandoned(path))

    def save_soon(self) -> None:
        # Not restarted by each keystroke, or steady typing would never be saved.
        if not self._timer.isActive() or self._timer.interval() != _DELAY_MS:
            self._timer.start(_DELAY_MS)

    def save_now(self) -> bool:
        """Whether the editor's own file now has everything."""
        if self.path is None:
            return False
        if not self._timer.isActive() and self.worker.run(lambda: self._keeper.is_tidy):
            return True
        self._timer.stop()
        snapshot = self._desk.session.snapshot()
        try:
            self.worker.run(lambda: self._keeper.save(snapshot, tidy=True))
        except CopyfuseError as error:
            self._report(str(error))
            return False
        self._report("")
        return True

    def save_as(self, path: Path) -> None:
        snapshot = self._desk.session.snapshot()
        self.worker.run(lambda: self._keeper.save_as(path, snapshot))
        self._now_at(path)

    def open(self, path: Path) -> None:
        session = self.worker.run(lambda: self._keeper.open(path))
        self._desk.load(session)
        self._now_at(None if path.parent == self._folder else path)

    def begin(self, session: Session) -> None:
        self.worker.submit(lambda: self._keeper.close(), lambda _: None, self._report)
        self._desk.load(session)
        self._now_at(None)
        if not session.is_empty:
            self.save_soon()

    def close(self) -> None:
        """Let go of the file, and of any recovery copy."""
        self.worker.run(lambda: self._keeper.close())
        self._now_at(None)

    def _now_at(self, path: Path | None) -> None:
        self._timer.stop()
        self._files_held += 1
        self.path = path
        self._report("")

    def _save_behind(self) -> None:
        snapshot, held = self._desk.session.snapshot(), self._files_held

        def report(problem: str | None) -> None:
            if held == self._files_held:  # or else the news is about the file before
                self._report(problem or "")

        self.worker.submit(lambda: self._keeper.save(snapshot), report, report)

    def _report(self, problem: str) -> None:
        self.problem = problem
        if problem and not self._timer.isActive():
            self._timer.start(_RETRY_MS)
        self.changed.emit()
