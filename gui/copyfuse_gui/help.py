"""The list of shortcuts, read from the menus so that it cannot go out of date, and About."""

from html import escape

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QMenu, QMessageBox, QTextBrowser, QWidget

from copyfuse_gui import dialogs
from copyfuse_gui.actions import keys_of, name_of
from copyfuse_gui.house.actions import LOCAL_KEYS
from copyfuse_gui.panels import widgets

_ON_THE_GRAPH = [
    ("Move between words and arcs", "Arrow keys"),
    ("Pin, forbid or release an arc, as a click does", "Space"),
    ("Everything for this word or arc", "Menu"),
    ("Cancel", "Esc"),
]


def shortcuts(menus: list[QMenu]) -> dict[str, list[tuple[str, str]]]:
    """Each menu's commands with their keys."""
    found = {name_of(menu.menuAction()): _keyed(menu) for menu in menus}
    found["Graph"] = _ON_THE_GRAPH + found["Graph"]
    return found


def show_shortcuts(parent: QWidget, menus: list[QMenu]) -> None:
    sections = shortcuts(menus) | LOCAL_KEYS
    rows = "".join(
        f'<tr><td colspan="2" style="padding-top:12px"><b>{title}</b></td></tr>'
        + "".join(f"<tr><td>{escape(a)}</td><td>{escape(b)}</td></tr>" for a, b in commands)
        for title, commands in sections.items()
    )
    page = QTextBrowser()
    page.setAccessibleName("Keyboard shortcuts")
    page.setHtml(f'<table width="100%" cellpadding="2">{rows}</table>')
    dialog = QDialog(parent)
    dialog.setWindowTitle("Keyboard Shortcuts")
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    buttons.rejected.connect(dialog.reject)
    dialog.setLayout(widgets.column(page, buttons, margins=(10, 10), spacing=8))
    dialog.resize(500, 620)
    dialog.finished.connect(dialog.deleteLater)
    dialog.show()


def show_about(parent: QWidget) -> None:
    from importlib.metadata import version

    dialogs.message_box(
        parent,
        f"Copyfuse {version('copyfuse')}",
        "Joins sentences without inventing a word. Your copy never leaves this computer.\n\n"
        "Free software under the MIT licence. It uses Qt under the LGPL.",
        QMessageBox.Icon.Information,
    ).open()


def _keyed(menu: QMenu) -> list[tuple[str, str]]:
    found = [(name_of(action), keys_of(action)) for action in menu.actions() if keys_of(action)]
    for action in menu.actions():
        if isinstance(submenu := action.menu(), QMenu):
            found += [(f"{name_of(action)} {name}", keys) for name, keys in _keyed(submenu)]
    return found
