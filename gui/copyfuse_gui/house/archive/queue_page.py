"""The review queue: an edited sentence beside those it may have come from, answered by keys."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QProgressBar, QPushButton

from copyfuse.learning.mining.pairs import Doubt, MinedEdit
from copyfuse.learning.mining.review import Review
from copyfuse_gui.house import forms
from copyfuse_gui.house.actions import QUEUE_KEYS
from copyfuse_gui.house.archive.cards import Card, highlighted
from copyfuse_gui.house.archive.queue import Queue
from copyfuse_gui.widgets import controls
from copyfuse_gui.widgets.banner import Banner
from copyfuse_gui.widgets.theme import copy_font

_OUTCOMES = {
    MinedEdit.MERGE: "A merge: these sentences became one.",
    MinedEdit.SPLIT: "A split: that sentence became this one and another.",
    MinedEdit.SHORTENING: "A shortening.",
    None: "A rewording, unless you choose the same sentence for its other half: then a split.",
}
_HINT = "Press the number of each sentence that it came from, then Return. Press 0 for none."


class QueuePage(QFrame):
    ended = Signal()

    def __init__(self, queue: Queue) -> None:
        super().__init__()
        self.index = 0
        self.cards: list[Card] = []
        self._queue = queue
        self._shown = self._review  # the queue may hold another archive's while this page is away
        self.place, self.story = controls.label(look="heading"), controls.label(look="muted")
        self.story.setMinimumWidth(1)
        self.count = controls.label(look="muted")
        self._bar = QProgressBar(textVisible=False)
        self._bar.setAccessibleName("Sentences answered")
        self._bar.setFixedSize(160, 8)
        self.problem = Banner("problem", try_again=queue.save)
        self.sentence = controls.label(wrap=True, rich=True)
        self.sentence.setFont(copy_font(1.35))
        self.outcome = controls.label(look="muted", wrap=True)
        self.state = controls.label(look="tag")
        self._stack = controls.column(spacing=6)
        self._lay_out(self._bind_keys())
        queue.changed.connect(self._show_progress)

    @property
    def chosen(self) -> tuple[int, ...]:
        return tuple(at for at, card in enumerate(self.cards) if card.tick.isChecked())

    def start(self) -> None:
        """At the first sentence that has no answer."""
        self.show_doubt(next(iter(self._review.waiting), 0))

    def show_doubt(self, index: int) -> None:
        for card in self.cards:
            card.changed.disconnect(self._show_choice)
        self.index, self._shown, self.cards = index, self._review, []
        doubt = self._doubt
        self.setFocusProxy(self._sources)
        self._sources.setFocus()  # or it would wander as the old cards go
        controls.empty(self._stack)
        for at, candidate in enumerate(doubt.candidates):
            card = Card(at + 1, candidate, doubt.sentence, at in doubt.suggested)
            card.tick.setChecked(at in (doubt.chosen or ()))
            card.tick.setAccessibleDescription(f"Did this come from it? {doubt.sentence}")
            card.changed.connect(self._show_choice)
            self._stack.addWidget(card)
            card.show()
            self.cards.append(card)
        self.place.setText(f"Sentence {index + 1:,} of {len(self._review.doubts):,}")
        self.story.setText(f"in {doubt.doc}")
        self._sources.verticalScrollBar().setValue(0)
        if self.cards:
            self.setFocusProxy(self.cards[0].tick)
            self.setFocus()
        self._show_choice()
        self._show_progress()

    def recolour(self) -> None:
        for card in self.cards:
            card.recolour()
        if self.cards:
            self._show_choice()

    @property
    def _review(self) -> Review:
        assert self._queue.review is not None
        return self._queue.review

    @property
    def _doubt(self) -> Doubt:
        return self._shown.doubts[self.index]

    def _bind_keys(self) -> dict[str, Callable[[], None]]:
        commands: dict[str, Callable[[], None]] = {
            "none": partial(self._answer, ()),
            "likely": self._choose_likely,
            "back": lambda: self.show_doubt(max(0, self.index - 1)),
            "skip": lambda: self._go_to(self.index + 1),
            "withdraw": self._withdraw,
            "up": partial(self._move, -1),
            "down": partial(self._move, 1),
        }
        bound = {QUEUE_KEYS[name][1:]: command for name, command in commands.items()}
        bound |= {(str(at + 1),): partial(self._toggle, at) for at in range(5)}
        for keys, command in bound.items():
            # A key that is held down answers only once.
            forms.on_keys(self, keys, command).setAutoRepeat(keys[0] in ("Left", "Right"))
        forms.on_return(self, self._save)
        return commands | {"save": self._save}

    def _lay_out(self, commands: dict[str, Callable[[], None]]) -> None:
        def button(name: str, text: str, look: str = "") -> QPushButton:
            made, (meaning, key, *_) = forms.button(text, commands[name], look), QUEUE_KEYS[name]
            made.setAccessibleName(meaning)
            made.setToolTip(f"{meaning} ({key})")
            return made

        edited = controls.column(
            controls.row(controls.label("As edited", "heading"), self.state, None),
            self.sentence,
            self.outcome,
            None,
            margins=(22, 16),
            spacing=12,
        )
        asked = controls.label("Which of these did it come from?", "heading")
        self._sources = controls.scrolling(
            controls.column(asked, self._stack, None, margins=(16, 16), spacing=10)
        )
        sides = controls.row(controls.scrolling(edited), self._sources)
        sides.setSpacing(0)
        sides.setStretch(0, 2)
        sides.setStretch(1, 3)
        self._save_button = button("save", "Save and go on (Return)", "primary")
        self._likely_button = button("likely", "The likely ones (L)")
        buttons = controls.row(
            button("back", "←  Back"),
            button("skip", "Skip  →"),
            forms.button("Summary", self.ended.emit, "quiet"),
            None,
            self._likely_button,
            button("none", "None of these (0)"),
            self._save_button,
            margins=(14, 10),
        )
        top = controls.header(self.place, self.story, None, self.count, self._bar)
        layout = controls.column(top, self.problem, sides, controls.frame(buttons, "footer"))
        layout.setStretchFactor(sides, 1)
        self.setLayout(layout)

    def _show_choice(self) -> None:
        doubt, chosen = self._doubt, self.chosen
        current = [card for card in self.cards if card.tick.hasFocus()]
        compared = [self.cards[at] for at in chosen] or current or self.cards[:1]
        self.sentence.setText(highlighted(doubt.sentence, (card.text for card in compared)))
        edit = self._shown.answered(self.index, chosen).edit_at(self.index)
        self.outcome.setText(_OUTCOMES[edit] if chosen else _HINT)
        answered = "Answered" if chosen else "Answered: none of these"
        self.state.setText(answered if chosen == doubt.chosen else "Changed: Return saves it")
        self.state.setVisible(doubt.chosen is not None)
        self._save_button.setEnabled(bool(chosen))
        self._likely_button.setEnabled(bool(doubt.suggested))
        for card in current:
            self._sources.ensureWidgetVisible(card, 0, 8)

    def _show_progress(self) -> None:
        total = len(self._review.doubts)
        done = total - len(self._review.waiting)
        self._bar.setRange(0, max(total, 1))
        self._bar.setValue(done)
        self.count.setText(f"{done:,} answered")
        problem = self._queue.problem
        self.problem.say(problem and f"{problem} Your answers are still in this window.")

    def _toggle(self, at: int) -> None:
        for card in self.cards[at : at + 1]:
            card.toggle()

    def _move(self, by: int) -> None:
        now = next((at for at, card in enumerate(self.cards) if card.tick.hasFocus()), -by)
        if self.cards:
            self.cards[(now + by) % len(self.cards)].tick.setFocus()

    def _choose_likely(self) -> None:
        for at, card in enumerate(self.cards):
            card.tick.setChecked(at in self._doubt.suggested)

    def _save(self) -> None:
        """A stray Return must not count as "none"."""
        if self.chosen or self._doubt.chosen is not None:
            self._answer(self.chosen)

    def _answer(self, chosen: Sequence[int]) -> None:
        self._queue.answer(self.index, chosen)
        later = (index for index in self._review.waiting if index > self.index)
        is_rereading = self._doubt.chosen is not None
        self._go_to(next(later, self.index + 1 if is_rereading else len(self._review.doubts)))

    def _withdraw(self) -> None:
        self._queue.answer(self.index, None)
        self.show_doubt(self.index)

    def _go_to(self, index: int) -> None:
        if index < len(self._review.doubts):
            self.show_doubt(index)
        else:
            self.ended.emit()
