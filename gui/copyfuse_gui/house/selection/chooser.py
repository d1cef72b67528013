"""Ask which of a file's records the story is about."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QStringListModel, Qt
from PySide6.QtWidgets import QDialog, QFrame, QListView, QWidget

from copyfuse.session.state import AttachedRecord
from copyfuse_gui.house import forms
from copyfuse_gui.widgets import controls

if TYPE_CHECKING:
    from copyfuse.selection.attached import RecordChoice


class RecordChooser(QDialog):
    """It starts at the record whose names the story has most of."""

    def __init__(
        self, parent: QWidget, attached: AttachedRecord, choices: Sequence["RecordChoice"]
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Choose a Record")
        self._choices = self._shown = choices
        self._model = QStringListModel(self)
        self.search = forms.field("Search the records", "Search by name, date or any value")
        self.search.textChanged.connect(self._filter)
        self.list = QListView(uniformItemSizes=True)
        self.list.setAccessibleName("Records")
        self.list.setProperty("look", "page")
        self.list.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setModel(self._model)
        self.list.doubleClicked.connect(self.accept)
        self._attach = forms.button("Attach", self.accept, "primary")
        head = forms.heading(
            "Which record is the story about?", f"{attached.name} has {len(choices):,}."
        )
        page, cancel = QFrame(), forms.button("Cancel", self.reject)
        forms.lay_out(page, [head, self.search, self.list], None, cancel, self._attach)
        self.setLayout(controls.column(page))
        forms.on_return(self, self._attach.click)
        for key, by in (("Up", -1), ("Down", 1)):
            forms.on_keys(self.search, [key], partial(self._step, by))
        self.resize(680, 480)
        self._filter()
        self.search.setFocus()

    def ask(self) -> int | None:
        number = self._shown[self.list.currentIndex().row()].number if self.exec() else None
        self.deleteLater()
        return number

    def _filter(self) -> None:
        wanted = self.search.text().casefold().split()
        self._shown = shown = [c for c in self._choices if all(w in c.values for w in wanted)]
        self._model.setStringList([choice.title for choice in shown])
        likeliest = max(range(len(shown)), key=lambda row: shown[row].likeness, default=0)
        self.list.setCurrentIndex(self._model.index(likeliest))
        self._attach.setEnabled(bool(shown))

    def _step(self, by: int) -> None:
        if (index := self._model.index(self.list.currentIndex().row() + by)).isValid():
            self.list.setCurrentIndex(index)
