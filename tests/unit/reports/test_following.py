"""The lead's reporter gives the story its thread, and the critic reads what is added to it."""

import datetime
from dataclasses import replace

from copyfuse.reports.arrangement import Settings
from copyfuse.reports.draft import ThemeStatus
from copyfuse.reports.report import Report
from scripted_reading import reading
from stand_ins import ScriptedCritic

LEAD = "Two counties sued the Arden quarry on Monday over dust."
CLAIM = "Their suit says blasting has harmed nearby farms."
RUN_ON = "Lambs are dying at twice the usual rate."
OTHER = "Arden employs ninety people near Kendal."


def test_a_claim_that_runs_on_keeps_the_sentence_that_attributes_it(engine):
    combiner = reading(engine, news={"sued": 5, "Lambs": 5, "blasting": 1}, clings=["Lambs"])
    reports = [Report("post", f"{LEAD} {CLAIM} {RUN_ON}"), Report("star", f"{LEAD} {OTHER}")]
    stories = [combiner.combine(reports, settings=Settings(max_words=n)).text for n in (19, 60)]
    assert RUN_ON not in stories[0]
    assert f"{CLAIM} {RUN_ON}" in " ".join(stories[1].split())


def test_a_fact_is_not_told_again_in_other_words(engine):
    again = "Some 90 locals draw their wages there."
    reports = [Report("post", f"{LEAD} {OTHER}"), Report("star", f"{LEAD} {again}")]

    def tellings(**script):
        story = reading(engine, news={"sued": 5}, **script).combine(reports).text
        return (OTHER in story) + ("wages" in story)

    assert tellings() == 2
    assert tellings(retells=[("wages", "employs"), ("employs", "wages")]) == 1


def test_how_things_stood_weeks_ago_is_not_told_as_news(engine):
    state = "The quarry gates are locked."
    old = Report("post", f"{LEAD} {state}".replace(" on Monday", ""), datetime.date(2025, 3, 3))
    new = Report("star", f"A judge fined the Arden quarry over dust. {OTHER}", old.date)
    combiner = reading(engine, news={"fined": 5}, overtakes=[("never said", "are locked")])
    assert state in combiner.combine([old, new]).text
    draft = combiner.combine([old, replace(new, date=datetime.date(2025, 4, 3))])
    assert "locked" not in draft.text
    assert ThemeStatus.OVERTAKEN in {theme.status for theme in draft.themes}


def test_what_is_denied_to_someone_is_no_answer(engine):
    aside = "In 2019 a rival firm was denied a licence."
    reports = [Report("post", f"{LEAD} {OTHER} {aside}"), Report("star", f"{LEAD} {CLAIM}")]
    draft = reading(engine, news={"sued": 5}).combine(reports, settings=Settings(max_words=12))
    assert draft.text == LEAD


def test_a_description_goes_only_to_the_person_whom_it_describes(engine):
    lead = "Farmers Ian Moss and Rhoda Moss sued the Arden quarry on Monday."
    sure = replace(engine, critic=ScriptedCritic(engine.critic, lambda edit: 9.0))

    def story(described):
        post = f"{lead} Ian Moss gave evidence for two hours."
        star = f"{lead} {described}, who keeps 400 sheep, gave evidence."
        return reading(sure, news={"sued": 5}).combine([Report("a", post), Report("b", star)]).text

    assert "Ian Moss, who keeps 400 sheep" in story("Ian Moss")
    assert "Ian Moss, who keeps" not in story("Rhoda Moss")
    assert "Ian Moss, who keeps" not in story("Moss")
