"""Show Changes: going through the editor's own and colleagues' changes, and reverting one."""

from PySide6.QtCore import QObject, Signal

from copyfuse.session import tracking
from copyfuse.session.state import Edit
from copyfuse.session.story import Extent, Splice
from copyfuse.session.tracking import TrackedChange
from copyfuse.text.formatting import Signature
from copyfuse_gui.document.desk import Desk
from copyfuse_gui.document.structure import Structure
from copyfuse_gui.story.story_box import StoryBox
from copyfuse_gui.widgets import controls
from copyfuse_gui.widgets.actions import Actions


class Changes(QObject):
    changed = Signal()
    turned = Signal()  # `is_listed`
    said = Signal(str)

    def __init__(self, desk: Desk, box: StoryBox, structure: Structure, actions: Actions) -> None:
        super().__init__(desk)
        self.all: list[TrackedChange] = []  # their places lag with the structure
        self.current: TrackedChange | None = None  # the one at the cursor
        self.signed: list[tuple[Extent, Signature]] = []  # colleagues', kept up with the typing
        self.is_listed = False  # in place of the review
        self._desk, self._box, self._structure, self._actions = desk, box, structure, actions
        actions.show_changes.toggled.connect(self._show)
        actions.next_change.triggered.connect(lambda: self._step(1))
        actions.previous_change.triggered.connect(lambda: self._step(-1))
        actions.revert.triggered.connect(self._revert)
        structure.changed.connect(self._take)
        desk.spliced.connect(self._carry)
        desk.replaced.connect(self._reset)
        box.cursorPositionChanged.connect(controls.soon(self, self.follow_cursor, 0))
        self._reset()

    @property
    def is_behind(self) -> bool:
        return self._structure.presentation is None

    def go_to_row(self, row: int) -> None:
        """Of `all` as it was last listed."""
        self._structure.catch_up()
        if self.all:
            self._go_to(self.all[min(row, len(self.all) - 1)])

    def list_at(self, extent: Extent) -> None:
        self._box.reveal(extent)
        self._list()
        self.follow_cursor()

    def unlist(self) -> None:
        """The marks stay in the story."""
        self.is_listed = False
        self.turned.emit()

    def follow_cursor(self) -> None:
        selection = self._box.selection
        if self.is_behind or (self.current and self.current.touches(selection)):
            return
        here = (change for change in self.all if change.touches(selection))
        self._hold(max(here, key=lambda change: change.by.is_own, default=None))

    def _hold(self, change: TrackedChange | None) -> None:
        is_news, self.current = change is not self.current, change
        self._actions.revert.setEnabled(bool(change and change.by.is_own))
        if is_news:
            self.changed.emit()

    def _show(self, shown: bool) -> None:
        self._structure.show_changes(shown)
        if shown:
            self._list()
        else:
            self.unlist()

    def _start_tracking(self) -> None:
        """A story that was typed here has nothing to be compared with until now."""
        session = self._desk.session
        if session.story.word_count and not (session.original or session.baseline):
            self._desk.do(Edit(baseline=session.story.text), "Track Changes")

    def _list(self) -> None:
        self._actions.show_changes.setChecked(True)
        self._start_tracking()
        self._desk.show(None)
        self.is_listed = True
        self.turned.emit()

    def _take(self) -> None:
        assert self._structure.presentation
        self.all = list(self._structure.presentation.changes)
        self.signed = [(change.home, change.by) for change in self.all if not change.by.is_own]
        self._hold(None)
        self.follow_cursor()
        self.changed.emit()

    def _reset(self) -> None:
        self.all, self.signed = [], []
        self._hold(None)
        self.changed.emit()

    def _carry(self, splice: Splice) -> None:
        self.signed = [
            (extent if splice.spares(extent) else splice.carry_extent(extent), by)
            for extent, by in self.signed
        ]

    def _go_to(self, change: TrackedChange) -> None:
        self._hold(change)
        self._box.reveal(change.home)

    def _step(self, by: int) -> None:
        self._list()
        self._structure.catch_up()
        self.follow_cursor()
        if not self.all:
            self.said.emit("The story has no changes.")
        elif self.current:
            self._go_to(self.all[(self.all.index(self.current) + by) % len(self.all)])
        else:
            passed = sum(change.home.start < self._box.selection.start for change in self.all)
            self._go_to(self.all[(passed + min(by, 0)) % len(self.all)])

    def _revert(self) -> None:
        self._structure.catch_up()
        self.follow_cursor()
        if (change := self.current) and change.by.is_own:
            self._desk.do(tracking.revert(self._desk.session, change), "Revert")
            self._structure.catch_up()
            self.said.emit("Reverted. Undo brings the change back.")
