import datetime

import pytest

from copyfuse.reports.days import Calendar
from copyfuse.reports.draft import text_of
from copyfuse.reports.excerpts import read_excerpts
from copyfuse.reports.people import Cast
from copyfuse.reports.references import Repairer
from copyfuse.reports.report import Report
from copyfuse.reports.standing import standing
from copyfuse.reports.telling import as_written
from copyfuse.story.reading import StoryReading

TUESDAY = datetime.date(2025, 1, 7)


def dated(days_later):
    return Calendar({"old": TUESDAY, "new": TUESDAY + datetime.timedelta(days_later)})


def retold(engine, text, calendar):
    (excerpt,) = report = read_excerpts(Report("old", text), engine.parser)
    if not calendar.can_mend(excerpt):
        return None
    cast = Cast({"old": report})
    own = standing(excerpt, report, cast, StoryReading(engine.critic, [text]))
    return text_of(Repairer(cast, calendar).repair(as_written(excerpt), own, in_context=False))


@pytest.mark.parametrize(
    ("text", "calendar", "expected"),
    [
        ("The mill shut yesterday.", dated(0), "The mill shut yesterday."),
        ("The mill shut yesterday.", dated(2), "The mill shut on Monday."),
        ("Yesterday, the mill shut.", dated(2), "On Monday, the mill shut."),
        ("The mill shut last night.", dated(1), "The mill shut on Monday night."),
        ("The mill shuts tonight.", dated(1), "The mill shuts on Tuesday night."),
        ("The mill is shut until tomorrow.", dated(1), "The mill is shut until Wednesday."),
        ("Today's vote shut the mill.", dated(1), "Tuesday's vote shut the mill."),
        ("The mill shut last week.", dated(2), "The mill shut last week."),
        ("The mill shut last week.", dated(7), "The mill shut."),
        ("Yesterday, the mill shut.", dated(30), "The mill shut."),
        ("The mill shut on Monday.", dated(5), "The mill shut on Monday."),
        ("The mill shut on Monday.", dated(30), "The mill shut."),
        ("On Monday night, the mill shut.", dated(30), "The mill shut."),
        ("The mill shut on Monday, 6 January.", dated(30), "The mill shut on Monday, 6 January."),
        ("Monday's vote shut the mill.", dated(30), None),
        ("The mill did not open yesterday.", dated(30), None),
        ("The mill is shut until tomorrow.", dated(30), None),
        ("The mill shut earlier today.", Calendar({"new": TUESDAY}), "The mill shut."),
        ("The mill shut yesterday.", Calendar({}, "old"), "The mill shut yesterday."),
        ("The mill shut yesterday.", Calendar({}, "new"), "The mill shut."),
        ('"We shut today," the miller said.', dated(2), '"We shut today," the miller said.'),
        ("The miller spoke to USA Today.", dated(2), "The miller spoke to USA Today."),
    ],
)
def test_a_relative_day_is_named_or_dropped(engine, text, calendar, expected):
    assert retold(engine, text, calendar) == expected


def test_the_editor_is_told_of_a_day_that_was_named(combiner):
    reports = [
        Report("old", "The Ashby mill shut on Monday. Forty weavers marched yesterday.", TUESDAY),
        Report(
            "new", "The Ashby mill shut on Monday.  Its looms were sold.", dated(2).dates["new"]
        ),
    ]
    draft = combiner.combine(reports)
    assert "marched on Monday" in draft.text
    assert any("“yesterday” in old" in note and "7 January" in note for note in draft.notes)
