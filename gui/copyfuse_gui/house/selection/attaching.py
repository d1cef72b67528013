"""The commands that attach a record to the story, choose another, and detach it."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QSettings, Signal
from PySide6.QtWidgets import QMessageBox, QWidget

from copyfuse.session.state import NO_RECORD, AttachedRecord, Edit
from copyfuse_gui.document.desk import Desk
from copyfuse_gui.house import forms
from copyfuse_gui.house.actions import HouseActions
from copyfuse_gui.house.selection.chooser import RecordChooser
from copyfuse_gui.house.selection.rulebook import Rulebook
from copyfuse_gui.tasks.worker import Worker
from copyfuse_gui.widgets import dialogs

if TYPE_CHECKING:
    from copyfuse.selection.attached import RecordChoice
    from copyfuse.selection.rules import RuleSet

RECORD_SUFFIXES = {".csv", ".tsv", ".xlsx", ".json", ".jsonl"}

# The file; its records, if there are rules to group them by; and why its figures are in doubt.
_Read = tuple[AttachedRecord, "list[RecordChoice]", str]


class Attaching(QObject):
    said = Signal(str)
    refused = Signal(str)

    def __init__(
        self,
        window: QWidget,
        desk: Desk,
        rulebook: Rulebook,
        actions: HouseActions,
        settings: QSettings,
    ) -> None:
        super().__init__(window)
        self.worker = Worker(self, newest_only=True)
        self._window, self._desk, self._rulebook = window, desk, rulebook
        self._actions, self._settings = actions, settings
        self._waiting: Path | AttachedRecord | None = None  # for the rules to be read
        actions.attach.triggered.connect(self._choose_file)
        actions.choose.triggered.connect(lambda: self.attach(desk.session.record))
        actions.detach.triggered.connect(lambda: desk.do(Edit(record=NO_RECORD), "Detach Record"))
        desk.replaced.connect(self._forget)
        for signal in (desk.replaced, desk.record_changed, rulebook.changed):
            signal.connect(self._follow)
        self._follow()

    def attach(self, source: Path | AttachedRecord) -> None:
        if not self._rulebook.is_read:
            self._waiting = source
            self._rulebook.read()
            return
        read = partial(_read, source, self._rulebook.rules, self._desk.session.story.text)
        self.worker.submit(
            read, self._take, lambda why: self.refused.emit(forms.without_options(why))
        )

    def _forget(self) -> None:
        self._waiting = None
        self.worker.cancel()

    def _follow(self) -> None:
        is_attached = bool(self._desk.session.record.data)
        self._actions.detach.setEnabled(is_attached)
        self._actions.go_facts.setEnabled(is_attached)
        self._actions.choose.setEnabled(is_attached and self._rulebook.rules is not None)
        if self._rulebook.is_read and (source := self._waiting):
            self._waiting = None
            self.attach(source)

    def _choose_file(self) -> None:
        folder = Path(str(self._settings.value("record_folder", forms.last_folder(self._settings))))
        if path := dialogs.ask_to_open(self._window, folder, forms.RECORD_FILTERS):
            self._settings.setValue("record_folder", str(path.parent))
            self.attach(path)

    def _take(self, read: _Read) -> None:
        attached, choices, doubt = read
        if doubt:
            if decimal := self._ask_for_decimal(doubt):
                self.attach(replace(attached, decimal=decimal))
            return
        if choices[1:]:
            number = RecordChooser(self._window, attached, choices).ask()
            if number is None:
                return
            attached = replace(attached, number=number)
        if attached != self._desk.session.record:
            self._desk.do(Edit(record=attached), "Attach Record")
            self.said.emit("The record is attached, and is saved with the story.")
        elif not choices[1:]:
            self.said.emit("That record is attached already, and is the only one in its file.")

    def _ask_for_decimal(self, doubt: str) -> str | None:
        box = dialogs.message_box(self._window, doubt, icon=QMessageBox.Icon.Question)
        box.setStandardButtons(QMessageBox.StandardButton.Cancel)
        marks = {
            box.addButton(text, QMessageBox.ButtonRole.AcceptRole): mark
            for text, mark in (("A &point: 1,234.5", "."), ("A &comma: 1.234,5", ","))
        }
        box.exec()
        return next((mark for button, mark in marks.items() if button is box.clickedButton()), None)


def _read(source: Path | AttachedRecord, rules: "RuleSet | None", story: str) -> _Read:
    from copyfuse.selection.attached import choices_in, read_attachment, records_in
    from copyfuse.selection.tables import DecimalInDoubtError

    attached = read_attachment(source) if isinstance(source, Path) else source
    try:
        if rules is None:
            records_in(attached, None)  # a file that cannot be read is not attached
        return attached, choices_in(attached, rules, story) if rules else [], ""
    except DecimalInDoubtError as error:
        return attached, [], forms.without_options(str(error))
