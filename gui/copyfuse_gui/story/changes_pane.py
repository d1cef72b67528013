"""The Changes pane: the change at the cursor, above the list of them all."""

from html import escape

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QWidget

from copyfuse.session.sentences import sentences_in
from copyfuse.session.story import Extent
from copyfuse.session.tracking import TrackedChange
from copyfuse.text.messages import counted
from copyfuse_gui.document.desk import Desk
from copyfuse_gui.story.changes import Changes
from copyfuse_gui.story.looks import done_by, with_pilcrows
from copyfuse_gui.widgets import controls
from copyfuse_gui.widgets.actions import Actions
from copyfuse_gui.widgets.redline import elided
from copyfuse_gui.widgets.theme import colours, copy_font

_EXCERPT = 60  # characters
_CONTEXT = 40  # words at each end of a long stretch
_HINT = "What you have added is underlined in the story, and what you have cut is struck through."


class ChangesPane(QWidget):
    def __init__(self, desk: Desk, changes: Changes, actions: Actions) -> None:
        super().__init__()
        self._desk, self._changes = desk, changes
        self._listed: list[TrackedChange] | None = None
        done = controls.button("Done", actions.show_changes.trigger, "quiet")
        title = controls.header(controls.label("Changes", "heading"), None, done)
        self.who = controls.label(look="heading", wrap=True)
        self.passage = controls.label(look="field", wrap=True, rich=True)
        self.passage.setFont(copy_font(1.15))
        self.passage.setMargin(10)
        self._hint = controls.label(look="muted", wrap=True)
        buttons = controls.row(
            controls.action_button(actions.revert, "Revert", "primary"),
            controls.action_button(actions.previous_change, "Previous"),
            controls.action_button(actions.next_change, "Next"),
            None,
        )
        top = controls.frame(
            controls.column(self.who, buttons, margins=(14, 10), spacing=9), "page"
        )
        parts = controls.column(self.passage, self._hint, None, margins=(14, 2), spacing=9)
        card = controls.scrolling(parts)
        self._tally = controls.label(look="heading")
        self.list = controls.Rows("Changes")
        self.list.setUniformItemSizes(True)
        self.list.currentRowChanged.connect(lambda row: changes.go_to_row(max(row, 0)))
        for key, action in (
            (Qt.Key.Key_Delete, actions.revert),
            (Qt.Key.Key_Escape, actions.go_story),
        ):
            QShortcut(key, self.list, action.trigger).setContext(Qt.ShortcutContext.WidgetShortcut)
        layout = controls.column(title, top, card, controls.header(self._tally, None), self.list)
        layout.setStretchFactor(card, 2)
        layout.setStretchFactor(self.list, 3)
        self.setLayout(layout)
        for signal in (changes.changed, changes.turned):
            signal.connect(controls.soon(self, self.refresh, 0))

    def refresh(self) -> None:
        changes, current = self._changes, self._changes.current
        if changes.is_behind or not changes.is_listed:
            return
        with QSignalBlocker(self.list):
            if changes.all is not self._listed:
                self._fill(changes.all)
            self.list.setCurrentRow(changes.all.index(current) if current else -1)
        self.passage.setVisible(current is not None)
        if current:
            self.who.setText(done_by(self._verb(current), current.by))
            self.passage.setText(self._marked(current))
            self._hint.setText("" if current.by.is_own else "It stays tracked in a Word export.")
        else:
            self.who.setText("No change at the cursor" if changes.all else "Nothing has changed")
            self._hint.setText(_HINT)

    def _fill(self, changes: list[TrackedChange]) -> None:
        self._listed, scrolled = changes, self.list.verticalScrollBar().value()
        self.list.clear()
        self.list.addItems([f"{each.by.author} · {self._summary(each)}" for each in changes])
        self.list.doItemsLayout()
        self.list.verticalScrollBar().setValue(scrolled)
        own = sum(change.by.is_own for change in changes)
        others = f", {len(changes) - own:,} by others" * (len(changes) > own)
        self._tally.setText(f"{counted(own, 'change')} of yours{others}")

    def _sides(self, change: TrackedChange) -> tuple[str, str]:
        read = self._desk.session.story.read
        gone, come = (part.text for part in change.parts), (read(part.old) for part in change.parts)
        return " … ".join(filter(None, gone)), " … ".join(filter(None, come))

    def _verb(self, change: TrackedChange) -> str:
        gone, come = self._sides(change)
        return "Changed" if gone and come else "Deleted" if gone else "Inserted"

    def _summary(self, change: TrackedChange) -> str:
        sides = [_quoted(side) for side in self._sides(change) if side]
        return " → ".join(sides) if sides[1:] else f"{self._verb(change)} {sides[0]}"

    def _marked(self, change: TrackedChange) -> str:
        session, palette = self._desk.session, colours()
        first, last = change.parts[0].old.start, change.parts[-1].old.end
        near = [Extent(first, last)]
        for place in (first, last):
            near += sentences_in(session.story, session.boundaries, Extent(place, place))
        done, pieces = min(each.start for each in near), []
        for part in change.parts:
            pieces += [
                _html(session.story.read(Extent(done, part.old.start))),
                f'<s style="color:{palette.cut}">{_html(part.text)}</s>',
                "&thinsp;" * bool(part.text and part.old.start != part.old.end),
                f'<u style="color:{palette.merge}">{_html(session.story.read(part.old))}</u>',
            ]
            done = part.old.end
        rest = Extent(done, max(each.end for each in near))
        return "".join(pieces) + _html(session.story.read(rest))


def _quoted(text: str) -> str:
    words = with_pilcrows(text).strip()
    return f"“{words[:_EXCERPT]}{'…' * (len(words) > _EXCERPT)}”" if words else "a space"


def _html(text: str) -> str:
    line = with_pilcrows(text)
    return escape(elided(line, _CONTEXT) + " " * line.endswith(" "))
