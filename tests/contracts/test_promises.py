"""What holds for every input and every choice, whatever the models have learned.

The inputs are drawn with fixed seeds. That copy stays on the machine is held in
`reliability/test_offline.py`.
"""

import random
import re
from dataclasses import replace
from itertools import product
from unittest.mock import patch

import pytest

import copyfuse
from copyfuse.editing.fuse import fuse_sentences
from copyfuse.editing.graph.choices import NO_CHOICES, ArcKey, ArcKind, Choices, Wish
from copyfuse.editing.proposals import plans
from copyfuse.editing.proposals.build import build_graph
from copyfuse.editing.scoring.scores import score_graph
from copyfuse.editing.solving import search
from copyfuse.editing.versions import fitting_drafts, without_limits
from promises import check_provenance, check_tree
from stand_ins import DoubtingCritic, RecklessCritic, ScriptedDrafter
from stories import AWKWARD, STORIES

SENTENCES = [sentence for story in STORIES for sentence in story]
# Few enough for the engine to remember them all, so that each is drafted once.
DRAWN = STORIES[::4]


@pytest.fixture(scope="module", params=DRAWN, ids=lambda story: story[0][:24])
def sentences(request, parser):
    return parser.parse_all(request.param)


def check_versions(result):
    sources = [sentence.text for sentence in result.graph.forest.sentences]
    assert len(result.versions) == len({version.text for version in result.versions}) <= 5
    for version in result.versions:
        check_tree(result.graph, version.solution)
        check_provenance(sources, version.wording)


def check_nothing_is_left_out(result):
    """By the engine's own account, and by the figures and negations on the page."""
    firm = re.compile(r"\d+|\b(?:not|never|allegedly)\b")
    needed = set(firm.findall(" ".join(s.text for s in result.graph.forest.sentences)))
    assert result.versions
    for version in result.versions:
        assert not version.left_out, version.text
        assert needed <= set(firm.findall(version.text)), version.text


def steerable(graph):
    return sorted((key for key in graph.arcs_by_key if key.kind is not ArcKind.SOURCE), key=repr)


def drawn_choices(graph, seed):
    draw = random.Random(f"{graph.units[0].sentence.text} {seed}")
    keys, spans = steerable(graph), [unit.span for unit in graph.units]
    return Choices(
        pins=frozenset(draw.sample(keys, draw.randint(0, 2))),
        forbids=frozenset(draw.sample(keys, draw.randint(0, 2))),
        keep=frozenset(draw.sample(spans, draw.randint(0, 1))),
        cut=frozenset(draw.sample(spans, draw.randint(0, 1))),
        max_words=draw.choice([None, None, draw.randint(5, 25)]),
        max_chars=draw.choice([*[None] * 5, draw.randint(30, 140)]),
    )


def shown(result):
    return result.conflict, [(version.wording, version.warnings) for version in result.versions]


def test_every_version_is_a_tree_of_sourced_words_with_every_fact(engine, sentences):
    result = fuse_sentences(engine, sentences)
    check_versions(result)
    check_nothing_is_left_out(result)


@pytest.mark.parametrize("seed", range(5))
def test_choices_are_obeyed_or_a_smallest_clash_is_named(engine, sentences, seed):
    choices = drawn_choices(fuse_sentences(engine, sentences, versions=1).graph, seed)
    result = fuse_sentences(engine, sentences, choices)
    assert bool(result.versions) != bool(result.conflict)
    assert not result.stale
    if result.conflict:
        clash = result.conflict.wishes
        assert clash and set(clash) <= set(choices.wishes)
        if search.solve(search.build(result.graph, choices, clash)):  # by a cut that is doubted
            assert choices.has_limit
            choices = without_limits(choices)
        assert search.solve(search.build(result.graph, choices, clash)) is None
        for wish in clash:
            rest = [other for other in clash if other != wish]
            assert search.solve(search.build(result.graph, choices, rest))
    check_versions(result)
    for version in result.versions:
        spoken = {unit.span for unit in version.solution.spoken}
        assert choices.pins <= version.solution.keys
        assert not choices.forbids & version.solution.keys
        assert choices.keep <= spoken
        assert not choices.cut & spoken
        over = len(version.text.split()) > (choices.max_words or 1000)
        over |= len(version.text) > (choices.max_chars or 1000)
        assert over == any(warning.startswith("Over the limit") for warning in version.warnings)


