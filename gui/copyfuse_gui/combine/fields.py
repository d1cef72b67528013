"""The board's text fields, and the way that its panes hand in a change."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit

from copyfuse.session.board import Board

# Takes a change to the board, and the words that complete "Undo …".
Change = Callable[[Callable[[Board], Board], str], None]


def field(name: str, placeholder: str, typed: Callable[[str], None]) -> QLineEdit:
    made = QLineEdit(placeholderText=placeholder, maxLength=120)
    made.setAccessibleName(name)
    made.setProperty("look", "field")
    made.setAcceptDrops(False)  # a dropped file is a report, not a name
    made.setTextMargins(3, 2, 3, 2)

    def finished() -> None:
        if made.isModified():
            made.setModified(False)
            typed(made.text())

    made.editingFinished.connect(finished)
    return made


def fill(box: QLineEdit, text: str) -> None:
    """Unless the editor is typing in it."""
    if not box.isModified() and box.text() != text:
        box.setText(text)
        box.setCursorPosition(0)
