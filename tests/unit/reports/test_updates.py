"""A later report supersedes an earlier one. Where neither is later, the story has both figures."""

import datetime
from dataclasses import replace

import pytest

from copyfuse.reports.draft import ThemeStatus
from copyfuse.reports.report import Report
from scripted_reading import reading

FIRST = Report(
    "post",
    "An avalanche hit the village of Brenn on Friday, killing four people. "
    "The mayor, Ilse Roth, is still missing.",
    datetime.date(2025, 1, 10),
)
SECOND = Report(
    "star",
    "An avalanche hit the village of Brenn on Friday, killing nine people. "
    "Rescuers found the mayor, Ilse Roth, alive on Saturday.",
    datetime.date(2025, 1, 12),
)
UNDATED = [replace(report, date=None) for report in (FIRST, SECOND)]


@pytest.fixture(scope="module")
def avalanche(engine):
    overtakes = [("alive", "missing"), ("nine", "four"), ("four", "nine")]
    return reading(engine, news={"avalanche": 5}, overtakes=overtakes)


@pytest.mark.parametrize("reports", [[FIRST, SECOND], [SECOND, FIRST], UNDATED])
def test_a_state_of_affairs_that_has_passed_is_left_out(avalanche, reports):
    draft = avalanche.combine(reports)
    assert "alive" in draft.text
    assert "missing" not in draft.text


def test_the_editor_is_told_what_was_overtaken(engine):
    first = replace(FIRST, text=f"{FIRST.text} The valley road is closed.")
    second = replace(SECOND, text=f"{SECOND.text} Ploughs reopened the road at dawn.")
    draft = reading(engine, overtakes=[("reopened", "is closed")]).combine([first, second])
    (stale,) = (theme for theme in draft.themes if theme.status is ThemeStatus.OVERTAKEN)
    assert draft.quote(stale.sentences[0]) == "The valley road is closed."
    assert any("overtaken" in note and "valley road" in note for note in draft.notes)


def test_an_earlier_report_overtakes_nothing(avalanche):
    later = replace(FIRST, date=datetime.date(2025, 1, 13))
    draft = avalanche.combine([later, SECOND])
    assert "four people" in draft.text
    assert "nine" not in draft.text


def test_the_later_figure_stands_alone(avalanche):
    draft = avalanche.combine([FIRST, SECOND])
    assert "nine people" in draft.text
    assert "four" not in draft.text
    assert any("“four people” (post)" in warning for warning in draft.warnings)


@pytest.mark.parametrize("reports", [UNDATED, [FIRST, replace(SECOND, date=FIRST.date)]])
def test_figures_of_unknown_order_are_both_given_with_their_reports(avalanche, reports):
    lead = avalanche.combine(reports).sentences[0]
    assert "post: four people" in lead.text
    assert "star: nine people" in lead.text
    assert lead.text.count("avalanche") == 1


def test_the_shipped_critic_sees_that_the_missing_have_been_found(combiner):
    story = combiner.combine([FIRST, SECOND]).text
    assert ("alive" in story, "missing" in story) == (True, False)
