"""Starting, failing and stopping."""

import os
import subprocess
import sys

import pytest
from PySide6.QtWidgets import QApplication

from copyfuse_gui.shell import crashes
from drafting import FERRY
from driving import until


def run(script, tmp_path, **environment):
    folders = {f"XDG_{kind}_HOME": str(tmp_path) for kind in ("CONFIG", "DATA", "STATE")}
    return subprocess.run(
        [sys.executable, "-c", f"{script}\nfrom copyfuse_gui.app import main\nexit(main([]))"],
        env=os.environ | folders | {"QT_QPA_PLATFORM": "offscreen"} | environment,
        capture_output=True,
        text=True,
        timeout=120,
        check=False,
    )


def test_nothing_heavy_is_imported_before_the_window_and_quitting_mid_job_is_clean(tmp_path):
    script = """
import sys, time
from copyfuse_gui.shell.window import MainWindow

def start(window):
    heavy = {"spacy", "ortools", "sklearn", "ctranslate2", "pandas", "pygraphviz", "numpy"}
    print(window.isVisible(), sorted(heavy & set(sys.modules)), flush=True)
    window.solver.worker.submit(lambda: time.sleep(600), print, print)
    window.close()

MainWindow.start = start
"""
    ended = run(script, tmp_path)
    assert (ended.returncode, ended.stdout) == (0, "True []\n")
    assert "Traceback" not in ended.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="is about X and the Linux loader")
@pytest.mark.parametrize(
    ("broken", "advice"),
    [
        ("libEGL.so.1", "libEGL.so.1 is missing"),  # fails the import
        ("libxcb-cursor.so.0", "sudo apt install"),  # makes Qt abort
        ("unused", "cannot open its window"),  # there is just no display
    ],
)
def test_when_qt_cannot_start_the_cause_is_named(tmp_path, broken, advice):
    (tmp_path / broken).touch()
    ended = run("", tmp_path, QT_QPA_PLATFORM="xcb", DISPLAY="", LD_LIBRARY_PATH=str(tmp_path))
    assert ended.returncode == 1
    assert advice in ended.stderr
    assert "Traceback" not in ended.stderr


def test_an_unexpected_error_is_shown_and_logged_without_any_copy(app, tmp_path, monkeypatch):
    def broken(_engine, sentences, _choices, **_options):
        raise ValueError(sentences[0].text)

    log = tmp_path / "logs" / "errors.log"
    reporter = crashes.Reporter(app.window, app.window.autosave.save_soon, log)
    monkeypatch.setattr(sys, "excepthook", reporter)
    monkeypatch.setattr("copyfuse.editing.fuse.fuse_sentences", broken)
    app.fuse(FERRY)
    until(QApplication.activeModalWidget)
    box = QApplication.activeModalWidget()
    assert "ValueError" in log.read_text()
    assert "ferry" not in log.read_text() + box.detailedText()
    box.accept()
    assert app.story == FERRY
