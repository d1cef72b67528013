"""The page on which the editor says which records and stories to learn from."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSettings, Signal

from copyfuse.progress import Progress
from copyfuse_gui.house import forms
from copyfuse_gui.tasks.job import Job
from copyfuse_gui.tasks.worker import Worker
from copyfuse_gui.widgets import dialogs

if TYPE_CHECKING:
    from copyfuse.selection.rules import RuleSet

_LEVELS = {
    "Whichever does best on stories held aside": None,
    "Exact: which fields are reported": "exact",
    "Class: also, for which ranges of a value": "class",
    "Conditional: also, when it depends on another field": "conditional",
}
_DECIMALS = {"Work it out": None, "A point: 1,234.5": ".", "A comma: 1.234,5": ","}
_TYPING_MS = 400


class LearningForm(forms.Form):
    learned = Signal(str, object, object)  # a name, the RuleSet, and a line for each thing skipped

    def __init__(self, job: Job, settings: QSettings, back: Callable[[], object]) -> None:
        super().__init__(job)
        self._reader, self._settings = Worker(self, newest_only=True), settings
        self.records = forms.PathField(
            "Past records", "A CSV, Excel or JSON file", self._ask_for_records
        )
        self.texts = forms.PathField(
            "Folder of stories",
            "Each named after its record. Leave it empty if the stories are in the file",
            lambda now: forms.ask_for_folder(self, "Folder of Stories", now or self._folder),
        )
        self.text_column = forms.menu("Column of stories", {"Work it out": None})
        self.id_column = forms.menu("Column that tells records apart", {"Work it out": None})
        self.decimal = forms.menu("Decimals follow", _DECIMALS)
        self.level = forms.menu("Kind of rules", _LEVELS)
        self.name = forms.field("Name of the rules", "Such as Basketball or Company results")
        self.records.changed.connect(self._follow_records)
        head = forms.heading(
            "Learn what the desk reports",
            "Give past records, such as box scores or company results, and the stories that were "
            "published from them. It takes five, and thirty or more give better rules.",
        )
        rows = {
            "Past &records": self.records,
            "&Folder of stories": self.texts,
            "Column of &stories": self.text_column,
            "Column that &tells records apart": self.id_column,
            "&Decimals follow": self.decimal,
            "&Kind of rules": self.level,
            "&Name of the rules": self.name,
        }
        go = forms.button("&Learn", self._learn, "primary")
        self.lay_out(head, rows, go, forms.button("&Back", back))

    @property
    def _folder(self) -> Path:
        return self.records.path.parent if self.records.path else forms.last_folder(self._settings)

    def _ask_for_records(self, _now: Path | None) -> Path | None:
        return dialogs.ask_to_open(self, self._folder, forms.RECORD_FILTERS)

    def _follow_records(self) -> None:
        if not self.name.isModified():
            self.name.setText(self.records.path.stem if self.records.path else "")
        self._offer([])
        self._reader.after(_TYPING_MS, self._read_columns)

    def _read_columns(self) -> None:
        if (path := self.records.path) is None:
            return

        def read() -> list[str]:
            from copyfuse.selection.reading import read_columns

            return read_columns(path) if path.is_file() else []

        self._reader.submit(read, self._offer)  # if it fails, Learn will say why

    def _offer(self, columns: list[str]) -> None:
        for menu in (self.text_column, self.id_column):
            menu.setCurrentIndex(0)
            menu.model().removeRows(1, menu.count() - 1)
            for column in columns:
                menu.addItem(column[:60], column)

    def _learn(self) -> None:
        path, texts, name = self.records.path, self.texts.path, self.name.text()
        if path is None:
            self.refuse("Choose the file of past records.")
            return
        level = self.level.currentData()
        how = {
            "id_column": self.id_column.currentData(),
            "text_column": self.text_column.currentData(),
            "decimal": self.decimal.currentData(),
        }

        def learn(progress: Progress) -> tuple["RuleSet", tuple[str, ...]]:
            from copyfuse.selection.learning import learn_rules
            from copyfuse.selection.reading import read_archive

            archive = read_archive(path, texts, progress=progress, **how)
            return learn_rules(archive.records, level=level, progress=progress), archive.skipped

        self._job.start("Reading the records", learn, lambda found: self.learned.emit(name, *found))
