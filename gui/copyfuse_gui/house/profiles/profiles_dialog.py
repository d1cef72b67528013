"""See what each profile prefers; and make, rename, export, import, reset or delete one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QDialog, QListWidget, QListWidgetItem, QPlainTextEdit, QWidget

from copyfuse.learning.house.shelf import STANDARD, SUFFIX, Shelf
from copyfuse_gui.house.profiles.library import Library
from copyfuse_gui.house.profiles.tutor import Tutor
from copyfuse_gui.widgets import controls, dialogs

_ABOUT_STANDARD = (
    "Copyfuse as shipped. It never changes.\n\n"
    "To teach Copyfuse your desk’s style, train a profile from an archive’s pairs, or have one "
    "learn from a session’s edits."
)
_NAME = Qt.ItemDataRole.UserRole


class ProfilesDialog(QDialog):
    def __init__(
        self, parent: QWidget, library: Library, tutor: Tutor, settings: QSettings
    ) -> None:
        super().__init__(parent)
        self._library, self._tutor, self._settings = library, tutor, settings
        self.setWindowTitle("House Profiles")
        self.list = QListWidget()
        self.list.setAccessibleName("Profiles")
        self.list.setProperty("look", "page")
        self.list.setFixedWidth(220)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.about = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.about.setAccessibleName("What this profile prefers")
        self.about.setProperty("look", "field")
        self.about.document().setDocumentMargin(10)
        self.news = controls.label(wrap=True)
        commands: dict[str, Callable[[], object]] = {
            "Use": self._use,
            "Rename…": self._rename,
            "Export…": self._export,
            "Reset…": self._reset,
            "Delete…": self._delete,
            "New…": self._new,
            "Import…": self._import,
            "Close": self.close,
        }
        self.buttons = {text.strip("…"): controls.button(text, do) for text, do in commands.items()}
        use, rename, export, reset, delete, new, bring_in, close = self.buttons.values()
        self._for_own = (rename, export, reset, delete)
        for button in self.buttons.values():
            button.setAutoDefault(False)
        chosen = controls.column(self.about, controls.row(use, None, *self._for_own), spacing=8)
        body = controls.row(self.list, chosen)
        body.setSpacing(12)
        foot = controls.row(new, bring_in, None, close)
        self.setLayout(controls.column(body, self.news, foot, margins=(16, 14), spacing=10))
        self.resize(760, 440)
        self.list.currentItemChanged.connect(self._describe)
        self.list.itemActivated.connect(self._use)
        library.changed.connect(self._fill)
        tutor.job.changed.connect(self._enable)
        self._fill()

    @property
    def chosen(self) -> str:
        item = self.list.currentItem()
        return str(item.data(_NAME)) if item else self._library.active

    def say(self, text: str, look: str = "") -> None:
        self.news.setText(text)
        controls.restyle(self.news, look)

    def _fill(self) -> None:
        names, active, chosen = self._library.names, self._library.active, self.chosen
        shown = {self.list.item(row).data(_NAME) for row in range(self.list.count())}
        added = [name for name in names if shown and name not in shown]
        chosen = next(iter(added), chosen if chosen in names else active)
        self.list.blockSignals(True)
        self.list.clear()
        for name in names:
            item = QListWidgetItem(f"{name} (in use)" if name == active else name, self.list)
            item.setData(_NAME, name)
        self.list.blockSignals(False)
        self.list.setCurrentRow(names.index(chosen))

    def _describe(self) -> None:
        name, shelf = self.chosen, self._library.shelf

        def show(text: str) -> None:
            if name == self.chosen:
                self.about.setPlainText(text)

        self._enable()
        self._library.worker.submit(lambda: _description(shelf, name), show, show)

    def _enable(self) -> None:
        self.buttons["Use"].setEnabled(self.chosen != self._library.active)
        for button in self._for_own:  # a profile that is being taught must stay where it is
            button.setEnabled(self.chosen != STANDARD and not self._tutor.job.stage)

    def _do(self, work: Callable[[Shelf], object], news: str) -> None:
        def worked(shelf: Shelf) -> str:
            work(shelf)
            return news

        self._library.do(worked, self.say)
        self.list.setFocus()

    def _use(self) -> None:
        name = self.chosen
        self._do(lambda shelf: shelf.use(name), f"Now using “{name}”. Existing wording stays.")

    def _new(self) -> None:
        if name := dialogs.ask_text(self, "New Profile", "Name of the new profile:", ""):
            news = "The new profile is in use. It has nothing to go on until it learns."
            self._do(lambda shelf: shelf.use(shelf.create(name).name), news)

    def _rename(self) -> None:
        old = self.chosen
        if new := dialogs.ask_text(self, "Rename Profile", "New name:", old):
            self._do(lambda shelf: shelf.rename(old, new), f"“{old}” was renamed.")

    def _export(self) -> None:
        name = self.chosen
        suggestion = self._folder() / f"{name}{SUFFIX}"
        if path := dialogs.ask_to_save(self, "Export Profile", suggestion, "Copyfuse profile"):
            self._do(lambda shelf: shelf.export(name, path), f"Exported to {path}.")

    def _import(self) -> None:
        filters = [f"Copyfuse profile (*{SUFFIX})", "All files (*)"]
        if path := dialogs.ask_to_open(self, self._folder(), filters):
            shelf = self._library.shelf
            self._library.worker.submit(
                lambda: _own_name(shelf, path),
                lambda answer: self._name_import(path, *answer),
                partial(self.say, look="alarm"),
            )

    def _name_import(self, path: Path, own: str, is_free: bool) -> None:
        question = "Its name is taken, or cannot be used here. Import it as:"
        if name := own if is_free else dialogs.ask_text(self, "Import Profile", question, own):
            self._do(lambda shelf: shelf.bring_in(path, name), f"Imported {path.name}.")

    def _reset(self) -> None:
        name = self.chosen
        if dialogs.confirm(self, f"Make “{name}” forget all it has learned?", "Reset"):
            self._do(lambda shelf: shelf.reset(name), f"“{name}” was reset.")

    def _delete(self) -> None:
        name = self.chosen
        if dialogs.confirm(self, f"Delete “{name}”? This cannot be undone.", "Delete"):
            self._do(lambda shelf: shelf.delete(name), f"“{name}” was deleted.")

    def _folder(self) -> Path:
        return Path(str(self._settings.value("folder", Path.home())))


def _description(shelf: Shelf, name: str) -> str:
    from copyfuse.learning.house.describing import preferences, rulings, schooling

    if name == STANDARD:
        return _ABOUT_STANDARD
    profile = shelf.load(name)
    return "\n\n".join((schooling(profile), *preferences(profile), *rulings(profile.style)))


def _own_name(shelf: Shelf, path: Path) -> tuple[str, bool]:
    from copyfuse.learning.house.files import read_profile

    name = read_profile(path).name
    return name[:80], shelf.is_free(name)
