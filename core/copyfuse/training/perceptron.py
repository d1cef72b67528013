"""An averaged structured perceptron with a committee (Collins 2002; Elsas et al. 2008).

It knows nothing of sentences: the caller says what is predicted, what is right, and the loss.
"""

import random
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass
from typing import TypeVar

from copyfuse.weights import Features, Weights

Example = TypeVar("Example")

_COMMITTEE = 30  # samples that vote
_DECIMALS = 4


@dataclass(frozen=True, slots=True)
class Mistake:
    predicted: Features
    oracle: Features
    loss: float  # how much worse the prediction is than the oracle


def train(
    examples: Sequence[Example],
    mistake: Callable[[Example, Weights], Mistake | None],
    start: Weights,
    *,
    fixed: Set[str] = frozenset(),
    epochs: int = 3,
    rate: float = 0.05,
    on_step: Callable[[int, int], None] = lambda done, total: None,
) -> dict[str, float]:
    """The learned weights, without the `fixed` ones. The same examples give the same result.

    The running average is sampled at even steps. Each sample is credited with the share of
    examples that were right since the one before, and the best samples vote by that credit.
    """
    current = dict(start.values)
    weights = Weights(current)  # a live view
    # Each update times its step, from which the average follows.
    drift: dict[str, float] = defaultdict(float)
    members: list[tuple[float, dict[str, float]]] = []
    order, shuffler = list(examples), random.Random(0)
    total = epochs * len(order)
    stride, right = max(1, total // (2 * _COMMITTEE)), 0
    for step in range(total):
        if step % len(order) == 0:
            shuffler.shuffle(order)
        found = mistake(order[step % len(order)], weights)
        if found is None or found.loss <= 0:
            right += 1
        else:
            for name, change in _difference(found).items():
                if name not in fixed:
                    current[name] = current.get(name, 0.0) + rate * found.loss * change
                    drift[name] += step * rate * found.loss * change
        if (step + 1) % stride == 0:
            average = {name: value - drift[name] / (step + 1) for name, value in current.items()}
            members.append((right / stride, average))
            right = 0
        on_step(step + 1, total)
    voters = sorted(members, key=lambda member: member[0])[-_COMMITTEE:]  # the later of equals
    return {
        name: value for name, value in _vote(voters or [(1, current)]).items() if name not in fixed
    }


def _difference(mistake: Mistake) -> dict[str, float]:
    names = dict.fromkeys((*mistake.oracle, *mistake.predicted))
    changes = {name: mistake.oracle.get(name, 0) - mistake.predicted.get(name, 0) for name in names}
    return {name: change for name, change in changes.items() if change}


def _vote(members: Sequence[tuple[float, Mapping[str, float]]]) -> dict[str, float]:
    credits = [credit or 1e-9 for credit, _ in members]
    names = sorted({name for _, values in members for name in values})
    return {
        name: round(
            sum(c * v.get(name, 0.0) for c, (_, v) in zip(credits, members, strict=True))
            / sum(credits),
            _DECIMALS,
        )
        for name in names
    }
