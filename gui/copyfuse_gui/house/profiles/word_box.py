"""A field for a list of words."""

from PySide6.QtWidgets import QPlainTextEdit


def word_box(name: str, example: str) -> QPlainTextEdit:
    box = QPlainTextEdit(tabChangesFocus=True, placeholderText=example)
    box.setAccessibleName(name)
    box.setProperty("look", "field")
    box.document().setDocumentMargin(8)
    return box
