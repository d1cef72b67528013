"""The commands that act on the story: fuse, accept, discard and correct a sentence break."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from copyfuse.errors import CopyfuseError
from copyfuse.session import edits
from copyfuse.session.story import Extent
from copyfuse_gui.actions import Actions
from copyfuse_gui.desk import Desk
from copyfuse_gui.loader import Loader
from copyfuse_gui.panels.story import StoryPane


class Editing(QObject):
    said = Signal(str)
    refused = Signal(str)
    fused = Signal()

    def __init__(self, desk: Desk, loader: Loader, story: StoryPane, actions: Actions) -> None:
        super().__init__(desk)
        self._desk, self._loader, self._story, self._actions = desk, loader, story, actions
        self._waiting: list[Extent] | None = None  # asked for in the first moments after start-up
        for action, command in {
            actions.fuse: lambda: self._fuse(story.sentences_to_fuse()),
            actions.gather: story.gather,
            actions.accept: self._accept,
            actions.discard: self._discard,
            actions.split: self._split,
            actions.unsplit: self._unsplit,
        }.items():
            action.triggered.connect(self._refusable(command))
        loader.imported.connect(self._refusable(self._fuse_waiting))
        desk.spliced.connect(self._stop_waiting)
        desk.replaced.connect(self._stop_waiting)
        desk.changed.connect(self._enable)
        desk.drafts_changed.connect(self._enable)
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
        for action in (actions.fuse, actions.gather, actions.split, actions.unsplit):
            action.setEnabled(session.story.word_count > 0)
        for action in (actions.discard, actions.common):
            action.setEnabled(draft is not None)
        for action in (actions.next_wording, actions.previous_wording):
            action.setEnabled(bool(draft and draft.options))
        ready = draft and (draft.settled or draft.by_hand) and edits.in_place(session, draft)
        is_news = draft and draft.text.strip() not in ("", draft.accepted)
        actions.accept.setEnabled(bool(ready and is_news))

    def _fuse(self, sentences: list[Extent]) -> None:
        if not self._loader.has_imported:
            self._waiting = sentences
            self.said.emit("Getting ready…")
            return
        from copyfuse.fusion import check_sources

        session = self._desk.session
        check_sources(edits.sources_at(session, sentences))
        for number, anchors in session.anchors.items():
            if anchors == tuple(sentences) and edits.in_place(session, session.drafts[number]):
                self._desk.show(number)
                break
        else:
            self._desk.do(edits.start_draft(session, sentences), "Fuse")
        self._story.forget_gathered()
        self._story.reveal_draft()
        self.fused.emit()

    def _fuse_waiting(self) -> None:
        if sentences := self._waiting:
            self._stop_waiting()
            self._fuse(sentences)

    def _stop_waiting(self) -> None:
        if self._waiting:
            self._waiting = None
            self.said.emit("")

    def _accept(self) -> None:
        if draft := self._desk.draft:
            self._desk.do(edits.accept(self._desk.session, draft), "Accept")
            self._story.box.setFocus()
            self.said.emit("The sentence is in the story. You can still steer it, or undo.")

    def _discard(self) -> None:
        if draft := self._desk.draft:
            self._desk.do(edits.discard(draft), "Discard Edit")

    def _split(self) -> None:
        edit = edits.split_sentence(self._desk.session, self._story.box.selection.start)
        self._desk.do(edit, "Sentence Break")
        self.said.emit("A new sentence now starts here.")

    def _unsplit(self) -> None:
        edit = edits.join_sentences(self._desk.session, self._story.box.selection)
        self._desk.do(edit, "Sentence Break")
        self.said.emit("That now counts as one sentence.")
