"""What the editor should know about a combined story before printing it."""

from collections.abc import Iterator, Sequence
from textwrap import shorten

from copyfuse.editing.graph.choices import Mode
from copyfuse.reports.arrangement import Arrangement, Order, Settings
from copyfuse.reports.days import Calendar
from copyfuse.reports.draft import text_of
from copyfuse.reports.layout import DraftLayout, LaidOutSentence
from copyfuse.reports.report import Report
from copyfuse.reports.themes import Pool
from copyfuse.reports.worth import Focus
from copyfuse.text.messages import day_in_words


def story_notes(
    lines: Sequence[LaidOutSentence],
    reports: Sequence[Report],
    pool: Pool,
    layout: DraftLayout,
    arrangement: Arrangement,
    settings: Settings,
    focus: Focus,
) -> Iterator[str]:
    if not lines and settings.mode is Mode.COMMON:
        yield "The reports have no facts in common that are left to tell."
    elif not lines:
        yield "No sentence is left that can open a story. Include a theme, or add a report."
    if (words := sum(line.words for line in lines)) > settings.max_words:
        yield (
            f"The story has {words} words, over the limit of {settings.max_words}. "
            "Raise the limit, or release or shorten a theme."
        )
    undated = [report.name for report in reports if not report.date]
    if undated and settings.order is Order.CHRONOLOGICAL:
        yield f"No date is known for {_listed(undated)}, so majority order places that news."
    if focus.is_unmet:
        yield f"No report says anything about “{settings.focus.strip()}”."
    lost = {p.report for group in arrangement.groups for p in group.sentences if p not in pool.at}
    if lost:
        yield f"Some sentences that you arranged are no longer in {_listed(sorted(lost))}."
    calendar = layout.calendar_of([line.pick for line in lines])
    for number, theme in enumerate(dict.fromkeys(line.pick.theme for line in lines)):
        if (pinned := theme.group.position) not in {None, number}:
            yield f"The story is too short to have sentence {(pinned or 0) + 1}, as pinned."
    for line in lines:
        yield from _about_a_line(line, reports, calendar, settings)


def _about_a_line(
    line: LaidOutSentence, reports: Sequence[Report], calendar: Calendar, settings: Settings
) -> Iterator[str]:
    telling = line.pick.telling
    opening = f"“{shorten(text_of(line.tokens), 45, placeholder='…')}”"
    yield from (f"{opening}: {warning}" for warning in telling.warnings)
    if line.is_adrift:
        yield f"{opening} refers to something before it in {telling.sources[0].report}. Check it."
    is_whole = len(telling.sources) == 1 < len(reports) and not line.pick.theme.group.sources
    if is_whole and settings.mode is Mode.COMMON:
        own = telling.sources[0]
        if not any(own.terms <= m.terms for m in line.pick.theme.members if m.report != own.report):
            yield f"{opening} could not be cut to the common facts, and is as {own.report} has it."
    spoken = {token.source for token in telling.tokens}
    for source in telling.origins:
        for day in calendar.stale(source):
            if source.place_of(day.words[0]) not in spoken:
                continue
            written = f"{opening} had “{' '.join(w.text for w in day.words)}” in {source.report}"
            if weekday := calendar.weekday(source, day):
                date = day_in_words(calendar.dates[source.report])
                yield f"{written}, which is dated {date}, and now has {weekday}."
            elif day.phrase:
                yield f"{written}. That was dropped, as it may be another day in the story."
            else:
                yield f"{written}, which may be another day in the story. Name the day."


def _listed(names: Sequence[str]) -> str:
    return ", ".join(names[:3]) + f" and {len(names) - 3} more" * (len(names) > 3)
