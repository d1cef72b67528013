"""The board's commands, declared once with their words and keys, and the Combine menu."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from copyfuse_gui.widgets.actions import new_action, new_menu


class BoardActions:
    def __init__(self, window: QWidget) -> None:
        action = partial(new_action, window)

        self.add = action("&Add Reports…", "Ctrl+Shift+O")
        self.paste = action("&Paste as a Report", "Ctrl+Shift+V")
        self.go_board = action("Go to the &Board", "Ctrl+6")
        self.use = action("Use Draft as the &Story", "Ctrl+U")

        self.graph = action("Open Theme in the &Graph", "E", "Return", "Enter")
        self.earlier = action("Pin &Earlier", "Ctrl+Up")
        self.later = action("Pin &Later", "Ctrl+Down")
        self.move = action("&Move Sentence To…", "M")
        self.split = action("Split Off as a &New Theme", "N")
        self.join = action("&Join Theme With…", "J")
        self.include = action("&Include Theme", "I")
        self.drop = action("&Drop Theme", "X", "Del")
        self.release = action("&Reset Theme", "U")
        # These work only while the list of themes has the keyboard.
        self.on_themes = [
            [self.graph, self.earlier, self.later],
            [self.move, self.split, self.join],
            [self.include, self.drop, self.release],
        ]
        self.menu = new_menu(
            window, "&Combine", [self.add, self.paste], [self.go_board, self.use], *self.on_themes
        )
        for group in self.on_themes:
            for key in group:
                key.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
