"""The open stories. All share the panes and the models, and the desk holds the one on show."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoStack

from copyfuse.session.state import Session
from copyfuse.store.places import SUFFIX
from copyfuse_gui.document.autosave import Autosave
from copyfuse_gui.document.desk import Desk

_UNDO_STEPS = 1000
_OPENING_WORDS = 5


class Tab(QObject):
    """One session, with its own undo history, file and recovery copy."""

    def __init__(self, parent: QObject, recovery_folder: Path) -> None:
        super().__init__(parent)
        self.autosave = Autosave(self, recovery_folder)
        self.history = QUndoStack(self)
        self.history.setUndoLimit(_UNDO_STEPS)
        self.is_touched = False

    @property
    def session(self) -> Session:
        return self.autosave.session

    @property
    def path(self) -> Path | None:
        """Where the session is, or where it would go beside its story's file."""
        original = self.session.original
        source = Path(original.path or original.name).with_suffix(SUFFIX) if original else None
        return self.autosave.path or source

    @property
    def title(self) -> str:
        """A story with no file goes by its first words."""
        if path := self.path:
            return path.stem
        first = next((line for line in self.session.story.lines if line.strip()), "Untitled")
        return " ".join(first[:200].split()[:_OPENING_WORDS])

    @property
    def is_blank(self) -> bool:
        return self.path is None and self.session.is_empty and not self.history.count()

    @property
    def is_unsaved(self) -> bool:
        if self.autosave.path:
            return bool(self.autosave.problem)
        return self.is_touched and not self.session.is_empty

    def close(self) -> None:
        self.autosave.close()
        self.history.clear()  # or Qt does on its way out, and signals a half-deleted window


class Tabs(QObject):
    changed = Signal()  # which there are, which is on show, or a name or a state of saving

    def __init__(self, desk: Desk, recovery_folder: Path) -> None:
        super().__init__(desk)
        self._desk, self._folder = desk, recovery_folder
        self.current = self.make()
        self.all = [self.current]
        desk.load(self.current.session, self.current.history)
        desk.changed.connect(self._touch)

    def make(self) -> Tab:
        """It is listed once it is shown, so that a file which will not open leaves no trace."""
        tab = Tab(self, self._folder)
        tab.autosave.changed.connect(self.changed)
        tab.autosave.replaced.connect(lambda: self._start_afresh(tab))
        return tab

    def show(self, tab: Tab) -> None:
        if tab is not self.current:
            self._desk.finishing.emit()
            self.all += [tab] * (tab not in self.all)
            self.current = tab
            self._desk.load(tab.session, tab.history)
            self.changed.emit()

    def step(self, by: int) -> None:
        self.show(self.all[(self.all.index(self.current) + by) % len(self.all)])

    def move(self, start: int, end: int) -> None:
        self.all.insert(end, self.all.pop(start))

    def remove(self, tab: Tab) -> None:
        """Without asking. A blank one takes the place of the last."""
        if tab is self.current:
            at = self.all.index(tab)
            neighbours = self.all[at + 1 :] or self.all[:at][::-1]
            self.show(neighbours[0] if neighbours else self.make())
        self.all = [each for each in self.all if each is not tab]
        tab.close()
        tab.deleteLater()
        self.changed.emit()

    def close(self) -> None:
        for tab in self.all:
            tab.close()

    def _start_afresh(self, tab: Tab) -> None:
        tab.history.clear()
        tab.is_touched = False
        if tab is self.current:
            self._desk.load(tab.session, tab.history)

    def _touch(self) -> None:
        self.current.is_touched = True
        self.current.autosave.save_soon()
        self.changed.emit()
