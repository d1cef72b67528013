"""Score with a profile's taste, in such a way that no guard is weaker for it.

A bound alone would not do: a liking strong enough to be felt is larger than most penalties. So a
choice with a fault is never favoured, and where a favoured choice could pay for a risk taken
elsewhere in the sentence, that risk costs more by as much as the profile could gain.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from copyfuse.editing.judging.verdicts import DOUBTED, UNREAD
from copyfuse.editing.scoring.cut_scores import SURE
from copyfuse.learning.house.tastes import (
    LEAST_FOR_A_WORD,
    MOST_FOR_A_GAP,
    MOST_FOR_A_JOIN,
    MOST_FOR_A_WORD,
    tastes_in,
)
from copyfuse.weights import Features, Weights

HOUSE_TERM = "house profile"

# A plan is open to taste only while each of these stays below its bound.
_DOUBTS = {"critic:false": 0.12, "critic:garbled": 0.3, "plan:reworded": 0.1, DOUBTED: 1, UNREAD: 1}
_LIKELY_REFERENCE = math.log(0.7)
_PROTECTED_WORDS = ("cut word:negation", "cut word:on the focus")
_LONG_PHRASE = 10  # words


@dataclass(frozen=True, eq=False)
class HouseWeights(Weights):
    """`values` stay the shipped ones, and `changes` count on top of them."""

    changes: Mapping[str, float]

    def score(self, features: Features) -> float:
        return super().score(features) + self.favour(features)

    def explain(self, features: Features) -> list[tuple[str, float, float]]:
        favour = self.favour(features)
        return [(HOUSE_TERM, 1.0, favour)] * bool(favour) + super().explain(features)

    def favour(self, features: Features) -> float:
        """What the profile adds to the shipped score of one plan, word or gap."""
        if protected := max(features.get(name, 0.0) for name in _PROTECTED_WORDS):
            return min(protected, 1.0) * self._word_reach * features.get("cut word", 0.0)
        if _is_a_risky_gap(features):
            return -self._cutting_reach
        liking = sum(
            self.changes.get(name, 0.0) * value for name, value in open_to_taste(features).items()
        )
        if size := features.get("cut word"):
            return _within(liking, LEAST_FOR_A_WORD * size, MOST_FOR_A_WORD * size)
        if "cut gap" in features:
            return _within(liking, -MOST_FOR_A_GAP, MOST_FOR_A_GAP)
        return _within(liking, 0.0, MOST_FOR_A_JOIN) if _is_join(features) else liking

    @cached_property
    def _word_reach(self) -> float:
        """The most that one word can gain on another."""
        changes = [change for name, change in self.changes.items() if name.startswith("cut word")]
        up, down = sum(c for c in changes if c > 0), sum(c for c in changes if c < 0)
        return min(up, MOST_FOR_A_WORD) - max(down, LEAST_FOR_A_WORD)

    @cached_property
    def _cutting_reach(self) -> float:
        """The most that can be gained by cutting one long phrase in place of another."""
        gaps = sum(abs(c) for name, c in self.changes.items() if name.startswith("cut gap"))
        return _LONG_PHRASE * self._word_reach + 2 * min(gaps, MOST_FOR_A_GAP)


def open_to_taste(features: Features) -> dict[str, float]:
    """What a profile may weigh of one choice: nothing, if a guard has a say in it."""
    is_protected = any(map(features.get, _PROTECTED_WORDS)) or _is_a_risky_gap(features)
    return {} if is_protected or _is_in_doubt(features) else tastes_in(features)


def _is_a_risky_gap(features: Features) -> bool:
    return features.get("cut gap:doubt", 0.0) > 1 - SURE


def _is_in_doubt(features: Features) -> bool:
    is_a_guess = features.get("merge:coreference", 0.0) < _LIKELY_REFERENCE
    return is_a_guess or any(features.get(name, 0.0) >= most for name, most in _DOUBTS.items())


def _is_join(features: Features) -> bool:
    return any(name.startswith("join:") for name in features)


def _within(value: float, least: float, most: float) -> float:
    return max(least, min(most, value))
