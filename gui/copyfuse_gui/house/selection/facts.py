"""The story held against its attached record, kept up with the typing in the background."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Literal

from PySide6.QtCore import QObject, QSettings, Signal

from copyfuse.session import edits
from copyfuse.session.draft import DraftKind
from copyfuse.session.state import AttachedRecord
from copyfuse.session.story import Extent, Grid
from copyfuse.suggestions.keeping import Kept, every_mark, marks_in, one_mark_each
from copyfuse.text.span import Span
from copyfuse_gui.document.desk import Desk
from copyfuse_gui.house.selection.rulebook import Rulebook
from copyfuse_gui.tasks.worker import Worker

if TYPE_CHECKING:
    from copyfuse.selection.checklist import Check, Checklist
    from copyfuse.selection.records import Record
    from copyfuse.selection.rules import RuleSet

_PAUSE_MS = 350  # in the typing


class Facts(QObject):
    changed = Signal()
    keeping_changed = Signal()  # `keeper` gives other words for the same story

    def __init__(self, desk: Desk, rulebook: Rulebook, settings: QSettings) -> None:
        super().__init__(desk)
        self.check: Check | None = None  # of the story as it was, while `is_behind`
        self.is_behind = False
        self.title = self.problem = ""
        self.needs: Literal["rules", "choice", ""] = ""
        self.is_keeping = bool(settings.value("keep_facts", True, bool))
        self.worker = Worker(self, newest_only=True)
        self._desk, self._rulebook, self._settings = desk, rulebook, settings
        self._checklist: Checklist | None = None
        self._is_new = False  # the checklist has yet to give its first answer
        desk.spliced.connect(lambda: self._lag())
        desk.replaced.connect(self._reset)
        desk.record_changed.connect(self._reset)
        rulebook.changed.connect(self._follow_rules)

    @property
    def keeper(self) -> Callable[[str], Sequence[Kept]]:
        """Finds the words to keep in any version of the story, on any thread."""
        checklist = self._checklist if self.is_keeping and self.check else None
        return lambda story: checklist.check(story).kept if checklist else ()

    def set_keeping(self, on: bool) -> None:
        self.is_keeping = on
        self._settings.setValue("keep_facts", on)
        self.keeping_changed.emit()
        self.changed.emit()

    def is_ready(self) -> bool:
        """Whether `marks` can answer. If not, it hurries, and `changed` will follow."""
        self.worker.hurry()
        return not (self.is_keeping and self.is_behind)

    def marks(self, sentences: Sequence[Extent], kind: DraftKind) -> frozenset[Span]:
        """The words to mark Keep in an edit of these sentences."""
        if self.is_behind or not (self.check and self.is_keeping):
            return frozenset()
        session = self._desk.session
        grid = Grid(story := session.story.text)
        ranges = [(grid.offset(start), grid.offset(end)) for start, end in sentences]
        marks = marks_in(story, ranges, edits.sources_at(session, sentences), self.check.kept)
        return (one_mark_each if kind is DraftKind.FUSION else every_mark)(marks)

    def _follow_rules(self) -> None:
        """A switch leaves the record as it was read."""
        old, rules = self._checklist, self._rulebook.rules
        if old and rules and self.check and old.rules.vocabulary is rules.vocabulary:
            self._open(partial(_listed, old.record, self.title, rules))
        else:
            self._reset()

    def _reset(self) -> None:
        self.worker.cancel()
        record, book, had_check = self._desk.session.record, self._rulebook, self.check
        self.check, self._checklist, self.is_behind = None, None, False
        self.title, self.problem, self.needs = record.name, "", ""
        if record.data and book.rules:
            self._open(partial(_opened, record, book.rules))
        elif record.data and not book.is_read:
            self.is_behind = True
            book.read()
        elif record.data:
            self.problem = book.problem or "There are no rules yet to hold the story against."
            self.needs = "rules"
        if had_check:
            self.keeping_changed.emit()
        self.changed.emit()

    def _open(self, read: Callable[[], tuple["Checklist", str] | None]) -> None:
        def take(opened: tuple["Checklist", str] | None) -> None:
            if opened is None:
                self._fail("This file has several records. Which is the story about?", "choice")
            else:
                self._checklist, self.title = opened
                self._follow()

        self._checklist, self.is_behind, self._is_new = None, True, True
        self.worker.submit(read, take, self._fail)

    def _lag(self) -> None:
        if self._checklist:
            self.is_behind = True
            self.worker.after(_PAUSE_MS, self._follow)

    def _follow(self) -> None:
        if checklist := self._checklist:
            story = self._desk.session.story.text
            self.worker.submit(lambda: checklist.check(story), self._take, self._fail)

    def _take(self, check: "Check") -> None:
        self.check, self.is_behind = check, False
        if self._is_new:
            self._is_new = False
            self.keeping_changed.emit()
        self.changed.emit()

    def _fail(self, message: str, needs: Literal["rules", "choice"] = "rules") -> None:
        self.check, self._checklist, self.is_behind = None, None, False
        self.problem, self.needs = message, needs
        self.changed.emit()


def _opened(attached: AttachedRecord, rules: "RuleSet") -> tuple["Checklist", str] | None:
    from copyfuse.selection.attached import chosen_record, title_of

    record = chosen_record(attached, rules)
    return _listed(record, title_of(record, rules), rules) if record else None


def _listed(record: "Record", title: str, rules: "RuleSet") -> tuple["Checklist", str]:
    from copyfuse.selection.checklist import Checklist

    return Checklist(rules, record), title
