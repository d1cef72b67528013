"""The Result pane: the sentence, its length and limit, notes, other wordings, and Accept."""

from PySide6.QtWidgets import QWidget

from copyfuse.session.draft import Draft, DraftKind
from copyfuse.text.messages import counted
from copyfuse.text.wording import count_words
from copyfuse_gui.actions import Actions
from copyfuse_gui.desk import Desk
from copyfuse_gui.judge import Judge
from copyfuse_gui.panels import widgets
from copyfuse_gui.panels.length import LengthBar
from copyfuse_gui.panels.notes import Notes
from copyfuse_gui.panels.sentence_box import SentenceBox
from copyfuse_gui.panels.verdict import Verdict
from copyfuse_gui.panels.wordings import Wordings
from copyfuse_gui.solver import Solver
from copyfuse_gui.steering import Steering


class ResultPane(QWidget):
    def __init__(
        self, desk: Desk, solver: Solver, steering: Steering, judge: Judge, actions: Actions
    ) -> None:
        super().__init__()
        self._desk, self._solver = desk, solver
        self.size_note = widgets.label(look="muted")
        self.size_note.setMinimumWidth(1)
        self.length = LengthBar(desk, solver, steering, actions)
        self.accept = widgets.action_button(actions.accept, "Accept", "primary")
        copy = widgets.action_button(actions.copy_sentence, "Copy")
        name = widgets.label("Result", "heading")
        title = widgets.header(name, self.size_note, None, copy, self.accept)
        self.sentence = SentenceBox(desk, actions)
        self.notes = Notes(desk, solver, steering)
        self.verdict = Verdict(judge)
        self.wordings = Wordings(desk)
        top = widgets.frame(
            widgets.column(self.length, self.sentence, margins=(12, 8), spacing=8), "page"
        )
        rest = widgets.column(
            self.verdict, self.notes, self.wordings, None, margins=(12, 2), spacing=8
        )
        layout = widgets.column(title, top, widgets.scrolling(rest))
        layout.setStretch(2, 1)
        self.setLayout(layout)

    def refresh(self) -> None:
        draft = self._desk.draft
        self.sentence.refresh()
        if draft is None:
            return
        self.size_note.setText(_size_text(draft))
        widgets.restyle(self.size_note, "alarm" if draft.excess else "muted")
        self.length.refresh(draft)
        self.accept.setText(_accept_text(draft))
        waiting = not (draft.settled or self._solver.problem)
        doing = "Fusing…" if draft.kind is DraftKind.FUSION else "Shortening…"
        self.sentence.setPlaceholderText(doing if waiting else "No sentence fits. See below.")
        self.notes.refresh()
        self.wordings.refresh()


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
