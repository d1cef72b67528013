"""Edit the style sheet of the profile in use, and pass it to or from a plain file."""

from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QComboBox, QDialog, QGridLayout, QLineEdit, QWidget

from copyfuse.errors import CopyfuseError
from copyfuse.learning.house import sheets
from copyfuse.learning.house.shelf import STANDARD, Shelf
from copyfuse.text.style_sheet import POINTS, StyleSheet
from copyfuse_gui.house.profiles.library import Library
from copyfuse_gui.house.profiles.tutor import FIRST_NAME
from copyfuse_gui.house.profiles.word_box import word_box
from copyfuse_gui.widgets import controls, dialogs

_OPEN = "As each story has it"
_SHOWN = {
    "British": "British: colour, centre",
    "American": "American: color, center",
    "double": "Double: “like this”",
    "single": "Single: ‘like this’",
    "curly": "Curly: “it’s”",
    "straight": 'Straight: "it\'s"',
    "inside": "Inside: called it “rash,” and",
    "outside": "Outside: called it “rash”, and",
    "yes": "Yes: red, white, and blue",
    "no": "No: red, white and blue",
    "%": "4%",
    "per cent": "4 per cent",
    "percent": "4 percent",
}
_LISTS = {
    "preferred": ("Preferred words", "prior to = before"),
    "banned": ("Banned words", "iconic = Overused"),
    "accepted": ("Spellings to let pass", "One a line"),
}


class SheetDialog(QDialog):
    def __init__(self, parent: QWidget, library: Library, settings: QSettings) -> None:
        super().__init__(parent)
        self._library, self._settings = library, settings
        self._profile = STANDARD
        self.setWindowTitle("Style Sheet")
        self._about = controls.label(wrap=True)
        self.name = QLineEdit(FIRST_NAME)
        self.name.setAccessibleName("Name of the new profile")
        self.points = {point: QComboBox() for point in POINTS}
        grid = QGridLayout()
        grid.setHorizontalSpacing(12)
        for number, (point, (title, options)) in enumerate(POINTS.items()):
            box, row, column = self.points[point], 2 * (number // 3), number % 3
            box.setAccessibleName(title)
            for option in ("", *options):
                box.addItem(_SHOWN.get(option, _OPEN), option)
            grid.addWidget(controls.label_for(box, title), row, column)
            grid.addWidget(box, row + 1, column)
            grid.setColumnStretch(column, 1)
        self.lists = {name: word_box(*texts) for name, texts in _LISTS.items()}
        for column, (name, words) in enumerate(self.lists.items()):
            grid.addWidget(controls.label_for(words, _LISTS[name][0]), 4, column)
            grid.addWidget(words, 5, column)
        self.news = controls.label(wrap=True)
        save = controls.button("Save", self._save, "primary")
        save.setDefault(True)
        files = controls.button("Import…", self._import), controls.button("Export…", self._export)
        foot = controls.row(*files, None, controls.button("Cancel", self.reject), save)
        parts = (self._about, self.name, grid, self.news, foot)
        self.setLayout(controls.column(*parts, margins=(16, 14), spacing=10))
        self.resize(820, 500)

    def offer(self) -> None:
        self._profile = self._library.active
        is_new = self._profile == STANDARD
        self._about.setText(
            f"“{STANDARD}” has no style sheet. Name a profile to keep this one with:"
            if is_new
            else f"Checks and joins follow this sheet while “{self._profile}” is in use."
        )
        self.name.setVisible(is_new)
        self._show(self._library.sheet, "")
        self.open()
        self.points["spelling"].setFocus()

    def say(self, text: str, look: str = "") -> None:
        self.news.setText(text)
        controls.restyle(self.news, look)

    def _show(self, sheet: StyleSheet, news: str) -> None:
        for point, box in self.points.items():
            box.setCurrentIndex(box.findData(getattr(sheet, point)))
        for name, text in sheets.lists_of(sheet).items():
            self.lists[name].setPlainText(text)
        self.say(news)

    def _as_typed(self) -> StyleSheet | None:
        points = {point: str(box.currentData()) for point, box in self.points.items()}
        lists = {name: box.toPlainText() for name, box in self.lists.items()}
        try:
            return sheets.sheet_from_parts(points, lists)
        except CopyfuseError as error:
            self.say(str(error), "alarm")
            return None

    def _save(self) -> None:
        profile, new_name = self._profile, self.name.text()
        if (sheet := self._as_typed()) is None:
            return

        def save(shelf: Shelf) -> str:
            name = shelf.create(new_name).name if profile == STANDARD else profile
            shelf.use(shelf.set_style(name, sheet).name)
            return f"The style sheet of “{name}” is saved, and in use."

        def saved(news: str) -> None:
            self.accept()
            self._library.said.emit(news)

        self._library.do(save, saved)

    def _import(self) -> None:
        filters = [f"Style sheet (*{sheets.SUFFIX})", "All files (*)"]
        if path := dialogs.ask_to_open(self, self._folder(), filters):
            self._library.worker.submit(
                lambda: sheets.read_sheet(path),
                lambda sheet: self._show(sheet, f"This is {path.name}. Save to use it."),
                lambda problem: self.say(problem, "alarm"),
            )

    def _export(self) -> None:
        suggestion = self._folder() / f"Style sheet{sheets.SUFFIX}"
        if (sheet := self._as_typed()) is None:
            return
        if path := dialogs.ask_to_save(self, "Export Style Sheet", suggestion, "Style sheet"):
            self._library.worker.submit(
                lambda: sheets.write_sheet(sheet, path),
                lambda _nothing: self.say(f"Exported to {path}."),
                lambda problem: self.say(problem, "alarm"),
            )

    def _folder(self) -> Path:
        return Path(str(self._settings.value("folder", Path.home())))
