"""The one way to work in the background: a thread whose answers arrive on the window's thread."""

import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from functools import cache, partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from shiboken6 import isValid

from copyfuse.errors import CopyfuseError

T = TypeVar("T")

UNEXPECTED = "Something went wrong inside Copyfuse."

_SECONDS_TO_WRITE = 60
_SECONDS_TO_GIVE_WAY = 0.04


def _ignore(*_news: object) -> None:
    pass


class Worker(QObject):
    """Runs jobs in order, until its owner is deleted or passed to `stop_workers`.

    With `newest_only`, a job cancels all that came before it. If it `writes` files, its jobs run
    whatever happens, and only their answers are dropped.
    """

    def __init__(self, owner: QObject, *, newest_only: bool = False, writes: bool = False) -> None:
        super().__init__(owner)
        self.writes = writes
        self._newest_only = newest_only
        self._jobs: deque[tuple[Callable[[], Any], Future[Any], int, bool]] = deque()
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None
        self._revision = self._running_revision = 0  # each cancel starts a new one
        self._is_stopped = False
        self._deliver = _relay().sent.emit
        self._delayed: Callable[[], object] = _ignore
        self._delay = QTimer(self, singleShot=True)
        self._delay.timeout.connect(self._end_delay)

    def submit(
        self,
        job: Callable[[], T],
        done: Callable[[T], object] = _ignore,
        failed: Callable[[str], object] = _ignore,
    ) -> None:
        """`failed` gets a message for the editor. An unexpected error is then raised as well."""
        if self._newest_only:
            self.cancel()
        answer = partial(self._if_wanted, self._revision, partial(_answer, done, failed))
        self._enqueue(job, answer, must_run=self.writes)

    def submit_awaited(
        self, job: Callable[[], T], ended: Callable[[], None] = _ignore
    ) -> Future[T]:
        """For a job that the window's thread waits for, which nothing may therefore cancel."""
        return self._enqueue(job, lambda _future: ended(), must_run=True)

    def after(self, milliseconds: int, submit: Callable[[], object]) -> None:
        """Call `submit` after a pause, unless it is cancelled, or another takes its place."""
        if self._newest_only:
            self.cancel()
        self._delayed = submit
        self._delay.start(milliseconds)

    def hurry(self) -> None:
        """Cut that pause short."""
        if self._delay.isActive():
            self._delay.start(0)

    def cancel(self) -> None:
        """Drop all that is waiting. The job under way ends at its next `check_cancelled`."""
        self._revision += 1
        self._delay.stop()
        with self._lock:
            self._jobs = deque(each for each in self._jobs if each[-1])

    def stop(self) -> None:
        """Cancel for good."""
        self._is_stopped = True
        self.cancel()

    def check_cancelled(self) -> None:
        """For a long job to call often."""
        if not self._is_wanted(self._running_revision):
            raise CancelledError

    def post(self, news: Callable[[], object]) -> None:
        """For a job to call `news` on the window's thread, unless it is cancelled by then."""
        self._deliver(partial(self._if_wanted, self._running_revision, news))

    def wait(self, seconds: float) -> bool:
        """Whether the thread ran out of jobs in time."""
        if thread := self._thread:
            thread.join(seconds)
        return self._thread is None

    def _is_wanted(self, revision: int) -> bool:
        return revision == self._revision and not self._is_stopped and isValid(self)

    def _if_wanted(self, revision: int, call: Callable[..., object], *arguments: object) -> None:
        if self._is_wanted(revision):
            call(*arguments)

    def _end_delay(self) -> None:
        submit, self._delayed = self._delayed, _ignore
        self._if_wanted(self._revision, submit)

    def _enqueue(
        self, job: Callable[[], T], ended: Callable[[Future[T]], None], *, must_run: bool
    ) -> Future[T]:
        future: Future[T] = Future()
        future.add_done_callback(lambda own: self._deliver(partial(ended, own)))
        with self._lock:
            self._jobs.append((job, future, self._revision, must_run))
            if self._thread is None:
                self._thread = threading.Thread(target=self._work, daemon=True)
                self._thread.start()
        return future

    def _work(self) -> None:
        while True:
            with self._lock:
                if not self._jobs:
                    self._thread = None
                    return
                job, future, self._running_revision, must_run = self._jobs.popleft()
            try:
                if not must_run:
                    give_way()
                    self.check_cancelled()
                future.set_result(job())
            except BaseException as error:
                future.set_exception(error)


def give_way() -> None:
    """For a worker: let the window finish what it is doing, which sharing the GIL would double."""
    if threading.current_thread() is not threading.main_thread():
        _relay().catch_up()


def stop_workers(owner: QObject) -> None:
    """Its own, and those of all its parts."""
    for worker in owner.findChildren(Worker):
        worker.stop()


def wait_for_workers(owner: QObject, seconds: float) -> bool:
    """Whether all their threads ended. Those that write files are let finish."""
    workers = list(owner.findChildren(Worker))
    written = [worker.wait(_SECONDS_TO_WRITE) for worker in workers if worker.writes]
    return all(written) and all(worker.wait(seconds) for worker in workers)


def _answer(
    done: Callable[[T], object], failed: Callable[[str], object], future: Future[T]
) -> None:
    match future.exception():
        case None:
            done(future.result())
        case CopyfuseError() as error:
            failed(str(error))
        case error:
            failed(f"{UNEXPECTED} Your work is still here.")
            raise error


class _Relay(QObject):
    """Carries calls to the window's thread. It outlives any worker that is deleted mid-job."""

    sent = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.sent.connect(self._call, Qt.ConnectionType.QueuedConnection)
        self._asked: tuple[threading.Event, float] | None = None

    def catch_up(self) -> None:
        """Wait for the window's next turn. If it is held up, as by waiting for us, only once."""
        asked = self._asked
        if asked is None or asked[0].is_set():
            self._asked = asked = threading.Event(), time.monotonic() + _SECONDS_TO_GIVE_WAY
            self.sent.emit(asked[0].set)
        asked[0].wait(asked[1] - time.monotonic())

    def _call(self, call: Callable[[], None]) -> None:
        call()


_relay = cache(_Relay)
