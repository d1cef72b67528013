"""Which lines of the story are body text, kept up with the typing in the background."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from copyfuse.errors import CopyfuseError
from copyfuse.session.state import Original
from copyfuse.session.story import Extent, Grid, Splice
from copyfuse.text.document import Document, Kind
from copyfuse_gui.desk import Desk
from copyfuse_gui.waiting import wait_for
from copyfuse_gui.worker import Worker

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
    changed = Signal()  # `document` has caught up with the story
    failed = Signal(str)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.document: Document | None = None  # None while it lags behind the story
        self.kinds: list[Kind] = [Kind.BODY]  # of each line
        self.worker = Worker(self, newest_only=True)
        self._urgent_worker = Worker(self)  # whose job nothing cancels, as the window waits for it
        self._desk = desk
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._follow)
        desk.spliced.connect(self._carry)
        desk.replaced.connect(self._reset)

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
        if self.document is None:
            session = self._desk.session
            self.stop()
            read = partial(_read, session.original, session.story.text)
            self._take(wait_for(self._urgent_worker, read, "Reading the story…"))
        kinds = self.kinds[sentence.start.line : sentence.end.line + 1]
        return next((kind for kind in kinds if kind is not Kind.BODY), None)

    def stop(self) -> None:
        self._timer.stop()
        self.worker.cancel()

    def _reset(self) -> None:
        self.kinds = [Kind.BODY] * len(self._desk.session.story.lines)
        self._lag(0)

    def _carry(self, splice: Splice) -> None:
        first, last = splice.old.start.line, splice.old.end.line
        self.kinds[first + 1 : last + 1] = [Kind.BODY] * (splice.new.end.line - first)
        self._lag(_PAUSE_MS if len(splice.text) < 2 else 50)

    def _lag(self, delay: int) -> None:
        self.document = None
        self.worker.cancel()
        self._timer.start(delay)

    def _follow(self) -> None:
        session = self._desk.session
        read = partial(_read, session.original, session.story.text)
        self.worker.submit(read, self._take, self.failed.emit)

    def _take(self, read: tuple[Document, list[Kind]]) -> None:
        self.stop()
        self.document, self.kinds = read
        self.changed.emit()


def _read(original: Original | None, text: str) -> tuple[Document, list[Kind]]:
    from copyfuse.formats.sessions import story_document

    document, grid = story_document(original, text), Grid(text)
    kinds = [Kind.BODY] * grid.line_count
    for block in document.blocks:
        if block.kind is not Kind.BODY:
            start, end = grid.extent(block.start, block.end)
            kinds[start.line : end.line + 1] = [block.kind] * (end.line + 1 - start.line)
    return document, kinds
