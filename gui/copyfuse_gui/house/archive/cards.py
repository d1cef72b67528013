"""A sentence as filed that an edited one may have come from, to tick or leave."""

from collections.abc import Iterable
from html import escape

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QCheckBox, QFrame

from copyfuse.learning.mining.pairs import Candidate
from copyfuse.learning.mining.words import shared_stretches
from copyfuse_gui.widgets import controls
from copyfuse_gui.widgets.theme import colours, copy_font


def highlighted(sentence: str, others: Iterable[str]) -> str:
    """As rich text, with the words that it shares marked."""
    parts, done = [], 0
    for start, end in shared_stretches(sentence, others):
        words = f'<span style="background:{colours().glow}">{escape(sentence[start:end])}</span>'
        parts += [escape(sentence[done:start]), words]
        done = end
    return "".join([*parts, escape(sentence[done:])])


class Card(QFrame):
    changed = Signal()  # it was ticked or unticked, or the keyboard came or went

    def __init__(self, number: int, candidate: Candidate, edited: str, is_likely: bool) -> None:
        super().__init__()
        self.text, self._edited = candidate.text, edited
        self.tick = QCheckBox(str(number))
        self.tick.setAccessibleName(f"{number}. {'Likely. ' * is_likely}{candidate.text}")
        self.tick.toggled.connect(self._restyle)
        self.tick.installEventFilter(self)
        self.words = controls.label(wrap=True, rich=True)
        self.words.setFont(copy_font(1.1))
        place = f"Sentence {candidate.position + 1} as filed · shares {candidate.score:.0%}"
        tag = [controls.label("Likely", "tag")] if is_likely else []
        caption = controls.row(controls.label(place, "muted"), *tag, None)
        body = controls.column(self.words, caption, spacing=3)
        layout = controls.row(self.tick, body, margins=(10, 7))
        layout.setSpacing(12)
        layout.setAlignment(self.tick, Qt.AlignmentFlag.AlignTop)
        layout.setStretchFactor(body, 1)
        self.setLayout(layout)
        self.setProperty("look", "card")
        self.recolour()

    def recolour(self) -> None:
        self.words.setText(highlighted(self.text, [self._edited]))

    def toggle(self) -> None:
        self.tick.setFocus()
        self.tick.toggle()

    def mousePressEvent(self, event: QMouseEvent, /) -> None:
        if event.button() is Qt.MouseButton.LeftButton:
            self.toggle()

    def eventFilter(self, _watched: QObject, event: QEvent, /) -> bool:
        if event.type() in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            self._restyle()
        return False

    def _restyle(self) -> None:
        self.setProperty("chosen", self.tick.isChecked())
        self.setProperty("current", self.tick.hasFocus())
        self.style().unpolish(self)
        self.style().polish(self)
        self.changed.emit()
