"""The banners for the one-time download of the models."""

from PySide6.QtWidgets import QWidget

from copyfuse_gui.tasks.loader import Loader
from copyfuse_gui.widgets import controls
from copyfuse_gui.widgets.banner import Banner


class Downloads(QWidget):
    def __init__(self, loader: Loader) -> None:
        super().__init__()
        self._loader = loader
        self.progress = Banner("info", cancel=loader.cancel)
        self.progress.bar.show()
        self.failure = Banner("problem", try_again=loader.start)
        self.setLayout(controls.column(self.progress, self.failure))
        loader.changed.connect(self._refresh)

    def _refresh(self) -> None:
        self.failure.say(self._loader.problem)
        stage = self._loader.stage
        if stage is None or not self._loader.downloading:
            self.progress.say("")
            return
        large = stage.total > 1e6
        amount = f" {stage.done / 1e6:.0f} of {stage.total / 1e6:.0f} MB." if large else ""
        self.progress.say(f"Setting up, this once. {stage.what}…{amount} You can write meanwhile.")
        self.progress.bar.setRange(0, 1000 if stage.total else 0)
        self.progress.bar.setValue(1000 * stage.done // max(stage.total, 1))
