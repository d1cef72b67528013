"""Raise an error that quotes the copy in each kind of place, and count the dialogs for each."""

import json
import sys
import threading
from pathlib import Path

from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

from copyfuse.store import tables
from copyfuse_gui.tasks.loader import Loader
from driving import pause, until
from real_window import run_window


def fail(story):
    try:
        Path(story).read_text()
    except OSError as error:
        error.add_note(story)
        raise ValueError(story) from error


class Unpaintable(QWidget):
    def paintEvent(self, _event):
        painter = QPainter(self)
        painter.drawText(0, 0, story := self.window().story.box.text)
        fail(story)


class Doomed:
    def __init__(self, story):
        self.story = story

    def __del__(self):
        fail(self.story)


def dismiss(look=lambda: None):
    """The words of each dialog until they stop coming."""
    until(QApplication.activeModalWidget)
    said = []
    while (box := QApplication.activeModalWidget()) and len(said) < 5:
        said.append(box.text() + box.informativeText() + box.detailedText())
        box.accept()
        look()
        pause(0.1)
    return said


def work(app):
    window, shown = app.window, {}
    window.files.open(Path(sys.argv[1]))
    window.autosave.save_as(Path(sys.argv[1]).with_suffix(".copyfuse").absolute())

    window.desk.changed.connect(slot := lambda: fail(app.story))
    window.story.box.insertPlainText("Slot. ")
    window.desk.changed.disconnect(slot)
    shown["slot"] = dismiss()

    window.exports.worker.submit(lambda story=app.story: fail(story), print, len)
    shown["worker"] = dismiss()

    threading.Thread(target=fail, args=[app.story]).start()
    shown["thread"] = dismiss()

    Doomed(app.story)

    (broken := Unpaintable(window)).show()
    shown["paint"] = dismiss(broken.update)
    broken.deleteLater()

    write, tables.write_drafts = tables.write_drafts, lambda *_, story=app.story: fail(story)
    window.story.box.insertPlainText("Saving. ")
    asked = []

    def stay(_newest):
        box = next(b for b in window.findChildren(QMessageBox) if "Save your work" in b.text())
        asked.append(box.text())
        box.button(QMessageBox.StandardButton.Cancel).click()

    app.answer(stay)
    assert not window.close() and asked
    shown["saving"] = dismiss()
    tables.write_drafts = write
    print(json.dumps(shown))
    assert window.close()


if __name__ == "__main__":
    Loader.warm_up = Loader.start = lambda _: None
    sys.exit(run_window(work, strict=False))
