"""The commands that mine an archive, and take up the review of it again."""

import os
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QSettings, Signal
from PySide6.QtWidgets import QWidget

from copyfuse.progress import Progress
from copyfuse_gui.house.actions import HouseActions
from copyfuse_gui.house.archive.queue import QUEUE_SUFFIX, Queue, files_at, queue_beside
from copyfuse_gui.house.archive.window import ArchiveWindow
from copyfuse_gui.house.forms import last_folder
from copyfuse_gui.tasks.job import Job
from copyfuse_gui.tasks.loader import Loader
from copyfuse_gui.widgets import dialogs

if TYPE_CHECKING:
    from copyfuse.learning.mining.archive import Mined

_MOST_EXPLAINED = 3


class Mining(QObject):
    said = Signal(str)
    refused = Signal(str)
    training_wanted = Signal(object)  # from the pairs at this Path

    def __init__(
        self, parent: QWidget, loader: Loader, actions: HouseActions, settings: QSettings
    ) -> None:
        super().__init__(parent)
        self.job, self.queue = Job(self, loader.is_importing), Queue(self, settings)
        self._parent, self._settings = parent, settings
        self._window: ArchiveWindow | None = None
        actions.mine.triggered.connect(lambda: self.window.bring_up(self.window.form))
        actions.review.triggered.connect(self._review)
        actions.open_queue.triggered.connect(self._choose_queue)
        actions.review.setEnabled(self.queue.paths is not None)
        self.queue.changed.connect(lambda: actions.review.setEnabled(True))
        self.job.failed.connect(self._tell_failure)

    @property
    def window(self) -> ArchiveWindow:
        if self._window is None:
            self._window = ArchiveWindow(
                self._parent, self.job, self.queue, self._settings, self._train
            )
            self._window.form.asked.connect(self._mine)
        return self._window

    def recolour(self) -> None:
        if self._window:
            self._window.recolour()

    def may_leave(self) -> bool:
        """Whether the answers are on disk, or the editor is willing to lose them."""
        question = f"{self.queue.problem}\n\nYour latest answers in the review will be lost."
        return not self.queue.problem or dialogs.confirm(self._parent, question, "Lose Them")

    def _mine(self, original: Path | None, edited: Path | None, pairs: Path) -> None:
        def mine(progress: Progress) -> "Mined":
            from copyfuse.learning.mining.archive import mine_archive

            files_at(pairs, queue_beside(pairs)).earlier()  # a wrong name is refused at once
            return mine_archive(original, edited, progress)

        if self.may_leave():
            folders = [folder for folder in (original, edited) if folder]
            self.job.start("Listing the stories", mine, partial(self._keep, pairs, folders))

    def _keep(self, pairs: Path, folders: list[Path], mined: "Mined") -> None:
        skipped = list(mined.skipped)
        for parent in sorted({folder.parent for folder in folders} - {Path(pairs.anchor)})[::-1]:
            skipped = [line.replace(f"{parent}{os.sep}", "") for line in skipped]

        def done() -> None:
            title = f"{mined.stories:,} {'story' if mined.stories == 1 else 'stories'} compared"
            self.window.summary.tell(title, skipped)
            self.window.turn_to(self.window.summary)
            if not self.window.isVisible():
                self.said.emit(f"{title}. House ▸ Review Doubtful Sentences goes on from there.")

        def failed(message: str) -> None:
            reasons = [] if mined.stories else skipped[:_MOST_EXPLAINED]
            self.job.failed.emit("\n".join([message, *reasons]))

        self.queue.begin(mined, pairs, done, failed)

    def _tell_failure(self, message: str) -> None:
        if not self.window.isVisible():
            self.refused.emit(f"Mining stopped. {message}")

    def _review(self) -> None:
        if self.job.stage:
            self.window.bring_up(self.window.form)
        elif self.queue.review:
            self.window.review()
        elif self.queue.paths:
            self._resume(self.queue.paths)

    def _choose_queue(self) -> None:
        start = self.queue.paths[1].parent if self.queue.paths else last_folder(self._settings)
        filters = ["Review queues (*.json)", "All files (*)"]
        if not self.may_leave() or not (queue := dialogs.ask_to_open(self._parent, start, filters)):
            return
        pairs: Path | None = queue.with_name(queue.name.removesuffix(QUEUE_SUFFIX) + ".jsonl")
        if not queue.name.endswith(QUEUE_SUFFIX):  # the command line names the two apart
            first = queue.with_name("pairs.jsonl")
            pairs = dialogs.ask_to_save(self._parent, "Save Its Edits", first, "Pairs")
        if pairs:
            self.job.cancel()
            self._resume((pairs, queue))

    def _resume(self, paths: tuple[Path, Path]) -> None:
        def done() -> None:
            self.window.summary.tell("", ())
            self.window.review()

        self.queue.resume(paths, done, self.refused.emit)

    def _train(self) -> None:
        def hand_over(_nothing: None) -> None:
            if self.queue.paths and not self.queue.problem:
                self.window.close()
                self.training_wanted.emit(self.queue.paths[0])

        self.queue.worker.submit(lambda: None, hand_over, self.refused.emit)  # after the last save
