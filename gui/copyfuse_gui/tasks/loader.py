"""Download and load the models in the background, with progress, cancel and retry."""

from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from copyfuse.models.download import models_ready
from copyfuse.progress import Progress
from copyfuse.text.style_sheet import StyleSheet
from copyfuse_gui.tasks.job import Job, Stage
from copyfuse_gui.tasks.model_host import HOST
from copyfuse_gui.tasks.smoothness import import_pipelines
from copyfuse_gui.tasks.worker import give_way

if TYPE_CHECKING:
    from copyfuse.engine import Engine
    from copyfuse.weights import Weights


class Loader(QObject):
    changed = Signal()  # `stage` or `problem`
    imported = Signal()
    loaded = Signal()
    restyled = Signal()  # `engine` has other weights, or another style sheet

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.engine: Engine | None = None
        self.downloading = False
        self.has_imported = False  # so the window's thread can use the pipelines at once
        self._job = Job(self)
        self._job.changed.connect(self.changed)

    @property
    def stage(self) -> Stage | None:
        """None unless loading."""
        return self._job.stage

    @property
    def problem(self) -> str:
        return self._job.problem

    def is_importing(self) -> bool:
        """Other jobs wait: two threads that import the same large libraries can trip each other."""
        return self.stage is not None and not self.has_imported

    def warm_up(self) -> None:
        """Have the models load in their own process, before this one is ready for them."""
        HOST.start()

    def start(self) -> None:
        if self.engine or self.stage:
            return
        self.downloading = False
        self._job.start("Loading the language models", self._load, self._ready)

    def restyle(self, weights: "Weights", style: StyleSheet) -> None:
        if self.engine:
            self.engine = replace(self.engine, weights=weights, style=style)
            self.restyled.emit()

    def cancel(self) -> None:
        self._job.cancel(
            "The download was cancelled. Copyfuse cannot fuse until it has its models."
        )

    def _load(self, progress: Progress) -> "Engine":
        if not models_ready():  # here, as it reads the adapters to name their folders
            self._job.worker.post(self._note_downloading)
        import_pipelines()
        self._job.worker.post(self._note_imported)
        self._job.worker.check_cancelled()
        return HOST.engine(progress, give_way)

    def _note_downloading(self) -> None:
        self.downloading = True
        self.changed.emit()

    def _note_imported(self) -> None:
        self.has_imported = True
        self.imported.emit()

    def _ready(self, engine: "Engine") -> None:
        self.engine = engine
        self.changed.emit()
        self.loaded.emit()
