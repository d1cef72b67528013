"""The changes that best explain some lessons: a bounded log-linear choice among rivals.

Unlike a perceptron's, its answer does not depend on the order of the lessons, so it can be worked
out afresh whenever one is added or replaced.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_array

from copyfuse.learning.house.profile import Changes, Lesson, Profile
from copyfuse.learning.house.tastes import TASTES

# The share of edits made for reasons that no feature shows. It caps the pull of an odd one.
_WHIM = 0.02
_DECIMALS = 3

Vector = NDArray[np.float64]


def refitted(profile: Profile) -> Profile:
    return replace(profile, changes=fit(profile.lessons, profile.trained))


def fit(
    lessons: Sequence[Lesson], start: Changes, pause: Callable[[], None] = lambda: None
) -> dict[str, float]:
    """`start`, moved as far as the lessons give reason to."""
    rivals = [rival for lesson in lessons for rival in lesson.rivals]
    names = sorted({name for rival in rivals for name in rival.tastes})
    if not names:
        return dict(start)
    column = {name: number for number, name in enumerate(names)}
    cells = [(r, column[n], v) for r, rival in enumerate(rivals) for n, v in rival.tastes.items()]
    rows, columns, values = zip(*cells, strict=True)
    table = csr_array((values, (rows, columns)), shape=(len(rivals), len(names)))
    shipped = np.array([rival.score for rival in rivals])
    chosen = np.array([rival.chosen for rival in rivals])
    sizes = [len(lesson.rivals) for lesson in lessons]
    firsts = np.cumsum([0, *sizes[:-1]])
    centre = np.array([start.get(name, 0.0) for name in names])
    spread = np.array([TASTES[name].spread for name in names])

    def cost(changes: Vector) -> tuple[float, Vector]:
        pause()
        scores = shipped + table @ changes
        chances = np.exp(scores - np.repeat(np.logaddexp.reduceat(scores, firsts), sizes))
        right = np.add.reduceat(chances * chosen, firsts)
        pull = chances * (chosen - np.repeat(right, sizes)) / np.repeat(right + _WHIM, sizes)
        stray = (changes - centre) / spread
        # Cauchy's prior holds chance patterns near nothing, yet lets a steady taste go far.
        prior, restraint = np.log1p(stray**2).sum(), 2 * stray / (1 + stray**2) / spread
        return prior - np.log(right + _WHIM).sum(), restraint - table.T @ pull

    bounds = [(TASTES[name].least, TASTES[name].most) for name in names]
    best = minimize(cost, centre, jac=True, method="L-BFGS-B", bounds=bounds).x
    found = {name: round(float(best[number]), _DECIMALS) for name, number in column.items()}
    return {name: change for name, change in {**start, **found}.items() if change}
