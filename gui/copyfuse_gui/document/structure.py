"""What each line of the story is and how it looks, kept up with the typing in the background."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QObject, Signal

from copyfuse.errors import CopyfuseError
from copyfuse.session.presentation import Presentation
from copyfuse.session.state import Session
from copyfuse.session.story import Extent, Splice
from copyfuse.session.tracking import accepted_edits
from copyfuse.text.document import Document, Kind
from copyfuse_gui.document.desk import Desk
from copyfuse_gui.tasks.waiting import wait_for
from copyfuse_gui.tasks.worker import Worker

KIND_NAMES = {
    Kind.HEADING: "heading",
    Kind.LIST: "list",
    Kind.TABLE: "table",
    Kind.CODE: "code",
    Kind.CAPTION: "caption",
    Kind.QUOTE: "block quote",
    Kind.NOTE: "note",
}
_PAUSE_MS = 450  # in the typing


class Structure(QObject):
    changed = Signal()  # `presentation` has caught up with the story
    failed = Signal(str)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.presentation: Presentation | None = None  # None while it lags behind the story
        self.colleagues: tuple[str, ...] = ()  # who have tracked changes in it
        self.shows_changes = False  # the editor's own
        self.kinds: list[Kind] = [Kind.BODY]  # of each line
        self.worker = Worker(self, newest_only=True)
        self._urgent_worker = Worker(self)  # so that the window waits behind no stale job
        self._desk = desk
        desk.spliced.connect(self._carry)
        desk.replaced.connect(self._reset)

    @property
    def document(self) -> Document | None:
        return self.presentation.document if self.presentation else None

    def show_changes(self, shown: bool) -> None:
        self.shows_changes = shown
        self._lag(0)

    def catch_up(self) -> Presentation:
        if self.presentation:
            return self.presentation
        self.worker.cancel()
        self._take(read := wait_for(self._urgent_worker, self._presenter(), "Reading the story…"))
        return read

    def check_body(self, sentences: Iterable[Extent]) -> None:
        kind = next(filter(None, (self.other_kind(sentence) for sentence in sentences)), None)
        if kind:
            typed = " If it is a sentence, end it with a full stop." * (kind is Kind.HEADING)
            name = "code" if kind is Kind.CODE else f"a {KIND_NAMES.get(kind, 'separator')}"
            raise CopyfuseError(
                f"The selection includes {name}. Only body text is fused or shortened.{typed}"
            )

    def other_kind(self, sentence: Extent) -> Kind | None:
        """What the sentence is part of, unless that is body text."""
        kinds = self.catch_up().kinds[sentence.start.line : sentence.end.line + 1]
        return next((kind for kind in kinds if kind is not Kind.BODY), None)

    def _reset(self) -> None:
        self.kinds = [Kind.BODY] * len(self._desk.session.story.lines)
        self._lag(0)

    def _carry(self, splice: Splice) -> None:
        first, last = splice.old.start.line, splice.old.end.line
        self.kinds[first + 1 : last + 1] = [Kind.BODY] * (splice.new.end.line - first)
        self._lag(_PAUSE_MS if len(splice.text) < 2 else 50)

    def _lag(self, delay: int) -> None:
        self.presentation = None
        self.worker.after(delay, self._follow)

    def _follow(self) -> None:
        self.worker.submit(self._presenter(), self._take, self.failed.emit)

    def _presenter(self) -> Callable[[], Presentation]:
        return presenter(self._desk.session, with_changes=self.shows_changes)

    def _take(self, presentation: Presentation) -> None:
        self.worker.cancel()
        self.presentation, self.kinds = presentation, list(presentation.kinds)
        self.colleagues = tuple(presentation.colleagues)
        self.changed.emit()


def presenter(session: Session, *, with_changes: bool) -> Callable[[], Presentation]:
    """The story as it is now, for a worker to set out."""
    text, accepted = session.story.text, accepted_edits(session)
    asked = (session.original, session.baseline, text, accepted)

    def present() -> Presentation:
        from copyfuse.formats.sessions import present_story  # too slow for the window's thread

        return present_story(*asked, with_changes=with_changes)

    return present
