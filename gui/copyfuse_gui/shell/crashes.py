"""An unexpected error saves the work, shows a dialog, and logs where it happened."""

import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from types import TracebackType

import platformdirs
from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QMessageBox, QWidget

from copyfuse_gui.widgets.dialogs import message_box

# An error in painting comes back as soon as its dialog goes, and would keep the editor from saving.
_QUIET_SECONDS = 60


def log_path() -> Path:
    return platformdirs.user_log_path("copyfuse", appauthor=False) / "errors.log"


class Reporter(QObject):
    """A `sys.excepthook`, which any thread may call."""

    _failed = Signal(str)

    def __init__(self, window: QWidget, save: Callable[[], None], log: Path) -> None:
        super().__init__(window)
        self._window, self._save, self._log = window, save, log
        self._showing = False
        self._last_seen: dict[str, float] = {}
        # Queued, because no dialog may open inside a paint event or on another thread.
        self._failed.connect(self._show, Qt.ConnectionType.QueuedConnection)

    def install(self) -> None:
        """Python's own hooks would print the error's message, and desktops log what is printed."""
        sys.excepthook = self
        threading.excepthook = lambda fault: self(*fault[:3])
        sys.unraisablehook = lambda fault: self._write(_report(fault.exc_value))

    def __call__(
        self, _kind: type[BaseException], error: BaseException | None, trace: TracebackType | None
    ) -> None:
        report = _report(error)
        # Python keeps the last error's variables, and Qt crashes if a painter among them lives on.
        traceback.clear_frames(trace)
        self._failed.emit(report)

    def _show(self, report: str) -> None:
        self._save()
        now, before = time.monotonic(), self._last_seen.get(report)
        if before is not None and now - before < _QUIET_SECONDS:
            return
        self._last_seen[report] = now
        self._write(report)
        if self._showing:
            return
        self._showing = True
        box = message_box(
            self._window,
            "Something went wrong inside Copyfuse.",
            "Your work is still here, and you can carry on. If it happens again, undo your last "
            f"step and report the details, which contain none of your text.\n\nLog: {self._log}",
            QMessageBox.Icon.Critical,
        )
        box.setDetailedText(report)
        box.finished.connect(lambda: self._dismissed(report))
        box.open()

    def _dismissed(self, report: str) -> None:
        self._showing, self._last_seen[report] = False, time.monotonic()

    def _write(self, report: str) -> None:
        with suppress(OSError):  # the dialog has the report too
            self._log.parent.mkdir(parents=True, exist_ok=True)
            with self._log.open("a", encoding="utf-8", errors="backslashreplace") as log:
                log.write(f"{datetime.now():%Y-%m-%d %H:%M:%S}\n{report}\n\n")


def _report(error: BaseException | None) -> str:
    """Places in the code and kinds of error. Messages are left out: they may quote the story."""
    return "\n\nwhich came from\n".join(
        "".join(traceback.format_tb(each.__traceback__)) + type(each).__qualname__
        for each in _with_causes(error)
    )


def _with_causes(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or error.__context__
