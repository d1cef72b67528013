"""The Edit menu: undo and redo for the whole session, and the clipboard for the box in use."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit

from copyfuse_gui.document.desk import Desk
from copyfuse_gui.widgets.actions import Actions


class EditMenu(QObject):
    def __init__(self, desk: Desk, actions: Actions) -> None:
        super().__init__(desk)
        self._history, self._actions = desk.histories, actions
        for action, command in {
            actions.undo: self._history.undo,
            actions.redo: self._history.redo,
            actions.cut: partial(_in_focused_box, "cut"),
            actions.copy: partial(_in_focused_box, "copy"),
            actions.paste: partial(_in_focused_box, "paste"),
            actions.select_all: partial(_in_focused_box, "selectAll"),
        }.items():
            action.triggered.connect(command)
        self._history.undoTextChanged.connect(self._show_history)
        self._history.redoTextChanged.connect(self._show_history)
        self._show_history()

    def _show_history(self) -> None:
        actions, history = self._actions, self._history
        actions.undo.setText(f"&Undo {history.undoText()}".strip())
        actions.undo.setEnabled(history.canUndo())
        actions.redo.setText(f"&Redo {history.redoText()}".strip())
        actions.redo.setEnabled(history.canRedo())


def _in_focused_box(command: str) -> None:
    if isinstance(box := QApplication.focusWidget(), QPlainTextEdit | QLineEdit):
        getattr(box, command)()
