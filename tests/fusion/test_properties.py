"""What holds for every input and every choice. The inputs are drawn with fixed seeds."""

import random
from dataclasses import replace

import pytest

from copyfuse.editing.fuse import fuse_sentences
from copyfuse.editing.graph.choices import NO_CHOICES, Choices
from copyfuse.editing.proposals.build import build_graph
from copyfuse.editing.scoring.scores import score_graph
from copyfuse.editing.solving import search
from copyfuse.editing.versions import find_drafts
from promises import check_provenance, check_tree
from stories import AWKWARD, STORIES

SENTENCES = [sentence for story in STORIES for sentence in story]


@pytest.fixture(scope="module")
def quick(engine):
    return replace(engine, language_model=None)


def test_an_untouched_sentence_comes_back_identical(engine):
    for sentence in engine.parser.parse_all(SENTENCES + AWKWARD):
        graph = build_graph([sentence], engine.vectors.of, NO_CHOICES)
        scores = score_graph(graph, NO_CHOICES, engine.weights)
        assert find_drafts(graph, scores, NO_CHOICES, 1)[0].wording.text == sentence.text


def test_every_version_is_a_tree_of_sourced_words(quick):
    for story in STORIES:
        result = fuse_sentences(quick, quick.parser.parse_all(story))
        assert 1 <= len(result.versions) == len({v.text for v in result.versions}) <= 5
        for version in result.versions:
            check_tree(result.graph, version.solution)
            check_provenance(story, version.wording)


@pytest.mark.parametrize("seed", range(40))
def test_any_sentences_at_all_can_be_joined(quick, seed):
    draw = random.Random(seed)
    sources = draw.sample(AWKWARD, draw.randint(1, 2)) + draw.sample(SENTENCES, draw.randint(1, 3))
    draw.shuffle(sources)
    version = fuse_sentences(quick, quick.parser.parse_all(sources), versions=1).best
    check_provenance(sources, version.wording)
    assert not version.left_out


@pytest.mark.parametrize("seed", range(60))
def test_choices_are_obeyed_or_a_smallest_clash_is_named(quick, seed):
    draw = random.Random(seed)
    story = draw.choice(STORIES)
    sentences = quick.parser.parse_all(story)
    graph = build_graph(sentences, quick.parser.vector, NO_CHOICES)
    keys = sorted((key for key in graph.arcs_by_key if key.kind != "source"), key=repr)
    spans = [unit.span for unit in graph.units]
    choices = Choices(
        pins=frozenset(draw.sample(keys, draw.randint(0, 2))),
        forbids=frozenset(draw.sample(keys, draw.randint(0, 2))),
        keep=frozenset(draw.sample(spans, draw.randint(0, 1))),
        cut=frozenset(draw.sample(spans, draw.randint(0, 1))),
        max_words=draw.choice([None, None, draw.randint(5, 25)]),
    )
    result = fuse_sentences(quick, sentences, choices)
    if result.conflict:
        clash = result.conflict.wishes
        assert clash
        assert search.solve(search.build(result.graph, choices, clash)) is None
        for wish in clash:
            rest = [other for other in clash if other != wish]
            assert search.solve(search.build(result.graph, choices, rest))
    for version in result.versions:
        check_tree(result.graph, version.solution)
        check_provenance(story, version.wording)
        spoken = {unit.span for unit in version.solution.spoken}
        assert choices.pins <= version.solution.keys
        assert not choices.forbids & version.solution.keys
        assert choices.keep <= spoken
        assert not choices.cut & spoken
        over = len(version.text.split()) > (choices.max_words or 1000)
        assert over == any(warning.startswith("Over the limit") for warning in version.warnings)


def test_the_same_input_gives_the_same_versions(engine):
    first, second = (fuse_sentences(engine, engine.parser.parse_all(STORIES[28])) for _ in "12")
    assert [v.text for v in first.versions] == [v.text for v in second.versions]
