"""The head-driven beam search of Wang et al. (2013), reranked by their MULTI score."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from statistics import fmean

from copyfuse.editing.graph.model import Unit
from copyfuse.editing.scoring.cutting import CutFeatures
from copyfuse.editing.scoring.tagging import FATES, fate_log_chances
from copyfuse.editing.shortening.room import share_of_limit
from copyfuse.models.language_model import LanguageModel
from copyfuse.weights import Weights

_WIDTH = 4  # for each band of length, or the beam would fill with the shortest
_BANDS = 12
_RERANKED = 4


@dataclass(frozen=True, slots=True)
class _Guess:
    score: float
    kept: frozenset[Unit]
    opened: frozenset[Unit]  # kept in part, so their dependents are still to be settled
    last: str  # the fate of the node just settled


def beam_search(reading: CutFeatures, weights: Weights, model: LanguageModel | None) -> set[Unit]:
    forest, choices = reading.forest, reading.choices

    @cache
    def core(head: Unit) -> frozenset[Unit]:
        bound = (core(child) for child in forest.children(head) if child in reading.bound)
        return frozenset({head}).union(*bound)

    @cache
    def chances(unit: Unit, sibling: str) -> dict[str, float]:
        return fate_log_chances(reading, unit, sibling, weights)

    def settled(guess: _Guess, unit: Unit, first: bool) -> Iterator[_Guess]:
        if forest.parents[unit] not in guess.opened:
            yield guess
            return
        for fate in FATES:
            if (fate == "gone" and unit in reading.bound) or (
                fate == "part" and not forest.children(unit)
            ):
                continue
            added = {"whole": forest.phrase(unit), "part": core(unit), "gone": ()}[fate]
            score = guess.score + chances(unit, "" if first else guess.last)[fate]
            opened = guess.opened | {unit} if fate == "part" else guess.opened
            yield _Guess(score, guess.kept.union(added), opened, fate)

    least = frozenset[Unit]().union(*map(core, forest.tops))
    beam = [_Guess(0.0, least, frozenset(forest.tops), "")]
    heads = list(forest.tops)
    for head in heads:  # grows as it goes, so a head is settled before its dependents
        for place, unit in enumerate(forest.children(head)):
            bands: dict[int, list[_Guess]] = {}
            grown = (new for guess in beam for new in settled(guess, unit, not place))
            for guess in sorted(grown, key=lambda guess: -guess.score):
                if (share := share_of_limit(guess.kept, choices)) <= 1:
                    bands.setdefault(int(share * _BANDS), []).append(guess)
            beam = [guess for band in bands.values() for guess in band[:_WIDTH]]
            heads.append(unit)
    return set(_best(beam, reading, weights, model) if beam else least)


def _best(
    beam: list[_Guess], reading: CutFeatures, weights: Weights, model: LanguageModel | None
) -> frozenset[Unit]:
    topic, size = reading.topic, len(reading.forest.units)
    scores: dict[frozenset[Unit], float] = {}
    for guess in beam:
        units = sorted(guess.kept, key=lambda unit: unit.index)
        features = {
            "multi:maxent": guess.score / size,
            "multi:length": share_of_limit(units, reading.choices),
            "multi:relevance": sum(map(topic.relevance, units)),
            "multi:importance": fmean(map(topic.importance, units)),
            "multi:redundancy": fmean(map(topic.redundancy, units)),
        }
        scores[guess.kept] = max(weights.score(features), scores.get(guess.kept, float("-inf")))
    leaders = sorted(scores, key=lambda kept: -scores[kept])[:_RERANKED]
    if model and len(leaders) > 1 and len(reading.forest.tops) == 1:
        texts = [" ".join(u.text for u in reading.forest.units if u in kept) for kept in leaders]
        for kept, fluency in zip(leaders, model.log_probabilities(texts), strict=True):
            scores[kept] += weights.score({"multi:fluency": fluency / len(kept)})
    return max(leaders, key=scores.__getitem__)
