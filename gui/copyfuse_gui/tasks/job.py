"""Long work in the background, which tells how far it has got and can be cancelled."""

import threading
import time
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from copyfuse.errors import CopyfuseError
from copyfuse.progress import Progress
from copyfuse_gui.tasks.loader import Loader, Stage
from copyfuse_gui.tasks.worker import Worker

T = TypeVar("T")

_NEWS_EVERY = 0.1  # seconds


class Job(QObject):
    """One piece of work at a time. Starting another stops it at its next word of progress."""

    changed = Signal()  # `stage` or `problem`
    failed = Signal(str)
    _progressed = Signal(object, object)

    def __init__(self, parent: QObject, loader: Loader) -> None:
        super().__init__(parent)
        self.stage: Stage | None = None  # None unless it is running
        self.problem = ""
        self.worker = Worker(self, newest_only=True)
        self._loader = loader
        self._cancelled = threading.Event()
        self._progressed.connect(self._hear, Qt.ConnectionType.QueuedConnection)

    def start(self, what: str, work: Callable[[Progress], T], done: Callable[[T], object]) -> None:
        """`work` must save nothing, since it may be cancelled as it ends."""
        self._cancelled.set()
        cancelled = self._cancelled = threading.Event()
        told = 0.0

        def progress(what: str, done: int, total: int) -> None:
            nonlocal told
            if cancelled.is_set():
                raise CopyfuseError("Cancelled.")
            if time.monotonic() - told > _NEWS_EVERY:
                told = time.monotonic()
                self._progressed.emit(cancelled, Stage(what, done, total))

        def run() -> T:
            # Two threads that import the same large libraries can trip each other.
            while self._loader.stage and not self._loader.has_imported:
                cancelled.wait(_NEWS_EVERY)
                progress(what, 0, 0)
            return work(progress)

        def finished(answer: T) -> None:
            self.stop()
            done(answer)

        def failed(message: str) -> None:
            self.stop(message)
            self.failed.emit(message)

        self.problem = ""
        self.worker.submit(run, finished, failed)
        self._show(Stage(what))

    def stop(self, problem: str = "") -> None:
        self._cancelled.set()
        self.worker.cancel()
        self.problem = problem
        self._show(None)

    def _hear(self, cancelled: threading.Event, stage: Stage) -> None:
        if self.stage and not cancelled.is_set():
            self._show(stage)

    def _show(self, stage: Stage | None) -> None:
        self.stage = stage
        self.changed.emit()
