"""The ways to choose a cut. All of them are held to the same grammar, guards and limit."""

from enum import StrEnum

from copyfuse.editing.scoring.cut_scores import joint_scores
from copyfuse.editing.scoring.cutting import CutFeatures
from copyfuse.editing.scoring.scores import Scores, word_scores
from copyfuse.editing.scoring.tagging import keep_chances
from copyfuse.editing.shortening.beam import beam_search
from copyfuse.editing.shortening.trimmer import trim
from copyfuse.engine import Engine


class Method(StrEnum):
    JOINT = "joint"  # words, their path and their tree at once (Thadani and McKeown 2013)
    RULES = "rules"  # the other three are from Wang et al. (2013)
    SEQUENCE = "sequence"
    TREE = "tree"


def method_scores(method: Method, reading: CutFeatures, engine: Engine) -> Scores:
    weights = engine.weights
    match method:
        case Method.JOINT:
            return joint_scores(reading, weights)
        case Method.SEQUENCE:
            chances = keep_chances(reading, weights)
            steered = {u: chance + reading.steering(u, weights) for u, chance in chances.items()}
            return word_scores(reading.graph, steered)
        case Method.RULES:
            kept = trim(reading)
        case Method.TREE:
            kept = beam_search(reading, weights, engine.language_model)
    # The solver then finds the nearest tree that obeys the guards, the editor and the limit.
    return word_scores(reading.graph, {u: 1.0 if u in kept else -0.01 for u in reading.graph.units})
