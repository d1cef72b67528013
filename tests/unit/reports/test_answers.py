"""An allegation is told with every answer that any report gave to it, or not at all."""

import pytest

from copyfuse.reports.arrangement import UNARRANGED, Settings, drop_theme
from copyfuse.reports.draft import ThemeStatus
from copyfuse.reports.report import Report
from scripted_reading import reading

CLOSURE = "The Orwell care home in Ipswich closed on Friday."
CLAIM = "Relatives accused manager Dina Platt of locking residents in their rooms."
ANSWER = "Platt said that no door had ever been locked while she was in charge there."
HOME = [
    Report("post", f"{CLOSURE} {CLAIM} The building dates from 1902."),
    Report("star", f"{CLOSURE} Thirty residents have moved to Felixstowe. {CLAIM} {ANSWER}"),
]


@pytest.fixture(scope="module")
def home(engine):
    news = {"closed": 5, "accused": 4, "no door": 1}
    return reading(engine, news=news, answers=[("no door", "accused")])


def theme_of(draft, words):
    return next(t for t in draft.themes if any(words in draft.quote(p) for p in t.sentences))


def test_an_allegation_and_its_answer_are_told_together_at_any_length(home):
    stories = [home.combine(HOME, settings=Settings(max_words=n)).text for n in range(12, 60, 6)]
    assert all("no door" in story for story in stories if "accused" in story)
    assert {"accused" in story for story in stories} == {True, False}


def test_the_answer_comes_straight_after(home):
    told = [sentence.text for sentence in home.combine(HOME).sentences]
    assert "no door" in told[told.index(CLAIM) + 1]


def test_dropping_the_answer_takes_the_allegation_with_it(home):
    dropped = drop_theme(UNARRANGED, theme_of(home.combine(HOME), "no door").group)
    draft = home.combine(HOME, dropped)
    assert "accused" not in draft.text
    assert theme_of(draft, "accused").status is ThemeStatus.UNANSWERED
    assert any("the answer to it" in note and "accused" in note for note in draft.notes)


CHARGE = "Two councillors, Omar Vane and Rita Cole, were charged with bribery in Derby on Tuesday."
PLEAS = [
    Report("post", f"{CHARGE} Vane pleaded not guilty."),
    Report("star", f"{CHARGE} Cole pleaded not guilty."),
    Report("wire", f"{CHARGE} Vane pleaded not guilty. The trial begins in June."),
]


@pytest.fixture(scope="module")
def court(engine):
    return reading(engine, news={"charged": 5}, answers=[("pleaded", "charged")])


def test_each_defendant_has_one_plea(court):
    story = court.combine(PLEAS).text
    assert [story.count(f"{name} pleaded not guilty") for name in ("Vane", "Cole")] == [1, 1]


def test_a_lead_runs_over_the_limit_rather_than_go_unanswered(court):
    draft = court.combine(PLEAS, settings=Settings(max_words=16))
    assert draft.text.count("pleaded not guilty") == 2
    assert any("over the limit" in note for note in draft.notes)


def test_a_denial_inside_a_retold_sentence_is_kept(combiner):
    lead = "Detectives charged York dentist Paul Imrie with theft on Friday."
    reports = [
        Report("post", f"{lead} Prosecutors say he stole gold from patients, which he denies."),
        Report("star", f"{lead} He stole gold from patients, prosecutors say. Imrie denies theft."),
    ]
    assert "denies" in combiner.combine(reports).text
