"""The Facts pane: what the desk would report from the record, and whether the story has it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QListWidgetItem, QMenu, QSizePolicy, QTabBar, QWidget

from copyfuse.session.story import Grid
from copyfuse_gui.document.desk import Desk
from copyfuse_gui.house.actions import HouseActions
from copyfuse_gui.house.forms import on_keys, without_options
from copyfuse_gui.house.selection.fact_list import FactList
from copyfuse_gui.house.selection.facts import Facts
from copyfuse_gui.widgets import controls
from copyfuse_gui.widgets.banner import Banner

if TYPE_CHECKING:
    from copyfuse.selection.checklist import Entry

_MOST_LISTED = 150
# Each tab's name, what it lists, and what to say if that is nothing.
_TABS = (
    (
        "Lacking",
        "Usually reported, and not in the story",
        "The story has all that the desk usually reports.",
    ),
    (
        "Optional",
        "Sometimes reported, and not in the story",
        "There is nothing more that the desk sometimes reports.",
    ),
    ("Stated", "Usually reported, and in the story", "The story has none of those facts yet."),
)


class FactsPane(QWidget):
    pointed = Signal(object)  # at this Extent of the story
    left = Signal()

    def __init__(self, desk: Desk, facts: Facts, actions: HouseActions) -> None:
        super().__init__()
        self._desk, self._facts = desk, facts
        self._entries: Sequence[Entry] = ()
        self.tabs = QTabBar(drawBase=False, expanding=False)
        self.tabs.setAccessibleName("Which facts")
        self.tabs.setProperty("look", "tabs")
        for name, meaning, _ in _TABS:
            self.tabs.setTabToolTip(self.tabs.addTab(name), meaning)
        self.tabs.currentChanged.connect(self.refresh)
        self.title = controls.label(look="muted")
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.list = FactList()
        self.list.itemActivated.connect(self._point)
        self.note = controls.label(wrap=True)
        self._cures = {
            "rules": controls.action_button(actions.rules, "Learn or choose rules…"),
            "choice": controls.action_button(actions.choose, "Choose the record…"),
        }
        cures = controls.row(*self._cures.values(), None)
        self._notice = controls.scrolling(
            controls.column(self.note, cures, None, margins=(12, 6), spacing=8)
        )
        menu = QMenu(self)
        menu.addActions([actions.rules, actions.keep])
        menu.addSeparator()
        menu.addActions([actions.attach, actions.choose, actions.detach])
        more = controls.button("Record", lambda: None, "quiet")
        more.setMenu(menu)
        top = controls.header(self.tabs, None, more)
        caption = controls.frame(controls.row(self.title, margins=(12, 5)), "page")
        self.warning = Banner("problem")
        layout = controls.column(top, caption, self.warning, self.list, self._notice)
        for part in (self.list, self._notice):
            layout.setStretchFactor(part, 1)
        self.setLayout(layout)
        self.setMinimumHeight(140)
        on_keys(self, ["Esc"], self.left.emit)
        on_keys(self, ["Left"], lambda: self._turn(-1))
        on_keys(self, ["Right"], lambda: self._turn(1))
        facts.changed.connect(self.refresh)
        self.hide()

    def enter(self) -> None:
        cure = self._cures.get(self._facts.needs)
        (cure or (self.list if self._entries else self.tabs)).setFocus()

    def refresh(self) -> None:
        facts, check, tab = self._facts, self._facts.check, self.tabs.currentIndex()
        lists = (check.lacking, check.optional, check.stated) if check else ((), (), ())
        for at, entries in enumerate(lists):
            count = sum(len(entry.facts) for entry in entries)
            self.tabs.setTabText(at, _TABS[at][0] + f" {count:,}" * bool(check))
        had_focus = self.list.hasFocus()
        if lists[tab][:_MOST_LISTED] != self._entries:
            self._entries = lists[tab][:_MOST_LISTED]
            self.list.show_entries(self._entries)
        part = f"The first {_MOST_LISTED} of {len(lists[tab]):,} rows · "
        self.title.setText(part * (len(lists[tab]) > _MOST_LISTED) + facts.title)
        self.title.setToolTip(controls.tip(f"{facts.title}, in {self._desk.session.record.name}"))
        self.warning.say(check.warning if check else "")
        waiting = _TABS[tab][2] if check else "Reading the record…"
        self.note.setText(without_options(facts.problem) or waiting)
        for need, cure in self._cures.items():
            cure.setVisible(need == facts.needs)
        self.list.setVisible(bool(self._entries))
        self._notice.setVisible(not self._entries)
        self.setVisible(bool(self._desk.session.record.data))
        if had_focus:
            self.enter()

    def _turn(self, by: int) -> None:
        self.tabs.setCurrentIndex((self.tabs.currentIndex() + by) % len(_TABS))
        self.enter()

    def _point(self, item: QListWidgetItem) -> None:
        place = self._entries[self.list.row(item)].place
        if place and not self._facts.is_behind:
            self.pointed.emit(Grid(self._desk.session.story.text).extent(*place))
