"""The House menu's commands, declared once with their words and keys."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from copyfuse_gui.widgets.actions import new_action, new_menu

# The review queue has a window of its own, and no menu.
QUEUE_KEYS = {
    "save": ("Save the answer and go on", "Return", "Enter"),
    "none": ("None of these", "0", "N"),
    "likely": ("Choose the likely ones", "L"),
    "back": ("Go back", "Left", "Backspace"),
    "skip": ("Go on without answering", "Right"),
    "withdraw": ("Take the answer back", "Del"),
    "up": ("The sentence above", "Up"),
    "down": ("The sentence below", "Down"),
}
# For Help: the keys that are in no menu, under the place where they work.
LOCAL_KEYS: dict[str, list[tuple[str, ...]]] = {
    "In the review of doubtful sentences": [
        ("Choose a sentence, or stop choosing it", "1 to 5"),
        ("The same, for the one with the frame", "Space"),
        *QUEUE_KEYS.values(),
    ],
    "After that review": [("Go back to the last sentence", "Left", "Backspace")],
    "In the rules": [("Search", "Ctrl+F"), ("Switch the rule on or off", "Space")],
    "In the facts": [
        ("The list before", "Left"),
        ("The next list", "Right"),
        ("Show it in the story", "Return"),
        ("Go to the story", "Esc"),
    ],
}


class HouseActions:
    def __init__(self, window: QWidget) -> None:
        action = partial(new_action, window)

        self.mine = action("&Mine an Archive…", "Ctrl+Shift+A")
        self.review = action("Review &Doubtful Sentences…", "Ctrl+Shift+D")
        self.open_queue = action("Open a Review &Queue…")

        self.rules = action("&What the Desk Reports…", "Ctrl+Shift+W")
        self.attach = action("&Attach a Record…", "Ctrl+Shift+R")
        self.choose = action("Choose An&other Record in the File…")
        self.detach = action("Detach the Re&cord")
        self.go_facts = action("&Go to the Facts", "Ctrl+7")
        self.keep = action("&Keep Reported Facts", on=True)

    def menu_in(self, window: QWidget, style: Sequence[QAction | QMenu]) -> QMenu:
        """`style` is the house style's own part of the menu."""
        return new_menu(
            window,
            "H&ouse",
            [self.mine, self.review, self.open_queue],
            [item.menuAction() if isinstance(item, QMenu) else item for item in style],
            [self.rules, self.keep],
            [self.attach, self.choose, self.detach, self.go_facts],
        )
