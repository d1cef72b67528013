"""The Themes pane: the settings, the list with its buttons, and how the work is going."""

from PySide6.QtWidgets import QProgressBar, QWidget

from copyfuse.session.board import Board
from copyfuse_gui.combine.actions import BoardActions
from copyfuse_gui.combine.drafting import Drafting
from copyfuse_gui.combine.fields import Change
from copyfuse_gui.combine.settings_bar import SettingsBar
from copyfuse_gui.combine.theme_list import ThemeList
from copyfuse_gui.widgets import controls
from copyfuse_gui.widgets.banner import Banner


class ThemesPane(QWidget):
    def __init__(self, change: Change, drafter: Drafting, actions: BoardActions) -> None:
        super().__init__()
        self._drafter, self._count = drafter, ""
        self.status = controls.label(look="muted")
        self.status.setMinimumWidth(1)
        self.bar = QProgressBar(textVisible=False)
        self.bar.setAccessibleName("Progress")
        self.bar.setFixedSize(110, 10)
        self.cancel = controls.button("Cancel", drafter.cancel, "quiet")
        name = controls.label("Themes", "heading")
        title = controls.header(name, self.status, None, self.bar, self.cancel)
        self.settings = SettingsBar(change)
        self.list = ThemeList(actions)
        self.stopped = Banner("problem", resume=drafter.resume)
        self.prompt = Banner("info", cancel=self.list.escaped.emit)
        names = {
            actions.graph: "Graph",
            actions.move: "Move",
            actions.split: "Split",
            actions.join: "Join",
            actions.include: "Include",
            actions.drop: "Drop",
            actions.release: "Reset",
        }
        buttons = (controls.action_button(action, text, "quiet") for action, text in names.items())
        tools = controls.row(*buttons, None, margins=(6, 4))
        tools.setSpacing(0)
        layout = controls.column(
            title,
            self.settings,
            controls.frame(tools, "header"),
            self.stopped,
            self.list,
            self.prompt,
        )
        layout.setStretchFactor(self.list, 1)
        self.setLayout(layout)
        drafter.changed.connect(self._show_progress)

    def show_board(self, board: Board) -> None:
        self.settings.show_settings(board.settings)
        self.list.show_draft(board.draft)
        self._count = "Waiting for the language models…" if board.reports else ""
        if board.draft:
            self._count = f"{len(board.draft.sentences)} of {len(board.draft.themes)} in the draft"
        self._show_progress()

    def _show_progress(self) -> None:
        stage, problem = self._drafter.stage, self._drafter.problem
        self.status.setText(f"{stage.what}…" if stage else "" if problem else self._count)
        self.stopped.say(problem)
        self.bar.setVisible(stage is not None)
        self.cancel.setVisible(stage is not None)
        if stage:
            self.bar.setRange(0, stage.total)
            self.bar.setValue(stage.done)
