"""Solve the draft on show in the background, and keep its diagram up to date."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from copyfuse.graph.choices import Choices
from copyfuse.graph.model import Graph
from copyfuse.result import Result
from copyfuse.session.diagram import Diagram, diagram_of
from copyfuse.session.draft import Draft, Outcome
from copyfuse.text.sentence import Sentence
from copyfuse_gui.desk import Desk
from copyfuse_gui.loader import Loader
from copyfuse_gui.worker import Worker

if TYPE_CHECKING:
    from copyfuse.engine import Engine

_Answer = tuple[tuple[Sentence, ...], str, Result]


class Solver(QObject):
    """A draft that has its wording already is solved too, but only for its graph."""

    changed = Signal()

    def __init__(self, desk: Desk, loader: Loader) -> None:
        super().__init__(desk)
        self.diagram: Diagram | None = None
        self.problem = ""
        self.busy = False
        self.worker = Worker(self, newest_only=True)
        self._desk, self._loader = desk, loader
        self._sources: tuple[int, tuple[str, ...]] | None = None
        self._asked: Choices | None = None
        self._result: Result | None = None
        desk.replaced.connect(self._forget)
        desk.drafts_changed.connect(self._follow)
        loader.loaded.connect(self._follow)

    @property
    def graph(self) -> Graph | None:
        return self._result.graph if self._result else None

    def _forget(self) -> None:
        self.worker.cancel()
        self._sources = self._asked = self._result = None
        self.problem, self.busy = "", False

    def _follow(self) -> None:
        draft, engine = self._desk.draft, self._loader.engine
        sources = (draft.id, draft.sources) if draft else None
        if sources != self._sources:
            self._forget()
            self._sources = sources
        if draft and engine:
            # Undo can bring back these same choices as they were before their answer came.
            unanswered = not (draft.settled or self.busy or self.problem)
            if draft.choices != self._asked or unanswered:
                self._ask(engine, draft)
        self.diagram = diagram_of(draft, self._result) if draft and self._result else None
        self.changed.emit()

    def _ask(self, engine: "Engine", draft: Draft) -> None:
        def answered(answer: _Answer) -> None:
            sentences, parser_version, self._result = answer
            self.busy = False
            outcome = Outcome.of(draft, self._result)
            self._desk.settle(draft.id, sentences, parser_version, outcome)

        self._asked, self.problem, self.busy = draft.choices, "", True
        self.worker.submit(lambda: _solve(engine, draft), answered, self._failed)

    def _failed(self, message: str) -> None:
        self.problem, self.busy = message, False
        self.changed.emit()


def _solve(engine: "Engine", draft: Draft) -> _Answer:
    from copyfuse.fusion import fuse_sentences

    sentences = draft.sentences or tuple(engine.parser.parse_all(draft.sources))
    version = draft.parser_version or engine.parser.version
    return sentences, version, fuse_sentences(engine, sentences, draft.choices)
