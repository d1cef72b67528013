"""Locks and notes stay with their words, and nothing that Copyfuse proposes loses locked ones."""

import random

import pytest

from copyfuse.errors import CopyfuseError
from copyfuse.formats.sessions import story_document
from copyfuse.progress import unreported
from copyfuse.session import edits, locks, remarks
from copyfuse.session.reviewer import Reviewer
from copyfuse.session.state import Edit, Session
from copyfuse.session.story import Extent, Splice, Story
from drafting import all_sentences, drafted, extent_of, place_at

STORY = "The mill closed in 1950. It made paper for the city, and 200 people worked in the mill."


def locked(session):
    return [session.story.read(extent) for extent in locks.locks(session)]


def with_locks(*parts, session=None):
    session = session or Session(Story(STORY))
    for part in parts:
        session.apply(locks.lock(session, extent_of(session.story.text, part)))
    return session


def cursor_in(session, part):
    place = extent_of(session.story.text, part).start
    return Extent(place, place)


def test_a_selection_is_locked_in_whole_words_and_a_cursor_locks_its_sentence():
    assert locked(with_locks("ade pap")) == ["made paper"]
    assert locked(with_locks("made paper ", "paper for")) == ["made paper for"]
    session = with_locks()
    session.apply(locks.lock(session, cursor_in(session, "closed")))
    assert locked(session) == ["The mill closed in 1950."]
    with pytest.raises(CopyfuseError, match="Select some words"):
        locks.lock(Session(), Story().whole)


def test_unlocking_frees_the_selected_words_or_the_whole_lock():
    session = with_locks("It made paper for the city,")
    session.apply(locks.unlock(session, extent_of(STORY, "paper")))
    assert locked(session) == ["It made", "for the city,"]
    session.apply(locks.unlock(session, cursor_in(session, "city")))
    assert locked(session) == ["It made"]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("The mill", "Our\n\nold mill", ["200 people"]),
        ("200", "300", ["300 people"]),
        ("people worked", "", ["200 "]),
        ("and 200 people worked", "and nobody was", []),
        (STORY, "At the mill, 200 people made paper.", ["200 people"]),
    ],
)
def test_a_lock_follows_typing_and_undo_puts_it_back(old, new, expected):
    session = with_locks("200 people")
    before = session.marks
    undo = session.apply(Edit((Splice(extent_of(STORY, old), new),)))
    assert locked(session) == expected
    session.apply(undo)
    assert session.marks == before


def test_locks_follow_their_words_into_an_accepted_sentence():
    session = with_locks("The mill closed in 1950.", "the city", session=drafted(STORY))
    written = "The mill, which made paper for the city and where 200 people worked, closed in 1950."
    session.apply(edits.accept(session, session.drafts[1].write(written)))
    assert locked(session) == ["The mill", "the city", "closed in 1950"]


def test_of_two_like_phrases_the_lock_stays_on_its_own():
    session = with_locks("the mill", session=drafted(STORY))
    written = "The mill closed in 1950, and 200 people worked in the mill."
    session.apply(edits.accept(session, session.drafts[1].write(written)))
    assert locks.locks(session) == (extent_of(written, "the mill"),)


def test_random_typing_leaves_locks_in_the_story_and_is_undone_exactly():
    chance = random.Random(0)
    for _ in range(200):
        session, past = with_locks("mill closed", "paper", "200 people worked"), []
        for _ in range(6):
            text = session.story.text
            start = chance.randint(0, len(text))
            end = min(len(text), start + chance.choice([0, 1, 6, 30]))
            old = Extent(place_at(text, start), place_at(text, end))
            before = session.marks
            splice = Splice(old, chance.choice(["", "x", "\n", " paper ", "😀"]))
            past.append((session.apply(Edit((splice,))), before))
            assert all(a < b and session.story.holds(b) for a, b in locks.locks(session))
        for undo, before in reversed(past):
            session.apply(undo)
            assert session.marks == before


def test_each_sentence_of_a_lock_is_a_fact_of_its_own():
    session = with_locks("in 1950. It made")
    kept = list(locks.locked_words(locks.locks(session), STORY))
    assert [STORY[each.start : each.end] for each in kept] == ["in 1950.", "It made"]
    assert len({each.fact for each in kept}) == 2
    assert {span.source for span in locks.keep_marks(session, all_sentences(session))} == {0, 1}


def test_a_cut_to_length_spares_what_is_locked(by_grammar):
    story = (
        "A fire destroyed a paper mill in Kent on Monday.\n\n"
        "Crews from four towns fought the flames until dawn.\n\n"
        "A bakery across the road handed out tea and rolls."
    )
    session, reviewer = Session(Story(story)), Reviewer(by_grammar)
    reviewer.keep = lambda text: list(locks.locked_words(locks.locks(session), text))

    def cut():
        return reviewer.cut(story_document(None, story), 20, {}, (), unreported)

    first, *_ = cut()[0]
    session.apply(locks.lock(session, first.home))
    assert remarks.loses_locked_words(session, first)
    [words] = locked(session)
    plan, message = cut()
    session.apply(remarks.take_all(session, dict.fromkeys(plan, 0)))
    assert words in session.story.text != story
    assert "Locked words are kept" in message
