"""The editor's choice of light or dark, remembered between runs."""

from functools import partial

from PySide6.QtCore import QObject, QSettings, Signal
from PySide6.QtGui import QGuiApplication

from copyfuse_gui import theme
from copyfuse_gui.actions import Actions


class Appearance(QObject):
    changed = Signal()  # whatever paints with colours of its own must paint again

    def __init__(self, parent: QObject, actions: Actions, settings: QSettings) -> None:
        super().__init__(parent)
        self._settings = settings
        theme.apply(self._name)
        for name, action in actions.themes.items():
            action.triggered.connect(partial(self._choose, name))
        actions.themes[self._name].setChecked(True)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply)

    @property
    def _name(self) -> str:
        name = str(self._settings.value("theme"))
        return name if name in theme.THEMES else "system"

    def _choose(self, name: str) -> None:
        self._settings.setValue("theme", name)
        self._apply()

    def _apply(self) -> None:
        theme.apply(self._name)
        self.changed.emit()
