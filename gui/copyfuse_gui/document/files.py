"""New, Open, Close and Save: moving between sessions without ever losing one."""

from concurrent.futures import CancelledError
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QSettings, QTimer
from PySide6.QtWidgets import QAbstractSpinBox, QLineEdit, QMessageBox, QWidget

from copyfuse.errors import CopyfuseError
from copyfuse.formats.suffixes import READ_PATTERNS
from copyfuse.session.state import Session
from copyfuse.session.story import Story, plain_lines
from copyfuse.store.places import SUFFIX
from copyfuse_gui.document.autosave import Autosave
from copyfuse_gui.document.desk import Desk
from copyfuse_gui.document.recent import RecentFiles
from copyfuse_gui.document.recovery import Recovery
from copyfuse_gui.document.source_file import is_file
from copyfuse_gui.document.tabs import Tab, Tabs
from copyfuse_gui.tasks.waiting import is_waiting, wait_for
from copyfuse_gui.tasks.worker import Worker
from copyfuse_gui.widgets import dialogs
from copyfuse_gui.widgets.actions import Actions
from copyfuse_gui.widgets.banner import Banner

_FILTERS = [
    f"Stories and sessions ({READ_PATTERNS} *{SUFFIX})",
    "All files (*)",
]


def _read_story(path: Path) -> Session:
    from copyfuse.formats.sessions import session_from_file

    return session_from_file(path)


