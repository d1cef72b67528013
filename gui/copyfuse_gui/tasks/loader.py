"""Download and load the models in the background, with progress, cancel and retry."""

import threading
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from copyfuse.errors import CopyfuseError
from copyfuse.models.download import models_ready
from copyfuse.text.style_sheet import StyleSheet
from copyfuse_gui.tasks.model_host import HOST
from copyfuse_gui.tasks.smoothness import import_pipelines
from copyfuse_gui.tasks.worker import Worker

if TYPE_CHECKING:
    from copyfuse.engine import Engine
    from copyfuse.weights import Weights


@dataclass(frozen=True, slots=True)
class Stage:
    what: str
    done: int = 0
    total: int = 0  # 0 if unknown


class Loader(QObject):
    changed = Signal()  # `stage` or `problem`
    imported = Signal()
    loaded = Signal()
    restyled = Signal()  # `engine` has other weights, or another style sheet
    _progressed = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.engine: Engine | None = None
        self.stage: Stage | None = None  # None unless loading
        self.problem = ""
        self.downloading = False
        self.has_imported = False  # so the window's thread can use the pipelines at once
        self.worker = Worker(self, newest_only=True)
        self._cancelled = threading.Event()
        self._progressed.connect(self._show_progress)

    def warm_up(self) -> None:
        """Have the models load in their own process, before this one is ready for them."""
        HOST.start()

    def start(self) -> None:
        if self.engine or self.stage:
            return
        self.stage, self.problem = Stage("Loading the language models"), ""
        self.downloading = not models_ready()
        self.changed.emit()
        self.worker.submit(import_pipelines, self._load, self._failed)

    def restyle(self, weights: "Weights", style: StyleSheet) -> None:
        if self.engine:
            self.engine = replace(self.engine, weights=weights, style=style)
            self.restyled.emit()

    def cancel(self) -> None:
        self._cancelled.set()
        self.worker.cancel()
        self._failed("The download was cancelled. Copyfuse cannot fuse until it has its models.")

    def _load(self, _nothing: None) -> None:
        self.has_imported = True
        self.imported.emit()
        cancelled = self._cancelled = threading.Event()

        def progress(what: str, done: int, total: int) -> None:
            if cancelled.is_set():
                raise CopyfuseError("Cancelled.")
            self._progressed.emit(Stage(what, done, total))

        self.worker.submit(lambda: HOST.engine(progress), self._ready, self._failed)

    def _show_progress(self, stage: Stage) -> None:
        if self.stage:
            self.stage = stage
            self.changed.emit()

    def _ready(self, engine: "Engine") -> None:
        self.engine, self.stage = engine, None
        self.changed.emit()
        self.loaded.emit()

    def _failed(self, message: str) -> None:
        self.stage, self.problem = None, message
        self.changed.emit()
