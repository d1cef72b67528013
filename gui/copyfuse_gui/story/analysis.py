"""The story's suggestions and findings, and any plan to cut it, kept up as the story changes."""

import time
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QSettings, QTimer, Signal

from copyfuse.session.remarks import Remark, loses_locked_words
from copyfuse.session.story import Splice
from copyfuse_gui.document.desk import Desk
from copyfuse_gui.document.structure import Structure
from copyfuse_gui.story.background import Background, Task

if TYPE_CHECKING:
    from copyfuse.session.reviewer import Found, Reviewer

_NEWS_EVERY = 0.4  # seconds


class Analysis(QObject):
    changed = Signal()
    retargeted = Signal()  # a cut to length has begun, or ended
    carried = Signal(object)  # the remarks have moved with this Splice

    def __init__(
        self, desk: Desk, structure: Structure, background: Background, settings: QSettings
    ) -> None:
        super().__init__(desk)
        self.remarks: list[Remark] = []
        self.done: float | None = None  # the share read so far; None when up to date
        self.stopped = False  # by an error, which would otherwise return at each pause in typing
        self.target: int | None = None  # the length that the story is being cut to
        self.plan: list[Remark] = []
        self.plan_note = ""  # empty while the plan is out of date
        self.plan_done = 0.0
        self._desk, self._structure, self._background = desk, structure, background
        self._settings = settings
        self._visible = range(1)
        self._read_with: object = None
        self._scrolled = QTimer(self, singleShot=True, interval=300)
        self._scrolled.timeout.connect(self._read_what_is_in_view_first)
        off = settings.value("checks_off", [], list)
        self.rules_off = frozenset(map(str, off)) if isinstance(off, list) else frozenset()
        self.accepted: frozenset[str] = frozenset()  # findings that the editor's dictionary answers
        structure.changed.connect(self._restart)
        background.failed.connect(self._give_up)
        background.restyled.connect(self._restart)
        desk.spliced.connect(self._carry)
        for signal in (desk.marks_changed, desk.threads_changed):
            signal.connect(self._follow_locks)
        desk.replaced.connect(self._reset)
        desk.changed.connect(self._follow_settings)

    @property
    def ignoring(self) -> frozenset[str]:
        return self.rules_off | self._desk.session.dismissed | self.accepted

    def accept(self, identities: frozenset[str]) -> None:
        self.accepted = identities
        self._follow_settings()

    def set_rule(self, rule: str, on: bool) -> None:
        """For every story, from now on."""
        self.rules_off = self.rules_off - {rule} if on else self.rules_off | {rule}
        self._settings.setValue("checks_off", sorted(self.rules_off))
        self._follow_settings()

    def look_at(self, lines: range) -> None:
        if lines != self._visible:
            self._visible = lines
            self._scrolled.start()

    def resume(self) -> None:
        if self.stopped:
            self.stopped = False
            self._restart()

    def cut_to(self, words: int | None) -> None:
        self.target, self.plan = words, []
        self.retargeted.emit()
        self._plan()
        self.changed.emit()

    def _reset(self) -> None:
        self.remarks, self.done, self.stopped = [], 0.0, False
        self.cut_to(None)

    def _give_up(self) -> None:
        self.stopped = True
        self._background.drop(Task.READ)
        self.cut_to(None)

    def _carry(self, splice: Splice) -> None:
        self._background.drop(Task.READ)
        self._background.drop(Task.CUT)
        self.remarks, self.plan = (
            [moved for remark in remarks if (moved := remark.carried(splice))]
            for remarks in (self.remarks, self.plan)
        )
        self.done, self.plan_note = 0.0, ""
        self.carried.emit(splice)

    def _follow_locks(self) -> None:
        """What a new lock rules out goes at once, without waiting for the next reading."""
        self.remarks, self.plan = (
            [remark for remark in remarks if not loses_locked_words(self._desk.session, remark)]
            for remarks in (self.remarks, self.plan)
        )
        self._restart()

    def _follow_settings(self) -> None:
        if self._read_with != (self.ignoring, self._desk.session.boundaries):
            self._restart()

    def _restart(self) -> None:
        self._read_with = (self.ignoring, self._desk.session.boundaries)
        self._plan()
        self._read()
        self.changed.emit()

    def _read_what_is_in_view_first(self) -> None:
        if self.done is not None:
            self._read()

    def _read(self) -> None:
        if (document := self._structure.document) is None or self.stopped:
            return
        background = self._background
        asked = (document, self._visible, self._desk.session.boundaries, self.ignoring)

        def read(reviewer: "Reviewer") -> list["Found"]:
            news: list[Found] = []
            told = time.monotonic()
            for found in reviewer.read(*asked):
                background.give_way()
                news += [found] if found else []
                if news and time.monotonic() - told > _NEWS_EVERY:
                    background.worker.post(partial(self._take, news, news[-1].done))
                    news, told = [], time.monotonic()
            return news

        self.done = self.done or 0.0
        background.ask(Task.READ, read, partial(self._take, done=None))

    def _take(self, news: Sequence["Found"], done: float | None) -> None:
        read = {(found.are_suggestions, line) for found in news for line in found.lines}
        others = [r for r in self.remarks if (bool(r.suggestion), r.home.start.line) not in read]
        self.remarks = others + [remark for found in news for remark in found.remarks]
        self.done = done
        self.changed.emit()

    def _plan(self) -> None:
        background, session = self._background, self._desk.session
        self.plan_note, self.plan_done = "", 0.0
        if (document := self._structure.document) is None or self.target is None:
            background.drop(Task.CUT)
            return
        asked = (document, self.target, session.boundaries, session.dismissed)
        told = time.monotonic()

        def progress(_what: str, done: int, total: int) -> None:
            nonlocal told
            background.give_way()
            if total and time.monotonic() - told > _NEWS_EVERY:
                background.worker.post(partial(self._show_planning, done / total))
                told = time.monotonic()

        background.ask(Task.CUT, lambda reviewer: reviewer.cut(*asked, progress), self._planned)

    def _show_planning(self, done: float) -> None:
        self.plan_done = done
        self.changed.emit()

    def _planned(self, answer: tuple[list[Remark], str]) -> None:
        self.plan, self.plan_note = answer
        self.changed.emit()
