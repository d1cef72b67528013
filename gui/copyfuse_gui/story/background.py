"""The slow reading of the story, on one thread that always gives way to the editor's own solves."""

import threading
from collections.abc import Callable
from dataclasses import replace
from enum import IntEnum
from typing import TYPE_CHECKING, Any, cast
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from copyfuse.session.locks import locked_words, protected
from copyfuse.session.state import Session
from copyfuse_gui.document.desk import Desk
from copyfuse_gui.document.solver import Solver
from copyfuse_gui.house.selection.facts import Facts
from copyfuse_gui.tasks.loader import Loader
from copyfuse_gui.tasks.worker import Worker, give_way

if TYPE_CHECKING:
    from copyfuse.engine import Engine
    from copyfuse.session.reviewer import Reviewer

Reading = Callable[["Reviewer"], Any]

_PAINTING_MS = 80  # for which the window keeps the GIL to itself after a solve


class Task(IntEnum):
    """Most urgent first. One that is interrupted starts again later, from what it remembers."""

    JUDGE = 0
    CUT = 1
    READ = 2


class _Courteous:
    """A model that gives way before each use, so a solve waits for one call of it at most."""

    def __init__(self, model: object, give_way: Callable[[], None]) -> None:
        self._model, self._give_way = model, give_way

    def __getattr__(self, name: str) -> Any:
        self._give_way()
        return getattr(self._model, name)


class Background(QObject):
    failed = Signal(str)
    restyled = Signal()  # what was read so far was read with other weights, or words to keep

    def __init__(self, desk: Desk, loader: Loader, solver: Solver, facts: Facts) -> None:
        super().__init__(desk)
        self.worker = Worker(self, newest_only=True)
        self._desk, self._loader, self._solver, self._facts = desk, loader, solver, facts
        self._wanted: dict[Task, tuple[Reading, Callable[[Any], None]]] = {}
        # Each open story's, once the worker has made it: going back to a tab reads nothing twice.
        self._reviewers: WeakKeyDictionary[Session, list[Reviewer]] = WeakKeyDictionary()
        self._solver_idle = threading.Event()
        self._solver_idle.set()
        self._painted = QTimer(self, singleShot=True, interval=_PAINTING_MS)
        self._painted.timeout.connect(self._solver_idle.set)
        solver.changed.connect(self._follow_solver)
        # Queued, so that a new session is wholly in place before it is read again.
        facts.keeping_changed.connect(self.restyled, Qt.ConnectionType.QueuedConnection)
        loader.loaded.connect(self._go_on)
        loader.restyled.connect(self._restyle)
        desk.replaced.connect(self._drop_all)

    def ask(self, task: Task, job: Reading, done: Callable[[Any], None]) -> None:
        self._wanted[task] = (job, done)
        if task is min(self._wanted):
            self._go_on()

    def drop(self, task: Task) -> None:
        under_way = task is min(self._wanted, default=None)
        self._wanted.pop(task, None)
        if under_way:
            self._go_on()

    def give_way(self) -> None:
        """For a job to call often. It waits while the editor's solve runs, and ends a stale job."""
        give_way()
        self.worker.check_cancelled()
        while not self._solver_idle.wait(0.05):
            self.worker.check_cancelled()

    def _drop_all(self) -> None:
        self._wanted = {}
        self._go_on()

    def _follow_solver(self) -> None:
        if self._solver.busy:
            self._painted.stop()
            self._solver_idle.clear()
        else:
            self._painted.start()

    def _restyle(self) -> None:
        self._reviewers.clear()
        self._go_on()
        self.restyled.emit()

    def _go_on(self) -> None:
        self.worker.cancel()
        if not self._wanted or (engine := self._loader.engine) is None:
            return
        task = min(self._wanted)
        reviewers = self._reviewers.setdefault(self._desk.session, [])
        job, done = self._wanted[task]
        facts, locked = self._facts.keeper, protected(self._desk.session)

        def run() -> Any:
            if not reviewers:
                reviewers.append(self._new_reviewer(engine))
            reviewers[0].keep = lambda story: (*facts(story), *locked_words(locked, story))
            return job(reviewers[0])

        def finished(answer: object) -> None:
            self.drop(task)
            done(answer)

        def failed(message: str) -> None:
            self.drop(task)
            self.failed.emit(message)

        self.worker.submit(run, finished, failed)

    def _new_reviewer(self, engine: "Engine") -> "Reviewer":
        from copyfuse.session.reviewer import Reviewer

        shared = ("parser", "drafter", "critic", "language_model")
        models = {name: _Courteous(getattr(engine, name), self.give_way) for name in shared}
        return Reviewer(replace(engine, **cast(dict[str, Any], models)))
