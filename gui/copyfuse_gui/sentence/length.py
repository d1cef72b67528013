"""How long the result may be, and what steers the cut."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QSlider, QSpinBox, QWidget

from copyfuse.editing.graph.choices import Mode
from copyfuse.session.draft import Draft, DraftKind
from copyfuse.text.wording import count_words
from copyfuse_gui.document.desk import Desk
from copyfuse_gui.document.solver import Solver
from copyfuse_gui.sentence.steering import Steering
from copyfuse_gui.widgets import controls
from copyfuse_gui.widgets.actions import Actions


class _Limit(QSpinBox):
    """With no limit set, the arrows start from the sentence's present length."""

    def __init__(self) -> None:
        super().__init__(minimum=0, maximum=99_999)
        self.setSpecialValueText("any")
        self.setKeyboardTracking(False)
        self.setAccessibleName("Limit")
        self.setToolTip("The most that the result may have. 0 is no limit.")
        self.length = 0

    def stepBy(self, steps: int, /) -> None:
        self.setValue((self.value() or self.length) + steps)

    def stepEnabled(self) -> QSpinBox.StepEnabledFlag:
        return self.StepEnabledFlag.StepUpEnabled | self.StepEnabledFlag.StepDownEnabled


class LengthBar(QWidget):
    def __init__(self, desk: Desk, solver: Solver, steering: Steering, actions: Actions) -> None:
        super().__init__()
        self._desk, self._steering = desk, steering
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setMinimum(1)
        self.slider.setAccessibleName("Length")
        self.slider.setMinimumSize(70, 20)
        self.slider.valueChanged.connect(self._slid)
        self.slider.sliderPressed.connect(lambda: solver.hurry(True))
        self.slider.sliderReleased.connect(lambda: solver.hurry(False))
        self.limit = _Limit()
        self.limit.valueChanged.connect(self._set_limit)
        self.unit = _menu("Count in", ["words", "characters"], self._change_unit)
        self.unit.setAccessibleDescription("What the limit counts")
        self.common = _tick("Common facts only", "Keep only what every one of the sentences says.")
        self.common.clicked.connect(actions.common.trigger)
        self.focus = QLineEdit(placeholderText="What the piece is about", maxLength=300)
        self.focus.setAccessibleName("Focus")
        self.focus.setProperty("look", "field")
        self.focus.setTextMargins(3, 2, 3, 2)
        self.focus.setToolTip("Words that bear on this are the last to be cut.")
        self._paused = QTimer(self, singleShot=True, interval=600)
        self._paused.timeout.connect(self._set_focus)
        self.focus.textEdited.connect(lambda: self._paused.start())
        self.focus.editingFinished.connect(self._set_focus)
        self.reorder = _tick("Reorder", "Allow a phrase to move.")
        self.reorder.clicked.connect(steering.set_reorder)
        fields = {"Length": self.slider, "Focus": self.focus}
        names = [controls.label_for(field, text) for text, field in fields.items()]
        names[1].setMinimumWidth(names[0].sizeHint().width())
        length = controls.row(names[0], self.slider, self.limit, self.unit, self.common)
        length.setStretchFactor(self.slider, 1)
        self._how = controls.frame(controls.row(names[1], self.focus, self.reorder))
        self.setLayout(controls.column(length, self._how, spacing=5))

    def refresh(self, draft: Draft) -> None:
        choices = draft.choices
        if choices.has_limit:
            self.unit.setCurrentIndex(choices.max_words is None)
        limit = choices.max_words or choices.max_chars or 0
        whole = self._size(" ".join(draft.sources))
        self.limit.length = self._size(draft.text) or whole
        with QSignalBlocker(self.slider), QSignalBlocker(self.limit):
            self.slider.setMaximum(whole)
            self.slider.setPageStep(max(1, whole // 10))
            self.slider.setValue(limit or whole)
            if self.limit.value() != limit:
                self.limit.setValue(limit)
        self.common.setChecked(choices.mode is Mode.COMMON)
        self.common.setVisible(draft.kind is DraftKind.FUSION)
        self._how.setVisible(draft.kind is DraftKind.SHORTENING)
        if not self._paused.isActive() and self.focus.text().strip() != choices.focus:
            self.focus.setText(choices.focus)
        self.reorder.setChecked(choices.reorder)

    def step(self, by: int) -> None:
        """Shorter starts from the length that the result has, so that each step changes it."""
        draft, limit = self._desk.draft, self.limit.value()
        if draft and by < 0 and (draft.settled or not limit):
            limit = min(limit or self.limit.length, self.limit.length)
        if limit:
            self._slid(max(1, limit + by * (5 if self.unit.currentIndex() else 1)))

    def _size(self, text: str) -> int:
        return len(text) if self.unit.currentIndex() else count_words(text)

    def _slid(self, value: int) -> None:
        self._set_limit(value if value < self.slider.maximum() else 0)

    def _set_limit(self, limit: int) -> None:
        self._steering.set_limit(limit or None, characters=bool(self.unit.currentIndex()))

    def _change_unit(self, _row: int) -> None:
        """The new limit is the length that the result has now."""
        if draft := self._desk.draft:
            if draft.choices.has_limit:
                self._set_limit(self._size(draft.text))
            else:
                self.refresh(draft)

    def _set_focus(self) -> None:
        self._paused.stop()
        self._steering.set_focus(self.focus.text().strip())


def _menu(name: str, items: list[str], chosen: Callable[[int], None]) -> QComboBox:
    made = QComboBox()
    made.setAccessibleName(name)
    made.view().setAccessibleName(name)
    made.addItems(items)
    made.activated.connect(chosen)
    return made


def _tick(text: str, tip: str) -> QCheckBox:
    made = QCheckBox(text)
    made.setAccessibleName(text)
    made.setToolTip(tip)
    return made
