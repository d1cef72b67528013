"""New, Open, Save and recovery: moving between sessions without ever losing one."""

from datetime import datetime
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QSettings, QTimer, Signal
from PySide6.QtWidgets import QAbstractSpinBox, QLineEdit, QMessageBox, QWidget

from copyfuse.errors import CopyfuseError
from copyfuse.formats.suffixes import READ_PATTERNS
from copyfuse.session.state import Session
from copyfuse.session.story import Story, plain_lines
from copyfuse.store.places import SUFFIX
from copyfuse_gui import dialogs
from copyfuse_gui.actions import Actions, menu_text
from copyfuse_gui.autosave import Autosave
from copyfuse_gui.desk import Desk
from copyfuse_gui.panels.banner import Banner
from copyfuse_gui.source_file import is_file
from copyfuse_gui.waiting import CancelledError, is_waiting, wait_for
from copyfuse_gui.worker import Worker

_MOST_RECENT = 8
_FILTERS = [
    f"Stories and sessions ({READ_PATTERNS} *{SUFFIX})",
    "All files (*)",
]


def _read_story(path: Path) -> Session:
    from copyfuse.formats.sessions import session_from_file

    return session_from_file(path)


class Files(QObject):
    renamed = Signal()
    remembered = Signal()  # the recent files have changed

    def __init__(
        self, window: QWidget, desk: Desk, autosave: Autosave, actions: Actions, settings: QSettings
    ) -> None:
        super().__init__(window)
        self._window, self._desk, self._autosave = window, desk, autosave
        self._settings, self._recent_menu = settings, actions.recent
        self.worker = Worker(self)
        self._touched = False
        self._abandoned: list[Path] = []
        self.recovery = Banner("note", recover=self._recover, discard=self._discard_abandoned)
        self.trouble = Banner("problem", save_as=self.save_as)
        actions.new.triggered.connect(self.new)
        actions.open.triggered.connect(self._choose_and_open)
        actions.save.triggered.connect(self.save)
        actions.save_as.triggered.connect(self.save_as)
        desk.changed.connect(self._touch)
        autosave.changed.connect(self._show_trouble)
        self._list_recent()

    @property
    def path(self) -> Path:
        """Where the session is, or where it would naturally go."""
        folder = Path(str(self._settings.value("folder", Path.home())))
        original = self._desk.session.original
        source = Path(original.path or folder / original.name) if original else folder / "Untitled"
        return self._autosave.path or source.with_suffix(SUFFIX)

    @property
    def is_unsaved(self) -> bool:
        if self._autosave.path:
            return bool(self._autosave.problem)
        return self._touched and not self._desk.session.is_empty

    def new(self) -> None:
        if self.may_leave():
            self.begin("")

    def begin(self, text: str) -> None:
        self._autosave.begin(Session(Story(plain_lines(text))))
        self._untouch()

    def open(self, path: Path) -> None:
        if is_waiting():  # for another file, and this one was dropped or named at the start
            QTimer.singleShot(100, self, partial(self.open, path))
            return
        path = path.resolve()
        if self._is_own(path) and self._autosave.save_now():
            return
        try:
            session = None
            if path.suffix.lower() != SUFFIX:
                read, doing = partial(_read_story, path), f"Opening {path.name}…"
                session = wait_for(self.worker, read, doing, may_cancel=True)
            if not self.may_leave():
                return
            if session is None:
                self._open_session(path)
            else:
                self._autosave.begin(session)
                self._untouch()
        except CancelledError:
            pass
        except CopyfuseError as error:
            dialogs.tell(self._window, str(error))
        else:
            self._remember(path)

    def save(self) -> bool:
        self._finish_typing()
        return self._autosave.save_now() if self._autosave.path else self.save_as()

    def save_as(self) -> bool:
        path = dialogs.ask_to_save(self._window, "Save Session", self.path, "Copyfuse session")
        if path is None:
            return False
        try:
            if path.suffix.lower() != SUFFIX:
                # Under another name it would not reopen, and might replace the story's own file.
                path = path.with_name(path.name + SUFFIX)
                if is_file(path):
                    raise CopyfuseError(f"“{path.name}” exists. To replace it, give its full name.")
            self._autosave.save_as(path)
        except CopyfuseError as error:
            dialogs.tell(self._window, str(error))
            return False
        self._remember(path)
        return True

    def may_leave(self) -> bool:
        """Whether the session is safe on disk, or the editor is willing to lose it."""
        self._finish_typing()
        if self._autosave.save_now() or not self.is_unsaved:
            return True
        answers = QMessageBox.StandardButton
        box = dialogs.message_box(
            self._window,
            f"Save your work on “{self.path.stem}”?\n\n"
            + (self._autosave.problem or "If you don’t, it will be lost."),
            icon=QMessageBox.Icon.Question,
        )
        box.setStandardButtons(answers.Save | answers.Discard | answers.Cancel)
        box.setDefaultButton(answers.Save)
        answer = box.exec()
        return self.save_as() if answer == answers.Save else answer == answers.Discard

    def offer_recovery(self, abandoned: list[Path]) -> None:
        self._abandoned = [path for path in abandoned if path.exists()]
        text = ""
        if self._abandoned:
            when = datetime.fromtimestamp(self._abandoned[0].stat().st_mtime)
            text = f"Copyfuse closed with work that was not saved, on {when:%d %B at %H:%M}."
        self.recovery.say(text)

    def _finish_typing(self) -> None:
        """A field hands its text over when it loses the keyboard, which a shortcut leaves in it."""
        match self._window.focusWidget():
            case QLineEdit() as line:
                line.editingFinished.emit()
            case QAbstractSpinBox() as number:
                number.interpretText()

    def _is_own(self, path: Path) -> bool:
        try:
            return self._autosave.path is not None and path.samefile(self._autosave.path)
        except OSError:
            return False

    def _recover(self) -> None:
        if not self.may_leave():
            return
        try:
            self._open_session(self._abandoned[0])
        except CopyfuseError as error:
            dialogs.tell(self._window, str(error))

    def _open_session(self, path: Path) -> None:
        self._autosave.open(path)
        self._untouch()
        if self._autosave.path is None:  # a recovery copy, which is deleted when it is left
            self._touch()
            self.offer_recovery([other for other in self._abandoned if other != path])

    def _discard_abandoned(self) -> None:
        answers = QMessageBox.StandardButton
        box = dialogs.message_box(self._window, "Discard the unsaved work for good?")
        box.setStandardButtons(answers.Discard | answers.Cancel)
        box.setDefaultButton(answers.Cancel)
        if box.exec() == answers.Discard:
            try:
                self._autosave.discard_abandoned(self._abandoned[0])
            except CopyfuseError as error:
                dialogs.tell(self._window, str(error))
            self.offer_recovery(self._abandoned[1:])

    def _choose_and_open(self) -> None:
        if path := dialogs.ask_to_open(self._window, self.path.parent, _FILTERS):
            self.open(path)

    def _untouch(self) -> None:
        self._touched = False
        self.renamed.emit()

    def _touch(self) -> None:
        self._touched = True
        self.renamed.emit()

    def _show_trouble(self) -> None:
        problem = self._autosave.problem
        self.trouble.say(problem and f"{problem} Your work is still in this window.")
        self.renamed.emit()

    def _recent(self) -> list[str]:
        recent = self._settings.value("recent", [], list)
        return [str(name) for name in recent] if isinstance(recent, list) else []

    def _remember(self, path: Path) -> None:
        others = [name for name in self._recent() if name != str(path)]
        self._settings.setValue("recent", [str(path), *others][:_MOST_RECENT])
        self._settings.setValue("folder", str(path.parent))
        self._list_recent()
        self.remembered.emit()

    def _list_recent(self) -> None:
        for entry in self._recent_menu.actions():
            self._recent_menu.removeAction(entry)
            entry.deleteLater()  # not at once: it may be the one that was just chosen
        for path in map(Path, self._recent()):
            text = menu_text(f"{path.name} — {path.parent}")
            self._recent_menu.addAction(text, partial(self.open, path)).setData(path)
        self._recent_menu.setEnabled(not self._recent_menu.isEmpty())