def test_a_pin_is_met_or_refused_with_a_reason_and_the_nearest_sentence(engine, sentences):
    usual = fuse_sentences(engine, sentences, versions=1)
    units, keys = usual.graph.units, steerable(usual.graph)
    unproposed = ArcKey.merge(usual.graph.forest.tops[0].span, units[-1].span)
    for key in (unproposed, *random.Random(0).sample(keys, min(4, len(keys)))):
        result = fuse_sentences(engine, sentences, Choices(pins=frozenset({key})), versions=1)
        if result.conflict:
            reason, nearest = result.conflict.message.split("\n")
            assert result.conflict.wishes == (Wish("pin", key),)
            assert re.match(r"This choice cannot be met, as \S+ \S+", reason)
            assert nearest == f"The nearest that works: {usual.text}"
        else:
            assert key in result.best.solution.keys


def test_of_two_pins_neither_is_blamed_alone_if_it_works_alone(engine, sentences):
    def clash(*pins):
        return fuse_sentences(engine, sentences, Choices(pins=frozenset(pins)), versions=1).conflict

    keys, draw = steerable(fuse_sentences(engine, sentences, versions=1).graph), random.Random(1)
    for _ in range(3 * (len(sentences) == 2)):
        found = clash(*draw.sample(keys, 2))
        if found and len(found.wishes) == 1:
            assert clash(found.wishes[0].target)


def test_an_untouched_sentence_comes_back_identical(by_grammar):
    for sentence in by_grammar.parser.parse_all(SENTENCES + AWKWARD):
        graph = build_graph(plans.planner_for(by_grammar, [sentence], ()), [], NO_CHOICES)
        program = search.build(graph, NO_CHOICES)
        search.maximise(program, score_graph(graph, NO_CHOICES, by_grammar.weights))
        assert next(fitting_drafts(program, NO_CHOICES))[0].wording.text == sentence.text


@pytest.mark.parametrize("seed", range(24))
def test_any_sentences_at_all_can_be_joined(engine, by_grammar, seed):
    draw = random.Random(seed)
    sources = draw.sample(AWKWARD, draw.randint(1, 2)) + draw.sample(SENTENCES, draw.randint(1, 3))
    draw.shuffle(sources)
    result = copyfuse.fuse(sources, engine=by_grammar if seed % 4 else engine)
    check_versions(result)
    check_nothing_is_left_out(result)


def test_sentences_can_be_joined_however_their_marks_fall(by_grammar):
    shapes = list(product(["{}.", "“{}.", "{}.”", "“{},” she said.", "{},” she said."], repeat=3))
    for drawn in random.Random(0).sample(shapes, 20):
        sources = list(map(str.format, drawn, ["The boat leaked", "Crews bailed", "Winds fell"]))
        result = copyfuse.fuse(sources, engine=by_grammar)
        check_versions(result)
        check_nothing_is_left_out(result)


@pytest.mark.parametrize("seed", range(8))
def test_the_promises_hold_whatever_the_drafter_writes(engine, seed):
    """Its drafts here are the sources with words dropped, swapped, doubled and made up."""
    draw = random.Random(seed)
    story = draw.choice(STORIES)

    def corrupted():
        words = " and ".join(source.rstrip(".") for source in story).split()
        at, other = draw.sample(range(len(words)), 2)
        words[at : at + 1] = draw.choice([[], [words[other]], [words[at]] * 2, ["zebras"]])
        return f"{' '.join(words)}."

    drafter = ScriptedDrafter(*(corrupted() for _ in range(6)))
    result = copyfuse.fuse(story, engine=replace(engine, drafter=drafter))
    check_versions(result)
    check_nothing_is_left_out(result)


@pytest.mark.parametrize(
    ("sources", "draft"),
    [
        (
            ["Acme launched the X1.", "The X1 has a steel case."],
            "Acme launched the X1 and has a steel case.",
        ),
        (
            ["Police said the road was shut.", "The mayor resigned."],
            "Police said the road was shut and the mayor resigned.",
        ),
        (
            ["Ada Voss sold the farm.", "Ada Voss did not sell the house."],
            "Ada Voss sold the farm and the house.",
        ),
    ],
)
def test_a_false_draft_is_not_offered_however_sure_the_drafter_is(engine, sources, draft):
    result = copyfuse.fuse(sources, engine=replace(engine, drafter=ScriptedDrafter(draft)))
    assert draft not in [result.text, *result.alternatives]


