"""What the desktop expects of a program: an icon, and that it opens the files it is handed."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QTimer
from PySide6.QtGui import QFileOpenEvent, QGuiApplication, QIcon

import copyfuse_resources

ICON = Path(copyfuse_resources.__file__).with_name("copyfuse.svg")


def join(window: QObject, open_file: Callable[[Path], None]) -> None:
    """Call before the window is shown."""
    QGuiApplication.setWindowIcon(QIcon(str(ICON)))
    # Other desktops name the file on the command line, and a filter slows every event.
    if sys.platform == "darwin" and (application := QCoreApplication.instance()):
        application.installEventFilter(_FinderFiles(window, open_file))


class _FinderFiles(QObject):
    def __init__(self, window: QObject, open_file: Callable[[Path], None]) -> None:
        super().__init__(window)
        self._open_file = open_file

    def eventFilter(self, _watched: QObject, event: QEvent, /) -> bool:
        if not isinstance(event, QFileOpenEvent):
            return False
        # Not at once: a dialog would hold up the Finder.
        QTimer.singleShot(0, self, partial(self._open_file, Path(event.file())))
        return True
