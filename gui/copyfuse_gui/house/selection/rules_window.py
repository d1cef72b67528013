"""The window of what the desk reports, which turns between the rules and learning them."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QWidget

from copyfuse_gui.house.forms import PagedWindow, last_folder
from copyfuse_gui.house.selection.form import LearningForm
from copyfuse_gui.house.selection.rulebook import Rulebook
from copyfuse_gui.house.selection.rules_page import RulesPage
from copyfuse_gui.tasks.job import Job
from copyfuse_gui.widgets import dialogs

if TYPE_CHECKING:
    from copyfuse.selection.rules import RuleSet


class RulesWindow(PagedWindow):
    def __init__(self, parent: QWidget, rulebook: Rulebook, job: Job, settings: QSettings) -> None:
        super().__init__(parent, "What the Desk Reports")
        self._rulebook, self._settings = rulebook, settings
        self._job = job
        self.page: RulesPage = RulesPage(
            rulebook,
            learn=lambda: self.turn_to(self.form),
            open=self._open,
            save=self._save,
            remove=self._remove,
            close=self.reject,
        )
        self.add(self.page)
        rulebook.failed.connect(lambda: self.turn_to(self.page))

    @cached_property
    def form(self) -> LearningForm:
        form = LearningForm(self._job, self._settings, lambda: self.turn_to(self.page))
        form.learned.connect(self._adopt)
        self.add(form)
        return form

    def _adopt(self, name: str, rules: "RuleSet", skipped: Sequence[str]) -> None:
        def done() -> None:
            self.page.search.clear()
            self.page.list_skipped(skipped)
            self.turn_to(self.page)
            self._rulebook.said.emit(f"The rules “{self._rulebook.name}” are learned, and in use.")

        self._rulebook.adopt(name, rules, done)

    def _open(self) -> None:
        filters = ["Rules (*.json)", "All files (*)"]
        if path := dialogs.ask_to_open(self, last_folder(self._settings), filters):
            self._rulebook.add(path)

    def _save(self) -> None:
        first = last_folder(self._settings) / f"{self._rulebook.name} rules.json"
        if path := dialogs.ask_to_save(self, "Save the Rules", first, "Rules"):
            self._rulebook.export(path)

    def _remove(self) -> None:
        question = f"Remove the rules “{self._rulebook.name}” from this computer for good?"
        if dialogs.confirm(self, question, "Remove"):
            self._rulebook.remove()
