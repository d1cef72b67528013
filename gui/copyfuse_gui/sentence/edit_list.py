"""The list of the story's edits, steered or accepted. Choosing one shows it."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QWidget

from copyfuse.session.draft import Draft
from copyfuse_gui.document.desk import Desk
from copyfuse_gui.widgets import controls
from copyfuse_gui.widgets.actions import Actions


class EditsPane(QWidget):
    chosen = Signal()

    def __init__(self, desk: Desk, actions: Actions) -> None:
        super().__init__()
        self._desk, self._go_here = desk, actions.go_edits
        self._rows: list[tuple[int, str]] = []
        self.list = controls.Rows("Edits")
        self.list.currentRowChanged.connect(self._choose)
        delete = QShortcut(Qt.Key.Key_Delete, self.list, actions.discard.trigger)
        delete.setContext(Qt.ShortcutContext.WidgetShortcut)
        discard = controls.action_button(actions.discard, "Discard", "quiet")
        discard.setToolTip("Forget this edit. The story stays as it is now.")
        title = controls.header(controls.label("Edits", "heading"), None, discard)
        self.setLayout(controls.column(title, self.list))
        desk.drafts_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        session = self._desk.session
        listed = (number for number, draft in session.drafts.items() if not draft.only_seen)
        in_order = sorted(listed, key=lambda number: session.anchors[number][0])
        rows = [(number, _summary(session.drafts[number])) for number in in_order]
        with QSignalBlocker(self.list):
            if rows != self._rows:
                self._rows = rows
                self.list.clear()
                self.list.addItems([text for _, text in rows])
            current = session.current
            self.list.setCurrentRow(in_order.index(current) if current in in_order else -1)
        self.setVisible(bool(rows))
        self._go_here.setEnabled(bool(rows))

    def _choose(self, row: int) -> None:
        if row >= 0:
            self._desk.show(self._rows[row][0])
            self.chosen.emit()


def _summary(draft: Draft) -> str:
    state = "Theme" if draft.theme else "Not accepted" if draft.accepted is None else "Accepted"
    return f"{state} · {' '.join((draft.accepted or draft.sources[0])[:160].split())}"
