"""Comments stay with their words, and nothing that Copyfuse proposes takes those words."""

import random
from dataclasses import replace

import pytest

from copyfuse.formats.sessions import story_document
from copyfuse.session import commenting, edits, locks
from copyfuse.session.state import Edit, Session
from copyfuse.session.story import Grid, Splice, Story
from copyfuse.suggestions.analyser import Analyser
from copyfuse.suggestions.story_cut import cut_story
from copyfuse.suggestions.suggestion import apply_suggestions
from copyfuse.text.comments import Thread
from drafting import all_sentences, drafted, extent_of

STORY = "The mill closed in 1950. It made paper for the city. The owner denied any blame."


def commented(words, session=None):
    session = session or Session(Story(STORY))
    thread = commenting.new_thread(session, extent_of(session.story.text, words))
    session.apply(commenting.say(session, thread, "Desk", "Keep."))
    return session


def words_of(session):
    return [session.story.read(extent) for extent in locks.protected(session)]


def retype(session, old, new):
    return session.apply(Edit((Splice(extent_of(session.story.text, old), new),)))


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("The mill", "Our\n\nold mill", "made paper"),
        ("paper", "card", "made card"),
        ("made paper", "wove cloth", "wove cloth"),
        ("It made paper for the city.", "For the city, it made paper.", "made paper"),
        ("It made paper for the city. ", "", ""),
    ],
)
def test_a_comment_follows_its_words_and_outlives_them(old, new, expected):
    session = commented("made paper")
    before = session.threads
    undo = retype(session, old, new)
    assert words_of(session) == [expected]
    session.apply(undo)
    assert session.threads == before


def test_a_comment_follows_words_that_are_fused_or_cut_and_pasted():
    session = commented("made paper", drafted(STORY, 0, 1))
    session.apply(
        edits.accept(session, session.drafts[1].write("The mill, which made paper, closed."))
    )
    assert words_of(session) == ["made paper"]
    retype(session, ", which made paper,", "")
    retype(session, " denied", ", who made paper, denied")
    assert words_of(session) == ["made paper"]


def test_any_edits_are_undone_to_the_same_comments():
    chance = random.Random(0)
    for _ in range(100):
        session = commented("the city", commented("1950. It made"))
        states, undos = [], []
        for _ in range(6):
            text = session.story.text
            ends = sorted(chance.randint(0, len(text)) for _ in range(2))
            splice = Splice(Grid(text).extent(*ends), chance.choice(["", "x", "\n", "the city"]))
            states.append(session.threads)
            undos.append(session.apply(Edit((splice,))))
            assert len(session.threads) == 2
            assert all(session.story.holds(p) for t in session.threads for p in t.extent)
        for undo, state in zip(undos[::-1], states[::-1], strict=True):
            session.apply(undo)
            assert session.threads == state


def test_commented_words_are_marked_keep_until_the_comment_is_resolved():
    session = commented("denied any")
    [span] = locks.keep_marks(session, all_sentences(session)[2:])
    assert (span.start, span.end) == (10, 20)
    session.apply(commenting.resolve(session, session.threads[0], True))
    assert not locks.keep_marks(session, all_sentences(session))
    session.apply(commenting.say(session, session.threads[0], "Desk", "Not yet."))
    assert words_of(session) == ["denied any"]
    session.apply(commenting.delete(session, session.threads[0], 0))
    assert session.threads == ()


def test_an_unattended_run_leaves_commented_sentences_alone(by_grammar):
    text = (
        "The old mill closed in 1950. It had made paper for the city. "
        "A market is held in the yard on Sundays. The weather was mild that year."
    )
    document, analyser = story_document(None, text), Analyser(by_grammar)

    def results(document):
        plans = (analyser.suggestions(document), cut_story(analyser, document, 8).suggestions)
        return [apply_suggestions(text, plan) for plan in plans]

    sentences = ("It had made paper for the city.", "The weather was mild that year.")
    threads = tuple(Thread(text.index(word), text.index(word) + 4, ()) for word in ("city", "mild"))
    assert all(not all(each in result for each in sentences) for result in results(document))
    kept = results(replace(document, threads=threads))
    assert all(each in result for each in sentences for result in kept)
