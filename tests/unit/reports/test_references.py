import pytest

import copyfuse
from copyfuse.reports.days import Calendar
from copyfuse.reports.draft import text_of
from copyfuse.reports.excerpts import read_excerpts
from copyfuse.reports.people import Cast
from copyfuse.reports.references import Repairer
from copyfuse.reports.report import Report
from copyfuse.reports.standing import standing
from copyfuse.reports.telling import as_written
from copyfuse.story.reading import StoryReading

JUDGE = "Judge Maria Lund opened the inquiry."


def read(engine, text):
    excerpts = read_excerpts(Report("one", text), engine.parser)
    cast = Cast({"one": excerpts})
    reading = StoryReading(engine.critic, [excerpt.sentence.text for excerpt in excerpts])
    return cast, excerpts, [standing(excerpt, excerpts, cast, reading) for excerpt in excerpts]


def retold(engine, text, *numbers):
    cast, excerpts, standings = read(engine, text)
    repairer = Repairer(cast, Calendar({}))
    return " ".join(
        text_of(repairer.repair(as_written(excerpts[n]), standings[n], in_context=False))
        for n in numbers
    )


@pytest.mark.parametrize(
    ("text", "order", "expected"),
    [
        (
            f"{JUDGE} Lund heard two witnesses.",
            (1, 0),
            "Judge Maria Lund heard two witnesses. Lund opened the inquiry.",
        ),
        (f"{JUDGE} But she heard no witnesses.", (1,), "Judge Maria Lund heard no witnesses."),
        (f"{JUDGE} Her report is due in May.", (1,), "Judge Maria Lund's report is due in May."),
        (
            "Peter Holm, a diver, found the wreck. Mr Holm raised the alarm.",
            (1, 0),
            "Peter Holm, a diver, raised the alarm. Holm found the wreck.",
        ),
        (
            f'{JUDGE} "Maria Lund is fair," a lawyer said.',
            (0, 1),
            f'{JUDGE} "Maria Lund is fair," a lawyer said.',
        ),
        (
            "Peter Holm, 38, sank the boat. The owner, 38-year-old Peter Holm, was fined.",
            (0, 1),
            "Peter Holm, 38, sank the boat. The owner, Peter Holm, was fined.",
        ),
        (
            "Peter Holm found the wreck. Anna Holm called the police. Peter Holm swam home.",
            (0, 1, 2),
            "Peter Holm found the wreck. Anna Holm called the police. Peter Holm swam home.",
        ),
        (
            'Peter "Red" Holm robbed a bank. Holm fled abroad. Father David Holm led the prayers.',
            (1,),
            "Holm fled abroad.",
        ),
    ],
)
def test_repair(engine, text, order, expected):
    assert retold(engine, text, *order) == expected


@pytest.mark.parametrize(
    "second",
    [
        "They were closed in May.",
        "This angered the unions.",
        "Two days later the yard closed.",
        "The mayor made the same argument.",
        "Instead, the firm hired divers.",
    ],
)
def test_sentences_that_need_the_one_before(engine, second):
    *_, standings = read(engine, f"Inspectors criticised two docks. {second}")
    assert [each.leans for each in standings] == [False, True]


def test_a_father_is_not_given_his_sons_name(engine):
    news = "President Hale halted ivory imports on Friday."
    story = copyfuse.combine(
        [f"{news} A photo showed Owen Hale Jr. hunting.", news], engine=engine
    ).text
    assert news in story
