"""What mining found and the editor's answers about it, saved as each is given."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QSettings, Signal

from copyfuse_gui.tasks.worker import Worker

if TYPE_CHECKING:
    from copyfuse.learning.mining.archive import Mined
    from copyfuse.learning.mining.pairs import Doubt
    from copyfuse.learning.mining.review import Review
    from copyfuse.learning.mining.saving import MinedFiles

QUEUE_SUFFIX = ".review.json"


class Queue(QObject):
    changed = Signal()  # `review`, `problem` or `is_saved`

    def __init__(self, parent: QObject, settings: QSettings) -> None:
        super().__init__(parent)
        self.review: Review | None = None
        self.tally: dict[str, int] = {}  # the pairs of each kind, as last saved
        self.problem = ""  # why the last answers are not on disk
        self.is_saved = True
        self.worker = Worker(self, writes=True)
        self._settings = settings
        self._answers: dict[int, Doubt] = {}  # those that are not known to be on disk
        self._saves = 0
        # Of the pairs and the queue that were last in use, in this run or an earlier one.
        pairs, queue = (str(settings.value(f"archive_{key}", "")) for key in ("pairs", "queue"))
        self.paths = (Path(pairs), Path(queue)) if pairs and queue else None

    def begin(
        self, mined: "Mined", pairs: Path, done: Callable[[], None], failed: Callable[[str], None]
    ) -> None:
        paths = pairs, queue_beside(pairs)
        self._open(paths, lambda: files_at(*paths).save_mined(mined), done, failed)

    def resume(
        self, paths: tuple[Path, Path], done: Callable[[], None], failed: Callable[[str], None]
    ) -> None:
        def load() -> "Review":
            from copyfuse.learning.mining.review import load_review

            # Saved at once, as a crash may have come between the queue and its pairs.
            return files_at(*paths).save_answers(load_review(paths[1]), ())

        self._open(paths, load, done, failed)

    def answer(self, index: int, chosen: Iterable[int] | None) -> None:
        assert self.review is not None
        self.review = self.review.answered(index, chosen)
        self._answers[index] = self.review.doubts[index]
        self.save()

    def save(self) -> None:
        if (review := self.review) is None or (paths := self.paths) is None:
            return
        self._saves += 1
        answers, turn = list(self._answers.values()), self._saves

        def write() -> dict[str, int]:
            if turn < self._saves:  # a later save is waiting, which has these answers too
                return {}
            return _tally(files_at(*paths).save_answers(review, answers))

        self.is_saved = False
        self.worker.submit(write, partial(self._saved, turn), self._not_saved)
        self.changed.emit()

    def _open(
        self,
        paths: tuple[Path, Path],
        read: Callable[[], "Review"],
        done: Callable[[], None],
        failed: Callable[[str], None],
    ) -> None:
        def take(found: tuple["Review", dict[str, int]]) -> None:
            self.review, self.tally = found
            self.paths, self._answers, self.problem, self.is_saved = paths, {}, "", True
            for key, path in zip(("pairs", "queue"), paths, strict=True):
                self._settings.setValue(f"archive_{key}", str(path))
            self._settings.sync()
            done()
            self.changed.emit()

        self.worker.submit(lambda: (review := read(), _tally(review)), take, failed)

    def _saved(self, turn: int, tally: dict[str, int]) -> None:
        if turn == self._saves:
            self.tally, self._answers, self.problem, self.is_saved = tally, {}, "", True
            self.changed.emit()

    def _not_saved(self, message: str) -> None:
        self.problem = message
        self.changed.emit()


def queue_beside(pairs: Path) -> Path:
    return pairs.parent / (pairs.stem + QUEUE_SUFFIX)


def files_at(pairs: Path, queue: Path) -> "MinedFiles":
    from copyfuse.learning.mining.saving import MinedFiles

    return MinedFiles(pairs, queue)


def _tally(review: "Review") -> dict[str, int]:
    return Counter(pair.edit.value for pair in review.pairs())
