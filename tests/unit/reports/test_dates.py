from datetime import UTC, date, time

import pytest

from copyfuse.errors import CopyfuseError
from copyfuse.formats.documents import document_from_text
from copyfuse.reports.dates import parse_date, report_from

BODY = "\n\nA ferry sank on 9 May 2019.\n"


@pytest.mark.parametrize(
    ("top", "at"),
    [
        ("2024-03-28", None),
        ("2024-03-28T14:30:00Z", time(14, 30, tzinfo=UTC)),
        ("Ferry sinks\n28 March 2024, 09:15", time(9, 15)),
        ("Ferry sinks\n\nThursday, March 28th, 2024", None),
        ("Published: Mar. 28, 2024 at 1:24 PM", time(13, 24)),
        ("28 March 2024 Last updated at 11:11 GMT", time(11, 11, tzinfo=UTC)),
        ("By Staff Reporter | 28/03/2024", None),
        ("03/28/24 12:05 a.m.", time(0, 5)),
        ("OSLO, March 28, 2024 (Nordwire) - Divers found a wreck.", None),
    ],
)
def test_a_date_line_dates_the_report(top, at):
    report, question = report_from(document_from_text(top + BODY))
    assert (report.date, report.time, question) == (date(2024, 3, 28), at, None)


@pytest.mark.parametrize("top", ["Polls open on 3 May 2024", "31/31/2024", "Ferry sinks"])
def test_other_dates_do_not(top):
    report, question = report_from(document_from_text(top + BODY))
    assert (report.date, question) == (None, None)


def test_an_ambiguous_date_is_a_question():
    report, question = report_from(document_from_text("03/04/2024" + BODY), "wire")
    assert report.date is None
    assert question.message == "wire is dated 03/04/2024. Is that 4 March 2024 or 3 April 2024?"


def test_front_matter_settles_it():
    text = "---\ndate: 2024-04-03\n---\n03/04/2024" + BODY
    report, question = report_from(document_from_text(text, "wire.md"))
    assert (report.date, question) == (date(2024, 4, 3), None)


def test_a_typed_date():
    assert parse_date("2024-03-28 14:30") == (date(2024, 3, 28), time(14, 30))
    for text in ("03/04/2024", "soon", "2024-02-30", "2024-03-28 25:00"):
        with pytest.raises(CopyfuseError, match="Write it as"):
            parse_date(text)


def test_a_month_matches_in_every_case_that_the_pattern_allows():
    assert parse_date("3 ſep 2024") == (date(2024, 9, 3), None)
