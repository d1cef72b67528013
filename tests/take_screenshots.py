"""Retake docs/images with `python tests/take_screenshots.py`. Needs Xvfb and xdotool."""

import os
import tempfile
from pathlib import Path

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from copyfuse.session.diagram import ArcState
from driving import Driver, pause, start_display, until

IMAGES = Path(__file__).parents[1] / "docs" / "images"


def take(app, name):
    app.point(QPoint(0, 0))
    pause(0.3)
    app.window.grab().save(str(IMAGES / f"{name}.png"))


def main(folder):
    app = Driver(folder)
    window = app.window
    window.resize(1280, 820)
    window.commands.example.trigger()
    app.solved()
    window.autosave.save_as(folder / "Footbridge.copyfuse")
    joins = [link for link in window.solver.diagram.links if link.target.kind == "join"]
    window.steering.select(app.join())
    take(app, "window")

    window.steering.activate(next(link for link in joins if "which" in link.label).target)
    app.solved()
    window.commands.themes["dark"].trigger()
    window.commands.go_tree.trigger()
    until(lambda: window.canvas.tree.drawing.words)
    take(app, "tree-dark")

    window.commands.themes["light"].trigger()
    window.commands.go_graph.trigger()
    window.steering.select(app.join(ArcState.CANDIDATE))
    window.steering.pin()
    app.solved()
    take(app, "clash")
    app.close()


if __name__ == "__main__":
    os.environ["QT_SCALE_FACTOR"] = "2"
    start_display("2880x1920")
    application = QApplication([])
    IMAGES.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
