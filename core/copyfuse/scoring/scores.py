"""What each choice in a graph is worth under some weights."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from copyfuse.graph.choices import Choices, Mode
from copyfuse.graph.model import Arc, Features, Graph, Unit, UnitKind
from copyfuse.scoring.weights import Weights


@dataclass(frozen=True, eq=False)
class Scores:
    arcs: Mapping[Arc, float]
    spoken: Mapping[Unit, float]
    lost: Mapping[Unit, float]
    and_after_and: float = 0.0
    # For cutting a unit from a head that stays.
    cuts: Mapping[Unit, float] = field(default_factory=dict)
    risky: frozenset[Unit] = frozenset()  # the cuts that may change the meaning
    # For each stretch, by its first and last unit, that the path of kept words may jump.
    gaps: Mapping[tuple[Unit, Unit], float] = field(default_factory=dict)


def score_graph(graph: Graph, choices: Choices, weights: Weights) -> Scores:
    common = choices.mode is Mode.COMMON
    return Scores(
        arcs={arc: weights.score(arc.features) for arc in graph.arcs},
        spoken={unit: weights.score(word_features(graph, unit, choices)) for unit in graph.units},
        lost={
            unit: 0.0 if common else weights.score(loss_features(graph, unit, choices))
            for unit in graph.echoes
        },
        and_after_and=weights.score({"and after and": 1}),
    )


def word_features(graph: Graph, unit: Unit, choices: Choices) -> Features:
    # Facts are priced by their loss; only a function word is free to come or go.
    features = {} if unit in graph.echoes or graph.rewordable else {f"word:{unit.head.pos}": 1.0}
    if choices.mode is Mode.COMMON:
        if unit in graph.echoes:
            features["word:common" if unit in graph.common else "word:not common"] = 1
    elif graph.echoes.get(unit):
        features["word:said twice"] = 1
    return features


def loss_features(graph: Graph, unit: Unit, choices: Choices) -> Features:
    if not choices.has_limit and unit in graph.rewordable:
        return {
            "word:reworded": 1,
            "word:reworded resemblance": graph.rewordable[unit],
            "word:reworded name": unit.kind is not UnitKind.WORD,
        }
    return {"word:lost": 1}  # under a limit, `cut_scores.fitting_scores` prices each loss
