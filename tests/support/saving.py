"""Saving from the window, and seeing what reached the disk."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QMessageBox

from copyfuse.store.session_file import SessionFile
from driving import until


def session_on_disk(path):
    """As a kill would leave it at this moment."""
    with TemporaryDirectory() as folder:
        for file in Path(path).parent.glob("*"):
            if file.name in (path.name, f"{path.name}-journal"):
                shutil.copyfile(file, Path(folder, file.name))
        file, session = SessionFile.open(Path(folder, path.name))
        file.close()
    return session


def on_disk(path):
    return session_on_disk(path).story.text


def recoverable(app, folder):
    """The stories in the recovery folder."""
    assert app.window.autosave.worker.wait(30)
    return [on_disk(path) for path in folder.glob("recovery/*.copyfuse")]


def save_as(app, path):
    """Through the real dialog, agreeing to replace a file."""

    def respond(dialog):
        dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
        # Not selectFile, which Qt ignores once the name box has the focus.
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()

    app.answer(respond)
    return app.window.files.save_as()


def complaint():
    until(lambda: isinstance(QApplication.activeModalWidget(), QMessageBox), 60)
    box = QApplication.activeModalWidget()
    text = box.text()
    box.accept()
    return text
