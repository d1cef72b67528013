"""Start the window as its users do, in a script's own process, and work it from inside."""

import os
import subprocess
import sys
from pathlib import Path

from copyfuse.models.cache import cache_folder


def run_window(work, *arguments, strict=True):
    """Gives the exit status. With `strict`, any error ends the process, and shows no dialog."""
    from PySide6.QtCore import QTimer

    from copyfuse_gui import app
    from copyfuse_gui.shell.window import MainWindow
    from driving import Driver

    class Inside(Driver):
        def __init__(self, window):
            self.window = window

    def fail(*error):
        sys.__excepthook__(*error)
        os._exit(1)

    def begin(window):
        try:
            work(Inside(window))
        except BaseException:
            fail(*sys.exc_info())

    def start_and_work(window, *files):
        if strict:
            sys.excepthook = fail
        start(window, *files)
        QTimer.singleShot(0, window, lambda: begin(window))

    start, MainWindow.start = MainWindow.start, start_and_work
    return app.main(list(map(str, arguments)))


def launch(home, *arguments, **environment):
    """Python, off screen and at home in `home`, as the leader of its own group of processes."""
    folders = {f"XDG_{kind}_HOME": str(home / kind.lower()) for kind in ("CONFIG", "DATA", "STATE")}
    paths = filter(None, [str(Path(__file__).parent), os.getenv("PYTHONPATH")])
    usual = {"QT_QPA_PLATFORM": "offscreen", "PYTHONPATH": os.pathsep.join(paths)}
    return subprocess.Popen(
        [sys.executable, *map(str, arguments)],
        cwd=home,
        env=os.environ | folders | usual | {"COPYFUSE_CACHE": str(cache_folder())} | environment,
        encoding="utf-8",
        start_new_session=True,
        **dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE),
    )


def last_words(process, seconds=60):
    """Its status and errors. The pipes stay open while any child lives, so an orphan fails this."""
    try:
        errors = process.communicate(timeout=seconds)[1]
    except subprocess.TimeoutExpired:
        os.killpg(process.pid, 9)
        raise
    return process.returncode, errors
