"""The saved profiles, the one in use, and the editor's dictionary. Files are read and written
off the window's thread."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from copyfuse.errors import CopyfuseError
from copyfuse.learning.house.shelf import STANDARD, Shelf
from copyfuse.text.style_sheet import NO_SHEET, StyleSheet
from copyfuse_gui.tasks.loader import Loader
from copyfuse_gui.tasks.worker import Worker

if TYPE_CHECKING:
    from copyfuse.learning.house.profile import Changes, Profile


@dataclass(frozen=True, slots=True)
class _Stock:
    names: tuple[str, ...] = ()
    active: "Profile | None" = None
    problem: str = ""  # why the profile or the dictionary that should be in use is not
    words: tuple[str, ...] = ()
    accepted: frozenset[str] = frozenset()


class Library(QObject):
    changed = Signal()
    said = Signal(str)
    failed = Signal(str)

    def __init__(self, parent: QObject, loader: Loader) -> None:
        super().__init__(parent)
        self.shelf = Shelf()
        self.worker = Worker(self, writes=True)
        self._loader = loader
        self._stock = _Stock()
        self._applied: tuple[Changes, StyleSheet] = ({}, NO_SHEET)
        # Not sooner: two threads that import the same large libraries can trip each other.
        loader.imported.connect(self.refresh)
        # This comes before `loaded`, so that even the first sentence is solved in house style.
        loader.changed.connect(self._restyle)

    @property
    def is_open(self) -> bool:
        return self._stock.active is not None

    @property
    def names(self) -> tuple[str, ...]:
        return (STANDARD, *self._stock.names)

    @property
    def active(self) -> str:
        return self._stock.active.name if self._stock.active else STANDARD

    @property
    def sheet(self) -> StyleSheet:
        return self._stock.active.style if self._stock.active else NO_SHEET

    @property
    def words(self) -> tuple[str, ...]:
        return self._stock.words

    @property
    def accepted(self) -> frozenset[str]:
        """The identities of the findings that `words` answer."""
        return self._stock.accepted

    def add_word(self, word: str) -> None:
        def add(shelf: Shelf) -> str:
            shelf.dictionary.change(add=[word])
            return f"“{word}” is in your dictionary. House ▸ Personal Dictionary takes it out."

        self.do(add)

    def refresh(self, then: Callable[[], object] = lambda: None) -> None:
        self.do(lambda _shelf: "", lambda _news: then())

    def use(self, name: str) -> None:
        self.do(lambda shelf: f"Now using “{shelf.use(name).name}”. Existing wording stays.")

    def do(self, work: Callable[[Shelf], str], done: Callable[[str], object] | None = None) -> None:
        """`work` returns its news, which goes to `done` or else to the status line."""

        def finished(answer: tuple[str, _Stock]) -> None:
            news, stock = answer
            is_fresh = stock.problem != self._stock.problem
            self._stock = stock
            self._restyle()
            self.changed.emit()
            if done or news:
                (done or self.said.emit)(news)
            if stock.problem and is_fresh:
                self.failed.emit(stock.problem)

        def failed(message: str) -> None:
            self.changed.emit()
            self.failed.emit(message)

        self.worker.submit(lambda: (work(self.shelf), _stock_of(self.shelf)), finished, failed)

    def _restyle(self) -> None:
        engine, profile = self._loader.engine, self._stock.active
        if engine and profile and (profile.changes, profile.style) != self._applied:
            self._applied = profile.changes, profile.style
            self._loader.restyle(profile.weights(engine.weights), profile.style)


def _stock_of(shelf: Shelf) -> _Stock:
    from copyfuse.checks.checker import accepting

    problems, words = [], []
    try:
        active = shelf.load(shelf.in_use())
    except CopyfuseError as error:
        active = shelf.load(STANDARD)
        problems.append(f"{error} Copyfuse is using “{STANDARD}” instead.")
    try:
        words = shelf.dictionary.words()
    except CopyfuseError as error:
        problems.append(f"{error} Copyfuse is doing without your dictionary.")
    return _Stock(tuple(shelf.names()), active, " ".join(problems), tuple(words), accepting(words))
