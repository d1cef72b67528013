"""Turn the features of a cut into the solver's scores."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Protocol

from copyfuse.editing.graph.gaps import Gap, possible_gaps
from copyfuse.editing.graph.model import Forest, Unit
from copyfuse.editing.scoring.cutting import Reading
from copyfuse.editing.scoring.jumps import Jump
from copyfuse.editing.scoring.scores import Scores
from copyfuse.weights import Features, Weights

# However little a word says, cutting it when there is room for it is a fault.
_LEAST_WORTH = 0.15
RISKY_TIE = 1.8  # a tie this strong shows some sign that the phrase is needed


class Listener(Protocol):
    def log_probabilities(self, texts: Sequence[str]) -> list[float]: ...

    def token_log_probabilities(self, text: str) -> list[tuple[int, int, float]]: ...


def surprisal_at(listener: Listener, text: str) -> dict[int, float]:
    """For each character, the surprisal of the token that holds it."""
    tokens = listener.token_log_probabilities(text)
    return {place: -score for start, end, score in reversed(tokens) for place in range(start, end)}


def surprisals(forest: Forest, listener: Listener | None) -> dict[Unit, float]:
    if listener is None:
        return {}
    listener.log_probabilities([s.text for s in forest.sentences])  # one batch is quicker
    places = [surprisal_at(listener, sentence.text) for sentence in forest.sentences]
    return {unit: places[unit.source].get(unit.span.start, 0.0) for unit in forest.units}


def path_features(reading: Reading) -> dict[Gap, Features]:
    # A bond that the editor's own cut may break cannot be used to rule gaps out.
    steered = reading.choices.cut or reading.choices.forbids
    bound = frozenset() if steered else reading.bound
    jumps = {gap: Jump(reading.forest, *gap) for gap in possible_gaps(reading.graph, bound)}
    return {gap: jump.features() for gap, jump in jumps.items() if steered or not jump.is_broken}


def word_worths(reading: Reading, weights: Weights) -> dict[Unit, float]:
    return {u: max(_LEAST_WORTH, weights.score(found)) for u, found in reading.words.items()}


def cut_prices(reading: Reading, weights: Weights) -> dict[Unit, float]:
    return {unit: -max(0.0, weights.score(found)) for unit, found in reading.ties.items()}


def risky_cuts(reading: Reading, weights: Weights) -> frozenset[Unit]:
    return frozenset(u for u, price in cut_prices(reading, weights).items() if -price >= RISKY_TIE)


def joint_scores(reading: Reading, path: Mapping[Gap, Features], weights: Weights) -> Scores:
    worths = word_worths(reading, weights)
    arcs = {}
    for arc in reading.graph.arcs:
        # A short cut may make a cut cheap, but never better than no cut at all.
        saved = sum(worths[unit] for unit in arc.silences or arc.excludes)
        arcs[arc] = min(weights.score(arc.features), max(0.0, saved - _LEAST_WORTH))
    return Scores(
        arcs=arcs,
        spoken=worths,
        lost=dict.fromkeys(reading.graph.echoes, 0.0),
        cuts=cut_prices(reading, weights),
        risky=risky_cuts(reading, weights),
        gaps={gap: min(0.0, weights.score(found)) for gap, found in path.items()},
    )


def fitting_scores(whole: Scores, reading: Reading, weights: Weights) -> Scores:
    """A fusion's scores, with what it loses to a limit priced as shortening prices it."""
    graph, forest = reading.graph, reading.forest
    scale = weights.values["cut fusion:scale"]  # no liking for a join should cost a fact
    worths = word_worths(reading, weights)
    lost = {}
    for unit, twins in graph.echoes.items():
        news = {
            "cut fusion:first sentence": unit.source == 0,
            "cut fusion:said twice": bool(twins),
            "cut fusion:main clause": reading.is_central(unit),
        }
        # A fact said twice is lost twice.
        lost[unit] = -scale * (worths[unit] + weights.score(news)) / (1 + len(twins))
    cuts = {
        unit: scale * price
        for unit, price in cut_prices(reading, weights).items()
        if any(graph.echoes.get(u) == () for u in forest.phrase(unit))
    }
    return replace(
        whole, lost=lost, cuts=cuts, risky=risky_cuts(reading, weights).intersection(cuts)
    )
