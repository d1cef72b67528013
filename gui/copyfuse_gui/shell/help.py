"""The list of shortcuts, read from the menus so that it cannot go out of date, and About."""

import sys
from collections.abc import Iterator
from html import escape
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QAction, QDesktopServices, QKeySequence
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QMenu, QMessageBox, QTextBrowser, QWidget

from copyfuse_gui.house.actions import LOCAL_KEYS
from copyfuse_gui.widgets import controls, dialogs
from copyfuse_gui.widgets.actions import name_of

# What a key does, and then the key and any others that do the same.
_Row = tuple[str, ...]

# Some keys of these menus work in one place only, which has a few more that are in no menu.
_PLACES: dict[str, tuple[str, list[_Row]]] = {
    "Review": ("In the list of suggestions", [("Go to that place in the story", "Esc")]),
    "Graph": (
        "On the graph and the tree",
        [
            ("Move between phrases and arcs", "Arrow keys"),
            ("Use or forbid an arc, or open a phrase, as a click does", "Space", "Return"),
            ("Put the phrase that is being moved first", "Home"),
            ("Everything for this word or arc", "Menu"),
            ("Cancel", "Esc"),
        ],
    ),
    "Combine": (
        "In the list of themes",
        [("Show its sentences", "Right"), ("Hide them", "Left"), ("Cancel", "Esc")],
    ),
}
_IN_NO_MENU: dict[str, list[_Row]] = {
    "In the result": [
        ("Move between phrases and joints", "Left", "Right"),
        ("Cut or restore a phrase, or choose another joint", "Space", "Return"),
    ],
    "In the search": [("Next match, or replace this one", "Return"), ("Close it", "Esc")],
    "In a comment": [
        ("Post it", "Return"),
        ("Start a new line", "Shift+Return"),
        ("Cancel", "Esc"),
    ],
    "In the list of changes": [("Revert This Change", "Del"), ("Go to the story", "Esc")],
    "In the list of edits": [("Discard This Edit", "Del")],
    **LOCAL_KEYS,
}


def shortcuts(menus: list[QMenu]) -> dict[str, list[_Row]]:
    """Under their menu if they work everywhere, or else under the place where they work."""
    sections: dict[str, list[_Row]] = {}
    for menu in menus:
        title = name_of(menu.menuAction())
        place, others = _PLACES.get(title, (title, []))
        sections |= {title: [], place: list(others)}
        for action, row in _keyed(menu):
            is_everywhere = action.shortcutContext() is Qt.ShortcutContext.WindowShortcut
            sections[title if is_everywhere else place].append(row)
    return {title: rows for title, rows in (sections | _IN_NO_MENU).items() if rows}


def show_shortcuts(parent: QWidget, menus: list[QMenu]) -> None:
    dialog = parent.findChild(QDialog, "shortcuts") or _shortcuts_dialog(parent, menus)
    dialog.show()
    dialog.raise_()
    dialog.activateWindow()


def show_about(parent: QWidget) -> None:
    from importlib.metadata import version

    box = dialogs.message_box(
        parent,
        f"Copyfuse {version('copyfuse')} joins sentences without inventing a word.",
        "Your copy never leaves this computer.\n\n"
        "It is free software under the MIT licence, and uses Qt under the LGPL.",
        QMessageBox.Icon.Information,
    )
    box.setWindowTitle("About Copyfuse")
    box.setIconPixmap(parent.windowIcon().pixmap(56))
    box.setDefaultButton(QMessageBox.StandardButton.Ok)
    box.setEscapeButton(QMessageBox.StandardButton.Ok)
    if (licences := Path(sys.executable).with_name("licences.txt")).is_file():  # in a package
        offer = box.addButton("Third-Party &Licences", QMessageBox.ButtonRole.HelpRole)
        offer.clicked.connect(lambda: _open_licences(parent, licences))
    box.open()


def _open_licences(parent: QWidget, licences: Path) -> None:
    if not QDesktopServices.openUrl(QUrl.fromLocalFile(licences)):
        dialogs.tell(parent, f"No program here opens text files. The licences are in {licences}")


def _shortcuts_dialog(parent: QWidget, menus: list[QMenu]) -> QDialog:
    table = "".join(
        f'<tr><td colspan="2" style="padding-top:12px"><b>{title}</b></td></tr>'
        + "".join(
            f"<tr><td>{escape(text)}</td><td>{escape(' or '.join(keys))}</td></tr>"
            for text, *keys in rows
        )
        for title, rows in shortcuts(menus).items()
    )
    page = QTextBrowser()
    page.setAccessibleName("Keyboard shortcuts")
    page.setProperty("look", "field")
    page.document().setDocumentMargin(10)
    page.setHtml(f'<table width="100%" cellpadding="2">{table}</table>')
    dialog = QDialog(parent)
    dialog.setObjectName("shortcuts")
    dialog.setWindowTitle("Keyboard Shortcuts")
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    buttons.rejected.connect(dialog.reject)
    dialog.setLayout(controls.column(page, buttons, margins=(10, 10), spacing=8))
    dialog.resize(580, min(720, parent.height() - 60))
    return dialog


def _keyed(menu: QMenu, path: str = "") -> Iterator[tuple[QAction, _Row]]:
    for action in menu.actions():
        if isinstance(submenu := action.menu(), QMenu):
            yield from _keyed(submenu, f"{name_of(action)} ▸ ")
        elif keys := [
            k.toString(QKeySequence.SequenceFormat.NativeText) for k in action.shortcuts()
        ]:
            # Enter is the Return key of the number pad.
            yield action, (path + name_of(action), *(key for key in keys if "Enter" not in key))
