"""The commands that act on the story: fuse, shorten, accept, discard, mend a sentence break."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QObject, Signal

from copyfuse.editing.graph.choices import Choices
from copyfuse.editing.limits import check_passage, check_sources
from copyfuse.errors import CopyfuseError
from copyfuse.session import edits, locks
from copyfuse.session.draft import DraftKind
from copyfuse.session.story import Extent
from copyfuse.text.wording import count_words
from copyfuse_gui.document.desk import Desk
from copyfuse_gui.house.selection.facts import Facts
from copyfuse_gui.sentence.fitting import Fitting
from copyfuse_gui.story.pane import StoryPane
from copyfuse_gui.tasks.loader import Loader
from copyfuse_gui.widgets import controls
from copyfuse_gui.widgets.actions import Actions

_FIRST_LENGTH = 0.75  # of the whole: where the slider starts


class Editing(QObject):
    said = Signal(str)
    refused = Signal(str)
    started = Signal()

    def __init__(
        self,
        desk: Desk,
        loader: Loader,
        story: StoryPane,
        facts: Facts,
        fitting: Fitting,
        actions: Actions,
    ) -> None:
        super().__init__(desk)
        self._desk, self._loader, self._story, self._actions = desk, loader, story, actions
        self._facts, self._fitting = facts, fitting
        # Asked for just after start-up, or before the record's facts have caught up with the story.
        self._waiting: Callable[[], None] | None = None
        for action, command in {
            actions.fuse: lambda: self._start(story.sentences_to_fuse(), DraftKind.FUSION),
            actions.shorten: lambda: self._start(
                story.sentences_to_shorten(), DraftKind.SHORTENING
            ),
            actions.gather: story.gather,
            actions.lock: self._lock,
            actions.accept: self._accept,
            actions.discard: self._discard,
            actions.split: self._split,
            actions.unsplit: self._unsplit,
        }.items():
            action.triggered.connect(self._refusable(command))
        loader.imported.connect(self._refusable(self._start_waiting))
        facts.changed.connect(self._start_waiting_for_facts)
        desk.spliced.connect(self._stop_waiting)
        desk.replaced.connect(self._stop_waiting)
        desk.changed.connect(self._enable)
        desk.drafts_changed.connect(self._enable)
        for moved in (story.box.cursorPositionChanged, story.box.selectionChanged, desk.changed):
            moved.connect(controls.soon(self, self._tick_lock, 0))
        self._enable()

    def _refusable(self, command: Callable[[], None]) -> Callable[[], None]:
        def run() -> None:
            self.refused.emit("")
            try:
                command()
            except CopyfuseError as error:
                self.refused.emit(str(error))

        return run

    def _enable(self) -> None:
        actions, session, draft = self._actions, self._desk.session, self._desk.draft
        for action in (
            actions.fuse,
            actions.shorten,
            actions.gather,
            actions.lock,
            actions.split,
            actions.unsplit,
        ):
            action.setEnabled(session.story.word_count > 0)
        for action in (actions.discard, actions.shorter, actions.longer):
            action.setEnabled(draft is not None)
        actions.common.setEnabled(draft is not None and draft.kind is DraftKind.FUSION)
        for action in (actions.next_wording, actions.previous_wording):
            action.setEnabled(bool(draft and draft.options))
        ready = draft and (draft.settled or draft.by_hand) and edits.in_place(session, draft)
        is_news = draft and draft.copy not in ("", draft.accepted)
        actions.accept.setEnabled(bool(ready and is_news))

    def _start(self, sentences: Sequence[Extent], kind: DraftKind) -> None:
        if not (self._loader.has_imported and self._facts.is_ready()):
            self._waiting = partial(self._start, sentences, kind)
            self.said.emit("Getting ready…")
            return
        session, fusing = self._desk.session, kind is DraftKind.FUSION
        sources = edits.sources_at(session, sentences)
        (check_sources if fusing else check_passage)(sources)
        keep = self._facts.marks(sentences, kind) | locks.keep_marks(session, sentences)
        number = edits.draft_at(session, sentences, kind)
        if number is not None:
            self._desk.show(number)
        elif fusing:
            self._desk.do(edits.start_draft(session, sentences, kind, Choices(keep=keep)), "Fuse")
        else:
            run = object()
            limit = max(1, round(_FIRST_LENGTH * sum(map(count_words, sources))))
            choices = Choices(keep=keep, max_words=limit, focus=edits.last_focus(session))
            self._desk.do(edits.start_draft(session, sentences, kind, choices), "Shorten", run=run)
            self._fitting.watch(run)
        if number is None and keep:
            self.said.emit("Locked and commented words, and the desk’s facts, are marked Keep.")
        self._story.forget_gathered()
        self._story.reveal_draft()
        self.started.emit()

    def _start_waiting(self) -> None:
        if start := self._waiting:
            self._stop_waiting()
            start()

    def _start_waiting_for_facts(self) -> None:
        if self._waiting:
            self._refusable(self._start_waiting)()

    def _stop_waiting(self) -> None:
        if self._waiting:
            self._waiting = None
            self.said.emit("")

    def _accept(self) -> None:
        if draft := self._desk.draft:
            self._desk.do(edits.accept(self._desk.session, draft), "Accept")
            if draft.theme:
                self.said.emit("The draft now tells the theme that way.")
                return
            self._story.box.setFocus()
            self.said.emit("The edit is in the story. You can still steer it, or undo.")

    def _discard(self) -> None:
        if draft := self._desk.draft:
            self._desk.do(edits.discard(draft), "Discard Edit")

    def _lock(self) -> None:
        session, selection = self._desk.session, self._story.box.selection
        self._tick_lock()  # in case it is refused
        if locks.is_locked(session, selection):
            self._desk.do(locks.unlock(session, selection), "Unlock")
            self.said.emit("Unlocked.")
        else:
            self._desk.do(locks.lock(session, selection), "Lock")
            self.said.emit("Locked. No suggestion or cut to length will lose these words.")

    def _tick_lock(self) -> None:
        session = self._desk.session
        is_locked = bool(session.marks) and locks.is_locked(session, self._story.box.selection)
        self._actions.lock.setChecked(is_locked)

    def _split(self) -> None:
        edit = edits.split_sentence(self._desk.session, self._story.box.selection.start)
        self._desk.do(edit, "Sentence Break")
        self.said.emit("A new sentence now starts here.")

    def _unsplit(self) -> None:
        edit = edits.join_sentences(self._desk.session, self._story.box.selection)
        self._desk.do(edit, "Sentence Break")
        self.said.emit("That now counts as one sentence.")
