"""The few modal dialogs. File names and story text in them are always plain text."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QApplication,
    QFileDialog,
    QInputDialog,
    QLabel,
    QMessageBox,
    QProgressDialog,
    QWidget,
)


def message_box(
    parent: QWidget, text: str, detail: str = "", icon: QMessageBox.Icon = QMessageBox.Icon.Warning
) -> QMessageBox:
    box = QMessageBox(icon, "Copyfuse", "", QMessageBox.StandardButton.Ok, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    box.setInformativeText(detail)
    box.finished.connect(box.deleteLater)
    return box


def tell(parent: QWidget, text: str) -> None:
    message_box(parent, text).open()


def confirm(parent: QWidget, question: str, yes: str, no: str = "Cancel") -> bool:
    """The default is no."""
    box = message_box(parent, question)
    box.setStandardButtons(QMessageBox.StandardButton.NoButton)
    agree = box.addButton(yes, QMessageBox.ButtonRole.AcceptRole)
    box.setDefaultButton(box.addButton(no, QMessageBox.ButtonRole.RejectRole))
    box.exec()
    return box.clickedButton() is agree


def progress(doing: str, *, may_cancel: bool) -> QProgressDialog:
    dialog = QProgressDialog(QApplication.activeWindow(), minimum=0, maximum=0)
    dialog.setWindowTitle("Copyfuse")
    dialog.setAccessibleName(doing)
    dialog.setLabel(QLabel(doing, textFormat=Qt.TextFormat.PlainText))
    if not may_cancel:
        dialog.setCancelButton(None)
    dialog.setModal(True)
    dialog.show()
    return dialog


def ask_length(parent: QWidget, words: int, first: int) -> int | None:
    """How many words a story of `words` is to be cut to."""
    dialog = QInputDialog(parent)
    dialog.setWindowTitle("Cut Story to Length")
    dialog.setLabelText(f"The story has {words:,} words. How many should it have?")
    dialog.setIntRange(1, 999_999)  # with `words` as the most, a typed 800 could stop at 80
    dialog.setIntStep(10)
    dialog.setIntValue(first)
    dialog.setOkButtonText("Propose Cuts")
    length = dialog.intValue() if dialog.exec() else None
    dialog.deleteLater()
    return length


def ask_text(parent: QWidget, title: str, question: str, first: str) -> str | None:
    text, given = QInputDialog.getText(parent, title, question, text=first)
    return text if given else None


def ask_to_open(parent: QWidget, folder: Path, filters: list[str]) -> Path | None:
    dialog = QFileDialog(parent, "Open", str(folder), ";;".join(filters))
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    return next(iter(_chosen(dialog)), None)


def ask_for_several(parent: QWidget, title: str, folder: Path, filters: list[str]) -> list[Path]:
    dialog = QFileDialog(parent, title, str(folder), ";;".join(filters))
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
    return _chosen(dialog)


def ask_to_save(parent: QWidget, title: str, suggestion: Path, kind: str) -> Path | None:
    """The dialog adds the suffix itself, so that it asks before replacing the right file."""
    dialog = QFileDialog(parent, title, str(suggestion.parent), f"{kind} (*{suggestion.suffix})")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suggestion.suffix.removeprefix("."))
    dialog.selectFile(suggestion.name)
    return next(iter(_chosen(dialog)), None)


def _chosen(dialog: QFileDialog) -> list[Path]:
    chosen = list(map(Path, dialog.selectedFiles())) if dialog.exec() else []
    dialog.deleteLater()
    return chosen
