"""Learn what features are worth, from marks on edits that the critic was not taught."""

from collections.abc import Sequence

from copyfuse.learning.loglinear import Prior, fit_weights, yes_or_no
from copyfuse.training.rows import MarkedEdit
from copyfuse.weights import Features

Marked = tuple[Features, MarkedEdit]

_PRINTABLE = {1: 0.0, 2: 0.0, 3: 0.15, 4: 0.85, 5: 1.0}  # readers differ over 3 and 4
_SPREAD = 0.55
_SPREAD_OF_A_TRAIT = 0.165  # there are many, each seldom seen, so they are held nearer to zero


def odds_of_printing(marked: Sequence[Marked]) -> dict[str, float]:
    """Weights under which an edit scores the log-odds that it is printable."""
    decisions = [
        yes_or_no(features, is_so, share)
        for features, mark in marked
        for is_so, share in ((True, _PRINTABLE[mark.score]), (False, 1 - _PRINTABLE[mark.score]))
    ]
    found = fit_weights(decisions, lambda n: Prior(_SPREAD_OF_A_TRAIT if "|" in n else _SPREAD))
    return {name: rounded for name, weight in found.items() if (rounded := round(weight, 3))}
