"""An unexpected error saves the work, shows a dialog, and logs where it happened."""

import traceback
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from types import TracebackType

import platformdirs
from PySide6.QtWidgets import QMessageBox, QWidget

from copyfuse_gui.dialogs import message_box


def log_path() -> Path:
    return platformdirs.user_log_path("copyfuse", appauthor=False) / "errors.log"


class Reporter:
    """A `sys.excepthook`."""

    def __init__(self, window: QWidget, save: Callable[[], None], log: Path) -> None:
        self._window, self._save, self._log = window, save, log
        self._showing = False

    def __call__(
        self, kind: type[BaseException], _error: BaseException, trace: TracebackType | None
    ) -> None:
        # The error's own message is left out, because it may quote the story.
        report = "".join(traceback.format_tb(trace)) + kind.__qualname__
        with suppress(OSError):  # the dialog has the report too
            self._log.parent.mkdir(parents=True, exist_ok=True)
            with self._log.open("a", encoding="utf-8") as log:
                log.write(f"{datetime.now():%Y-%m-%d %H:%M:%S}\n{report}\n\n")
        if self._showing:
            return
        self._showing = True
        self._save()
        box = message_box(
            self._window,
            "Something went wrong inside Copyfuse.",
            "Your work is still here, and you can carry on. If it happens again, undo your last "
            f"step and report the details, which contain none of your text.\n\nLog: {self._log}",
            QMessageBox.Icon.Critical,
        )
        box.setDetailedText(report)
        box.finished.connect(self._dismissed)
        box.open()

    def _dismissed(self) -> None:
        self._showing = False
