"""The menu items for house profiles, and the name of the one in use on the status bar."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QSettings, Signal
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMainWindow, QMenu

from copyfuse.learning.house.shelf import STANDARD
from copyfuse_gui.document.desk import Desk
from copyfuse_gui.house.profiles.library import Library
from copyfuse_gui.house.profiles.tutor import FIRST_NAME, STOPPED, Tutor
from copyfuse_gui.tasks.loader import Loader
from copyfuse_gui.widgets import controls, dialogs
from copyfuse_gui.widgets.actions import menu_text

if TYPE_CHECKING:
    from copyfuse_gui.house.profiles.dictionary_dialog import DictionaryDialog
    from copyfuse_gui.house.profiles.profiles_dialog import ProfilesDialog
    from copyfuse_gui.house.profiles.sheet_dialog import SheetDialog
    from copyfuse_gui.house.profiles.training_dialog import TrainingDialog


class HouseStyle(QObject):
    said = Signal(str)

    def __init__(
        self, window: QMainWindow, desk: Desk, loader: Loader, settings: QSettings
    ) -> None:
        super().__init__(window)
        self._window, self._desk, self._loader, self._settings = window, desk, loader, settings
        self.library = Library(self, loader)
        self.tutor = Tutor(self, self.library, loader)
        self.training: TrainingDialog | None = None
        self.profiles: ProfilesDialog | None = None
        self.sheet: SheetDialog | None = None
        self.dictionary: DictionaryDialog | None = None
        self.switch = QMenu("&Use Profile", window)
        self._choices = QActionGroup(self)
        self.manage = QAction("&Profiles…", self)
        self.edit_sheet = QAction("St&yle Sheet…", self)
        self.edit_dictionary = QAction("Personal D&ictionary…", self)
        self.train = QAction("&Train from Pairs…", self)
        self.learn = QAction("&Learn from This Session’s Edits", self)
        self.cancel = QAction("&Stop Learning", self)
        self.menu_items: list[QAction | QMenu] = [
            self.switch,
            self.manage,
            self.edit_sheet,
            self.edit_dictionary,
            self.train,
            self.learn,
            self.cancel,
        ]
        self.sign = controls.label(look="muted")
        self.sign.setContentsMargins(0, 0, 14, 0)
        window.statusBar().insertPermanentWidget(0, self.sign)
        self.manage.triggered.connect(self._show_profiles)
        self.edit_sheet.triggered.connect(self._show_sheet)
        self.edit_dictionary.triggered.connect(self._show_dictionary)
        self.train.triggered.connect(lambda: self._show_training(None))
        self.learn.triggered.connect(self._learn)
        self.cancel.triggered.connect(self._cancel)
        self._choices.triggered.connect(lambda action: self.library.use(action.data()))
        self.library.changed.connect(self._list_profiles)
        self.library.said.connect(self.said)
        self.library.failed.connect(self._complain)
        self.tutor.trained.connect(lambda _training, news: self.said.emit(news))
        self.tutor.job.changed.connect(self._tell_failure)
        for signal in (self.library.changed, self.tutor.job.changed, loader.changed):
            signal.connect(self._refresh)
        self._refresh()

    def learn_from(self, pairs_file: Path) -> None:
        self._show_training(pairs_file)

    def _show_training(self, pairs: Path | None) -> None:
        from copyfuse_gui.house.profiles.training_dialog import TrainingDialog

        self.training = self.training or TrainingDialog(
            self._window, self.library, self.tutor, self._loader, self._settings
        )
        self.training.offer(pairs)

    def _show_profiles(self) -> None:
        from copyfuse_gui.house.profiles.profiles_dialog import ProfilesDialog

        self.profiles = self.profiles or ProfilesDialog(
            self._window, self.library, self.tutor, self._settings
        )
        self.library.refresh()  # the command line may have added one
        self.profiles.say("")
        self.profiles.open()
        self.profiles.list.setFocus()

    def _show_sheet(self) -> None:
        from copyfuse_gui.house.profiles.sheet_dialog import SheetDialog

        self.sheet = self.sheet or SheetDialog(self._window, self.library, self._settings)
        self.library.refresh(then=self.sheet.offer)  # the command line may have changed it

    def _show_dictionary(self) -> None:
        from copyfuse_gui.house.profiles.dictionary_dialog import DictionaryDialog

        self.dictionary = self.dictionary or DictionaryDialog(self._window, self.library)
        self.library.refresh(then=self.dictionary.offer)

    def _learn(self) -> None:
        name: str | None = self.library.active
        if name == STANDARD:
            question = f"“{STANDARD}” never changes. Name a profile to learn from your edits:"
            name = dialogs.ask_text(self._window, "Learn from Edits", question, FIRST_NAME)
        if name:
            self.tutor.learn(name, self._desk.session, switch=self.library.active == STANDARD)

    def _cancel(self) -> None:
        self.tutor.job.cancel()
        self.said.emit(STOPPED)

    def _list_profiles(self) -> None:
        for action in self._choices.actions():
            self._choices.removeAction(action)
        self.switch.clear()
        for name in self.library.names:
            action = self.switch.addAction(menu_text(name))
            action.setData(name)
            action.setCheckable(True)
            action.setChecked(name == self.library.active)
            self._choices.addAction(action)

    def _refresh(self) -> None:
        stage, library = self.tutor.job.stage, self.library
        self.switch.setEnabled(library.is_open)
        for action in (self.manage, self.edit_sheet, self.edit_dictionary):
            action.setEnabled(library.is_open)
        self.learn.setEnabled(self.tutor.is_free)
        self.cancel.setEnabled(stage is not None)
        parts = [f"Profile: {library.active}"] * (len(library.names) > 1)
        if stage:
            share = f" {stage.done / stage.total:.0%}" if stage.total else ""
            parts.insert(0, f"{stage.what}…{share}")
        self.sign.setText("  ·  ".join(parts))
        self.sign.setVisible(bool(parts))

    def _tell_failure(self) -> None:
        if (problem := self.tutor.job.problem) and not (self.training and self.training.shows_job):
            self._complain(problem)

    def _complain(self, message: str) -> None:
        for dialog in (self.profiles, self.sheet, self.dictionary):
            if dialog and dialog.isVisible():
                dialog.say(message, "alarm")
                return
        dialogs.tell(self._window, message)
