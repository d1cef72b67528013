"""The session on show and its undo history. Panes, solving and saving follow its signals."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoGroup, QUndoStack

from copyfuse.reports.draft import CombinedDraft
from copyfuse.session import edits
from copyfuse.session.draft import Draft, Outcome
from copyfuse.session.state import Edit, Session
from copyfuse.session.story import splice_between
from copyfuse.text.sentence import Sentence
from copyfuse_gui.document.undo_step import Step

_MOST_SPLICES = 40  # past which the panes would take longer to follow each than to start afresh


class Desk(QObject):
    finishing = Signal()  # whatever is still being typed in a field must be handed over now
    leaving = Signal()  # the session is about to be replaced
    replaced = Signal()  # by another session
    spliced = Signal(object)  # once for each Splice to the story
    drafts_changed = Signal()  # a draft, or which one is on show
    board_changed = Signal()
    record_changed = Signal()
    marks_changed = Signal()  # set anew, and not just carried along by a splice
    threads_changed = Signal()  # the same, of comments
    target_changed = Signal()
    applied = Signal(object)  # an Edit, whether made, undone or redone
    changed = Signal()  # anything that is worth saving

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.session = Session()
        self.history = QUndoStack(self)  # until a tab brings its own
        self.histories = QUndoGroup(self)  # which speaks for that of the session on show

    @property
    def draft(self) -> Draft | None:
        """The draft on show."""
        current = self.session.current
        return None if current is None else self.session.drafts[current]

    def load(self, session: Session, history: QUndoStack) -> None:
        self.leaving.emit()
        self.session, self.history = session, history
        self.histories.addStack(history)
        self.histories.setActiveStack(history)
        self.replaced.emit()
        self.drafts_changed.emit()

    def do(self, edit: Edit, label: str, *, run: object = None) -> None:
        """`label` completes "Undo …"."""
        self.history.push(Step(self._apply, edit, label, run))

    def revise(self, draft: Draft, label: str, *, run: object = None) -> None:
        if draft != self.session.drafts[draft.id]:
            self.do(edits.revise(draft), label, run=run)

    def show(self, number: int | None) -> None:
        if number != self.session.current:
            self.session.current = number
            self.drafts_changed.emit()
            self.changed.emit()

    def settle(
        self, number: int, sentences: tuple[Sentence, ...], parser_version: str, outcome: Outcome
    ) -> None:
        before = self.session.drafts.get(number)
        self.session.settle(number, sentences, parser_version, outcome)
        self.drafts_changed.emit()
        if self.session.drafts.get(number) is not before:
            self.changed.emit()

    def settle_board(self, draft: CombinedDraft) -> None:
        self.session.board = self.session.board.settle(draft)
        self.board_changed.emit()
        self.changed.emit()

    def _apply(self, edit: Edit) -> Edit:
        story, splices = self.session.story, edit.splices
        before = list(story.lines) if len(splices) > _MOST_SPLICES else None
        inverse = self.session.apply(edit)
        for splice in (splice_between(before, story.lines),) if before else splices:
            self.spliced.emit(splice)
        if edit.drafts:
            self.drafts_changed.emit()
        if edit.board:
            self.board_changed.emit()
        if edit.record:
            self.record_changed.emit()
        if edit.marks is not None:
            self.marks_changed.emit()
        if edit.threads is not None:
            self.threads_changed.emit()
        if edit.target:
            self.target_changed.emit()
        self.applied.emit(edit)
        self.changed.emit()
        return inverse
