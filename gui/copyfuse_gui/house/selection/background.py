"""The slow reading of the story, told which words its suggestions and cuts must keep."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt

from copyfuse_gui.background import Background, Job, Task
from copyfuse_gui.desk import Desk
from copyfuse_gui.house.selection.facts import Facts
from copyfuse_gui.loader import Loader
from copyfuse_gui.solver import Solver

if TYPE_CHECKING:
    from copyfuse.session.reviewer import Reviewer


class KeepingBackground(Background):
    def __init__(self, desk: Desk, loader: Loader, solver: Solver, facts: Facts) -> None:
        super().__init__(desk, loader, solver)
        self._facts = facts
        # Queued, so that a new session is wholly in place before it is read again.
        facts.keeping_changed.connect(self.restyled, Qt.ConnectionType.QueuedConnection)

    def ask(self, task: Task, job: Job, done: Callable[[Any], None]) -> None:
        keeper = self._facts.keeper

        def run(reviewer: "Reviewer") -> Any:
            reviewer.keep = keeper
            return job(reviewer)

        super().ask(task, run, done)
