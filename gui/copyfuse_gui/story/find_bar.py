"""The strip above the story for finding and replacing words."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QLineEdit, QPushButton, QTextEdit

from copyfuse.session import commenting, search
from copyfuse.session.search import Query, Search
from copyfuse.session.story import Extent, plain_lines
from copyfuse.text.messages import counted
from copyfuse_gui.document.desk import Desk
from copyfuse_gui.story.story_box import StoryBox
from copyfuse_gui.widgets import controls, icons
from copyfuse_gui.widgets.actions import Actions
from copyfuse_gui.widgets.theme import colours

_LONGEST_SEED = 200  # characters of a selection that is taken for the words to find
_ROOMY = 520  # pixels, below which the buttons go under the fields


class FindBar(QFrame):
    changed = Signal()  # the matches
    said = Signal(str)

    def __init__(self, desk: Desk, box: StoryBox, actions: Actions) -> None:
        super().__init__()
        self._desk, self._box = desk, box
        self._search = Search(desk.session.story)
        self._icons: dict[QPushButton, str] = {}
        self.words, self.replacement = self._field("Find"), self._field("Replace with")
        self.tally = controls.label(look="muted")
        self.tally.setMinimumWidth(self.tally.fontMetrics().horizontalAdvance("No matches"))
        self.match_case = self._switch("Match case", "case-sensitive")
        self.whole_words = self._switch("Whole words", "whole-word")
        self._more = self._tool(controls.button("", self._toggle_replacing), "Replace", "replace")
        self._more.setCheckable(True)
        previous, following = (
            self._tool(controls.button("", action.trigger), name, icon)
            for action, name, icon in (
                (actions.find_previous, "Previous match", "chevron-up"),
                (actions.find_next, "Next match", "chevron-down"),
            )
        )
        close = self._tool(controls.button("", self._leave), "Close the search", "x")
        tools = (self.match_case, self.whole_words, previous, following, self._more, close)
        self._tools = controls.frame(controls.row(self.tally, None, *tools))
        self.replace_one = controls.button("Replace", self._replace_one)
        self.replace_all = controls.button("Replace all", self._replace_all)
        self._replacing = controls.frame(controls.row(self.replace_one, self.replace_all, None))
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(12, 6, 8, 6)
        self._grid.setColumnStretch(0, 1)
        self._is_roomy: bool | None = None
        self._arrange(roomy=False)
        self.setProperty("look", "header")
        self.recolour()
        self.hide()

        self._typing = QTimer(self, singleShot=True, interval=200)
        self._typing.timeout.connect(self._recount)
        self.words.textEdited.connect(self._seek)
        actions.find.triggered.connect(lambda: self._enter(replacing=False))
        actions.replace.triggered.connect(lambda: self._enter(replacing=True))
        actions.find_next.triggered.connect(lambda: self._step(forward=True))
        actions.find_previous.triggered.connect(lambda: self._step(forward=False))
        for signal in (desk.spliced, desk.replaced):
            signal.connect(self._start_afresh)
        box.selectionChanged.connect(lambda: self._typing.start() if box.hasFocus() else None)
        box.escaped.connect(self._leave)

    @property
    def query(self) -> Query | None:
        text = _one_line(self.words.text())
        switches = (self.match_case.isChecked(), self.whole_words.isChecked())
        return Query(text, *switches) if text else None

    def highlights(self, lines: range) -> list[QTextEdit.ExtraSelection]:
        query = self.query if self.isVisible() else None
        matches = self._search.within(query, lines) if query else ()
        return [self._box.wash(match, colours().match) for match in matches]

    def recolour(self) -> None:
        for button, name in self._icons.items():
            button.setIcon(icons.icon(name, colours().ink))

    def eventFilter(self, watched: QObject, event: QEvent, /) -> bool:
        if not (isinstance(event, QKeyEvent) and event.type() is QEvent.Type.KeyPress):
            return False
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            return False
        if watched is self.replacement:
            self._replace_one()
        else:
            self._step(forward=not event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        return True

    def keyPressEvent(self, event: QKeyEvent, /) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._leave()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, _event: QResizeEvent, /) -> None:
        self._arrange(roomy=self.width() > _ROOMY)

    def _field(self, name: str) -> QLineEdit:
        field = QLineEdit(placeholderText=name)
        field.setAccessibleName(name)
        field.setProperty("look", "field")
        field.setTextMargins(4, 3, 4, 3)
        field.installEventFilter(self)
        return field

    def _tool(self, button: QPushButton, name: str, icon: str) -> QPushButton:
        button.setProperty("look", "icon")
        button.setAccessibleName(name)
        button.setToolTip(name)
        self._icons[button] = icon
        return button

    def _switch(self, name: str, icon: str) -> QPushButton:
        switch = self._tool(controls.button("", self._seek), name, icon)
        switch.setCheckable(True)
        return switch

    def _arrange(self, *, roomy: bool) -> None:
        if roomy != self._is_roomy:
            self._is_roomy = roomy
            for at, part in enumerate((self.words, self._tools, self.replacement, self._replacing)):
                self._grid.removeWidget(part)
                self._grid.addWidget(part, *(divmod(at, 2) if roomy else (at, 0)))

    def _enter(self, *, replacing: bool) -> None:
        selection, query = self._box.selection, self.query
        seed = self._desk.session.story.read(selection)
        is_found = query and self._search.is_match(query, selection)
        if seed.strip() and "\n" not in seed and len(seed) <= _LONGEST_SEED and not is_found:
            self.words.setText(seed)
        self._show_replacing(replacing)
        self.show()
        self.words.setFocus()
        self.words.selectAll()
        self._recount()

    def _leave(self) -> None:
        if self.isVisible():
            self._box.setFocus()
            self.hide()
            self.changed.emit()

    def _toggle_replacing(self) -> None:
        self._show_replacing(self._more.isChecked())
        (self.replacement if self._more.isChecked() else self.words).setFocus()

    def _show_replacing(self, shown: bool) -> None:
        self._more.setChecked(shown)
        self.replacement.setVisible(shown)
        self._replacing.setVisible(shown)

    def _start_afresh(self) -> None:
        self._search = Search(self._desk.session.story)
        self._typing.start()

    def _seek(self) -> None:
        """As the words are typed, the match in hand stays for as long as it still is one."""
        start, query = self._box.selection.start, self.query
        self._go_to((query and self._search.after(query, start)) or Extent(start, start))

    def _step(self, *, forward: bool) -> None:
        if (query := self.query) is None:
            self._enter(replacing=False)
            return
        (start, end), find = self._box.selection, self._search
        match = find.after(query, end) if forward else find.before(query, start)
        if match is None:
            self.said.emit(f"“{query.text}” is not in the story.")
            return
        if (match.start < end) == forward:
            self.said.emit(f"Searching again from the {'top' if forward else 'end'}.")
        self._go_to(match)

    def _go_to(self, match: Extent) -> None:
        self._box.select(match)
        self._recount()

    def _recount(self) -> None:
        self._typing.stop()
        if not self.isVisible():
            return
        query, selection, text, total = self.query, self._box.selection, "", 0
        if query:
            before, total = self._search.tally(query, selection.start)
            text = counted(total, "match", "matches") if total else "No matches"
            if self._search.is_match(query, selection):
                text = f"{before + 1:,} of {total:,}"
        self.tally.setText(text)
        self.words.setAccessibleDescription(text)
        controls.restyle(self.tally, "alarm" if query and not total else "muted")
        for button in (self.replace_one, self.replace_all):
            button.setEnabled(total > 0)
        self.changed.emit()

    def _replace_one(self) -> None:
        """The first press only shows the match, if it is not in hand already."""
        query, selection = self.query, self._box.selection
        if query and self._search.is_match(query, selection):
            self._replace(query, [selection], "Replace")
        self._step(forward=True)
        self._recount()

    def _replace_all(self) -> None:
        if query := self.query:
            everywhere = range(len(self._desk.session.story.lines))
            matches = [*self._search.within(query, everywhere)]
            threads = len(commenting.open_on(self._desk.session, matches))
            with self._box.keeping_place():
                done = self._replace(query, matches, "Replace All")
            start = self._box.selection.start
            self._box.setTextCursor(self._box.cursor_over(Extent(start, start)))
            self._recount()
            under = (
                f" That changed the words of {counted(threads, 'comment')}: F6 goes to the next."
            )
            said = f"Replaced {counted(done, 'match', 'matches')}."
            self.said.emit(said + under * bool(done and threads))

    def _replace(self, query: Query, matches: list[Extent], label: str) -> int:
        replacement = _one_line(self.replacement.text())
        edit = search.replace(self._desk.session, query, matches, replacement)
        if edit.splices:
            self._desk.do(edit, label)
        return len(edit.splices)


def _one_line(text: str) -> str:
    return plain_lines(text).replace("\n", " ")