@pytest.mark.parametrize(
    "sources",
    [
        ["“We sold the boat.", "The boat was old.", "But it floated."],
        ["We sold the boat.", "The boat was old.", "It leaked,” Ada Voss said."],
        ["Ada Voss said: “I met Ivo Kern.", "Ivo Kern is a thief.", "Ivo Kern knows it.”"],
    ],
)
def test_a_quotation_that_runs_on_is_left_as_it_is(by_grammar, sources):
    result = copyfuse.fuse(sources, engine=by_grammar)
    assert [result.text, *result.alternatives] == [" ".join(sources)]


def test_nothing_moves_into_a_quotation_that_runs_past_the_selection(engine):
    def texts(*sources):
        return [version.text for version in copyfuse.fuse(sources, engine=engine).versions]

    for text in texts("The boat was old,” Ada Voss said.", "Voss is a pilot."):
        assert text.startswith("The boat was old,” ")
    for text in texts("Ada Voss is a pilot.", "She said: “The boat was old."):
        assert text.endswith("“The boat was old.")
    for text in texts("“The plan is sound,” she said.", "“We have the money."):
        assert text.endswith("We have the money.")


@pytest.mark.parametrize("story", [DRAWN[0], STORIES[22], STORIES[28]], ids=["pair", "22", "28"])
def test_the_same_input_and_choices_give_the_same_answer_whatever_is_remembered(engine, story):
    def fuse(choices):
        return fuse_sentences(engine, engine.parser.parse_all(story), choices)

    graph = fuse(NO_CHOICES).graph
    clicks = [NO_CHOICES, *(drawn_choices(graph, seed) for seed in range(3))]
    first = [shown(fuse(choices)) for choices in clicks]
    for remembering in (plans._planner, engine.drafter.draft, engine.critic.references):
        remembering.cache_clear()
    engine.critic._verdicts.clear()
    assert [shown(fuse(choices)) for choices in reversed(clicks)] == first[::-1]


def test_a_click_never_calls_the_drafter(engine):
    drafter = ScriptedDrafter("Officers stopped a lorry driver who had ignored two red lights.")
    watched, sentences = replace(engine, drafter=drafter), engine.parser.parse_all(STORIES[4])
    graph = fuse_sentences(watched, sentences).graph
    unproposed = NO_CHOICES.pin(ArcKey.merge(graph.units[0].span, graph.units[-1].span))
    for choices in (unproposed, *(drawn_choices(graph, seed) for seed in range(8))):
        fuse_sentences(watched, sentences, choices)
    assert drafter.calls == 1


@pytest.mark.parametrize("after", ["The council will not say.", "Why now?"])
def test_a_question_that_cannot_be_joined_stays_a_sentence_of_its_own(engine, after):
    result = copyfuse.fuse(["Who pays?", after], engine=engine)
    assert result.text == f"Who pays? {after}"
    assert "stays a sentence of its own" in result.warnings[-1]
    assert not any("—" in text for text in result.alternatives)


def test_no_sentence_is_cut_in_the_middle_of_a_quotation(engine):
    middle = "The boat was very old and leaked badly in the winter months."
    speech = ["“We sold the boat.", middle, "It had to go,” the owner said at a meeting on Monday."]
    reckless = replace(engine, critic=RecklessCritic(engine.critic))
    assert middle in copyfuse.shorten(speech, max_words=18, engine=reckless).text


def test_common_facts_that_cannot_safely_be_said_are_refused_in_words(engine):
    doubting = replace(engine, critic=DoubtingCritic(engine.critic, lambda edit: True))
    sources = ["A storm flooded 200 homes on Monday.", "A storm flooded 200 homes in Tollan."]
    result = copyfuse.fuse(sources, common=True, engine=doubting)
    assert not result.versions and "Keep everything instead" in result.conflict.message


def test_a_draft_that_failed_is_asked_for_again(engine):
    drafter = ScriptedDrafter()
    flaky = replace(engine, drafter=drafter)
    stopping = patch.object(drafter, "draft", side_effect=copyfuse.CopyfuseError("It stopped."))
    with stopping, pytest.raises(copyfuse.CopyfuseError, match="It stopped"):
        copyfuse.fuse(STORIES[4], engine=flaky)
    assert copyfuse.fuse(STORIES[4], engine=flaky).versions and drafter.calls == 1
