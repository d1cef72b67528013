"""The page on which the editor says which archive to mine."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings, Signal

from copyfuse_gui.house import forms
from copyfuse_gui.tasks.job import Job
from copyfuse_gui.widgets import dialogs

_REMEMBERED = ("archive_original", "archive_edited", "archive_output")


class MiningForm(forms.Form):
    asked = Signal(object, object, object)  # the folders, either of which may be None; the pairs

    def __init__(self, job: Job, settings: QSettings, close: Callable[[], object]) -> None:
        super().__init__(job)
        self._settings = settings
        self.original, self.edited = (
            forms.PathField(name, hint, partial(self._ask_for_folder, name))
            for name, hint in (
                ("Stories as filed", "A folder. Leave it empty if the edits are tracked changes"),
                (
                    "Stories as edited",
                    "A folder with the same file names, or of tracked Word files",
                ),
            )
        )
        self.output = forms.PathField("Save the edits as", "A .jsonl file", self._ask_for_output)
        self._paths = dict(zip(_REMEMBERED, (self.original, self.edited, self.output), strict=True))
        for key, field in self._paths.items():
            field.box.setText(str(settings.value(key, "")))
        self.original.changed.connect(self._name_output)
        self.edited.changed.connect(self._name_output)
        head = forms.heading(
            "Mine an archive",
            "Copyfuse compares each story before and after editing, and finds the sentences that "
            "your desk merged, split or shortened. A house style can then be learned from them. "
            "Your files are only read, and nothing leaves this computer.",
        )
        rows = {
            "Stories as &filed": self.original,
            "Stories as &edited": self.edited,
            "&Save the edits as": self.output,
        }
        go = forms.button("&Mine", self._ask, "primary")
        self.lay_out(head, rows, go, forms.button("Close", close))

    def _ask(self) -> None:
        original, edited, output = self.original.path, self.edited.path, self.output.path
        if not (original or edited):
            self.refuse("Choose the two folders, or one folder of Word files with tracked changes.")
        elif not output:
            self.refuse("Say where to save the edits.")
        elif output.is_dir() or not output.parent.is_dir():
            self.refuse("To save the edits, give the name of a file in a folder that exists.")
        else:
            for key, field in self._paths.items():
                self._settings.setValue(key, field.box.text())
            self.asked.emit(original, edited, output)

    def _name_output(self) -> None:
        """After the archive, so that mining another does not replace this one's pairs."""
        folder = self.edited.path or self.original.path
        if not self.output.box.isModified():
            self.output.box.setText(
                str(folder.parent / f"{folder.name}-pairs.jsonl") if folder else ""
            )

    def _ask_for_folder(self, title: str, now: Path | None) -> Path | None:
        other = self.original.path or self.edited.path
        start = now or (other.parent if other else forms.last_folder(self._settings))
        return forms.ask_for_folder(self, title, start)

    def _ask_for_output(self, now: Path | None) -> Path | None:
        first = now or forms.last_folder(self._settings) / "pairs.jsonl"
        return dialogs.ask_to_save(self, "Save the Edits", first, "Pairs")
