"""Features of a passage as the critic reads it: its news, its ties, and its mean state."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from copyfuse.checks.reading import Reading
from copyfuse.models.critic_readings import Ties

STATE = "critic: state"


def impression(story: Reading) -> dict[str, float]:
    """Means over the runs of sentences in which it reads."""
    runs, means = story.ties.in_runs(), defaultdict[str, float](float)
    for ties in runs:
        for name, value in _features(ties):
            means[name] += value / len(runs)
    return dict(means)


def _features(ties: Ties) -> Iterator[tuple[str, float]]:
    leans = ties.leans_on
    yield "critic: news of the lead", ties.news[0]
    yield "critic: news", float(np.mean(ties.news))
    yield "critic: buried news", max(ties.news) - ties.news[0]
    yield "critic: the lead leans", float(leans[0].max())
    yield "critic: repeats", float(ties.repeats.max())
    if len(leans) > 1:
        yield "critic: leans on the last", float(leans.diagonal(-1).mean())
        yield "critic: leans back", float(np.tril(leans)[1:].max(axis=1).mean())
        yield "critic: leans forward", float(np.triu(leans).max())
    yield from ((f"{STATE} {at}", value) for at, value in enumerate(ties.state.tolist()))
