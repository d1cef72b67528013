"""Small parts that the panes share. A label shows plain text unless it is told otherwise."""

from collections.abc import Callable
from html import escape

from PySide6.QtCore import QObject, QSize, Qt, QTimer
from PySide6.QtGui import QAction, QFocusEvent, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QListWidget,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from copyfuse_gui.widgets.actions import keys_of, name_of


class Pages(QStackedWidget):
    """A stack that needs only the room of the page on show."""

    def minimumSizeHint(self) -> QSize:
        page = self.currentWidget()
        return page.minimumSizeHint() if page else QSize()


class Rows(QListWidget):
    """A list whose rows take the editor somewhere when they are chosen."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setProperty("look", "page")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def focusInEvent(self, event: QFocusEvent, /) -> None:
        """Qt would choose the first row, though the editor may only be tabbing past."""
        QAbstractScrollArea.focusInEvent(self, event)
        self.update()
        self.viewport().update()


class ElidedLabel(QLabel):
    """One line of plain text, which takes what room there is and ends in "…" if that is short."""

    def __init__(self, look: str) -> None:
        super().__init__()
        self._words = ""
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("look", look)
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        policy.setHorizontalStretch(1)
        self.setSizePolicy(policy)

    def say(self, text: str) -> None:
        self._words, room = text, self.width() - 2 * self.margin() - 2
        self.setText(self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room))

    def resizeEvent(self, event: QResizeEvent, /) -> None:
        self.say(self._words)


def label(text: str = "", look: str = "", *, wrap: bool = False, rich: bool = False) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.RichText if rich else Qt.TextFormat.PlainText)
    made.setText(text)
    made.setProperty("look", look)
    made.setWordWrap(wrap)
    if wrap:
        made.setMinimumWidth(1)  # one very long word must not widen the window
    return made


def label_for(field: QWidget, text: str) -> QLabel:
    """On Linux a screen reader names a drop-down list only by the label that is tied to it."""
    made = label(text, "muted")
    made.setBuddy(field)
    return made


def button(text: str, clicked: Callable[[], object], look: str = "") -> QPushButton:
    made = QPushButton(text)
    made.setProperty("look", look)
    made.setAccessibleName(text)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keyboard where it was
    made.setAutoDefault(True)  # Return presses it too, as in a dialog
    made.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
    made.clicked.connect(lambda: clicked())
    return made


def action_button(action: QAction, text: str, look: str = "") -> QPushButton:
    made = button(text, action.trigger, look)
    made.setAccessibleName(name_of(action))
    made.setToolTip(f"{name_of(action)} ({keys_of(action)})".removesuffix(" ()"))
    made.setEnabled(action.isEnabled())
    action.enabledChanged.connect(made.setEnabled)
    if action.isCheckable():
        made.setCheckable(True)
        made.setChecked(action.isChecked())
        action.toggled.connect(made.setChecked)
        made.clicked.connect(lambda: made.setChecked(action.isChecked()))  # it may have refused
    return made


def row(*parts: QWidget | QLayout | None, margins: tuple[int, int] = (0, 0)) -> QHBoxLayout:
    """A None stretches."""
    layout = QHBoxLayout()
    _fill(layout, parts, margins, 6)
    return layout


def column(
    *parts: QWidget | QLayout | None, margins: tuple[int, int] = (0, 0), spacing: int = 0
) -> QVBoxLayout:
    layout = QVBoxLayout()
    _fill(layout, parts, margins, spacing)
    return layout


def frame(layout: QLayout, look: str = "") -> QFrame:
    made = QFrame()
    made.setProperty("look", look)
    made.setLayout(layout)
    return made


def header(*parts: QWidget | None) -> QFrame:
    made = frame(row(*parts, margins=(12, 0)), "header")
    made.setFixedHeight(max(38, made.fontMetrics().height() + 22))
    return made


def scrolling(layout: QLayout, look: str = "page") -> QScrollArea:
    area = QScrollArea()
    area.setAccessibleName("Details")
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setWidgetResizable(True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setProperty("look", "page")
    area.setWidget(frame(layout, look))
    return area


def notice(look: str, text: str, *rows: QWidget) -> QFrame:
    return frame(column(label(text, wrap=True), *rows, margins=(9, 6), spacing=3), look)


def soon(parent: QObject, slot: Callable[[], None], delay_ms: int) -> Callable[[], None]:
    """However often the result is called meanwhile, `slot` runs once, after the delay."""
    timer = QTimer(parent, singleShot=True, interval=delay_ms)
    timer.timeout.connect(slot)
    return lambda: None if timer.isActive() else timer.start()


def restyle(widget: QWidget, look: str) -> None:
    if widget.property("look") != look:
        font = widget.font()
        widget.setProperty("look", look)
        widget.style().unpolish(widget)
        widget.style().polish(widget)
        if isinstance(widget, QAbstractScrollArea):  # its own face would be lost
            widget.setFont(font)


def empty(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()


def tip(*lines: str) -> str:
    """A tooltip of plain text, which Qt would otherwise guess to be markup."""
    return f"<p>{'<br>'.join(map(escape, lines))}</p>"


def _fill(
    layout: QBoxLayout,
    parts: tuple[QWidget | QLayout | None, ...],
    margins: tuple[int, int],
    spacing: int,
) -> None:
    layout.setContentsMargins(*margins, *margins)
    layout.setSpacing(spacing)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
