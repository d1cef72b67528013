"""Turn the features of a cut into the solver's scores."""

from dataclasses import replace

from copyfuse.editing.graph.model import Unit
from copyfuse.editing.scoring.cutting import SURE, CutFeatures
from copyfuse.editing.scoring.scores import Scores
from copyfuse.weights import Weights

# However little a word says, cutting it when there is room for it is a fault.
_LEAST_WORTH = 0.15
_OVER_THE_CRITIC = 6.0


def word_worths(reading: CutFeatures, weights: Weights) -> dict[Unit, float]:
    return {u: max(_LEAST_WORTH, weights.worth(found)) for u, found in reading.words.items()}


def joint_scores(reading: CutFeatures, weights: Weights) -> Scores:
    graph = reading.graph
    return Scores(
        arcs=dict.fromkeys(graph.arcs, 0.0),
        spoken=word_worths(reading, weights),
        lost=dict.fromkeys(graph.aligned_units, 0.0),
        gaps={gap: min(0.0, weights.worth(found)) for gap, found in reading.gaps.items()},
    )


def merit_scores(joint: Scores, reading: CutFeatures, weights: Weights) -> Scores:
    """For ranking sound cuts, where what the editor wants must outweigh the critic's own taste."""
    wanted = {
        unit: weights.favour(found) + reading.steering(unit, weights)
        for unit, found in reading.words.items()
    }
    spoken = {u: worth + _OVER_THE_CRITIC * wanted[u] for u, worth in joint.spoken.items()}
    return replace(joint, spoken=spoken)


def fitting_scores(whole: Scores, reading: CutFeatures, weights: Weights) -> Scores:
    """A fusion's scores, with what it leaves out priced as shortening prices it."""
    graph, forest = reading.graph, reading.forest
    # A phrase that another sentence says anyway is no cut.
    phrases = {
        unit: reading.phrase_gap(unit)
        for unit in forest.parents
        if not all(
            map(
                graph.aligned_units.get,
                filter(graph.aligned_units.__contains__, forest.phrase(unit)),
            )
        )
        or graph.aligned_units.keys().isdisjoint(forest.phrase(unit))
    }
    scale = weights.values["cut fusion:scale"]  # no liking for a join should cost a fact
    prices = {u: min(0.0, weights.worth(reading.candidate(gap))) for u, gap in phrases.items()}
    risky = frozenset(unit for unit, gap in phrases.items() if gap.chance < SURE)
    if not reading.choices.has_limit or graph.common:
        return replace(whole, cuts=prices, risky=risky)
    worths, lost = word_worths(reading, weights), {}
    for unit, twins in graph.aligned_units.items():
        news = {"cut fusion:first sentence": unit.source == 0, "cut fusion:said twice": bool(twins)}
        # A fact said twice is lost twice.
        lost[unit] = -scale * (worths[unit] + weights.score(news)) / (1 + len(twins))
    cuts = {unit: scale * price for unit, price in prices.items()}
    return replace(whole, lost=lost, cuts=cuts, risky=risky)
