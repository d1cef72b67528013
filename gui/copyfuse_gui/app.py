"""Start the application. Nothing heavy is imported until the window is up."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

from copyfuse_gui.shell import qt_libraries

_USAGE = "usage: copyfuse-gui [FILE...]\n\nOpen the window, with a tab for each story or session."


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    if {"-h", "--help"} & set(arguments):
        print(_USAGE)
        return 0
    try:
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        print(qt_libraries.advice(str(error)), file=sys.stderr)
        return 1
    with qt_libraries.start_up_explained():
        application = QApplication(["copyfuse", *arguments])
    application.setApplicationName("copyfuse")
    application.setDesktopFileName("copyfuse")
    return _run([Path(name) for name in application.arguments()[1:]])


def _run(files: list[Path]) -> int:
    import signal

    from PySide6.QtCore import QSettings, Qt, QTimer
    from PySide6.QtWidgets import QApplication

    from copyfuse.store.places import recovery_folder
    from copyfuse_gui.shell import crashes, desktop
    from copyfuse_gui.tasks import smoothness
    from copyfuse_gui.tasks.worker import wait_for_workers

    smoothness.before_starting()
    from copyfuse_gui.shell.window import MainWindow

    # Work is always on disk, so Ctrl+C in the terminal may simply end the process.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    settings = QSettings(
        QSettings.Format.IniFormat, QSettings.Scope.UserScope, "copyfuse", "window"
    )
    window = MainWindow(settings, recovery_folder())
    crashes.Reporter(window, lambda: window.autosave.save_soon(), crashes.log_path()).install()
    window.loader.imported.connect(
        smoothness.after_importing, Qt.ConnectionType.SingleShotConnection
    )
    desktop.join(window, window.files.open)
    window.show()
    QTimer.singleShot(50, lambda: window.start(*files))
    status = QApplication.exec()
    if not wait_for_workers(window, 0.5):
        # Python cannot shut down safely around a thread that is inside a solver or a socket.
        # The session and the settings were written when the window closed.
        os._exit(status)
    return status
