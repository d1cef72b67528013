"""Slow work in the background, with progress and cancel."""

import threading
from collections.abc import Callable
from typing import Any

from copyfuse.progress import Progress
from PySide6.QtCore import QObject, Signal

from copyfuse.errors import CopyfuseError
from copyfuse_gui.loader import Stage
from copyfuse_gui.worker import Worker


class Job(QObject):
    """One piece of work at a time. Starting another stops it at its next word of progress."""

    changed = Signal()
    _progressed = Signal(object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.stage: Stage | None = None  # None unless it is running
        self.problem = ""
        self.worker = Worker(self, newest_only=True)
        self._stopped = threading.Event()
        self._progressed.connect(self._show)

    def start(self, what: str, work: Callable[[Progress], Any], done: Callable[..., None]) -> None:
        self._stopped.set()
        stopped = self._stopped = threading.Event()

        def progress(what: str, so_far: int, total: int) -> None:
            if stopped.is_set():
                raise CopyfuseError("Cancelled.")
            self._progressed.emit(stopped, Stage(what, so_far, total))

        def finished(answer: object) -> None:
            self.stop()
            done(answer)

        self.stage, self.problem = Stage(what), ""
        self.worker.submit(lambda: work(progress), finished, self.stop)
        self.changed.emit()

    def stop(self, problem: str = "") -> None:
        self._stopped.set()
        self.worker.cancel()
        self.stage, self.problem = None, problem
        self.changed.emit()

    def _show(self, stopped: threading.Event, stage: Stage) -> None:
        if not stopped.is_set():
            self.stage = stage
            self.changed.emit()
