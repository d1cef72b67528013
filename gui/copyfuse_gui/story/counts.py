"""The story's counts, for the status bar, and how it fits its target length."""

from functools import partial

from PySide6.QtCore import QObject, QSettings, Signal

from copyfuse.session import length
from copyfuse.session.length import NO_TARGET, Fit, Target
from copyfuse.session.state import Edit
from copyfuse.session.story import Grid, Place, Splice
from copyfuse.text.document import Document
from copyfuse.text.messages import counted
from copyfuse.text.wording import count_words
from copyfuse_gui.document.desk import Desk
from copyfuse_gui.document.structure import Structure
from copyfuse_gui.story.story_box import StoryBox
from copyfuse_gui.story.target_dialog import ask_target
from copyfuse_gui.tasks.worker import Worker
from copyfuse_gui.widgets import controls
from copyfuse_gui.widgets.actions import Actions


class Counts(QObject):
    changed = Signal()  # `overset`
    said = Signal(str)

    def __init__(
        self, desk: Desk, box: StoryBox, structure: Structure, actions: Actions, settings: QSettings
    ) -> None:
        super().__init__(desk)
        self.fit: Fit | None = None
        self.overset: Place | None = None
        self.worker = Worker(self, newest_only=True)
        self.label = controls.label(look="muted")
        self.label.setMinimumWidth(1)
        self.label.setContentsMargins(0, 0, 14, 0)
        self.gauge = controls.action_button(actions.target, "", "quiet")
        self._desk, self._box, self._structure, self._settings = desk, box, structure, settings
        self._head_lines = 0
        actions.target.triggered.connect(self._ask)
        for signal in (structure.changed, desk.target_changed):
            signal.connect(self._measure)
        desk.spliced.connect(self._carry)
        desk.replaced.connect(self._reset)
        self._show_fit(None)

    def refresh(self) -> None:
        story, selection = self._desk.session.story, self._box.selection
        if selection.start != selection.end:
            text = story.read(selection)
            characters = len(text) - text.count("\n")
            parts = [f"Selected: {_size(count_words(text), characters)}"]
        else:
            head = sum(map(count_words, story.lines[: self._head_lines]))
            characters = sum(map(len, story.lines[self._head_lines :]))
            parts = [f"Body: {_size(story.word_count - head, characters)}"] * bool(story.word_count)
            parts += [f"Headline and byline: {counted(head, 'word')}"] * bool(head)
        if (target := self._desk.session.target).amount:
            width = f" of {target.line_width}" * bool(target.line_width)
            parts.append(f"Target: {counted(target.amount, target.unit)}{width}")
        self.label.setText("  ·  ".join(parts))

    def _ask(self) -> None:
        session, document = self._desk.session, self._structure.catch_up().document
        words = length.fit(document, NO_TARGET).size
        target = ask_target(self._box.window(), session.target, words, self._settings)
        if target is not None and target != session.target and session is self._desk.session:
            self._desk.do(Edit(target=target), "Target Length")

    def _reset(self) -> None:
        self._head_lines = 0
        self.worker.cancel()
        self._show_fit(None)

    def _carry(self, splice: Splice) -> None:
        self.worker.cancel()
        self.overset = self.overset and splice.carry(self.overset)

    def _measure(self) -> None:
        if (document := self._structure.document) is None:
            return
        head = length.head_of(document)
        self._head_lines = document.text.count("\n", 0, head[-1].end) + 1 if head else 0
        self.worker.cancel()
        if (target := self._desk.session.target).amount:
            self.worker.submit(partial(_fitted, document, target), self._show_fit, self.said.emit)
        else:
            self._show_fit(None)

    def _show_fit(self, answer: tuple[Fit, Place | None] | None) -> None:
        self.fit, self.overset = answer or (None, None)
        text = self.fit.verdict if self.fit else "Set a target"
        self.gauge.setText(text)
        self.gauge.setAccessibleName(f"Target length: {text}")
        controls.restyle(self.gauge, "over" if self.overset else "quiet")
        self.changed.emit()


def _fitted(document: Document, target: Target) -> tuple[Fit, Place | None]:
    fit = length.fit(document, target)
    return fit, None if fit.overset is None else Grid(document.text).place(fit.overset)


def _size(words: int, characters: int) -> str:
    return f"{counted(words, 'word')}, {counted(characters, 'character')}"
