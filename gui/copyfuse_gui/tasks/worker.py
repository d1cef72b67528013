"""A background thread whose answers arrive on the window's thread."""

import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from copyfuse.errors import CopyfuseError

T = TypeVar("T")

UNEXPECTED = "Something went wrong inside Copyfuse."


class Worker(QObject):
    """Runs jobs in order. With `newest_only`, a job cancels all that came before it."""

    _finished = Signal(object)

    def __init__(self, parent: QObject, *, newest_only: bool = False) -> None:
        super().__init__(parent)
        self._newest_only = newest_only
        self._jobs: deque[tuple[Callable[[], Any], Future[Any], Callable[[], None]]] = deque()
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None
        self._revision = 0
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def submit(
        self,
        job: Callable[[], T],
        done: Callable[[T], object],
        failed: Callable[[str], object],
    ) -> None:
        """`failed` gets a message for the editor. An unexpected error is then raised as well."""
        if self._newest_only:
            self.cancel()
        future: Future[T] = Future()
        self._start(job, future, partial(self._answer, self._revision, future, done, failed))

    def run(self, job: Callable[[], T]) -> T:
        """Wait for the jobs before, and then for this one."""
        return self.start(job, lambda: None).result()

    def start(self, job: Callable[[], T], ended: Callable[[], None]) -> Future[T]:
        """`ended` is called on the window's thread, however the job went."""
        future: Future[T] = Future()
        self._start(job, future, ended)
        return future

    def cancel(self) -> None:
        """Drop the waiting jobs, and the answer of the one that is running."""
        self._revision += 1
        with self._lock:
            self._jobs.clear()

    def wait(self, seconds: float) -> bool:
        """Whether the thread ran out of jobs in time."""
        if thread := self._thread:
            thread.join(seconds)
        return self._thread is None

    def _start(self, job: Callable[[], T], future: Future[T], answer: Callable[[], None]) -> None:
        with self._lock:
            self._jobs.append((job, future, answer))
            if self._thread is None:
                self._thread = threading.Thread(target=self._work, daemon=True)
                self._thread.start()

    def _work(self) -> None:
        while True:
            with self._lock:
                if not self._jobs:
                    self._thread = None
                    return
                job, future, answer = self._jobs.popleft()
            try:
                future.set_result(job())
            except BaseException as error:
                future.set_exception(error)
            self._finished.emit(answer)

    def _deliver(self, answer: Callable[[], None]) -> None:
        answer()

    def _answer(
        self,
        revision: int,
        future: Future[T],
        done: Callable[[T], object],
        failed: Callable[[str], object],
    ) -> None:
        if revision != self._revision:
            return
        match future.exception():
            case None:
                done(future.result())
            case CopyfuseError() as error:
                failed(str(error))
            case error:
                failed(f"{UNEXPECTED} Your work is still here.")
                raise error
