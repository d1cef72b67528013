"""The ways to choose a cut. All of them are held to the same grammar, guards and limit."""

from enum import StrEnum

from copyfuse.engine import Engine
from copyfuse.graph.model import Graph
from copyfuse.scoring.cut_scores import joint_scores, path_features
from copyfuse.scoring.cutting import Reading
from copyfuse.scoring.scores import Scores


class Method(StrEnum):
    JOINT = "joint"  # words, their path and their tree at once (Thadani and McKeown 2013)
    RULES = "rules"  # the other three are from Wang et al. (2013)
    SEQUENCE = "sequence"
    TREE = "tree"


def method_scores(method: Method, reading: Reading, engine: Engine) -> Scores:
    return joint_scores(reading, path_features(reading), engine.weights)


def keeping_scores(graph: Graph) -> Scores:
    """For a text that needs no cut: every word is worth keeping, and no short cut worth taking."""
    return Scores(
        arcs={arc: -0.1 * bool(arc.features) for arc in graph.arcs},
        spoken=dict.fromkeys(graph.units, 1.0),
        lost=dict.fromkeys(graph.echoes, 0.0),
    )
