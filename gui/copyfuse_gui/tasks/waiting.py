"""Wait for a worker's job while the window goes on painting, but takes no edits."""

from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import ExitStack
from typing import TypeVar

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication

from copyfuse_gui.tasks.worker import Worker
from copyfuse_gui.widgets import dialogs

T = TypeVar("T")

_UNANNOUNCED_MS = 1000
_NO_INPUT = QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents  # which is held back, not lost

_waits: list[QEventLoop] = []


def is_waiting() -> bool:
    """Timers and other workers' answers still arrive meanwhile."""
    return bool(_waits)


def wait_for(worker: Worker, job: Callable[[], T], doing: str, *, may_cancel: bool = False) -> T:
    """What `job` returns or raises. If it takes long, a dialog says what Copyfuse is `doing`."""
    loop = QEventLoop()
    future = worker.submit_awaited(job, lambda: loop.quit())
    with ExitStack() as afterwards:
        _waits.append(loop)
        afterwards.callback(_waits.pop)
        QApplication.setOverrideCursor(Qt.CursorShape.BusyCursor)
        afterwards.callback(QApplication.restoreOverrideCursor)
        QTimer.singleShot(_UNANNOUNCED_MS, loop, loop.quit)
        loop.exec(_NO_INPUT)
        if not future.done():
            dialog = dialogs.progress(doing, may_cancel=may_cancel)
            afterwards.callback(dialog.deleteLater)
            afterwards.callback(dialog.hide)
            dialog.canceled.connect(loop.quit)
            dialog.rejected.connect(loop.quit)
            loop.exec()
            if may_cancel and (dialog.wasCanceled() or not future.done()):
                raise CancelledError  # the job runs on, and its answer is dropped
        if not future.done():  # the dialog was closed, but the job cannot be left
            loop.exec(_NO_INPUT)
    return future.result()