class Files(QObject):
    def __init__(
        self, window: QWidget, desk: Desk, tabs: Tabs, actions: Actions, settings: QSettings
    ) -> None:
        super().__init__(window)
        self._window, self._desk, self._tabs = window, desk, tabs
        self._settings = settings
        self.worker = Worker(self)
        self.recent = RecentFiles(self, actions.recent, settings, self.open)
        self.recovery = Recovery(tabs, self._open_session)
        self.trouble = Banner("problem", save_as=self.save_as)
        actions.new.triggered.connect(self.new)
        actions.open.triggered.connect(self._choose_and_open)
        actions.close.triggered.connect(lambda: self.close())
        actions.save.triggered.connect(self.save)
        actions.save_as.triggered.connect(self.save_as)
        desk.finishing.connect(self._finish_typing)
        tabs.changed.connect(self._show_trouble)

    @property
    def path(self) -> Path:
        """Where the session on show is, or where it would naturally go."""
        folder = Path(str(self._settings.value("folder", Path.home())))
        return folder / (self._tabs.current.path or f"Untitled{SUFFIX}")

    @property
    def _autosave(self) -> Autosave:
        return self._tabs.current.autosave

    def new(self) -> None:
        self._tabs.show(self._tabs.make())

    def start(self, text: str) -> None:
        """A new story, in a tab of its own unless the one on show is blank."""
        self._tabs.show(self._free_tab())
        self.begin(text)

    def begin(self, text: str) -> None:
        """In place of the session on show, without asking."""
        self._autosave.begin(Session(Story(plain_lines(text))))

    def open(self, path: Path) -> None:
        if is_waiting():  # for another file, and this one was dropped or named at the start
            QTimer.singleShot(100, self, partial(self.open, path))
            return
        path = path.resolve()
        try:
            if path.suffix.lower() != SUFFIX:
                self._open_story(path)
            elif (tab := self._holder_of(path)) is None:
                self._open_session(path)
            else:
                self._tabs.show(tab)
                if not tab.autosave.save_now() and self.may_leave():  # the file is another's now
                    tab.autosave.open(path)
        except CancelledError:
            pass
        except CopyfuseError as error:
            dialogs.tell(self._window, str(error))
        else:
            self.recent.remember(path)

    def close(self, tab: Tab | None = None) -> None:
        """That tab, or else the one on show."""
        tab, before = tab or self._tabs.current, self._tabs.current
        if self._may_close(tab):
            self._tabs.show(before)
            self._tabs.remove(tab)

    def save(self) -> bool:
        self._desk.finishing.emit()
        return self._autosave.save_now() if self._autosave.path else self.save_as()

    def save_as(self) -> bool:
        self._desk.finishing.emit()
        path = dialogs.ask_to_save(self._window, "Save Session", self.path, "Copyfuse session")
        if path is None:
            return False
        try:
            if path.suffix.lower() != SUFFIX:
                # Under another name it would not reopen, and might replace the story's own file.
                path = path.with_name(path.name + SUFFIX)
                if is_file(path):
                    raise CopyfuseError(f"“{path.name}” exists. To replace it, give its full name.")
            if self._holder_of(path) not in (None, self._tabs.current):
                raise CopyfuseError(f"“{path.name}” is open in another tab. Choose another name.")
            self._autosave.save_as(path)
        except CopyfuseError as error:
            dialogs.tell(self._window, str(error))
            return False
        self.recent.remember(path)
        return True

    def may_quit(self) -> bool:
        """Nothing is thrown away until the editor has answered for every story."""
        return all(map(self._may_close, list(self._tabs.all)))

    def may_leave(self) -> bool:
        return self._may_close(self._tabs.current)

    def _may_close(self, tab: Tab) -> bool:
        """Whether its session is safe on disk, or the editor is willing to lose it."""
        self._desk.finishing.emit()
        if tab.autosave.save_now() or not tab.is_unsaved:
            return True
        self._tabs.show(tab)
        answers = QMessageBox.StandardButton
        box = dialogs.message_box(
            self._window,
            f"Save your work on “{tab.title}”?\n\n"
            + (tab.autosave.problem or "If you don’t, it will be lost."),
            icon=QMessageBox.Icon.Question,
        )
        box.setStandardButtons(answers.Save | answers.Discard | answers.Cancel)
        box.setDefaultButton(answers.Save)
        answer = box.exec()
        self._tabs.show(tab)  # a file may have been handed to the window meanwhile
        return self.save_as() if answer == answers.Save else answer == answers.Discard

    def _finish_typing(self) -> None:
        """A field hands its text over when it loses the keyboard, which a shortcut leaves in it."""
        match self._window.focusWidget():
            case QLineEdit() as line:
                line.editingFinished.emit()
            case QAbstractSpinBox() as number:
                number.interpretText()

    def _free_tab(self) -> Tab:
        self._desk.finishing.emit()
        return self._tabs.current if self._tabs.current.is_blank else self._tabs.make()

    def _holder_of(self, path: Path) -> Tab | None:
        for tab in self._tabs.all:
            with suppress(OSError):
                if (own := tab.autosave.path) and (own == path or path.samefile(own)):
                    return tab
        return None

    def _open_story(self, path: Path) -> None:
        read, doing = partial(_read_story, path), f"Opening {path.name}…"
        session = wait_for(self.worker, read, doing, may_cancel=True)
        unnamed = (tab for tab in self._tabs.all if tab.autosave.path is None)
        tab = next((each for each in unnamed if each.session.original == session.original), None)
        if tab is None:
            (tab := self._free_tab()).autosave.begin(session)
        self._tabs.show(tab)

    def _open_session(self, path: Path) -> None:
        tab = self._free_tab()
        try:
            tab.autosave.open(path)
        except BaseException:
            if tab is not self._tabs.current:
                self._tabs.remove(tab)
            raise
        if tab.autosave.path is None:  # a recovery copy, which is deleted when it is left
            tab.is_touched = True
            self.recovery.withdraw(path)
        self._tabs.show(tab)
        self._tabs.changed.emit()

    def _choose_and_open(self) -> None:
        for path in dialogs.ask_for_several(self._window, "Open", self.path.parent, _FILTERS):
            self.open(path)

    def _show_trouble(self) -> None:
        problem = self._autosave.problem
        self.trouble.say(problem and f"{problem} Your work is still in this window.")
