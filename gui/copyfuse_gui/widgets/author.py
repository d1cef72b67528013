"""The name with which the editor signs comments and tracked changes."""

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QWidget

from copyfuse_gui.widgets import dialogs


def known_name(settings: QSettings) -> str:
    return str(settings.value("author", ""))


def set_name(settings: QSettings, name: str) -> None:
    settings.setValue("author", " ".join("".join(filter(str.isprintable, name)).split()))


def name_to_sign(window: QWidget, settings: QSettings) -> str | None:
    """It is asked for once. None if the editor declines."""
    if not known_name(settings):
        question = "Word shows who made each comment and tracked change. Sign yours as:"
        if (name := dialogs.ask_text(window, "Your Name", question, "Copy desk")) is None:
            return None
        set_name(settings, name.strip() or "Copyfuse")
    return known_name(settings)
