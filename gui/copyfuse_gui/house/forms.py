"""What the House menu's windows are made of: pages, and forms that start a job."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from PySide6.QtCore import QSettings, Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QFileDialog,
    QFormLayout,
    QFrame,
    QLabel,
    QLayout,
    QLineEdit,
    QPushButton,
    QWidget,
)

from copyfuse_gui.tasks.job import Job
from copyfuse_gui.widgets import controls, tabbing
from copyfuse_gui.widgets.banner import Banner
from copyfuse_gui.widgets.theme import copy_font

RECORD_FILTERS = ["Records (*.csv *.tsv *.xlsx *.json *.jsonl *.txt)", "All files (*)"]


class PagedWindow(QDialog):
    """The editor can go on working beside it, and closing it stops no job."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.pages = controls.Pages()
        self.setLayout(controls.column(self.pages))
        room = self.screen().availableSize()
        self.resize(min(920, room.width() - 40), min(580, room.height() - 80))

    def focusNextPrevChild(self, forward: bool, /) -> bool:
        return tabbing.move_on(self, forward)

    def add(self, *pages: QWidget) -> None:
        for page in pages:
            self.pages.addWidget(page)

    def turn_to(self, page: QWidget) -> None:
        self.pages.setCurrentWidget(page)
        page.setFocus()

    def bring_up(self, page: QWidget) -> None:
        self.show()
        self.raise_()
        self.activateWindow()
        self.turn_to(page)


class PathField(QWidget):
    changed = Signal()

    def __init__(self, name: str, hint: str, ask: Callable[[Path | None], Path | None]) -> None:
        super().__init__()
        self.box = field(name, hint)
        self.box.textChanged.connect(self.changed)
        self._ask = ask
        choose = button("Choose…", self._choose)
        choose.setAccessibleName(f"Choose: {name}")
        self.setLayout(controls.row(self.box, choose))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)  # or its label’s key would not reach it
        self.setFocusProxy(self.box)

    @property
    def path(self) -> Path | None:
        """A file manager copies a path with quotation marks round it."""
        text = self.box.text().strip().strip('"')
        return Path(os.path.expanduser(text)).absolute() if text else None  # noqa: PTH111

    def _choose(self) -> None:
        if path := self._ask(self.path):
            self.box.setText(str(path))
            self.box.setModified(True)


class Form(QFrame):
    """Its fields are locked while the job runs."""

    def __init__(self, job: Job) -> None:
        super().__init__()
        self.problem = Banner("problem")
        self.progress = Banner("info", cancel=lambda: job.cancel())
        self.progress.bar.show()
        self._job = job
        job.failed.connect(self.refuse)

    def lay_out(
        self, head: QLayout, rows: Mapping[str, QWidget], go: QPushButton, *others: QWidget
    ) -> None:
        table = QFormLayout(horizontalSpacing=14, verticalSpacing=10)
        table.setContentsMargins(0, 6, 0, 6)
        for name, widget in rows.items():
            table.addRow(name, widget)
        self._fields, self._go = controls.frame(table), go
        lay_out(self, [head, self._fields, self.progress, self.problem, None], None, *others, go)
        self.setFocusProxy(next(iter(rows.values())))
        on_return(self, go.click)
        self._job.changed.connect(self._show_stage)
        self._show_stage()

    def refuse(self, message: str) -> None:
        self.problem.say(without_options(message))

    def _show_stage(self) -> None:
        stage, was_running = self._job.stage, not self._go.isEnabled()
        self._fields.setEnabled(stage is None)
        self._go.setEnabled(stage is None)
        if stage is None:
            self.progress.say("")
            if was_running and self.isVisible():
                self.setFocus()
            return
        self.problem.say("")
        self.progress.say(
            f"{stage.what}…" + f" {stage.done:,} of {stage.total:,}" * bool(stage.total)
        )
        self.progress.bar.setRange(0, stage.total)
        self.progress.bar.setValue(stage.done)
        if not was_running:
            self.progress.buttons["cancel"].setFocus()


def lay_out(page: QFrame, body: list[QWidget | QLayout | None], *foot: QWidget | None) -> None:
    """On paper, with the buttons in a strip below."""
    paper = controls.frame(controls.column(*body, margins=(26, 20), spacing=12), "page")
    layout = controls.column(paper, controls.frame(controls.row(*foot, margins=(14, 10)), "footer"))
    layout.setStretchFactor(paper, 1)
    page.setLayout(layout)


def title(text: str = "") -> QLabel:
    made = controls.label(text, wrap=True)
    made.setFont(copy_font(1.7))
    return made


def heading(text: str, explanation: str) -> QLayout:
    return controls.column(title(text), controls.label(explanation, "muted", wrap=True), spacing=6)


def button(text: str, clicked: Callable[[], object], look: str = "") -> QPushButton:
    made = controls.button(text, clicked, look)
    made.setAccessibleName(text.replace("&", ""))
    made.setAutoDefault(False)
    return made


def on_return(widget: QWidget, command: Callable[[], object]) -> None:
    """Each page has a default of its own, but a button that has the keyboard comes first."""

    def press() -> None:
        focused = widget.focusWidget()
        focused.click() if isinstance(focused, QPushButton) and focused.hasFocus() else command()

    on_keys(widget, ("Return", "Enter"), press).setAutoRepeat(False)


def on_keys(widget: QWidget, keys: Sequence[str], command: Callable[[], object]) -> QShortcut:
    """They work while the widget, or anything in it, has the keyboard."""
    shortcut = QShortcut(widget)
    shortcut.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
    shortcut.setKeys([QKeySequence(key) for key in keys])
    shortcut.activated.connect(command)
    return shortcut


def field(name: str, hint: str = "") -> QLineEdit:
    made = QLineEdit(placeholderText=hint)
    made.setAccessibleName(name)
    made.setProperty("look", "field")
    made.setTextMargins(4, 3, 4, 3)
    return made


def menu(name: str, items: Mapping[str, object]) -> QComboBox:
    made = QComboBox()
    made.setAccessibleName(name)
    made.view().setAccessibleName(name)
    for text, value in items.items():
        made.addItem(text, value)
    return made


def ask_for_folder(parent: QWidget, title: str, start: Path) -> Path | None:
    chosen = QFileDialog.getExistingDirectory(parent, title, str(start))
    return Path(chosen) if chosen else None


def last_folder(settings: QSettings) -> Path:
    return Path(str(settings.value("folder", Path.home())))


def without_options(message: str) -> str:
    """The core's messages name the command line's options, for which the window has fields."""
    return re.sub(r" \(--[a-z-]+\)", "", message)
