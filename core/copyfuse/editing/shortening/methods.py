"""The ways to choose a cut. All of them are held to the same grammar, guards and limit."""

from collections.abc import Mapping
from enum import StrEnum

from copyfuse.editing.graph.model import Graph, Unit
from copyfuse.editing.scoring.cut_scores import joint_scores, path_features
from copyfuse.editing.scoring.cutting import Reading
from copyfuse.editing.scoring.scores import Scores
from copyfuse.editing.scoring.tagging import keep_chances
from copyfuse.editing.shortening.beam import beam_search
from copyfuse.editing.shortening.trimmer import trim
from copyfuse.engine import Engine
from copyfuse.text.wording import count_words


class Method(StrEnum):
    JOINT = "joint"  # words, their path and their tree at once (Thadani and McKeown 2013)
    RULES = "rules"  # the other three are from Wang et al. (2013)
    SEQUENCE = "sequence"
    TREE = "tree"


def method_scores(method: Method, reading: Reading, engine: Engine) -> Scores:
    weights = engine.weights
    match method:
        case Method.JOINT:
            return joint_scores(reading, path_features(reading), weights)
        case Method.SEQUENCE:
            chances = keep_chances(reading, weights)
            steered = {u: chance + reading.steering(u, weights) for u, chance in chances.items()}
            return _word_scores(reading.graph, steered)
        case Method.RULES:
            kept = trim(reading)
        case Method.TREE:
            kept = beam_search(reading, weights, engine.language_model)
    # The solver then finds the nearest tree that obeys the guards, the editor and the limit.
    return _word_scores(
        reading.graph, {u: 1.0 if u in kept else -0.01 for u in reading.graph.units}
    )


def keeping_scores(graph: Graph) -> Scores:
    """For a text that needs no cut: every word is worth keeping, and no short cut worth taking."""
    return _word_scores(graph, dict.fromkeys(graph.units, 1.0))


def _word_scores(graph: Graph, each_word: Mapping[Unit, float]) -> Scores:
    return Scores(
        arcs={arc: -2.0 * bool(arc.features) for arc in graph.arcs},
        spoken={unit: score * count_words(unit.text) for unit, score in each_word.items()},
        lost=dict.fromkeys(graph.echoes, 0.0),
    )
