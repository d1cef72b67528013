import random
import re
from dataclasses import replace

import pytest

import copyfuse
from copyfuse import ArcKind, CopyfuseError, Span
from copyfuse.cli.shorten import METHODS
from copyfuse.editing.graph.choices import Choices
from copyfuse.editing.limits import check_passage
from copyfuse.editing.shorten import Method, shorten_sentences
from copyfuse.text.wording import sentence_by_sentence

FERRY = (
    "The island's ferry, which was built in Glasgow in 1974, will be sold to a Greek operator in "
    "March after a long campaign by residents."
)
SCHOOL = "The council approved a new school in Ayr and a bypass for lorries on Tuesday evening."
SENTENCES = [
    FERRY,
    SCHOOL,
    "However, the museum – a favourite with children – didn't reopen until May, the trust said.",
    "A man allegedly took an extremely old map (worth about £4,000) from the library on Friday.",
    '"We are not going anywhere," the angry farmer told reporters outside the court in Perth.',
    "Prices rose by 4% in June—the fastest pace this year—as food and fuel became dearer.",
    "If the river rises again overnight, the army will move 300 families to a nearby school.",
    "Who, after all these years of delay, still believes the new line will open on time?",
]


@pytest.fixture
def shorten(engine):
    return lambda text, **options: copyfuse.shorten(text, engine=engine, **options)


def span(text, words):
    return Span(0, text.index(words), text.index(words) + len(words))


def test_an_aside_goes_with_both_its_commas(shorten):
    text = "The old mill, which has stood empty since the flood of 1998, will become a hotel."
    assert shorten(text, max_words=7).text == "The old mill will become a hotel."


def test_a_closing_mark_that_nothing_opened_gets_no_second_stop(engine):
    text = "Lee said on Friday that the “new plan” has gone too far.”"
    cut = Choices(cut=frozenset({Span(0, 9, 18)}))
    result = shorten_sentences(engine, [engine.parser.parse(text)], cut)
    assert result.text == "Lee said that the “new plan” has gone too far.”"


def test_an_article_follows_its_new_neighbour(shorten):
    assert shorten("She bought an extremely cheap flat.", max_words=5).text == (
        "She bought a cheap flat."
    )
    assert shorten("It was an extremely unanimous view.", max_words=5).text == (
        "It was a unanimous view."
    )


@pytest.mark.parametrize("method", Method)
def test_what_fits_comes_back_identical(shorten, method):
    for text in SENTENCES:
        result = shorten(text, max_words=len(text.split()), max_chars=len(text), method=method)
        assert (result.text, result.warnings, result.alternatives) == (text, [], [])


@pytest.mark.parametrize("method", Method)
def test_no_limit_is_passed_silently_and_every_word_has_a_source(engine, method):
    quick = replace(engine, drafter=None)
    chance = random.Random(method.value)
    for _ in range(14):
        texts = chance.sample(SENTENCES, chance.choice([1, 1, 2]))
        name, size = chance.choice([("max_words", lambda t: len(t.split())), ("max_chars", len)])
        limit = max(1, int(size(" ".join(texts)) * chance.uniform(0.3, 1)))
        for version in copyfuse.shorten(
            texts, method=method, engine=quick, **{name: limit}
        ).versions:
            warned = any(warning.startswith("Over the limit") for warning in version.warnings)
            assert warned == (size(version.text) > limit), version.text
            for piece in version.wording.pieces:
                if any(map(str.isalnum, piece.text)):
                    copied = texts[piece.source.source][piece.source.start : piece.source.end]
                    assert re.sub("^an$", "a", copied.lower()) == re.sub(
                        "^an$", "a", piece.text.lower()
                    )
            assert version.text.count("(") == version.text.count(")")
            assert version.text.count('"') % 2 == 0
            assert not re.search(r" [,.]|,,|,\.|  ", version.text)


def test_a_limit_too_tight_gives_the_shortest_version(shorten):
    result = shorten("The tired crew did not sail.", max_words=2)
    assert result.conflict is None
    assert result.text == "The crew did not sail."
    assert "fits in 2 words" in result.warnings[0]


def test_a_limit_too_tight_for_any_fusion_gives_the_shortest(engine):
    sources = ["The tired crew did not sail.", "They stayed in the harbour."]
    result = copyfuse.fuse(sources, max_words=2, engine=engine)
    assert result.warnings[0].startswith("Over the limit")
    assert "did not sail" in result.text


