"""The files that were last opened or saved, and their menu."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QSettings, Signal
from PySide6.QtWidgets import QMenu

from copyfuse_gui.widgets.actions import menu_text

_MOST_RECENT = 8


class RecentFiles(QObject):
    changed = Signal()

    def __init__(
        self, parent: QObject, menu: QMenu, settings: QSettings, open_file: Callable[[Path], None]
    ) -> None:
        super().__init__(parent)
        self._menu, self._settings, self._open = menu, settings, open_file
        self._fill_menu()

    def remember(self, path: Path) -> None:
        others = [name for name in self._names() if name != str(path)]
        self._settings.setValue("recent", [str(path), *others][:_MOST_RECENT])
        self._settings.setValue("folder", str(path.parent))
        self._fill_menu()
        self.changed.emit()

    def _names(self) -> list[str]:
        recent = self._settings.value("recent", [], list)
        return [str(name) for name in recent] if isinstance(recent, list) else []

    def _fill_menu(self) -> None:
        for entry in self._menu.actions():
            self._menu.removeAction(entry)
            entry.deleteLater()  # not at once: it may be the one that was just chosen
        for path in map(Path, self._names()):
            text = menu_text(f"{path.name} — {path.parent}")
            self._menu.addAction(text, partial(self._open, path)).setData(path)
        self._menu.setEnabled(not self._menu.isEmpty())
