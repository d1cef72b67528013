"""What a gesture on the graph means: each swaps the draft's `Choices` for new ones."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from PySide6.QtCore import QObject, Signal

from copyfuse.editing.graph.choices import ArcKey, ArcKind, Choices, Mode, Reattachment, Wish
from copyfuse.editing.graph.model import Plan
from copyfuse.session.diagram import ArcState, ShownArc, ShownWord, Target
from copyfuse.text.span import Span
from copyfuse_gui.desk import Desk
from copyfuse_gui.solver import Solver


class Steering(QObject):
    changed = Signal()  # the selection, or the gesture under way
    role_wanted = Signal(object, object)  # for a word and its new head

    def __init__(self, desk: Desk, solver: Solver) -> None:
        super().__init__(desk)
        self.selected: ShownWord | ShownArc | None = None
        # The first half of a gesture that takes two words.
        self.pending: tuple[Literal["merge", "attach"], ShownWord] | None = None
        self._desk, self._solver = desk, solver
        solver.changed.connect(self._follow)

    @property
    def choices(self) -> Choices:
        return self._desk.draft.choices if self._desk.draft else Choices()

    @property
    def prompt(self) -> str:
        if self.pending is None:
            return ""
        gesture, word = self.pending
        if gesture == "merge":
            return f"Pick the word in another sentence that means the same as {word.description}."
        return f"Pick the word in the same sentence that {word.description} belongs to."

    def select(self, target: Target | None) -> None:
        diagram = self._solver.diagram
        self.selected = diagram.parts.get(target) if diagram and target else None
        self.changed.emit()

    def activate(self, target: Target) -> None:
        """A click: the one change to an arc that gives a different sentence."""
        self.select(target)
        match self.selected:
            case ShownWord() as word if self.pending:
                self._finish_gesture(word)
            case ShownArc() if self.pending:
                pass
            case ShownArc(state=ArcState.CANDIDATE, target=arc):
                plans = self._solver.graph.plans if self._solver.graph else ()
                self._choose(_without_rival_joins(self.choices, arc, plans).pin(arc), "Pin")
            case ShownArc(state=ArcState.CHOSEN):
                self.forbid()
            case ShownArc():
                self.release()

    def pin(self) -> None:
        if isinstance(self.selected, ShownArc):
            self._choose(self.choices.pin(self.selected.target), "Pin")

    def forbid(self) -> None:
        if isinstance(self.selected, ShownArc):
            self._choose(self.choices.forbid(self.selected.target), "Forbid")

    def keep(self) -> None:
        if isinstance(self.selected, ShownWord):
            self._choose(self.choices.mark_keep(self.selected.target), "Keep")

    def cut(self) -> None:
        if isinstance(self.selected, ShownWord):
            word = self.selected.target  # a Keep mark may take in several words
            keep = frozenset(mark for mark in self.choices.keep if not mark.overlaps(word))
            self._choose(replace(self.choices, keep=keep).mark_cut(word), "Cut Word")

    def release(self) -> None:
        self._choose(self._released(), "Release")

    @property
    def can_release(self) -> bool:
        return self._released() != self.choices

    def release_choice(self, choice: Wish | Reattachment) -> None:
        if isinstance(choice, Wish):
            self._choose(self.choices.release(choice), "Release")
        else:
            self._choose(_without_reattachment(self.choices, choice.word), "Release")

    def release_keeps(self) -> None:
        self._choose(replace(self.choices, keep=frozenset()), "Release Keep Marks")

    def release_all(self) -> None:
        choices = replace(self.choices, reattachments=())
        for wish in choices.wishes:
            choices = choices.release(wish)
        self._choose(choices, "Release Everything")

    def set_limit(self, limit: int | None, *, characters: bool = False) -> None:
        words, chars = (None, limit) if characters else (limit, None)
        run = ("limit", self._desk.session.current)
        self._choose(replace(self.choices, max_words=words, max_chars=chars), "Limit", run)

    def set_focus(self, focus: str) -> None:
        self._choose(
            replace(self.choices, focus=focus), "Focus", ("focus", self._desk.session.current)
        )

    def set_reorder(self, reorder: bool) -> None:
        self._choose(replace(self.choices, reorder=reorder), "Reorder")

    def set_common(self, common: bool) -> None:
        mode = Mode.COMMON if common else Mode.EVERYTHING
        self._choose(replace(self.choices, mode=mode), "Common Facts Only")

    def begin(self, gesture: Literal["merge", "attach"]) -> None:
        if isinstance(self.selected, ShownWord):
            self.pending = (gesture, self.selected)
            self.changed.emit()

    def cancel(self) -> None:
        if self.pending is None:
            self.selected = None
        self.pending = None
        self.changed.emit()

    def reattach(self, word: Span, head: Span, label: str) -> None:
        self._choose(self.choices.reattach(Reattachment(word, head, label)), "Attach")

    def _finish_gesture(self, other: ShownWord) -> None:
        assert self.pending is not None
        gesture, word = self.pending
        same_sentence = word.unit.source == other.unit.source
        if word.target == other.target or same_sentence != (gesture == "attach"):
            return  # the prompt stays up, and says which words will do
        self.pending = None
        self.changed.emit()
        if gesture == "merge":
            self._choose(self.choices.pin(ArcKey.merge(word.target, other.target)), "Merge")
        else:
            self.role_wanted.emit(word, other)

    def _released(self) -> Choices:
        """The choices without the selection's pin or mark or, failing that, its re-attachment."""
        choices = self.choices
        if self.selected is None:
            return choices
        target = self.selected.target
        if isinstance(target, ArcKey):
            return choices.release(target)
        marks = [mark for mark in choices.keep | choices.cut if mark.overlaps(target)]
        for mark in marks:
            choices = choices.release(mark)
        return choices if marks else _without_reattachment(choices, target)

    def _choose(self, choices: Choices, label: str, run: object = None) -> None:
        if draft := self._desk.draft:
            self._desk.revise(replace(draft, choices=choices), label, run=run)

    def _follow(self) -> None:
        if self._solver.diagram is None:
            self.pending = None
        self.select(self.selected.target if self.selected else None)


def _without_rival_joins(choices: Choices, arc: ArcKey, plans: Sequence[Plan]) -> Choices:
    """Two sentences are joined in one way, so trying another should not end in a clash."""

    def joined(key: ArcKey) -> set[int] | None:
        if key.kind not in {ArcKind.JOIN, ArcKind.GRAFT} or key.head is None:
            return None
        ends = {key.head.source, key.dependent.source}
        if len(ends) > 1:
            return ends
        # An arc within one sentence is there for the sake of its plan.
        return min((set(plan.sources) for plan in plans if key in plan.keys), key=len, default=ends)

    sound = (plan for plan in plans if arc in plan.keys and not plan.standing(choices.pins | {arc}))
    together = {key for plan in sound for key in plan.keys}
    rivals = {pin for pin in choices.pins - together if joined(pin) and joined(pin) == joined(arc)}
    return replace(choices, pins=choices.pins - rivals)


def _without_reattachment(choices: Choices, word: Span) -> Choices:
    others = tuple(change for change in choices.reattachments if change.word != word)
    return replace(choices, reattachments=others)
