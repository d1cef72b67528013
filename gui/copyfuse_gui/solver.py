"""Solve the draft on show in the background, and keep its diagram up to date."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from copyfuse.editing.graph.choices import Choices, Wish
from copyfuse.editing.graph.model import Graph
from copyfuse.editing.ladder import rungs
from copyfuse.editing.result import Result
from copyfuse.session import edits
from copyfuse.session.diagram import Diagram, diagram_of
from copyfuse.session.draft import Draft, DraftKind, Outcome
from copyfuse.session.sentences import sentences_near
from copyfuse.session.story import Extent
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
        self.ladder = Worker(self)  # other lengths, so that the slider finds them remembered
        self._desk, self._loader = desk, loader
        self._sources: tuple[int, tuple[str, ...]] | None = None
        self._asked: tuple[Choices, str, bool] | None = None
        self._hurried = False
        self._result: Result | None = None
        desk.replaced.connect(self._forget)
        desk.drafts_changed.connect(self._follow)
        loader.loaded.connect(self._follow)

    @property
    def graph(self) -> Graph | None:
        return self._result.graph if self._result else None

    @property
    def stale(self) -> tuple[Wish, ...]:
        """By this release's graph, whatever the one that saved the draft made of them."""
        return self._result.stale if self._result else ()

    def hurry(self, hurried: bool) -> None:
        """While the slider is held, find one wording only, and show every answer as it comes."""
        self._hurried = hurried
        self._follow()

    def _forget(self) -> None:
        self.ladder.cancel()
        self.worker.cancel()
        self._sources = self._asked = self._result = None
        self.problem, self.busy = "", False

    def _follow(self) -> None:
        draft, engine = self._desk.draft, self._loader.engine
        sources = (draft.id, draft.sources) if draft else None
        if sources != self._sources:
            self._forget()
            self._sources = sources
        ask = None
        if draft and engine and not (self._hurried and self.busy):
            rough = self._hurried and not draft.settled
            # Undo can bring back these same choices as they were before their answer came.
            unanswered = not (draft.settled or self.busy or self.problem or rough)
            if (draft.choices, draft.method, rough) != self._asked or unanswered:
                ask = self._question(engine, draft, rough)
        self.diagram = diagram_of(draft, self._result) if draft and self._result else None
        if ask:
            self.ladder.cancel()
            self.worker.cancel()
            # Once the panes are painted, or they and the solve would take turns with the GIL.
            asked = self._asked
            QTimer.singleShot(0, self, lambda: ask() if asked is self._asked else None)
        self.changed.emit()

    def _question(self, engine: "Engine", draft: Draft, rough: bool) -> Callable[[], None]:
        def answered(answer: _Answer) -> None:
            sentences, parser_version, self._result = answer
            self.busy = False
            outcome = Outcome.of(draft, self._result, rough=rough)
            self._desk.settle(draft.id, sentences, parser_version, outcome)
            if draft.choices.has_limit and not self.busy:
                self._climb(engine, replace(draft, sentences=sentences), story)

        self._asked, self.problem, self.busy = (draft.choices, draft.method, rough), "", True
        story = self._around(draft) if draft.kind is DraftKind.SHORTENING else ()
        solve = partial(_solve, engine, draft, story, rough)
        return partial(self.worker.submit, solve, answered, self._failed)

    def _climb(self, engine: "Engine", draft: Draft, story: tuple[str, ...]) -> None:
        for choices in rungs(draft.sources, draft.choices):
            solve = partial(_solve, engine, replace(draft, choices=choices), story, rough=True)
            self.ladder.start(solve, lambda: None)

    def _around(self, draft: Draft) -> tuple[str, ...]:
        """The sentences near the draft's: what they say already is the cheapest to cut."""
        if draft.theme:
            return ()
        session = self._desk.session
        anchors = session.anchors[draft.id]
        own = Extent(anchors[0].start, anchors[-1].end)
        near = sentences_near(session.story, session.boundaries, own)
        return edits.sources_at(session, [each for each in near if not each.overlaps(own)])

    def _failed(self, message: str) -> None:
        self.problem, self.busy = message, False
        self.changed.emit()


def _solve(engine: "Engine", draft: Draft, story: tuple[str, ...], rough: bool) -> _Answer:
    from copyfuse.editing.fuse import check_sources, fuse_sentences
    from copyfuse.editing.shorten import Method, check_passage, shorten_sentences

    if not draft.sentences:  # the sources may have grown since the edit was opened
        (check_sources if draft.kind is DraftKind.FUSION else check_passage)(draft.sources)
    sentences = draft.sentences or tuple(engine.parser.parse_all(draft.sources))
    choices, versions = draft.choices, 1 if rough else 5
    if draft.kind is DraftKind.FUSION:
        result = fuse_sentences(engine, sentences, choices, versions=versions)
    else:
        result = shorten_sentences(
            engine, sentences, choices, story=story, method=Method(draft.method), versions=versions
        )
    return sentences, draft.parser_version or engine.parser.version, result
