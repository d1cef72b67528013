"""What stands beside the story until there is one."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame

from copyfuse_gui.widgets import controls
from copyfuse_gui.widgets.actions import Actions, keys_of
from copyfuse_gui.widgets.theme import copy_font

_MOST_RECENT = 3
_NAME_WIDTH = 320  # pixels


class Welcome(QFrame):
    def __init__(self, actions: Actions, add_reports: QAction) -> None:
        super().__init__()
        self._recent_menu = actions.recent
        self.setProperty("look", "page")
        title = controls.label("Join sentences without inventing a word.", wrap=True)
        title.setFont(copy_font(2.0))
        steps = (
            "Type or paste a story, or drop its file here.",
            f"Take the suggestions, or select sentences and press {keys_of(actions.fuse)} to fuse.",
            "Export it to Word, with your edits as tracked changes.",
        )
        lines = [controls.label(f"{n}.  {step}", wrap=True) for n, step in enumerate(steps, 1)]
        self.example = controls.button("Try an example", actions.example.trigger, "primary")
        buttons = controls.row(
            self.example,
            controls.button("Open…", actions.open.trigger),
            controls.button("Combine reports…", add_reports.trigger),
            None,
        )
        buttons.setContentsMargins(0, 10, 0, 0)
        self._recent = controls.column()
        promise = controls.label("Your copy never leaves this computer.", "muted")
        parts = controls.column(title, *lines, buttons, self._recent, promise, spacing=11)
        card = controls.frame(parts)
        card.setMaximumWidth(540)
        middle = controls.row(None, card, None)
        middle.setStretchFactor(card, 100)
        middle.setAlignment(card, Qt.AlignmentFlag.AlignVCenter)
        self.setLayout(controls.column(None, middle, None, margins=(24, 24)))
        self.list_recent()

    def list_recent(self) -> None:
        controls.empty(self._recent)
        for entry in self._recent_menu.actions()[:_MOST_RECENT]:
            path, elide = entry.data(), self.fontMetrics().elidedText
            name = elide(path.name, Qt.TextElideMode.ElideMiddle, _NAME_WIDTH)
            reopen = controls.button(f"Reopen {name}".replace("&", "&&"), entry.trigger, "quiet")
            reopen.setAccessibleName(f"Reopen {path.name}")
            reopen.setToolTip(controls.tip(str(path)))
            self._recent.addWidget(reopen)
