"""A worker's long job, as the editor sees it: how far it has got, and why it stopped."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, Signal

from copyfuse.progress import Progress
from copyfuse_gui.tasks.worker import Worker

T = TypeVar("T")

_NEWS_EVERY = 0.1  # seconds


@dataclass(frozen=True, slots=True)
class Stage:
    what: str
    done: int = 0
    total: int = 0  # 0 if unknown


class Job(QObject):
    """One piece of work at a time. Starting another stops it at its next word of progress."""

    changed = Signal()  # `stage` or `problem`
    failed = Signal(str)

    def __init__(self, owner: QObject, must_wait: Callable[[], bool] = lambda: False) -> None:
        super().__init__(owner)
        self.stage: Stage | None = None  # None unless it is running
        self.problem = ""
        self.worker = Worker(self, newest_only=True)
        self._must_wait = must_wait

    def start(self, what: str, work: Callable[[Progress], T], done: Callable[[T], object]) -> None:
        """`work` must save nothing, since it may be cancelled as it ends."""
        told = 0.0

        def progress(what: str, done: int, total: int) -> None:
            nonlocal told
            self.worker.check_cancelled()
            if time.monotonic() - told > _NEWS_EVERY:
                told = time.monotonic()
                self.worker.post(partial(self._show, Stage(what, done, total)))

        def run() -> T:
            while self._must_wait():
                time.sleep(_NEWS_EVERY)
                self.worker.check_cancelled()
            return work(progress)

        def finished(answer: T) -> None:
            self.cancel()
            done(answer)

        def failed(message: str) -> None:
            self.cancel(message)
            self.failed.emit(message)

        self.problem = ""
        self.worker.submit(run, finished, failed)
        self._show(Stage(what))

    def cancel(self, problem: str = "") -> None:
        self.worker.cancel()
        self.problem = problem
        self._show(None)

    def _show(self, stage: Stage | None) -> None:
        self.stage = stage
        self.changed.emit()
