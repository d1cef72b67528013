"""Solve the draft on show in the background, and keep its diagram up to date."""

from collections.abc import Callable, Set
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from copyfuse.editing.graph.choices import ArcKey, Choices, Wish
from copyfuse.editing.graph.model import Graph
from copyfuse.editing.ladder import rungs
from copyfuse.editing.result import Result
from copyfuse.session import edits
from copyfuse.session.diagram import Diagram, ShownArc, diagram_of
from copyfuse.session.draft import Draft, DraftKind, Outcome
from copyfuse.session.gestures import Gestures
from copyfuse.session.sentences import sentences_near
from copyfuse.session.story import Extent
from copyfuse.text.span import Span
from copyfuse_gui.document.answers import Answer, Answers
from copyfuse_gui.document.desk import Desk
from copyfuse_gui.tasks.loader import Loader
from copyfuse_gui.tasks.worker import Worker

if TYPE_CHECKING:
    from copyfuse.engine import Engine


class Solver(QObject):
    """A draft that has its wording already is solved too, but only for its graph."""

    changed = Signal()

    def __init__(self, desk: Desk, loader: Loader) -> None:
        super().__init__(desk)
        self.diagram: Diagram | None = None
        self.gestures: Gestures | None = None
        self.problem = ""
        self.busy = False
        self.answers = Answers()
        self.worker = Worker(self, newest_only=True)
        self._ladder = Worker(self)  # other lengths, so that the slider finds them remembered
        self.opened: frozenset[Span] = frozenset()  # the phrases that the editor has unfolded
        self.tried: dict[ArcKey, bool] = {}  # whether each link last gave a sentence
        self._desk, self._loader = desk, loader
        self._sources: tuple[int, tuple[str, ...]] | None = None
        self._asked: tuple[Choices, str, bool] | None = None
        self._hurried = self._all_open = False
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

    def open_phrases(self, spans: Set[Span]) -> None:
        self.opened = frozenset(spans)
        self._follow()

    def open_all(self, all_open: bool) -> None:
        self._all_open = all_open
        self.open_phrases(frozenset())

    def note_tried(self, link: ArcKey, works: bool) -> None:
        shown = self.diagram.parts.get(link) if self.diagram else None
        self.tried[link] = works
        if isinstance(shown, ShownArc) and (shown.can_be_pinned, shown.is_tried) != (works, True):
            self._follow()

    def job_for(self, choices: Choices, *, rough: bool = False) -> Callable[[], Answer] | None:
        """What the draft on show would give under other choices, for a worker to find."""
        draft, engine = self._desk.draft, self._loader.engine
        if not (draft and engine):
            return None
        story = self._around(draft) if draft.kind is DraftKind.SHORTENING else ()
        return partial(self.answers.to, engine, replace(draft, choices=choices), story, rough=rough)

    def _forget(self) -> None:
        self._ladder.cancel()
        self.worker.cancel()
        self._sources = self._asked = self._result = None
        self.problem, self.busy = "", False
        self.opened, self.tried = frozenset(), {}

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
        self.diagram = self.gestures = None
        if draft and self._result:
            diagram = diagram_of(draft, self._result, self.tried)
            everything = (word.target for word in diagram.words)
            self.diagram = diagram.opening(everything if self._all_open else self.opened)
            self.gestures = Gestures(draft, self._result)
        if ask:
            self._ladder.cancel()
            # Once the panes are painted, or they and the solve would take turns with the GIL.
            self.worker.after(0, ask)
        self.changed.emit()

    def _question(self, engine: "Engine", draft: Draft, rough: bool) -> Callable[[], None]:
        def answered(answer: Answer) -> None:
            self.busy = False
            self._take(draft, answer, rough)
            if draft.choices.has_limit and not self.busy:
                self._climb(engine, replace(draft, sentences=answer.sentences), story)

        def solve() -> Answer:
            for stopgap in self.answers.stopgaps(engine, draft, rough=rough) if is_first else ():
                self.worker.post(partial(self._show_stopgap, stopgap))
            return self.answers.to(engine, draft, story, rough=rough)

        self._asked, self.problem, self.busy = (draft.choices, draft.method, rough), "", True
        story = self._around(draft) if draft.kind is DraftKind.SHORTENING else ()
        # Once there is something on show, it stays until the editor's change has been solved.
        is_first = self._result is None
        return partial(self.worker.submit, solve, answered, self._failed)

    def _show_stopgap(self, answer: Answer) -> None:
        draft = self._desk.draft
        is_current = draft and draft.sources == tuple(each.text for each in answer.sentences)
        if draft and is_current and self.busy and not draft.by_hand:
            self._take(draft, answer, rough=True)

    def _take(self, draft: Draft, answer: Answer, rough: bool) -> None:
        self._result = answer.result
        outcome = Outcome.of(draft, answer.result, rough=rough)
        self._desk.settle(draft.id, answer.sentences, answer.parser_version, outcome)

    def _climb(self, engine: "Engine", draft: Draft, story: tuple[str, ...]) -> None:
        for choices in rungs(draft.sources, draft.choices):
            rung = replace(draft, choices=choices)
            self._ladder.submit(partial(self.answers.to, engine, rung, story, rough=True))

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
