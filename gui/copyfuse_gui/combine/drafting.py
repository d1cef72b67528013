"""Read reports and write their draft in the background, with progress and cancel."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from copyfuse.errors import CopyfuseError
from copyfuse.progress import Progress
from copyfuse.reports.dates import report_from
from copyfuse.reports.draft import CombinedDraft
from copyfuse.session.board import Arrival
from copyfuse.weights import Candidate, Weights
from copyfuse_gui.document.desk import Desk
from copyfuse_gui.tasks.job import Job, Stage
from copyfuse_gui.tasks.loader import Loader

if TYPE_CHECKING:
    from copyfuse.reports.combiner import Combiner

_OPENING = "Opening the reports"


@dataclass(frozen=True, eq=False)
class _InUse(Weights):
    """Whichever profile is in use. A new Combiner would reword the themes that are told already."""

    loader: Loader

    def favour(self, candidate: Candidate) -> float:
        assert self.loader.engine
        return self.loader.engine.weights.favour(candidate)


class Drafting(QObject):
    changed = Signal()  # `stage` or `problem`
    arrived = Signal(object, object)  # the Arrivals, and why any other files could not be read

    def __init__(self, desk: Desk, loader: Loader) -> None:
        super().__init__(desk)
        self._desk, self._loader = desk, loader
        self._reading, self._writing = (Job(self, loader.is_importing) for _ in range(2))
        self._unread: list[Path] = []
        self._asked: object = None
        self._combiner = cache(self._new_combiner)
        for signal in (self._reading.changed, self._writing.changed, loader.changed):
            signal.connect(self.changed)
        desk.replaced.connect(self._forget)
        for signal in (desk.replaced, desk.board_changed, loader.loaded):
            signal.connect(self._follow)

    @property
    def stage(self) -> Stage | None:
        return self._reading.stage or self._writing.stage

    @property
    def problem(self) -> str:
        """Why the draft is behind the board, and is not catching up."""
        return self._writing.problem or self._reading.problem

    def read(self, paths: Sequence[Path]) -> None:
        def done(answer: tuple[list[Arrival], list[str]]) -> None:
            self.arrived.emit(*answer)

        unread = self._unread = [*(self._unread if self._reading.stage else ()), *paths]
        self._reading.start(_OPENING, lambda progress: _read(unread, progress), done)

    def cancel(self) -> None:
        self._reading.cancel()
        if self._writing.stage:
            self._writing.cancel("Stopped. The draft is not up to date.")

    def resume(self) -> None:
        self._asked = None
        self._reading.cancel()
        self._follow()

    def _forget(self) -> None:
        self._reading.cancel()
        self._writing.cancel()
        self._asked, self._combiner = None, cache(self._new_combiner)

    def _new_combiner(self) -> "Combiner":
        from copyfuse.reports.combiner import Combiner

        engine = self._loader.engine
        assert engine
        return Combiner(replace(engine, weights=_InUse(engine.weights.values, self._loader)))

    def _follow(self) -> None:
        board, combiner = self._desk.session.board, self._combiner
        if board.settled or not board.reports:
            self._asked = None
            self._writing.cancel()
        elif self._loader.engine and board.request != self._asked:
            request = self._asked = board.request

            def combine(progress: Progress) -> CombinedDraft:
                return combiner().combine(*request, progress)

            self._writing.start("Writing the story", combine, self._desk.settle_board)


def _read(paths: Sequence[Path], progress: Progress) -> tuple[list[Arrival], list[str]]:
    from copyfuse.formats.documents import read_document

    arrivals, refusals = [], []
    for number, path in enumerate(paths):
        progress(_OPENING, number, len(paths))
        try:
            arrivals.append(report_from(read_document(path), path.stem))
        except CopyfuseError as error:
            refusals.append(str(error))
    return arrivals, refusals
