"""The strip of everyday commands along the top of the window."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QFrame, QPushButton, QWidget

from copyfuse_gui.widgets import controls, icons
from copyfuse_gui.widgets.actions import Actions
from copyfuse_gui.widgets.theme import colours

_PIXELS_A_BUTTON = 43  # without its words, and with its share of the gaps


class Toolbar(QFrame):
    """Of push buttons, which Tab reaches as it does every other control."""

    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self._icons: dict[QPushButton, str] = {}
        layout = controls.row(
            self._button(actions.open, "folder-open"),
            self._button(actions.save, "save"),
            _rule(),
            self._button(actions.undo, "undo-2"),
            self._button(actions.redo, "redo-2"),
            self._button(actions.find, "search"),
            _rule(),
            self._button(actions.fuse, "merge", "Fuse"),
            self._button(actions.shorten, "scissors", "Shorten"),
            self._button(actions.lock, "lock", "Lock"),
            self._button(actions.comment, "message-square-plus", "Comment"),
            _rule(),
            self._button(actions.go_review, "list-checks", "Review"),
            self._button(actions.show_changes, "file-diff", "Changes"),
            self._button(actions.cut_story, "ruler", "Cut to length…"),
            self._button(actions.export_tracked, "file-output", "Export…"),
            None,
            self._button(actions.inspector, "info", "Inspector"),
            margins=(8, 4),
        )
        layout.setSpacing(3)
        self.setLayout(layout)
        self.setProperty("look", "header")
        self._labels = {button: button.text() for button in self._icons}
        self.recolour()
        self.setMinimumWidth(_PIXELS_A_BUTTON * len(self._icons))

    def resizeEvent(self, _event: QResizeEvent, /) -> None:
        """In a narrow window the last buttons lose their words."""
        labels, measure = self._labels, self.fontMetrics().horizontalAdvance
        room = self.width() - self.minimumWidth()
        for button, text in labels.items():
            room -= measure(text)
            button.setText(text if room >= 0 else "")

    def recolour(self) -> None:
        for button, name in self._icons.items():
            button.setIcon(
                icons.icon(name, colours().join if self._labels[button] else colours().ink)
            )

    def _button(self, action: QAction, icon: str, text: str = "") -> QPushButton:
        made = controls.action_button(action, text and f" {text}", "tool")  # Qt leaves no gap
        made.setIconSize(QSize(16, 16))
        self._icons[made] = icon
        return made


def _rule() -> QWidget:
    rule = QFrame()
    rule.setProperty("look", "rule")
    rule.setFixedSize(9, 18)
    return rule
