"""The Result pane: the sentence, its length and limit, notes, other wordings, and Accept."""

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QFontMetrics, QResizeEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from copyfuse.session.draft import Draft, DraftKind
from copyfuse.text.messages import counted
from copyfuse.text.wording import count_words
from copyfuse_gui.document.desk import Desk
from copyfuse_gui.document.solver import Solver
from copyfuse_gui.review.judge import Judge
from copyfuse_gui.review.verdict import Verdict
from copyfuse_gui.sentence.dragging import Dragging
from copyfuse_gui.sentence.length import LengthBar
from copyfuse_gui.sentence.notes import Notes
from copyfuse_gui.sentence.phrase_box import PhraseBox
from copyfuse_gui.sentence.sentence_box import SentenceBox
from copyfuse_gui.sentence.steering import Steering
from copyfuse_gui.sentence.wordings import Wordings
from copyfuse_gui.widgets import controls
from copyfuse_gui.widgets.actions import Actions
from copyfuse_gui.widgets.theme import copy_font

_MOST_LINES = 8
_LONG = 260  # characters, from which the type is smaller
_BELOW, _FOR_A_CLASH = 92, 170  # pixels under the sentence, for a few wordings and notes


class ResultPane(QWidget):
    reshaped = Signal()  # so `needed_height` has changed

    def __init__(
        self,
        desk: Desk,
        solver: Solver,
        steering: Steering,
        dragging: Dragging,
        judge: Judge,
        actions: Actions,
    ) -> None:
        super().__init__()
        self._desk, self._solver, self._steering = desk, solver, steering
        self._typing = actions.type_result
        self._about: object = None
        self._below = _BELOW
        self.size_note, self.hint = controls.label(look="muted"), controls.ElidedLabel("muted")
        self.hint.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.length = LengthBar(desk, solver, steering, actions)
        self.accept = controls.action_button(actions.accept, "Accept", "primary")
        buttons = (
            controls.action_button(actions.type_result, "Type"),
            controls.action_button(actions.copy_sentence, "Copy"),
            self.accept,
        )
        name = controls.label("Result", "heading")
        self._title = controls.header(name, self.size_note, self.hint, *buttons)
        self.phrases = PhraseBox(desk, solver, steering, dragging, actions)
        self.sentence = SentenceBox(desk, actions)
        self._boxes = QStackedWidget()
        for box in (self.phrases, self.sentence):
            self._boxes.addWidget(box)
        self.notes = Notes(desk, solver, steering)
        self.verdict = Verdict(judge)
        self.wordings = Wordings(desk, steering)
        self._top = controls.frame(
            controls.column(self._boxes, self.length, margins=(12, 7), spacing=6), "page"
        )
        remarks = controls.frame(controls.column(self.notes, self.verdict, None, spacing=6))
        rest = controls.row(self.wordings, remarks, margins=(12, 0))
        rest.setSpacing(18)
        for part, share in ((self.wordings, 11), (remarks, 9)):
            rest.setStretchFactor(part, share)
        layout = controls.column(self._title, self._top, controls.scrolling(rest))
        layout.setStretch(2, 1)
        self.setLayout(layout)
        self.phrases.hinted.connect(self.hint.say)
        self.phrases.typing_wanted.connect(self._start_typing)
        self._typing.triggered.connect(self._toggle_typing)
        steering.previews.changed.connect(self._show_sentence)

    @property
    def box(self) -> PhraseBox | SentenceBox:
        """The one on show."""
        return self.sentence if self._typing.isChecked() else self.phrases

    def needed_height(self) -> int:
        around = self._title.height() + self.length.sizeHint().height() + 20
        return around + self._boxes.height() + self._below

    def refresh(self) -> None:
        draft = self._desk.draft
        about = draft and (draft.id, draft.sources, draft.by_hand)
        if about != self._about:
            self._about = about
            self._typing.setChecked(bool(draft and draft.by_hand))
        self._typing.setEnabled(draft is not None)
        self._show_box()
        self._show_sentence()
        if draft is None:
            return
        self._fit_height()
        below = _FOR_A_CLASH if draft.outcome and draft.outcome.conflict else _BELOW
        if below != self._below:
            self._below = below
            self.reshaped.emit()
        self.length.refresh(draft)
        self.accept.setText(_accept_text(draft))
        self.notes.refresh()
        self.wordings.refresh()

    def resizeEvent(self, event: QResizeEvent, /) -> None:
        if event.size().width() != event.oldSize().width():
            self._fit_height()

    def _show_box(self) -> None:
        had_focus = self._boxes.isAncestorOf(self.window().focusWidget() or self)
        self.sentence.refresh(is_in_use=self.box is self.sentence)
        self._boxes.setCurrentWidget(self.box)
        if had_focus:
            self.box.setFocus()

    def _show_sentence(self) -> None:
        self.phrases.refresh()
        draft, preview = self._desk.draft, self._steering.previews.shown
        if draft is None:
            return
        waiting = not (draft.settled or self._solver.problem)
        doing = "Fusing…" if draft.kind is DraftKind.FUSION else "Shortening…"
        empty = doing if waiting else "No sentence fits. See below."
        self.phrases.setPlaceholderText(preview.refusal if preview else empty)
        note, look = _size_text(draft), "alarm" if draft.excess else "muted"
        if preview and self.box is self.phrases:
            words = counted(count_words(preview.wording.text), "word") if preview.wording else ""
            note, look = f"Preview: {words or 'no sentence'}", "accent"
        elif waiting and draft.kind is DraftKind.FUSION and draft.outcome and draft.outcome.rough:
            note += " · looking for better ones…"
        self.size_note.setText(note)
        controls.restyle(self.size_note, look)

    def _fit_height(self) -> None:
        """By the sources, so that neither a preview nor a click moves the graph."""
        if (draft := self._desk.draft) is None:
            return
        sources = " ".join(draft.sources) + " which, and"
        font = copy_font(1.35 if len(sources) < _LONG else 1.1)
        for box in (self.phrases, self.sentence):
            if font.pointSizeF() != box.font().pointSizeF():
                box.setFont(font)
        metrics, room = QFontMetrics(font), QRect(0, 0, self.width() - 64, 0)
        longest = max(sources, draft.text, key=len)[:2000]
        height = metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, longest).height()
        lines = min(max(round(height / metrics.lineSpacing()), 1), _MOST_LINES)
        if (wanted := lines * (metrics.lineSpacing() + 1) + 21) != self._boxes.maximumHeight():
            self._boxes.setFixedHeight(wanted)
            self.reshaped.emit()

    def _start_typing(self, offset: int, text: str) -> None:
        self._typing.setChecked(True)
        self._show_box()
        self.sentence.start_at(offset)
        self.sentence.setFocus()
        self.sentence.insertPlainText(text)

    def _toggle_typing(self) -> None:
        draft = self._desk.draft
        if self._typing.isChecked():
            self._start_typing(self.phrases.offset, "")
        elif draft and draft.by_hand:  # it stays among the wordings
            self._steering.pick(draft.picked)
        else:
            self._show_box()


def _size_text(draft: Draft) -> str:
    if not draft.text:
        return ""
    size, unit = (len, "character") if draft.choices.max_chars else (count_words, "word")
    count = counted(size(draft.text), unit)
    if over := draft.excess:
        return f"{count}, {over[0]:,} over the limit"
    return f"{count} (was {size(' '.join(draft.sources)):,})"


def _accept_text(draft: Draft) -> str:
    if draft.accepted == draft.copy:
        return "Accepted"
    verb = "Accept" if draft.accepted is None else "Update story"
    return f"{verb} anyway" if draft.excess else verb
