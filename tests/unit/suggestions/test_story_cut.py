from dataclasses import replace

import pytest

from copyfuse.formats.documents import document_from_text
from copyfuse.suggestions.analyser import Analyser
from copyfuse.suggestions.story_cut import cut_story
from copyfuse.suggestions.suggestion import SuggestionKind, apply_suggestions
from copyfuse.text.wording import count_words
from scripted_reading import ScriptedReading
from stand_ins import RecklessCritic
from storm_story import REPEATED, STORY

DOCUMENT, SIZE = document_from_text(STORY), count_words(STORY)


@pytest.mark.parametrize("excess", [0, 1, 2, 11, 14, 25, 40, 60, SIZE - 5])
def test_the_count_is_true_and_no_sentence_is_edited_twice(analyser, excess):
    cut = cut_story(analyser, DOCUMENT, SIZE - excess)
    result = apply_suggestions(STORY, cut.suggestions)
    places = [place for edit in cut.suggestions for place in edit.ranges]
    assert count_words(result) == cut.words
    assert len(places) == len(set(places))
    assert REPEATED in result
    assert cut.fits == (excess <= 60)
    assert ("the nearest" in cut.message) == (not cut.fits)
    if excess <= 14:  # trims can come this near
        assert cut.limit - cut.words <= (excess not in {0, 2, 11})


def test_whole_sentences_go_last_and_are_labelled(analyser):
    assert not any(
        "is lost" in s.reason for s in cut_story(analyser, DOCUMENT, SIZE - 14).suggestions
    )
    cut = cut_story(analyser, DOCUMENT, SIZE - 40)
    lost = [edit for edit in cut.suggestions if "is lost" in edit.reason]
    assert lost and all(edit.kind is SuggestionKind.DELETION for edit in lost)
    assert "whole sentence" in cut.message


def test_no_pronoun_is_left_without_its_sentence(analyser):
    for limit in range(SIZE - 70, SIZE - 25, 3):
        result = apply_suggestions(STORY, cut_story(analyser, DOCUMENT, limit).suggestions)
        assert "café" in result or "soup" not in result
        assert "Faure" in result or "director" not in result


def test_a_dismissed_edit_is_made_up_for_elsewhere(analyser):
    first = cut_story(analyser, DOCUMENT, SIZE - 2)
    dismissed = {edit.identity for edit in first.suggestions}
    second = cut_story(analyser, DOCUMENT, SIZE - 2, dismissed=dismissed)
    assert second.fits and dismissed.isdisjoint(edit.identity for edit in second.suggestions)


def test_a_denial_outlasts_other_sentences(analyser):
    text = "A port boss took bribes. Police hold records. Gulls nest nearby. The firm denies fraud."
    cut = cut_story(analyser, document_from_text(text), count_words(text) - 3)
    assert [edit.sources for edit in cut.suggestions] == [("Gulls nest nearby.",)]


def test_no_trim_takes_a_phrase_that_the_story_needs(engine):
    text = "The trial began. In Corfu a flood halted work at the old harbour."

    def any_word_goes_first(sentence, words):
        read = RecklessCritic(engine.critic).cuts(sentence, words)
        return replace(read, gone=((1.0,) * 3,) * len(words))

    def cut(*anchors):
        needed = ("The trial began.", "a flood halted work", *anchors)
        critic = ScriptedReading(RecklessCritic(engine.critic), news={"Corfu": 5}, anchors=needed)
        critic.cuts = any_word_goes_first
        analyser = Analyser(replace(engine, drafter=None, critic=critic))
        return apply_suggestions(
            text, cut_story(analyser, document_from_text(text), 11).suggestions
        )

    assert "Corfu" not in cut("at the old harbour")
    assert "Corfu" in cut("In Corfu") != text


@pytest.mark.parametrize("marks", ["“”", '""'])
def test_a_speech_keeps_the_paragraph_that_closes_it(engine, marks):
    opens, closes = marks
    text = (
        f"The pier shut on Monday.\n\nThe mayor said: {opens}We are sorry.\n\n"
        f"{opens}The gulls will miss it too.{closes}\n\nIt reopens in May."
    )
    critic = ScriptedReading(engine.critic, news={"gulls": 1})
    analyser = Analyser(replace(engine, drafter=None, critic=critic))
    cut = cut_story(analyser, document_from_text(text), count_words(text) - 4)
    assert cut.fits and "gulls" in apply_suggestions(text, cut.suggestions)


def test_no_trim_takes_a_date_however_sure_the_critic_is(engine):
    text = "The mayor resigned. Lee, who led the city from 2000 to 2006, opened the pier on Friday."
    critic = ScriptedReading(RecklessCritic(engine.critic), news={"pier": 5})
    critic.cuts = lambda sentence, words: replace(
        RecklessCritic(engine.critic).cuts(sentence, words), gone=((1.0,) * 3,) * len(words)
    )
    analyser = Analyser(replace(engine, drafter=None, critic=critic))
    result = apply_suggestions(text, cut_story(analyser, document_from_text(text), 8).suggestions)
    assert all(date in result for date in ("2000", "2006", "Friday"))


@pytest.mark.parametrize(
    "halves",
    [
        'The mayor said: "We are sorry.\n\nThe gulls will miss it too."',
        "The gulls have had a poor year;\n\nthe gulls of Saltby have had a worse one.",
    ],
)
def test_no_half_of_a_quotation_or_sentence_goes_alone(engine, halves):
    text = f"The pier shut on Monday.\n\n{halves}\n\nIt reopens in May, after repairs."
    critic = ScriptedReading(engine.critic, news={"gulls": 1})
    analyser = Analyser(replace(engine, drafter=None, critic=critic))
    cut = cut_story(analyser, document_from_text(text), count_words(text) - 5)
    assert halves in apply_suggestions(text, cut.suggestions)
