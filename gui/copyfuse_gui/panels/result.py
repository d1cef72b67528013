"""The Result pane: the sentence, its length and limit, notes, other wordings, and Accept."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QCheckBox, QSpinBox, QWidget

from copyfuse.graph.choices import Mode
from copyfuse.session.draft import Draft
from copyfuse.text.wording import count_words
from copyfuse_gui.actions import Actions
from copyfuse_gui.desk import Desk
from copyfuse_gui.panels import widgets
from copyfuse_gui.panels.notes import Notes
from copyfuse_gui.panels.sentence_box import SentenceBox
from copyfuse_gui.panels.wordings import Wordings
from copyfuse_gui.solver import Solver
from copyfuse_gui.steering import Steering


class _Limit(QSpinBox):
    """With no limit set, the arrows start from the sentence's present length."""

    def __init__(self) -> None:
        super().__init__(minimum=0, maximum=999)
        self.setSpecialValueText("none")
        self.setKeyboardTracking(False)
        self.setAccessibleName("Word limit")
        self.setToolTip("The most words that the sentence may have. 0 is no limit.")
        self.length = 0

    def stepBy(self, steps: int, /) -> None:
        self.setValue((self.value() or self.length) + steps)

    def stepEnabled(self) -> QSpinBox.StepEnabledFlag:
        return self.StepEnabledFlag.StepUpEnabled | self.StepEnabledFlag.StepDownEnabled


class ResultPane(QWidget):
    def __init__(self, desk: Desk, solver: Solver, steering: Steering, actions: Actions) -> None:
        super().__init__()
        self._desk, self._solver = desk, solver
        self._length = widgets.label(look="muted")
        self._length.setMinimumWidth(1)
        self.common = QCheckBox("Common facts only")
        self.common.setAccessibleName(self.common.text())
        self.common.setToolTip("Keep only what every one of the sentences says.")
        self.common.clicked.connect(actions.common.trigger)
        self.limit = _Limit()
        self.limit.valueChanged.connect(lambda words: steering.limit_words(words or None))
        self.accept = widgets.action_button(actions.accept, "Accept", "primary")
        self._name = widgets.label("Result", "heading")
        self._copy = widgets.action_button(actions.copy_sentence, "Copy")
        title = widgets.header(
            self._name,
            self._length,
            None,
            self.common,
            widgets.label("  Limit"),
            self.limit,
            self._copy,
            self.accept,
        )
        self.sentence = SentenceBox(desk, actions)
        self.notes = Notes(desk, solver, steering)
        self.wordings = Wordings(desk)
        top = widgets.frame(widgets.column(self.sentence, margins=(12, 8)), "page")
        rest = widgets.column(self.notes, self.wordings, None, margins=(12, 2), spacing=8)
        layout = widgets.column(title, top, widgets.scrolling(rest))
        layout.setStretch(2, 1)
        self.setLayout(layout)

    def resizeEvent(self, _event: QResizeEvent, /) -> None:
        """In a narrow pane the word count matters more than these."""
        roomy = self.width() > 105 * self.fontMetrics().averageCharWidth()
        self._name.setVisible(roomy)
        self._copy.setVisible(roomy)

    def refresh(self) -> None:
        draft = self._desk.draft
        self.sentence.refresh()
        if draft is None:
            return
        words, before = count_words(draft.text), sum(map(count_words, draft.sources))
        self._length.setText(f"{widgets.counted(words, 'word')} (was {before})" if words else "")
        self.common.setChecked(draft.choices.mode is Mode.COMMON)
        self.limit.length = words or before
        if self.limit.value() != (draft.choices.max_words or 0):
            with QSignalBlocker(self.limit):
                self.limit.setValue(draft.choices.max_words or 0)
        self.accept.setText(_accept_text(draft))
        waiting = not (draft.settled or self._solver.problem)
        self.sentence.setPlaceholderText("Fusing…" if waiting else "No sentence fits. See below.")
        self.notes.refresh()
        self.wordings.refresh()


def _accept_text(draft: Draft) -> str:
    if draft.accepted is None:
        return "Accept"
    return "Accepted" if draft.accepted == draft.text.strip() else "Update story"
