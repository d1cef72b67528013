"""The Themes pane: the settings, the list with its buttons, and how the work is going."""

from PySide6.QtWidgets import QProgressBar, QWidget

from copyfuse.session.board import Board
from copyfuse_gui.board.actions import BoardActions
from copyfuse_gui.board.drafter import Drafter
from copyfuse_gui.board.fields import Change
from copyfuse_gui.board.settings_bar import SettingsBar
from copyfuse_gui.board.theme_list import ThemeList
from copyfuse_gui.panels import widgets
from copyfuse_gui.panels.banner import Banner


class ThemesPane(QWidget):
    def __init__(self, change: Change, drafter: Drafter, actions: BoardActions) -> None:
        super().__init__()
        self._drafter, self._count = drafter, ""
        self.status = widgets.label(look="muted")
        self.status.setMinimumWidth(1)
        self.bar = QProgressBar(textVisible=False)
        self.bar.setAccessibleName("Progress")
        self.bar.setFixedSize(110, 10)
        self.cancel = widgets.button("Cancel", drafter.cancel, "quiet")
        name = widgets.label("Themes", "heading")
        title = widgets.header(name, self.status, None, self.bar, self.cancel)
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
        buttons = (widgets.action_button(action, text, "quiet") for action, text in names.items())
        tools = widgets.row(*buttons, None, margins=(6, 4))
        tools.setSpacing(0)
        layout = widgets.column(
            title,
            self.settings,
            widgets.frame(tools, "header"),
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
