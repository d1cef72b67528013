"""Teach a profile in the background, from a file of pairs or from the open session."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from copyfuse.learning.house.shelf import Shelf
from copyfuse.progress import Progress
from copyfuse.session.state import Session
from copyfuse_gui.house.profiles.library import Library
from copyfuse_gui.tasks.job import Job
from copyfuse_gui.tasks.loader import Loader

if TYPE_CHECKING:
    from copyfuse.learning.house.daily import Studied
    from copyfuse.learning.house.training import Training

FIRST_NAME = "House style"
STOPPED = "Stopped. The profile is as it was."


class Tutor(QObject):
    """The slow work touches no file. Its result is saved afterwards, in one step."""

    trained = Signal(object, str)  # the Training, and what came of it

    def __init__(self, parent: QObject, library: Library, loader: Loader) -> None:
        super().__init__(parent)
        self.job = Job(self, loader.is_importing)
        self._library, self._loader = library, loader

    @property
    def is_free(self) -> bool:
        return self._loader.engine is not None and self.job.stage is None

    def train(self, name: str, pairs: Path) -> None:
        engine, shelf = self._loader.engine, self._library.shelf
        assert engine

        def work(progress: Progress) -> "Training":
            from copyfuse.learning.house.examples import read_pairs
            from copyfuse.learning.house.training import train

            return train(shelf.load_or_start(name), read_pairs(pairs), engine, progress)

        def done(training: "Training") -> None:
            self._library.do(
                _adopting(training, name), lambda news: self.trained.emit(training, news)
            )

        self.job.start("Reading the pairs", work, done)

    def learn(self, name: str, session: Session, *, switch: bool) -> None:
        engine, shelf = self._loader.engine, self._library.shelf
        drafts, board = tuple(session.drafts.values()), session.board
        assert engine

        def work(progress: Progress) -> "Studied":
            from copyfuse.learning.house.daily import edits_in, study

            shelf.load_or_start(name)  # a bad name or file is refused before the wait
            return study(edits_in(drafts, board), engine, progress)

        self.job.start(
            "Studying the edits",
            work,
            lambda studied: self._library.do(_learning(studied, name, switch)),
        )


def _adopting(training: "Training", name: str) -> Callable[[Shelf], str]:
    def adopt(shelf: Shelf) -> str:
        if not training.adopted:
            return "Training gave a worse result, so nothing was changed."
        shelf.save(training.applied_to(shelf.load_or_start(name)))
        return f"“{shelf.use(name).name}” is trained, and now in use."

    return adopt


def _learning(studied: "Studied", name: str, switch: bool) -> Callable[[Shelf], str]:
    def keep(shelf: Shelf) -> str:
        from copyfuse.learning.house.daily import learn

        before = shelf.load_or_start(name)
        learned = learn(before, studied)
        if learned.profile != before:
            shelf.save(learned.profile)
        if switch and shelf.find(name):
            shelf.use(name)
        return learned.summary

    return keep
