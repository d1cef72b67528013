"""The one learner of linear weights: a log-linear choice among options.

Logistic regression is a choice between some features and none, and ranking a choice between two.
Unlike a perceptron's, its answer does not depend on the order of the examples.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import astuple, dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import Bounds, minimize
from scipy.sparse import csr_array

from copyfuse.weights import Features

Vector = NDArray[np.float64]


@dataclass(frozen=True, slots=True)
class Option:
    features: Features
    is_right: bool
    score: float = 0.0  # what it has already, from weights that are not being learned


@dataclass(frozen=True, slots=True)
class Decision:
    """Any one of the right options will do."""

    options: Sequence[Option]
    weight: float = 1.0


@dataclass(frozen=True, slots=True)
class Prior:
    """What is expected of a weight before any example is seen."""

    spread: float
    centre: float = 0.0
    least: float = -math.inf
    most: float = math.inf


def yes_or_no(features: Features, is_so: bool, weight: float = 1.0) -> Decision:
    """Teaches that the features score the log-odds of yes."""
    return Decision((Option(features, is_so), Option({}, not is_so)), weight)


def fit_weights(
    decisions: Sequence[Decision],
    prior_of: Callable[[str], Prior],
    *,
    whim: float = 0.0,
    heavy_tails: bool = False,
    pause: Callable[[], None] = lambda: None,
) -> dict[str, float]:
    """The likeliest weight of each feature that occurs. Raising from `pause` cancels.

    `whim` is the share of decisions made for reasons that no feature shows, which caps the pull
    of an odd one. The prior is Gauss's, or with `heavy_tails` Cauchy's.
    """
    options = [option for decision in decisions for option in decision.options]
    names = sorted({name for option in options for name in option.features})
    if not names:
        return {}
    table = _table(options, names)
    spread, centre, least, most = np.array([astuple(prior_of(name)) for name in names]).T
    given = np.array([option.score for option in options])
    if_right = np.where([option.is_right for option in options], 0.0, -np.inf)
    sizes = [len(decision.options) for decision in decisions]
    firsts = np.cumsum([0, *sizes[:-1]])
    counts = np.array([decision.weight for decision in decisions])

    # Steps of one spread keep a feature's scale from slowing the search. But heavy tails have
    # several optima, and saved profiles hold those that plain steps reach.
    step = np.ones(len(names)) if heavy_tails else spread

    def cost(steps: Vector) -> tuple[float, Vector]:
        pause()
        scores, stray = given + table @ (centre + step * steps), step * steps / spread
        chances = scores - np.repeat(np.logaddexp.reduceat(scores, firsts), sizes)  # in logarithms
        right = np.logaddexp.reduceat(chances + if_right, firsts)
        explained = np.logaddexp(right, math.log(whim)) if whim else right
        shares = chances - np.repeat(explained, sizes)
        pull = np.exp(shares + if_right) - np.exp(shares + np.repeat(right, sizes))
        penalty = np.log1p(stray**2) if heavy_tails else stray**2 / 2
        restraint = 2 * stray / (1 + stray**2) if heavy_tails else stray
        slope = restraint / spread - table.T @ (np.repeat(counts, sizes) * pull)
        return penalty.sum() - counts @ explained, step * slope

    bounds = Bounds((least - centre) / step, (most - centre) / step)
    best = minimize(cost, np.zeros(len(names)), jac=True, method="L-BFGS-B", bounds=bounds).x
    return dict(zip(names, (centre + step * best).tolist(), strict=True))


def _table(options: Sequence[Option], names: Sequence[str]) -> csr_array:
    column = {name: number for number, name in enumerate(names)}
    values = np.fromiter((value for o in options for value in o.features.values()), np.float64)
    columns = np.fromiter((column[name] for o in options for name in o.features), np.int32)
    starts = np.cumsum([0, *(len(option.features) for option in options)])
    return csr_array((values, columns, starts), shape=(len(options), len(names)))
