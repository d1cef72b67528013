"""The saved profiles and the one in use. Files are read and written off the window's thread."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from copyfuse.errors import CopyfuseError
from copyfuse.learning.house.shelf import STANDARD, Shelf
from copyfuse_gui.loader import Loader
from copyfuse_gui.worker import Worker

if TYPE_CHECKING:
    from copyfuse.learning.house.profile import Changes, Profile


@dataclass(frozen=True, slots=True)
class _Stock:
    names: tuple[str, ...] = ()
    active: "Profile | None" = None
    problem: str = ""  # why the one that should be in use is not


class Library(QObject):
    changed = Signal()
    said = Signal(str)
    failed = Signal(str)

    def __init__(self, parent: QObject, loader: Loader) -> None:
        super().__init__(parent)
        self.shelf = Shelf()
        self.worker = Worker(self)
        self._loader = loader
        self._stock = _Stock()
        self._applied: Changes = {}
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

    def refresh(self) -> None:
        self.do(lambda _shelf: "")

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
            if news:
                (done or self.said.emit)(news)
            if stock.problem and is_fresh:
                self.failed.emit(f"{stock.problem} Copyfuse is using “{STANDARD}” instead.")

        def failed(message: str) -> None:
            self.changed.emit()
            self.failed.emit(message)

        self.worker.submit(lambda: (work(self.shelf), _stock_of(self.shelf)), finished, failed)

    def _restyle(self) -> None:
        engine, profile = self._loader.engine, self._stock.active
        if engine and profile and profile.changes != self._applied:
            self._applied = profile.changes
            self._loader.restyle(profile.weights(engine.weights))


def _stock_of(shelf: Shelf) -> _Stock:
    names = tuple(shelf.names())
    try:
        return _Stock(names, shelf.load(shelf.in_use()))
    except CopyfuseError as error:
        return _Stock(names, shelf.load(STANDARD), str(error))
