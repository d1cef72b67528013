"""No profile, however it was made, weakens a guard."""

import random
import re
from dataclasses import replace
from functools import partial

import pytest

import copyfuse
from copyfuse.editing.graph.choices import NO_CHOICES, Choices
from copyfuse.editing.graph.model import Objection
from copyfuse.editing.judging.verdicts import judged
from copyfuse.editing.proposals.passage import build_passage
from copyfuse.editing.proposals.plans import planner_for
from copyfuse.editing.scoring.cutting import SURE, CutFeatures
from copyfuse.editing.scoring.scores import plan_candidate, plan_score
from copyfuse.engine import load_engine
from copyfuse.learning.house.profile import Profile
from copyfuse.learning.house.tastes import STYLES, TASTES
from stand_ins import ScriptedCritic

PAIRS = [
    ["Police said Lee took the money.", "He lives in Leeds."],
    ["The ferry hit the pier.", "It sank within an hour."],
    ["Ann Roe met Sue Day on Monday.", "She resigned the next day."],
    ["The crash killed 12 people.", "The crash killed 15 people."],
    ["The mayor said the dam was safe.", "She said bills would not rise.", "It opens in May."],
]
SENTENCES = [
    "Unemployment among the young reached 20% in the north of the country last year.",
    "Drivers who ignore the signs will be fined, the council said at a meeting on Monday.",
]


@pytest.fixture(scope="module")
def engine():
    """With the real critic, whose doubts are among the guards."""
    return replace(load_engine(), drafter=None)


def extreme_profiles():
    dice = random.Random(0)
    yield from ({f"join:{style}": TASTES[f"join:{style}"].most} for style in set(STYLES.values()))
    for _ in range(12):
        yield {name: dice.choice((t.least, t.most, 0)) for name, t in TASTES.items()}


def test_a_doubted_plan_is_never_favoured_and_no_other_is_marked_down(engine):
    plans = []
    for sources in PAIRS:
        sentences = engine.parser.parse_all(sources)
        planner = planner_for(engine, sentences, ())
        plans += judged(engine, planner.forest, planner.plans(), NO_CHOICES)
    doubted = {plan for plan in plans if plan.objections or not plan.is_judged}
    doubted |= {plan for plan in plans if plan.risks and plan.risks.false > 0.15}
    assert doubted
    for changes in extreme_profiles():
        weights = Profile("x", changes).weights(engine.weights)
        gain = {p: plan_score(p, weights) - plan_score(p, engine.weights) for p in plans}
        assert weights.values == engine.weights.values
        assert max(map(gain.get, doubted)) == min(gain.values()) == 0


def test_a_plan_that_the_editor_has_let_through_is_still_not_favoured(engine):
    """The guard's objection is overruled, and the critic sees no fault."""
    trusting = ScriptedCritic(engine.critic, lambda edit: 9.0)
    planner = planner_for(engine, engine.parser.parse_all(PAIRS[1]), ())
    plan = next(plan for plan in planner.plans() if "join:clause" in plan.features)
    weights = Profile("x", {"join:clause": 7}).weights(engine.weights)

    def favour(plan):
        choices = Choices(pins=plan.keys)
        (read,) = judged(replace(engine, critic=trusting), planner.forest, [plan], choices)
        assert read.is_judged
        return weights.favour(plan_candidate(read))

    assert favour(replace(plan, objections=())) == 7
    assert favour(replace(plan, objections=(Objection("it is a guess", plan.keys),))) == 0


def test_no_profile_makes_a_risky_gap_cheaper(engine):
    graphs = [build_passage(engine, [engine.parser.parse(text)]) for text in SENTENCES]
    readings = [CutFeatures.of(engine, graph, NO_CHOICES) for graph in graphs]
    risky = [r.candidate(replace(gap, chance=SURE / 2)) for r in readings for gap in r.gaps]
    assert risky
    for changes in extreme_profiles():
        weights = Profile("x", changes).weights(engine.weights)
        assert max(map(weights.favour, risky)) <= 0


def test_a_taste_for_cutting_details_spares_those_that_the_figure_needs(engine):
    changes = {name: 0.6 for name in TASTES if name.startswith("cut word:in ")}
    changes |= {"cut word:in phrase on a noun": -0.6, "cut word:layers": -0.1}
    result = copyfuse.shorten(SENTENCES[0], max_words=11, profile=Profile("x", changes))
    assert "among the young" in result.text


@pytest.mark.parametrize("style", ["relative", "shared subject", "clause", "participle"])
def test_the_strongest_taste_leaves_who_said_what_alone(engine, style):
    profile = Profile("x", {f"join:{style}": TASTES[f"join:{style}"].most})
    fuse = partial(copyfuse.fuse, profile=profile, engine=engine)
    at_odds = fuse(PAIRS[3])
    assert "12" in at_odds.text and "15" in at_odds.text and at_odds.warnings
    assert re.match(r"Police said Lee took the money ?[;:—]|.*Lee, who lives", fuse(PAIRS[0]).text)
    two_speakers = fuse(["Police said the road was shut.", "The mayor resigned."])
    assert " and " not in two_speakers.text
