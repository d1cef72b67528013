"""The commands of the Review menu: going through remarks, and cutting the story to a length."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction

from copyfuse.errors import CopyfuseError
from copyfuse.session import edits, length, locks, remarks
from copyfuse.session.remarks import Remark
from copyfuse.session.state import Edit
from copyfuse_gui.document.desk import Desk
from copyfuse_gui.document.structure import Structure
from copyfuse_gui.house.selection.facts import Facts
from copyfuse_gui.story.remarks import Review
from copyfuse_gui.story.story_box import StoryBox
from copyfuse_gui.tasks.loader import Loader
from copyfuse_gui.widgets import dialogs
from copyfuse_gui.widgets.actions import Actions, menu_text

_USUAL_CUT = 0.9


class Reviewing(QObject):
    said = Signal(str)
    refused = Signal(str)
    opened = Signal()  # a remark's graph
    word_added = Signal(str)  # to the personal dictionary

    def __init__(
        self,
        desk: Desk,
        review: Review,
        loader: Loader,
        box: StoryBox,
        structure: Structure,
        facts: Facts,
        actions: Actions,
    ) -> None:
        super().__init__(desk)
        self._desk, self._review, self._loader = desk, review, loader
        self._analysis, self._box, self._actions = review.analysis, box, actions
        self._structure, self._facts = structure, facts
        commands: dict[QAction, Callable[[], None]] = {
            actions.go_review: lambda: review.go_to(review.current),
            actions.next_remark: lambda: review.step(1, box.selection.start),
            actions.previous_remark: lambda: review.step(-1, box.selection.start),
            actions.take: partial(self._deal_with, self._take),
            actions.fix_all: partial(self._deal_with, self._fix_all),
            actions.add_word: partial(self._deal_with, self._add_word),
            actions.another_wording: review.next_wording,
            actions.open_graph: self._open_graph,
            actions.dismiss: partial(self._deal_with, self._dismiss),
            actions.rule_off: partial(self._deal_with, self._turn_off),
            actions.restore: self._restore,
            actions.best_first: lambda: review.set_best_first(actions.best_first.isChecked()),
            actions.cut_story: self._cut_story,
            actions.take_all: self._take_all,
            actions.stop_cutting: lambda: self._analysis.cut_to(None),
        }
        for action, command in commands.items():
            action.triggered.connect(partial(self._try, command))
        actions.go_review.triggered.connect(self._analysis.resume)
        actions.checks.aboutToShow.connect(self._list_checks)
        for signal in (review.changed, desk.drafts_changed, loader.loaded):
            signal.connect(self._enable)
        self._enable()

    def _try(self, command: Callable[[], None]) -> None:
        try:
            command()
        except CopyfuseError as error:
            self.refused.emit(str(error))

    def _enable(self) -> None:
        actions, review, analysis = self._actions, self._review, self._analysis
        session = self._desk.session
        remark = None if self._desk.draft else review.current
        for action, enabled in {
            actions.go_review: session.story.word_count,
            actions.next_remark: review.shown,
            actions.previous_remark: review.shown,
            actions.take: remark and (remark.can_apply or remark.has_graph),
            actions.another_wording: remark and remark.ways > 1,
            actions.fix_all: remark
            and remark.fixes
            and remarks.alike(session, remark, review.shown)[1:],
            actions.add_word: remark and remark.rule == remarks.MISSPELLING,
            actions.open_graph: remark and remark.has_graph,
            actions.dismiss: remark,
            actions.rule_off: remark and remark.rule,
            actions.restore: session.dismissed,
            actions.checks.menuAction(): self._loader.engine,
            actions.cut_story: session.story.word_count > 1,
            actions.take_all: analysis.plan and analysis.plan_note,
            actions.stop_cutting: analysis.target,
        }.items():
            action.setEnabled(bool(enabled))

    def _deal_with(self, act: Callable[[Remark], None]) -> None:
        """Afterwards the next remark is in hand."""
        review = self._review
        if remark := review.current:
            following = review.shown[review.shown.index(remark) + 1 :]
            act(remark)
            if self._desk.draft is None:
                # Their places have moved, but not their identities or their order.
                left = {each.identity: each for each in reversed(review.shown)}
                review.go_to(
                    next((left[r.identity] for r in following if r.identity in left), None)
                )

    def _take(self, remark: Remark) -> None:
        if not remark.can_apply:
            self._open_graph()
            return
        edit = remarks.take(self._desk.session, remark, self._review.wording)
        self._desk.do(edit, "Accept" if remark.suggestion else "Fix")
        self.said.emit("The edit is in the story.")

    def _fix_all(self, remark: Remark) -> None:
        places = remarks.alike(self._desk.session, remark, self._review.shown)
        edit = remarks.fix_all(self._desk.session, remark, places, self._review.wording)
        self._desk.do(edit, "Fix All")
        self.said.emit(f"Fixed in {len(places):,} places.")

    def _add_word(self, remark: Remark) -> None:
        self.word_added.emit(self._desk.session.story.read(remark.home))
        self._analysis.accept(self._analysis.accepted | {remark.identity})

    def _dismiss(self, remark: Remark) -> None:
        self._desk.do(remarks.dismiss(self._desk.session, remark), "Dismiss")
        self.said.emit("Dismissed. It will not come up again in this story.")

    def _turn_off(self, remark: Remark) -> None:
        self._analysis.set_rule(remark.rule, on=False)
        self.said.emit(f"“{remark.title}” is off for every story. Review ▸ Checks turns it on.")

    def _restore(self) -> None:
        self._desk.do(Edit(dismissed=frozenset()), "Restore Dismissed")

    def _open_graph(self) -> None:
        session, remark = self._desk.session, self._review.current
        if remark is None:
            return
        kind = remarks.kind_of_draft(remark)
        number = edits.draft_at(session, remark.targets, kind)
        if number is None or session.drafts[number].accepted is not None:
            keep = self._facts.marks(remark.targets, kind)
            keep |= locks.keep_marks(session, remark.targets)
            edit = remarks.open_graph(session, remark, self._review.wording, keep)
            self._desk.do(edit, "Open Graph")
        else:
            self._desk.show(number)
        self.opened.emit()

    def _cut_story(self) -> None:
        words = self._desk.session.story.word_count
        first = self._analysis.target or int(words * _USUAL_CUT)
        if (wanted := self._desk.session.target).amount:
            first = length.fit(self._structure.catch_up().document, wanted).words_that_fit
        if target := dialogs.ask_length(self._box.window(), words, first):
            self._analysis.cut_to(target)
            self._review.go_to(None)

    def _take_all(self) -> None:
        review = self._review
        if new := review.new:  # not without them either: one deletion may depend on another
            review.go_to(new[0])
            self.said.emit("This proposal is new. Nothing has been accepted yet.")
            return
        chosen = {each: review.wording * (each == review.current) for each in review.shown}
        edit = remarks.take_all(self._desk.session, chosen)
        self._analysis.cut_to(None)
        self._desk.do(edit, "Cut Story")
        self.said.emit(f"The story now has {self._desk.session.story.word_count:,} words.")

    def _list_checks(self) -> None:
        from copyfuse.session.reviewer import TITLES

        menu = self._actions.checks
        menu.clear()
        for rule, title in TITLES.items():
            entry = menu.addAction(menu_text(title))
            entry.setCheckable(True)
            entry.setChecked(rule not in self._analysis.rules_off)
            entry.toggled.connect(partial(self._analysis.set_rule, rule))