def test_a_fusion_keeps_the_denial_of_a_charge(engine):
    sources = ["The treasurer is accused of theft from the club.", "She denies the charge."]
    assert "denies" in copyfuse.fuse(sources, max_words=7, engine=engine).text


def test_marks_are_obeyed(shorten):
    assert "1974" not in shorten(FERRY, max_words=16).text
    kept = shorten(FERRY, max_words=16, keep=[span(FERRY, "1974")])
    assert "1974" in kept.text and len(kept.text.split()) <= 16
    assert shorten(FERRY, cut=[span(FERRY, "Greek")]).text == FERRY.replace("a Greek", "an")


def test_a_mark_that_leaves_no_room_is_a_conflict(shorten):
    conflict = shorten(FERRY, max_words=8, keep=[span(FERRY, "residents")]).conflict
    assert {wish.kind for wish in conflict.wishes} == {"keep", "max_words"}


def test_marks_that_clash_are_named_without_the_limit(shorten):
    marks = {"keep": [span(FERRY, "Greek")], "cut": [span(FERRY, "operator")]}
    conflict = shorten(FERRY, max_words=1, **marks).conflict
    assert {wish.kind for wish in conflict.wishes} == {"keep", "cut"}


def test_a_short_cut_can_be_pinned(shorten):
    text = "Police interviewed the mayor, Ana Ruiz."
    arc = next(a for a in shorten(text, max_words=9).graph.arcs if a.kind is ArcKind.NOVEL)
    assert shorten(text, pins=[arc.key]).text == "Police interviewed Ana Ruiz."


@pytest.mark.parametrize("method", [Method.JOINT, Method.SEQUENCE, Method.TREE])
def test_the_focus_steers_what_stays(shorten, method):
    assert "Glasgow" in shorten(FERRY, max_words=17, focus="Glasgow", method=method).text
    assert "campaign" in shorten(FERRY, max_words=17, focus="campaigns", method=method).text


def test_what_the_story_has_said_goes_first(shorten):
    text = "Ana Ruiz, the harbour master, met Tom Lee, the festival director."
    first = shorten(text, max_words=8, story="The harbour master resigned.").text
    second = shorten(text, max_words=8, story="The festival director resigned.").text
    assert first == "Ana Ruiz met Tom Lee, the festival director."
    assert second == "Ana Ruiz, the harbour master, met Tom Lee."


def test_a_passage_is_cut_where_it_costs_least(shorten):
    texts = ["Three climbers died.", FERRY, "The port will close."]
    result = shorten(" ".join(texts), max_words=24)
    parts = [part.text for part in sentence_by_sentence(result.best.wording).values()]
    assert len(result.text.split()) <= 24
    assert [parts[0], parts[2]] == [texts[0], texts[2]]


def test_a_whole_sentence_goes_only_when_the_editor_cuts_it(shorten):
    texts = ["Three climbers died.", "The port will close."]
    assert shorten(texts, max_words=4).text == " ".join(texts)
    assert shorten(texts, cut=[Span(0, 0, len(texts[0]))]).text == texts[1]


def test_reordering_is_offered_only_when_asked_for(shorten):
    text = "The very old bridge collapsed into the river on Monday."
    plain, free = (shorten(text, max_words=9, reorder=asked).versions for asked in (False, True))
    assert not any(version.text.startswith("On Monday, the") for version in plain)
    assert any(version.text.startswith("On Monday, the") for version in free)


@pytest.mark.parametrize("text", ["...", "!", "🙂 🙂", "a", "— — —", '" " "', "(((", "1 – 0"])
def test_text_that_is_no_sentence_gets_an_answer(shorten, text):
    assert shorten([text], max_words=1).text


@pytest.mark.parametrize("texts", [[], [" "], ["word " * 201], ["x" * 3000], ["Go."] * 41])
def test_a_passage_that_is_empty_or_too_long_is_refused(texts):
    with pytest.raises(CopyfuseError):
        check_passage(texts)


@pytest.mark.parametrize(
    "options", [{}, {"max_words": 0}, {"max_chars": 2.5}, {"max_words": 5, "method": "magic"}]
)
def test_bad_options_are_refused(shorten, options):
    with pytest.raises(CopyfuseError):
        shorten(FERRY, **options)


def test_the_command_offers_every_method():
    assert tuple(Method) == METHODS
