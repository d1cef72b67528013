"""The comment in hand, and the commands that add, answer and resolve comments."""

from dataclasses import replace

from PySide6.QtCore import QObject, QSettings, Signal

from copyfuse.session import commenting, locks
from copyfuse.session.marks import StoryThread
from copyfuse.session.story import Extent, Splice
from copyfuse_gui.document.desk import Desk
from copyfuse_gui.story.story_box import StoryBox
from copyfuse_gui.widgets import controls
from copyfuse_gui.widgets.actions import Actions
from copyfuse_gui.widgets.author import known_name, name_to_sign


class Comments(QObject):
    changed = Signal()
    leaving = Signal()  # the thread in hand, so anything typed in it must be posted
    entered = Signal()  # the thread in hand should have the keyboard
    said = Signal(str)

    def __init__(self, desk: Desk, box: StoryBox, actions: Actions, settings: QSettings) -> None:
        super().__init__(desk)
        self._desk, self._box, self._actions, self._settings = desk, box, actions, settings
        self._held: int | None = None
        self._unsaid: StoryThread | None = None  # a new one, while its comment is being typed
        actions.comment.triggered.connect(self._begin)
        actions.reply.triggered.connect(self.entered)
        actions.resolve.triggered.connect(self._resolve)
        actions.next_comment.triggered.connect(lambda: self._step(1))
        actions.previous_comment.triggered.connect(lambda: self._step(-1))
        box.cursorPositionChanged.connect(controls.soon(self, self._follow_cursor, 0))
        box.escaped.connect(lambda: self.hold(None))
        desk.finishing.connect(self.leaving)
        desk.spliced.connect(self._carry)
        desk.threads_changed.connect(self._announce)
        desk.replaced.connect(self._reset)
        self._announce()

    @property
    def author(self) -> str:
        return known_name(self._settings)

    @property
    def threads(self) -> list[StoryThread]:
        return [*self._desk.session.threads, *filter(None, [self._unsaid])]

    @property
    def current(self) -> StoryThread | None:
        return next((thread for thread in self.threads if thread.id == self._held), None)

    def words_of(self, thread: StoryThread) -> Extent:
        return locks.whole_words(self._desk.session.story, thread.extent)

    def hold(self, number: int | None) -> None:
        if number != self._held:
            self.leaving.emit()
            self._held, self._unsaid = number, None
            self._announce()

    def go_to(self, number: int) -> None:
        self.hold(number)
        if thread := self.current:
            self._box.reveal(thread.extent)

    def say(self, text: str) -> None:
        if (thread := self.current) and (author := self._sign()):
            self._unsaid = None
            edit = commenting.say(self._desk.session, thread, author, text)
            self._desk.do(edit, "Reply" if thread.comments else "Comment")

    def reword(self, number: int, text: str) -> None:
        thread = self.current
        if thread and number < len(thread.comments) and text != thread.comments[number].text:
            self._desk.do(
                commenting.reword(self._desk.session, thread, number, text), "Edit Comment"
            )

    def delete(self, number: int) -> None:
        if thread := self.current:
            self._desk.do(commenting.delete(self._desk.session, thread, number), "Delete Comment")

    def _sign(self) -> str | None:
        return name_to_sign(self._box.window(), self._settings)

    def _begin(self) -> None:
        self.hold(None)
        if (words := locks.chosen_words(self._desk.session, self._box.selection)) is None:
            self.said.emit(
                "Select some words, or put the cursor in a sentence, to comment on them."
            )
        elif self._sign():
            self._unsaid = commenting.new_thread(self._desk.session, words)
            self._held = self._unsaid.id
            self._box.ensureCursorVisible()
            self._announce()
            self.entered.emit()

    def _resolve(self) -> None:
        self.leaving.emit()
        if (thread := self.current) and thread.comments:
            edit = commenting.resolve(self._desk.session, thread, not thread.is_resolved)
            self._desk.do(edit, "Reopen Comment" if thread.is_resolved else "Resolve Comment")
            if not thread.is_resolved:
                self.said.emit("Resolved. Suggestions and cuts may now take these words.")

    def _step(self, by: int) -> None:
        self.leaving.emit()
        threads, here = commenting.in_order(self._desk.session), self._box.selection.start
        if self.current in threads:
            row = threads.index(self.current) + by
        else:
            row = sum(thread.extent.start < here for thread in threads) + min(by, 0)
        self.go_to(threads[row % len(threads)].id)
        self.entered.emit()

    def _follow_cursor(self) -> None:
        """Of several at the cursor, the innermost."""
        selection, current = self._box.selection, self.current
        if not (current and current.extent.touches(selection)):
            here = [thread for thread in self.threads if thread.extent.covers(selection)]
            self.hold(max(here, key=lambda thread: thread.extent.start).id if here else None)

    def _carry(self, splice: Splice) -> None:
        if self._unsaid:
            self._unsaid = replace(self._unsaid, extent=splice.carry_extent(self._unsaid.extent))

    def _reset(self) -> None:
        self._held = self._unsaid = None
        self._announce()

    def _announce(self) -> None:
        actions, thread = self._actions, self.current
        for action in (actions.next_comment, actions.previous_comment):
            action.setEnabled(bool(self._desk.session.threads))
        for action in (actions.reply, actions.resolve):
            action.setEnabled(bool(thread and thread.comments))
        actions.resolve.setChecked(bool(thread and thread.is_resolved))
        self.changed.emit()
