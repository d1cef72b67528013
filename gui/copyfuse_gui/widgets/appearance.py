"""The editor's choice of light or dark and of the story's type, remembered between runs."""

from functools import partial

from PySide6.QtCore import QObject, QSettings, Signal
from PySide6.QtGui import QFont, QGuiApplication

from copyfuse_gui.widgets import theme
from copyfuse_gui.widgets.actions import Actions

TEXT_SIZES = range(8, 49)  # in points


class Appearance(QObject):
    changed = Signal()  # whatever paints with colours of its own must paint again
    font_changed = Signal()

    def __init__(self, parent: QObject, actions: Actions, settings: QSettings) -> None:
        super().__init__(parent)
        self._settings = settings
        theme.apply(self.theme_name)
        for name, action in actions.themes.items():
            action.triggered.connect(partial(self._choose, name))
        actions.themes[self.theme_name].setChecked(True)
        actions.larger_text.triggered.connect(lambda: self.set_size(self.size + 1))
        actions.smaller_text.triggered.connect(lambda: self.set_size(self.size - 1))
        actions.usual_text.triggered.connect(lambda: self.set_size(None))
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply)

    @property
    def theme_name(self) -> str:
        name = str(self._settings.value("theme"))
        return name if name in theme.THEMES else "system"

    @property
    def size(self) -> int:
        size = str(self._settings.value("text_size"))
        is_sound = size.isdecimal() and int(size) in TEXT_SIZES
        return int(size) if is_sound else round(theme.copy_font().pointSizeF())

    @property
    def story_font(self) -> QFont:
        font = theme.copy_font()
        if family := str(self._settings.value("text_font", "")):
            font.setFamilies([family, *font.families()])
        font.setPointSize(self.size)
        return font

    def set_size(self, points: int | None) -> None:
        if points is None or points in TEXT_SIZES:
            self._settings.setValue("text_size", points or "")
            self.font_changed.emit()

    def set_family(self, family: str) -> None:
        """An empty one is the usual."""
        self._settings.setValue("text_font", family)
        self.font_changed.emit()

    def _choose(self, name: str) -> None:
        self._settings.setValue("theme", name)
        self._apply()

    def _apply(self) -> None:
        theme.apply(self.theme_name)
        self.changed.emit()
