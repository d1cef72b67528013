"""What the edit in hand would do to the story, worked out before it is accepted."""

from PySide6.QtCore import QObject, QTimer, Signal

from copyfuse.editing.result import Rewording
from copyfuse.errors import CopyfuseError
from copyfuse.session import edits, remarks
from copyfuse.session.remarks import Judgement
from copyfuse.session.story import Splice
from copyfuse_gui.document.desk import Desk
from copyfuse_gui.document.structure import Structure
from copyfuse_gui.story.background import Background, Task
from copyfuse_gui.story.remarks import Review


class Judge(QObject):
    changed = Signal()

    def __init__(
        self, desk: Desk, review: Review, structure: Structure, background: Background
    ) -> None:
        super().__init__(desk)
        self.judgement: Judgement | None = None
        self.busy = False
        self._desk, self._review = desk, review
        self._structure, self._background = structure, background
        self._splices: tuple[Splice, ...] = ()
        self._about: object = None
        self._soon = QTimer(self, singleShot=True, interval=120)
        self._soon.timeout.connect(self._ask)
        for signal in (desk.drafts_changed, review.changed, structure.changed):
            signal.connect(self._follow)

    def _follow(self) -> None:
        document = self._structure.document
        self._splices = (
            self._edit_in_hand() if document and not self._review.analysis.stopped else ()
        )
        about = (self._splices, document and document.text, self._review.analysis.ignoring)
        if about != self._about:
            self._about, self.judgement, self.busy = about, None, bool(self._splices)
            self._background.drop(Task.JUDGE)
            self._soon.start()
            self.changed.emit()

    def _edit_in_hand(self) -> tuple[Splice, ...]:
        session, draft, remark = self._desk.session, self._desk.draft, self._review.current
        try:
            if draft:
                return () if draft.copy == draft.accepted else edits.accept(session, draft).splices
            if remark and remark.can_apply:
                return remarks.take(session, remark, self._review.wording).splices
        except CopyfuseError:
            pass  # there is nothing to accept, and so nothing to judge
        return ()

    def _ask(self) -> None:
        document = self._structure.document
        if self._splices and document and document.blocks:
            asked = (document, self._splices, self._review.analysis.ignoring, self._rewordings())
            self._background.ask(Task.JUDGE, lambda reviewer: reviewer.judge(*asked), self._take)

    def _rewordings(self) -> tuple[Rewording, ...]:
        if draft := self._desk.draft:
            return draft.rewordings
        suggestion = self._review.current.suggestion if self._review.current else None
        return suggestion.rewordings(self._review.wording) if suggestion else ()

    def _take(self, judgement: Judgement) -> None:
        self.judgement, self.busy = judgement, False
        self.changed.emit()
