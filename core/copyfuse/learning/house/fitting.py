"""The changes that best explain some lessons, worked out afresh whenever one is added."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from copyfuse.learning.house.profile import Changes, Lesson, Profile
from copyfuse.learning.house.tastes import TASTES
from copyfuse.learning.loglinear import Decision, Option, Prior, fit_weights

_WHIM = 0.02
_DECIMALS = 3


def refitted(profile: Profile) -> Profile:
    return replace(profile, changes=fit(profile.lessons, profile.trained))


def fit(
    lessons: Sequence[Lesson], start: Changes, pause: Callable[[], None] = lambda: None
) -> dict[str, float]:
    """`start`, moved as far as the lessons give reason to."""

    def prior_of(name: str) -> Prior:
        taste = TASTES[name]
        return Prior(taste.spread, start.get(name, 0.0), taste.least, taste.most)

    decisions = [
        Decision([Option(rival.tastes, rival.chosen, rival.score) for rival in lesson.rivals])
        for lesson in lessons
    ]
    # Heavy tails hold chance patterns near nothing, yet let a steady taste go far.
    found = fit_weights(decisions, prior_of, whim=_WHIM, heavy_tails=True, pause=pause)
    changes = {**start, **{name: round(change, _DECIMALS) for name, change in found.items()}}
    return {name: change for name, change in changes.items() if change}
