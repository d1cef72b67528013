"""The remarks as the editor goes through them: their order, and the one in hand."""

from PySide6.QtCore import QObject, Signal

from copyfuse.session import remarks
from copyfuse.session.remarks import Remark
from copyfuse.session.story import Place, Splice
from copyfuse_gui.document.desk import Desk
from copyfuse_gui.story.analysis import Analysis


class Review(QObject):
    changed = Signal()
    reached = Signal()  # the editor went to `current`, so it should be brought into view
    offered = Signal()  # `current` is the first proposal of a plan to cut the story

    def __init__(self, desk: Desk, analysis: Analysis) -> None:
        super().__init__(desk)
        self.analysis = analysis
        self.shown: list[Remark] = []
        self.current: Remark | None = None
        self.wording = 0
        self._desk = desk
        self._best_first = False
        # The proposals of a cut's first plan, and those that the editor has had in hand since.
        self._seen: set[object] | None = None
        analysis.retargeted.connect(self._forget_plan)
        self.changed.connect(self._note_seen)
        analysis.changed.connect(self._refresh)
        analysis.carried.connect(self._carry)

    @property
    def new(self) -> list[Remark]:
        """The proposals that have come in place of others, and have yet to be shown."""
        return [remark for remark in self.shown if self.is_new(remark)]

    def is_new(self, remark: Remark) -> bool:
        return self._seen is not None and _proposed(remark) not in self._seen

    def set_best_first(self, best_first: bool) -> None:
        self._best_first = best_first
        self._refresh()

    def select(self, remark: Remark | None) -> None:
        if remark != self.current:
            self.current, self.wording = remark, 0
            self.changed.emit()

    def go_to(self, remark: Remark | None) -> None:
        self._desk.show(None)
        self.select(remark)
        if remark and self.is_new(remark):  # it was in hand already, behind a graph
            self.changed.emit()
        self.reached.emit()

    def step(self, by: int, cursor: Place) -> None:
        """From the remark in hand or, with none, from the cursor. It wraps round."""
        if self.current in self.shown:
            row = self.shown.index(self.current) + by
        elif self._best_first:
            row = min(by, 0)
        else:
            row = sum(remark.home.start < cursor for remark in self.shown) + min(by, 0)
        self.go_to(self.shown[row % len(self.shown)] if self.shown else None)

    def next_wording(self) -> None:
        if self.current and self.current.ways:
            self.wording = (self.wording + 1) % self.current.ways
            self.changed.emit()

    def at(self, place: Place) -> Remark | None:
        """A finding comes before the suggestion around it."""
        here = (r for r in self.shown if any(e.start <= place <= e.end for e in r.marked))
        return min(here, key=lambda remark: remark.suggestion is not None, default=None)

    def _forget_plan(self) -> None:
        self._seen = None

    def _note_seen(self) -> None:
        if self._seen is not None and self.current and self._desk.draft is None:
            self._seen.add(_proposed(self.current))

    def _carry(self, splice: Splice) -> None:
        self.current = self.current and self.current.carried(splice)
        self._refresh()

    def _refresh(self) -> None:
        analysis, before = self.analysis, self.current
        found = analysis.plan
        if analysis.target is None:
            found = analysis.remarks + remarks.disputed_figures(self._desk.session)
        self.shown = remarks.wanted(found, analysis.ignoring)
        if not self._best_first:
            self.shown.sort(key=lambda remark: remark.home)
        if is_new_plan := bool(analysis.plan) and self._seen is None:
            self._seen = set(map(_proposed, self.shown))
            self.current, self.wording = next(iter(self.shown), None), 0
        elif before:
            same = (r for r in self.shown if (r.identity, r.home) == (before.identity, before.home))
            self.current = now = next(same, None)
            was, new = before.suggestion, now and now.suggestion
            has_its_fixes = now and now.fixes and now.fixes == before.fixes
            if not (has_its_fixes or (was and new and was.wordings == new.wordings)):
                self.wording = 0
        self.changed.emit()
        if is_new_plan:
            self.offered.emit()


def _proposed(remark: Remark) -> object:
    """A deeper cut of the same sentence has the same identity, and is another proposal."""
    return remark.identity, remark.suggestion and remark.suggestion.text
