"""The desk's sets of rules, and the one in use. They are read when first needed."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QSettings, Signal

from copyfuse.errors import CopyfuseError
from copyfuse_gui.tasks.worker import Worker

if TYPE_CHECKING:
    from copyfuse.selection.rules import RuleSet
    from copyfuse.selection.shelf import RuleShelf

_Opened = tuple[list[str], str, "RuleSet | None", str]


class Rulebook(QObject):
    changed = Signal()
    said = Signal(str)
    failed = Signal(str)

    def __init__(self, parent: QObject, folder: Path, settings: QSettings) -> None:
        super().__init__(parent)
        self.names: list[str] = []
        self.name = str(settings.value("selection_rules", ""))
        self.rules: RuleSet | None = None
        self.problem = ""  # why the rules of that name cannot be used
        self.is_read = False
        self.worker = Worker(self, writes=True)
        self._folder, self._settings = folder, settings
        self._is_asked = False

    def read(self) -> None:
        if not self._is_asked:
            self.use(self.name)

    def use(self, name: str) -> None:
        self._open(lambda _shelf: name)

    def adopt(self, name: str, rules: "RuleSet", done: Callable[[], object]) -> None:
        self._open(lambda shelf: shelf.learned(name, rules), done)

    def add(self, path: Path) -> None:
        """A copy is kept, so that the file may move, and switching a rule does not change it."""

        def add(shelf: "RuleShelf") -> str:
            from copyfuse.selection.saving import load_rules

            return shelf.add(path.stem, load_rules(path))

        self._open(add)

    def remove(self) -> None:
        name = self.name

        def remove(shelf: "RuleShelf") -> str:
            shelf.remove(name)
            return ""

        self._open(remove)

    def export(self, path: Path) -> None:
        if (rules := self.rules) is None:
            return

        def write() -> str:
            from copyfuse.selection.saving import rules_to_replace, save_rules

            rules_to_replace(path)
            save_rules(rules, path)
            return f"The rules are saved as {path.name}."

        self.worker.submit(write, self.said.emit, self.failed.emit)

    def switch(self, index: int, on: bool) -> None:
        if self.rules is None:
            return
        name, rules = self.name, self.rules.switched(index, on)
        self.rules = rules
        self.worker.submit(lambda: self._shelf().save(name, rules), failed=self.failed.emit)
        self.changed.emit()

    def _shelf(self) -> "RuleShelf":
        from copyfuse.selection.shelf import RuleShelf

        return RuleShelf(self._folder)

    def _open(
        self, find: Callable[["RuleShelf"], str], done: Callable[[], object] = lambda: None
    ) -> None:
        def read() -> _Opened:
            shelf = self._shelf()
            wanted, names = find(shelf), shelf.names()
            name = wanted if wanted in names else next(iter(names), "")
            try:
                return names, name, shelf.load(name) if name else None, ""
            except CopyfuseError as error:
                return names, name, None, str(error)

        def take(opened: _Opened) -> None:
            self.names, self.name, self.rules, self.problem = opened
            self.is_read = True
            self._settings.setValue("selection_rules", self.name)
            self.changed.emit()
            done()

        self._is_asked = True
        self.worker.submit(read, take, self.failed.emit)
