"""The reports that a session combines, how the editor arranged them, and the draft they give."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from copyfuse.errors import CopyfuseError
from copyfuse.reports import arrangement as gestures
from copyfuse.reports.arrangement import UNARRANGED, USUAL_SETTINGS, Arrangement, Group, Settings
from copyfuse.reports.dates import DateQuestion, find_date, parse_date
from copyfuse.reports.draft import CombinedDraft, Theme
from copyfuse.reports.report import Report, ReportPlace, check_reports, unused_name
from copyfuse.session.story import plain_lines

Arrival = tuple[Report, DateQuestion | None]


@dataclass(frozen=True, slots=True)
class Board:
    """Each change returns a new board, or this one if there is nothing to change."""

    reports: tuple[Report, ...] = ()
    questions: tuple[DateQuestion, ...] = ()
    arrangement: Arrangement = UNARRANGED
    settings: Settings = USUAL_SETTINGS
    draft: CombinedDraft | None = None
    settled: bool = False  # `draft` has caught up with all the above
    used: str = ""  # the draft that was last made the story

    @property
    def request(self) -> tuple[tuple[Report, ...], Arrangement, Settings]:
        """All that the draft depends on."""
        return self.reports, self.arrangement, self.settings

    @property
    def can_arrange(self) -> bool:
        """Whether the themes on show are of these very reports, even if they lag a gesture."""
        return self.draft is not None and self.draft.reports == self.reports

    def report(self, name: str) -> Report:
        return next(report for report in self.reports if report.name == name)

    def question(self, name: str) -> DateQuestion | None:
        return next((question for question in self.questions if question.report == name), None)

    def add(self, arrivals: Sequence[Arrival]) -> Self:
        reports, questions = list(self.reports), list(self.questions)
        for report, question in arrivals:
            name = unused_name(_tidy(report.name) or "Report", [each.name for each in reports])
            reports.append(replace(report, name=name))
            questions += [replace(question, report=name)] if question else []
        check_reports(reports)
        return replace(self, reports=tuple(reports), questions=tuple(questions), settled=False)

    def remove(self, name: str) -> Self:
        reports = tuple(report for report in self.reports if report.name != name)
        return replace(
            self,
            reports=reports,
            questions=self._questions_but(name),
            arrangement=gestures.forget_report(self.arrangement, name),
            draft=self.draft if reports else None,
            settled=False,
        )

    def rename(self, old: str, typed: str) -> Self:
        if (new := _tidy(typed)) == old:
            return self
        if not new:
            raise CopyfuseError("A report needs a name, to show where its words are used.")
        if any(report.name == new for report in self.reports):
            raise CopyfuseError(f"Another report is named “{new}”. Give each its own name.")
        return replace(
            self,
            reports=tuple(replace(r, name=new) if r.name == old else r for r in self.reports),
            questions=tuple(
                replace(q, report=new) if q.report == old else q for q in self.questions
            ),
            arrangement=gestures.rename_report(self.arrangement, old, new),
            settled=False,
        )

    def date(self, name: str, day: datetime.date | None, time: datetime.time | None = None) -> Self:
        """This answers any question about the report's date."""
        reports = (replace(r, date=day, time=time) if r.name == name else r for r in self.reports)
        dated = replace(self, reports=tuple(reports), questions=self._questions_but(name))
        return self if dated == self else replace(dated, settled=False)

    def type_date(self, name: str, typed: str) -> Self:
        """Nothing clears the date, and one that reads two ways becomes a question."""
        if not (typed := _tidy(typed)):
            return self.date(name, None)
        written, readings, time = find_date(typed)
        if len(readings) < 2:
            return self.date(name, *parse_date(typed))
        undated = self.date(name, None)
        question = DateQuestion(name, written, readings, time)
        return replace(undated, questions=(*undated.questions, question))

    def arrange(self, arrangement: Arrangement) -> Self:
        if set(arrangement.groups) == set(self.arrangement.groups):
            return self
        return replace(self, arrangement=arrangement, settled=False)

    def adjust(self, settings: Settings) -> Self:
        if settings == self.settings:
            return self
        return replace(self, settings=settings, settled=False)

    def settle(self, draft: CombinedDraft) -> Self:
        return replace(self, draft=draft, settled=True)

    def theme_of(self, sentence: ReportPlace) -> Theme | None:
        themes = self.draft.themes if self.draft else ()
        return next((theme for theme in themes if sentence in theme.sentences), None)

    def group(self, theme: Theme) -> Group:
        """The theme as it is now, with the gestures that the draft has yet to catch up with."""
        ours = {*theme.sentences}
        kin = [group for group in self.arrangement.groups if not ours.isdisjoint(group.sentences)]
        if self.settled or not kin:
            return theme.group
        return max(kin, key=lambda g: (ours >= {*g.sentences}, len(ours & {*g.sentences})))

    def position(self, theme: Theme) -> int | None:
        """Which sentence of the story the theme is, or is about to be."""
        if not self.settled and (pinned := self.group(theme).position) is not None:
            return pinned
        told = enumerate(self.draft.sentences if self.draft else ())
        return next((n for n, sentence in told if sentence.theme == theme), None)

    def _questions_but(self, name: str) -> tuple[DateQuestion, ...]:
        return tuple(question for question in self.questions if question.report != name)


NO_BOARD = Board()


def date_text(report: Report) -> str:
    """As `Board.type_date` reads it."""
    if report.date is None:
        return ""
    return f"{report.date} {report.time.isoformat('minutes') if report.time else ''}".strip()


def _tidy(typed: str) -> str:
    return " ".join(plain_lines(typed).split())
