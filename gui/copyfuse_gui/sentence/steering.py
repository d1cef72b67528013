"""What is selected on the graph, and the commands that swap the draft's `Choices` for new ones."""

from dataclasses import replace
from typing import Literal

from PySide6.QtCore import QObject, Signal

from copyfuse.editing.graph.choices import ArcKey, Choices, Mode, Reattachment, Wish
from copyfuse.editing.graph.model import Unit
from copyfuse.session.diagram import ArcState, Part, ShownArc, ShownPhrase, ShownWord, Target
from copyfuse.session.gestures import Gesture
from copyfuse.text.span import Span
from copyfuse_gui.document.desk import Desk
from copyfuse_gui.document.solver import Solver
from copyfuse_gui.sentence.previews import Previews

Words = ShownPhrase | ShownWord
Opening = Literal["merge", "attach", "move"]  # of a gesture that takes two steps

_PROMPTS: dict[Opening, str] = {
    "merge": "Pick the word in another sentence that means the same as {}.",
    "attach": "Pick the word in the same sentence that {} belongs to.",
    "move": "Pick the words that {} is to follow, or press Home to put it first.",
}


class Steering(QObject):
    changed = Signal()  # the selection, or the gesture under way
    role_wanted = Signal(object, object)  # for a word and its new head
    said = Signal(str)

    def __init__(self, desk: Desk, solver: Solver) -> None:
        super().__init__(desk)
        self.selected: Part | None = None
        self.pending: tuple[Opening, Words] | None = None
        self.previews = Previews(solver)
        self._desk, self._solver = desk, solver
        solver.changed.connect(self._follow)

    @property
    def choices(self) -> Choices:
        return self._desk.draft.choices if self._desk.draft else Choices()

    @property
    def prompt(self) -> str:
        return _PROMPTS[self.pending[0]].format(self.pending[1].description) if self.pending else ""

    @property
    def can_rearrange(self) -> bool:
        gestures = self._solver.gestures
        return bool(gestures and gestures.arranged and not gestures.draft.by_hand)

    def select(self, target: Target | None) -> None:
        self.selected = self._part(target)
        self.changed.emit()

    def activate(self, target: Target) -> None:
        """A click. It changes an arc, opens a phrase, or ends the gesture under way."""
        self.select(target)
        part, diagram = self.selected, self._solver.diagram
        if part is None or diagram is None:
            return
        if isinstance(part, ShownArc):
            self.make(self.gesture_at(target))
        elif self.pending:
            self._finish_gesture(part)
        elif len(diagram.chip_of[part.unit.span].words) > 1:
            self.selected = diagram.parts[part.unit.span]
            self._solver.open_phrases(self._solver.opened | {part.unit.span})

    def gesture_at(self, target: Target | None) -> Gesture | None:
        """What a click there would do to the sentence."""
        part, gestures = self._part(target), self._solver.gestures
        if part is None or gestures is None:
            return None
        if isinstance(part, ShownArc):
            return None if self.pending else gestures.click(part)
        match self.pending:
            case ("move", phrase):
                return gestures.move(phrase.unit, _units(part)[-1])
            case ("merge", word) if word.unit.source != part.unit.source:
                return gestures.same(word.unit, part.unit)
        return None

    def preview(self, target: Target | None) -> None:
        part = self._part(target)
        is_offered = isinstance(part, ShownArc) and part.state is ArcState.CANDIDATE
        link = target if is_offered and isinstance(target, ArcKey) else None
        # To point at an arc in use is to ask what it gives, and that is on show.
        in_use = isinstance(part, ShownArc) and part.state in (ArcState.CHOSEN, ArcState.PINNED)
        self.previews.show(None if in_use else self.gesture_at(target), link)

    def make(self, gesture: Gesture | None) -> None:
        self.previews.show(None)
        if gesture:
            self._choose(gesture.choices, gesture.name)

    def pin(self) -> None:
        if isinstance(self.selected, ShownArc):
            self._choose(self.choices.pin(self.selected.target), "Pin")

    def forbid(self) -> None:
        if isinstance(self.selected, ShownArc):
            self._choose(self.choices.forbid(self.selected.target), "Forbid")

    def keep(self) -> None:
        if isinstance(self.selected, Words) and (gestures := self._solver.gestures):
            self.make(gestures.keep(_units(self.selected)))

    def cut(self) -> None:
        if isinstance(part := self.selected, Words) and (gestures := self._solver.gestures):
            is_word = isinstance(part, ShownWord)
            self.make(gestures.cut([part.unit] if is_word else gestures.phrase(part.unit)))

    def lead(self, source: int) -> None:
        if self.can_rearrange and (gestures := self._solver.gestures):
            gesture = gestures.lead(source)
            self.said.emit("" if gesture else f"Sentence {source + 1} leads already.")
            self.make(gesture)

    @property
    def frame(self) -> Gesture | None:
        """For the report that the selection is in."""
        part, gestures = self.selected, self._solver.gestures
        if gestures and self.can_rearrange and isinstance(part, Words):
            return gestures.frame(part.unit.source)
        return None

    @property
    def pronoun(self) -> Gesture | None:
        part, gestures = self.selected, self._solver.gestures
        if gestures and self.can_rearrange and isinstance(part, Words):
            return next(filter(None, map(gestures.pronoun, (part.unit, *_units(part)))), None)
        return None

    def fold(self) -> None:
        """Open the selected phrase, or close the one that the selected word is in."""
        part, diagram = self.selected, self._solver.diagram
        if isinstance(part, Words) and diagram:
            phrase = next(p for p in diagram.folded if p.target.overlaps(part.target))
            others = {span for span in self._solver.opened if not span.overlaps(phrase.target)}
            if others == self._solver.opened:
                self.activate(part.target)
            else:
                self.selected = phrase
                self._solver.open_phrases(others)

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
        choices = replace(self.choices, reattachments=(), rearrangements=())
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

    def pick(self, option: int) -> None:
        """One of the wordings. If better ones are still to come, it is pinned against them."""
        draft, gestures = self._desk.draft, self._solver.gestures
        if draft is None:
            return
        picked = draft.pick(option)
        is_stopgap = gestures and draft.outcome and draft.outcome.rough
        if gestures and is_stopgap and (held := replace(gestures, draft=picked).hold()):
            picked = replace(picked, choices=held.choices)
        self._desk.revise(picked, "Choose Wording")

    def begin(self, gesture: Opening) -> None:
        if isinstance(self.selected, Words):
            self.pending = (gesture, self.selected)
            self.changed.emit()

    def move_to_the_start(self) -> None:
        if self.pending and self.pending[0] == "move" and (gestures := self._solver.gestures):
            self._end(gestures.move(self.pending[1].unit, None))

    def cancel(self) -> None:
        if self.pending is None:
            self.selected = None
        self.pending = None
        self.previews.show(None)
        self.changed.emit()

    def reattach(self, word: Span, head: Span, label: str) -> None:
        self._choose(self.choices.reattach(Reattachment(word, head, label)), "Attach")

    def _part(self, target: Target | None) -> Part | None:
        diagram = self._solver.diagram
        return diagram.parts.get(target) if diagram and target else None

    def _finish_gesture(self, other: Words) -> None:
        """Until there is an end to it the prompt stays up, and says which words will do."""
        assert self.pending is not None
        gesture, word = self.pending
        if gesture != "attach":
            self._end(self.gesture_at(other.target))
        elif word.unit.source == other.unit.source and word.unit is not other.unit:
            self.pending = None
            self.changed.emit()
            self.role_wanted.emit(word.unit, other.unit)

    def _end(self, gesture: Gesture | None) -> None:
        if gesture:
            self.pending = None
            self.changed.emit()
            self.make(gesture)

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
        held = self._part(self.pending[1].target) if self.pending else None
        # A corrected parse has other units.
        self.pending = (self.pending[0], held) if self.pending and isinstance(held, Words) else None
        self.select(self.selected.target if self.selected else None)


def _units(words: Words) -> list[Unit]:
    return [word.unit for word in words.words] if isinstance(words, ShownPhrase) else [words.unit]


def _without_reattachment(choices: Choices, words: Span) -> Choices:
    others = tuple(change for change in choices.reattachments if not change.word.overlaps(words))
    return replace(choices, reattachments=others)
