"""The wordings to choose among, with the editor's own on top."""

from html import escape

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QButtonGroup, QRadioButton, QWidget

from copyfuse.session import changes
from copyfuse.session.draft import Draft, DraftKind
from copyfuse.text.messages import counted
from copyfuse.text.wording import Wording, count_words
from copyfuse_gui.document.desk import Desk
from copyfuse_gui.sentence.steering import Steering
from copyfuse_gui.widgets import controls
from copyfuse_gui.widgets.redline import elided, redline
from copyfuse_gui.widgets.theme import colours, copy_font

_SHORT = 10  # words: a wording this short is shown whole


class _Row(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.radio = QRadioButton()
        self._text = controls.label(wrap=True, rich=True)
        self._text.setFont(copy_font(1.0))
        self._text.setTextInteractionFlags(Qt.TextInteractionFlag.NoTextInteraction)
        self._length = controls.label(look="muted")
        layout = controls.row(self.radio, self._text, self._length, margins=(2, 1))
        layout.setStretchFactor(self._text, 1)
        for beside in (self.radio, self._length):  # level with the first line of a long passage
            beside.setMinimumHeight(self._text.fontMetrics().lineSpacing() + 3)
            layout.setAlignment(beside, Qt.AlignmentFlag.AlignTop)
        self.setLayout(layout)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_wording(self, text: str, markup: str) -> None:
        self.radio.setAccessibleName(text or "Your wording")
        self._text.setText(markup)
        self.setToolTip(controls.tip(text))
        self._length.setText(counted(count_words(text), "word"))

    def mousePressEvent(self, _event: QMouseEvent, /) -> None:
        self.radio.click()


class Wordings(QWidget):
    pointed = Signal(object)  # at the wording with these ArcKeys

    def __init__(self, desk: Desk, steering: Steering) -> None:
        super().__init__()
        self._desk, self._steering = desk, steering
        self._rows: list[_Row] = []  # kept between solves, and the keyboard's place with them
        self._group = QButtonGroup(self)
        self._group.idClicked.connect(self._choose)
        self._layout = controls.column()
        self.setLayout(controls.column(self._layout, None))
        # Laying out long wordings is slow, so the sentence and its graph are painted first.
        self._soon = QTimer(self, singleShot=True, interval=30)
        self._soon.timeout.connect(self.show)

    def refresh(self) -> None:
        draft = self._desk.draft
        shown = (
            [(o.wording.text, _markup(draft, o.wording)) for o in draft.options] if draft else []
        )
        if draft and draft.hand_edit is not None:
            shown.insert(0, (draft.hand_edit, f"<i>Yours:</i> {escape(draft.hand_edit)}"))
        while len(self._rows) < len(shown):
            self._rows.append(added := _Row())
            self._group.addButton(added.radio, len(self._rows) - 1)
            self._layout.addWidget(added)
            added.installEventFilter(self)
        for number, row in enumerate(self._rows):
            row.setVisible(number < len(shown))
            if number < len(shown):
                row.show_wording(*shown[number])
        if draft and shown:
            self._rows[_row_of(draft)].radio.setChecked(True)
        if len(shown) > 1 or (draft and shown and not draft.text):
            self._soon.start()
        else:
            self._soon.stop()
            self.hide()

    def eventFilter(self, row: QObject, event: QEvent, /) -> bool:
        if event.type() in (QEvent.Type.Enter, QEvent.Type.Leave) and isinstance(row, _Row):
            draft, number = self._desk.draft, self._rows.index(row)
            options = (None,) * _own(draft) + draft.options if draft else ()
            is_on = event.type() is QEvent.Type.Enter and number < len(options)
            option = options[number] if is_on else None
            self.pointed.emit(option.arcs if option else ())
        return False

    def step(self, by: int) -> None:
        if (draft := self._desk.draft) and draft.options:
            self._choose((_row_of(draft) + by) % (len(draft.options) + _own(draft)))

    def _choose(self, row: int) -> None:
        if draft := self._desk.draft:
            if row == 0 and draft.hand_edit is not None:
                self._desk.revise(draft.write(draft.hand_edit), "Choose Wording")
            else:
                self._steering.pick(row - _own(draft))


def _own(draft: Draft) -> int:
    """How many rows the editor's own wording takes."""
    return int(draft.hand_edit is not None)


def _row_of(draft: Draft) -> int:
    return 0 if draft.by_hand or not draft.options else draft.picked + _own(draft)


def _markup(draft: Draft, wording: Wording) -> str:
    return (
        _joints(wording)
        if draft.kind is DraftKind.FUSION
        else redline(draft.sources, wording, brief=True)
    )


def _joints(wording: Wording) -> str:
    """Wordings differ at their joints, so those stand out and long copied stretches are elided."""
    parts, is_long = [], count_words(wording.text) > _SHORT
    for stretch in changes.stretches(wording):
        text, source = "".join(piece.before + piece.text for piece in stretch), stretch[0].source
        if source is None:
            parts.append(f'<b style="color:{colours().join}">{escape(text)}</b>')
            continue
        words, wash = (elided(text, 2) if is_long else text), colours().of_source(source.source)[1]
        space = " " * words[:1].isspace()
        parts.append(f'{space}<span style="background:{wash}">{escape(words.lstrip())}</span>')
    return "".join(parts)
