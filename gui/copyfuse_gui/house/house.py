"""The House menu: it makes the parts that learn from the desk, and joins them up."""

from pathlib import Path

from PySide6.QtCore import QObject, QSettings, Signal
from PySide6.QtWidgets import QMainWindow

from copyfuse_gui.document.desk import Desk
from copyfuse_gui.house.actions import HouseActions
from copyfuse_gui.house.archive.mining import Mining
from copyfuse_gui.house.forms import without_options
from copyfuse_gui.house.profiles.house_style import HouseStyle
from copyfuse_gui.house.selection.attaching import Attaching
from copyfuse_gui.house.selection.facts import Facts
from copyfuse_gui.house.selection.facts_pane import FactsPane
from copyfuse_gui.house.selection.rulebook import Rulebook
from copyfuse_gui.house.selection.rules_window import RulesWindow
from copyfuse_gui.tasks.job import Job
from copyfuse_gui.tasks.loader import Loader


class House(QObject):
    said = Signal(str)
    refused = Signal(str)

    def __init__(
        self,
        window: QMainWindow,
        desk: Desk,
        loader: Loader,
        settings: QSettings,
        data_folder: Path,
    ) -> None:
        super().__init__(window)
        self._window, self._settings = window, settings
        self.commands = actions = HouseActions(window)
        self.mining = Mining(window, loader, actions, settings)
        self.style = HouseStyle(window, desk, loader, settings)
        self.rulebook = Rulebook(self, data_folder / "rules", settings)
        self.learning = Job(self, loader.is_importing)
        self.facts = Facts(desk, self.rulebook, settings)
        self.attaching = Attaching(window, desk, self.rulebook, actions, settings)
        self.pane = FactsPane(desk, self.facts, actions)
        self._rules_window: RulesWindow | None = None
        self.menu = actions.menu_in(window, self.style.menu_items)
        self.mining.training_wanted.connect(self.style.learn_from)
        actions.rules.triggered.connect(self._show_rules)
        actions.go_facts.triggered.connect(self.pane.enter)
        actions.keep.setChecked(self.facts.is_keeping)
        actions.keep.toggled.connect(self.facts.set_keeping)
        for said in (self.mining.said, self.style.said, self.rulebook.said, self.attaching.said):
            said.connect(self.said)
        for refused in (self.mining.refused, self.attaching.refused):
            refused.connect(self.refused)
        for failed in (self.learning.failed, self.rulebook.failed):
            failed.connect(self._tell_failure)

    @property
    def rules_window(self) -> RulesWindow:
        if self._rules_window is None:
            self._rules_window = RulesWindow(
                self._window, self.rulebook, self.learning, self._settings
            )
        return self._rules_window

    def recolour(self) -> None:
        self.mining.recolour()
        self.pane.list.viewport().update()

    def _show_rules(self) -> None:
        self.rulebook.read()
        window = self.rules_window
        window.bring_up(window.form if self.learning.stage else window.page)

    def _tell_failure(self, message: str) -> None:
        if not (self._rules_window and self._rules_window.isVisible()):
            self.refused.emit(without_options(message))
