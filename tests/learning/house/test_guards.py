"""No profile, however it was made, weakens a guard."""

import random

import pytest

import copyfuse
from copyfuse.editing.graph.choices import NO_CHOICES, Choices
from copyfuse.editing.proposals.build import build_graph
from copyfuse.editing.scoring import hand_set
from copyfuse.editing.scoring.cut_scores import risky_cuts
from copyfuse.editing.shorten import read
from copyfuse.learning.house.profile import Profile
from copyfuse.learning.house.tastes import STYLES, TASTES

MATTERS_OF_STYLE = {"needless copula", "long interruption"}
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


def extreme_profiles():
    dice = random.Random(0)
    yield from ({f"join:{style}": TASTES[f"join:{style}"].most} for style in set(STYLES.values()))
    for _ in range(12):
        yield {name: dice.choice((t.least, t.most, 0)) for name, t in TASTES.items()}


def test_a_join_with_a_fault_never_gains_on_any_other(engine):
    graphs = [build_graph(engine.parser.parse_all(p), engine.vectors.of, NO_CHOICES) for p in PAIRS]
    penalties = {name for name, weight in hand_set.FIXED.items() if weight < 0} - MATTERS_OF_STYLE
    arcs = [arc for graph in graphs for arc in graph.arcs]
    faulty = {arc for arc in arcs if any(map(arc.features.get, penalties))}
    joins = [arc for arc in arcs if arc.kind == "join"]
    doubtful = [arc for arc in arcs if arc.features.get("doubtful")]
    assert doubtful and faulty.intersection(joins)
    for changes in extreme_profiles():
        weights = Profile("x", changes).weights(engine.weights)
        gain = {
            arc: weights.score(arc.features) - engine.weights.score(arc.features) for arc in arcs
        }
        assert weights.values == engine.weights.values
        assert max(gain[arc] for arc in faulty) <= 0
        assert min(gain[arc] for arc in joins if arc not in faulty) >= 0
        # Nor can a favoured join pay for the doubtful merge that it rests on.
        assert max(map(gain.get, joins)) + max(map(gain.get, doubtful)) <= 1e-9


def test_the_same_cuts_bring_a_warning_under_every_profile(engine):
    for text in SENTENCES:
        reading = read(engine, [engine.parser.parse(text)], Choices(max_words=8))
        risky = risky_cuts(reading, engine.weights)
        for changes in extreme_profiles():
            assert risky_cuts(reading, Profile("x", changes).weights(engine.weights)) == risky


def test_a_taste_for_cutting_details_spares_those_that_the_figure_needs(engine):
    changes = {name: 0.6 for name in TASTES if name.startswith("cut word:in ")}
    changes |= {"cut word:in phrase on a noun": -0.6, "cut word:layers": -0.1}
    result = copyfuse.shorten(SENTENCES[0], max_words=11, profile=Profile("x", changes))
    assert "among the young" in result.text


@pytest.mark.parametrize("style", ["relative", "shared subject", "clause", "participle"])
def test_the_strongest_taste_leaves_who_said_what_alone(engine, style):
    profile = Profile("x", {f"join:{style}": TASTES[f"join:{style}"].most})
    two_claims = copyfuse.fuse(PAIRS[4][:2], profile=profile)
    assert two_claims.text.count("said") == 1
    at_odds = copyfuse.fuse(PAIRS[3], profile=profile)
    assert "12" in at_odds.text and "15" in at_odds.text and at_odds.warnings
    reported, usual = copyfuse.fuse(PAIRS[0], profile=profile), copyfuse.fuse(PAIRS[0])
    assert (reported.text, reported.warnings) == (usual.text, usual.warnings)
