"""What the title bar and the status bar say: the file, whether it is saved, and passing news."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMainWindow

from copyfuse_gui.document.tabs import Tabs
from copyfuse_gui.tasks.loader import Loader
from copyfuse_gui.widgets import controls

_MESSAGE_MS = 6000


class Status(QObject):
    def __init__(self, window: QMainWindow, tabs: Tabs, loader: Loader) -> None:
        super().__init__(window)
        self._window, self._tabs, self._loader = window, tabs, loader
        self._saved = controls.label(look="muted")
        self._saved.setContentsMargins(0, 0, 8, 0)
        self._bar = window.statusBar()
        self._bar.setSizeGripEnabled(False)
        self._bar.addPermanentWidget(self._saved)
        loader.changed.connect(self._show_loading)
        tabs.changed.connect(self._show_name)
        self._show_name()

    def say(self, text: str) -> None:
        self._bar.showMessage(text, _MESSAGE_MS)

    def _show_name(self) -> None:
        tab = self._tabs.current
        unsaved = tab.is_unsaved
        name = (tab.path.stem if tab.path else "Untitled").replace("[*]", "[*][*]")
        self._window.setWindowTitle(f"{name}[*] — Copyfuse")
        self._window.setWindowModified(unsaved)
        saved = "Saved automatically" if tab.autosave.path else ""
        self._saved.setText("Not saved" if unsaved else saved)

    def _show_loading(self) -> None:
        self._bar.showMessage("Loading the language models…" if self._loader.stage else "")
