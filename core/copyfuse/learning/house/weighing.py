"""Score with a profile's taste, in such a way that no guard is weaker for it.

A bound alone would not do: a liking strong enough to be felt is larger than most penalties. So a
choice with a fault is never favoured, and where a favoured choice could pay for a risk taken
elsewhere in the sentence, that risk costs more by as much as the profile could gain.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from copyfuse.learning.house.tastes import (
    LEAST_FOR_A_WORD,
    MOST_FOR_A_GAP,
    MOST_FOR_A_JOIN,
    MOST_FOR_A_WORD,
    tastes_in,
)
from copyfuse.weights import Candidate, Weights

_LONG_PHRASE = 10  # words


@dataclass(frozen=True, eq=False)
class HouseWeights(Weights):
    """`values` stay the shipped ones, and `changes` count on top of them."""

    changes: Mapping[str, float]

    def favour(self, candidate: Candidate) -> float:
        liking = Weights(self.changes).score(open_to_taste(candidate))
        match candidate.kind:
            case "word" if candidate.guarded:
                return candidate.guarded * self._word_reach * candidate.words
            case "word":
                size = candidate.words
                return _within(liking, LEAST_FOR_A_WORD * size, MOST_FOR_A_WORD * size)
            case "gap" if candidate.guarded:
                return -self._cutting_reach
            case "gap":
                return _within(liking, -MOST_FOR_A_GAP, MOST_FOR_A_GAP)
        return _within(liking, 0.0, MOST_FOR_A_JOIN)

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


def open_to_taste(candidate: Candidate) -> dict[str, float]:
    """What a profile may weigh of one choice: nothing, if a guard has a say in it."""
    return {} if candidate.guarded else tastes_in(candidate.features)


def _within(value: float, least: float, most: float) -> float:
    return max(least, min(most, value))
