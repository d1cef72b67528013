"""How the draft is written: its mode, order, word budget and focus."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QComboBox, QFrame, QGridLayout, QSpinBox

from copyfuse.editing.graph.choices import Mode
from copyfuse.reports.arrangement import Order, Settings
from copyfuse.reports.report import MOST_WORDS
from copyfuse_gui.combine.fields import Change, field, fill
from copyfuse_gui.widgets import controls

_MODES = {Mode.EVERYTHING: "Keep everything", Mode.COMMON: "Common facts only"}
_ORDERS = {
    Order.MAJORITY: "As most reports have it",
    Order.CHRONOLOGICAL: "First published first",
    Order.COHESIVE: "Related themes together",
}


class SettingsBar(QFrame):
    def __init__(self, change: Change) -> None:
        super().__init__()
        self._change = change
        self.setProperty("look", "header")
        self.mode, self.order = QComboBox(), QComboBox()
        self.mode.addItems(list(_MODES.values()))
        self.order.addItems(list(_ORDERS.values()))
        self.mode.view().setAccessibleName("Modes")
        self.order.view().setAccessibleName("Orders")
        self.mode.activated.connect(lambda row: self.adjust("Mode", mode=list(_MODES)[row]))
        self.order.activated.connect(lambda row: self.adjust("Order", order=list(_ORDERS)[row]))
        self.budget = QSpinBox(minimum=1, maximum=MOST_WORDS, singleStep=25, suffix=" words")
        self.budget.setKeyboardTracking(False)
        self.budget.lineEdit().setAcceptDrops(False)
        self.budget.valueChanged.connect(lambda words: self.adjust("Length", max_words=words))
        self.focus = field(
            "Focus", "A topic to favour", lambda typed: self.adjust("Focus", focus=typed.strip())
        )
        grid = QGridLayout()
        grid.setContentsMargins(12, 8, 12, 8)
        parts = {"Mode": self.mode, "Order": self.order, "Length": self.budget, "Focus": self.focus}
        for number, (name, part) in enumerate(parts.items()):
            part.setAccessibleName(name)
            part.setMinimumWidth(90)
            row, column = divmod(number, 2)
            grid.addWidget(controls.label_for(part, name), row, 2 * column)
            grid.addWidget(part, row, 2 * column + 1)
            grid.setColumnStretch(2 * column + 1, 4 + column)
        self.setLayout(grid)

    def show_settings(self, settings: Settings) -> None:
        self.mode.setCurrentText(_MODES[settings.mode])
        self.order.setCurrentText(_ORDERS[settings.order])
        fill(self.focus, settings.focus)
        if self.budget.value() != settings.max_words:
            with QSignalBlocker(self.budget):
                self.budget.setValue(settings.max_words)

    def adjust(self, label: str, **changes: Any) -> None:
        self._change(lambda board: board.adjust(replace(board.settings, **changes)), label)
