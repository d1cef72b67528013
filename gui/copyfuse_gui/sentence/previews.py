"""What a gesture would give, shown before it is made. The best links are tried ahead of time."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QObject, Signal

from copyfuse.editing.graph.choices import ArcKey
from copyfuse.session.diagram import ArcState, ShownArc, worth_trying
from copyfuse.session.draft import DraftKind
from copyfuse.session.gestures import Gesture
from copyfuse.text.wording import Wording
from copyfuse_gui.document.answers import Answer
from copyfuse_gui.document.solver import Solver
from copyfuse_gui.tasks.worker import Worker

_MOST_TRIED = 12
_REST_MS = 150  # before a drag's sentence is checked, or the links are tried


@dataclass(frozen=True, slots=True)
class Preview:
    wording: Wording | None
    refusal: str = ""


class Previews(QObject):
    changed = Signal()

    def __init__(self, solver: Solver) -> None:
        super().__init__(solver)
        self.shown: Preview | None = None
        self.workers = self._asker, self._scout = Worker(self, newest_only=True), Worker(self)
        self._solver = solver
        self._gesture: Gesture | None = None
        self._link: ArcKey | None = None
        self._tried: set[ArcKey] = set()
        self._about: object = None
        solver.changed.connect(self._follow)

    def show(self, gesture: Gesture | None, link: ArcKey | None = None) -> None:
        """`link` is the one that the gesture would pin, if any."""
        if gesture == self._gesture:
            return
        self._gesture, self._link = gesture, link
        self._asker.cancel()
        if gesture is None:
            self._show(None)
        elif gesture.sketch:
            self._show(Preview(gesture.sketch))
            self._asker.after(0 if link else _REST_MS, self._ask)
        else:
            self._ask(rough=True)

    def _follow(self) -> None:
        solver, gestures = self._solver, self._solver.gestures
        about = gestures and (gestures.result, gestures.draft.choices, gestures.draft.picked)
        if about != self._about:
            self._about, self._tried, self._gesture = about, set(), None
            for worker in self.workers:
                worker.cancel()
            self._show(None)
        if gestures and not solver.busy and gestures.draft.kind is DraftKind.FUSION:
            self._scout.after(_REST_MS, self._try_the_links)

    def _ask(self, *, rough: bool = False) -> None:
        """One version is enough to show. The rest follow, so that a click finds them ready."""

        def answered(answer: Answer) -> None:
            self._answer(answer)
            if rough:
                self._ask()

        if self._gesture and (job := self._solver.job_for(self._gesture.choices, rough=rough)):
            self._asker.submit(job, answered, lambda problem: self._show(Preview(None, problem)))

    def _answer(self, answer: Answer) -> None:
        if conflict := answer.result.conflict:
            self._show(Preview(None, conflict.message.partition("\n")[0]))
        else:
            self._show(Preview(answer.result.best.wording))
        if self._link:
            self._note(self._link, answer)

    def _try_the_links(self) -> None:
        """So that a click is answered at once, and no dead end is offered."""
        solver, diagram, gestures = self._solver, self._solver.diagram, self._solver.gestures
        if not (diagram and gestures) or solver.busy:
            return
        in_use = [link for link in diagram.links if link.state is ArcState.CHOSEN][:2]
        once_dead = [link for link in diagram.links if solver.tried.get(link.target) is False]
        links: list[ShownArc] = [*worth_trying(diagram.links)[:_MOST_TRIED], *in_use, *once_dead]
        for link in links:
            job = solver.job_for(gestures.click(link).choices)
            if job and link.target not in self._tried:
                self._tried.add(link.target)
                is_offered = link.state is ArcState.CANDIDATE
                done = partial(self._note, link.target) if is_offered else lambda _answer: None
                self._scout.submit(job, done)

    def _note(self, link: ArcKey, answer: Answer) -> None:
        self._solver.note_tried(link, bool(answer.result.versions))

    def _show(self, preview: Preview | None) -> None:
        if preview != self.shown:
            self.shown = preview
            self.changed.emit()
