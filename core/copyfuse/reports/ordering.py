"""Three ways to order themes (Barzilay, Elhadad and McKeown 2002), and the blocks they form.

A theme is given as the position at which each report tells it. An order is a list of indices.
"""

import datetime
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations
from statistics import fmean

import numpy as np

from copyfuse.reports.arrangement import Order
from copyfuse.reports.report import Report
from copyfuse.reports.themes import cluster

Positions = Mapping[str, int]
Times = Mapping[str, datetime.datetime]

# Where no report tells both themes, how deep they lie in their own reports counts as a vote.
_VOTE_OF_DEPTH = 0.9
_NEAR = {1: 1.0, 2: 0.6, 3: 0.3}  # how surely sentences this far apart are in one segment
_RELATED = 0.4


def publication_times(reports: Sequence[Report]) -> dict[str, datetime.datetime]:
    """Times of day count only where all of that day's reports have ones that can be compared."""
    days = defaultdict(list)
    for report in reports:
        if report.date:
            days[report.date].append(report)
    times = {}
    for day, published in days.items():
        kinds = {None if r.time is None else r.time.utcoffset() is None for r in published}
        for report in published:
            time = report.time if report.time and len(kinds) == 1 else datetime.time()
            moment = datetime.datetime.combine(day, time, tzinfo=None)
            times[report.name] = moment - (time.utcoffset() or datetime.timedelta())
    return times


def order_themes(order: Order, themes: Sequence[Positions], times: Times) -> list[int]:
    match order:
        case Order.MAJORITY:
            return majority_order(themes)
        case Order.CHRONOLOGICAL:
            return chronological_order(themes, times)
        case Order.COHESIVE:
            return cohesive_order(themes, times)


def majority_order(themes: Sequence[Positions]) -> list[int]:
    """Cohen, Schapire and Singer's greedy order, which votes that go round in a cycle cannot stop:
    next comes the theme with most votes to precede the rest, less the votes to follow them."""
    depths = [fmean(theme.values()) for theme in themes]
    margins = np.zeros((len(themes), len(themes)))
    for one, other in combinations(range(len(themes)), 2):
        shared = themes[one].keys() & themes[other].keys()
        votes = sum(_sign(themes[other][report] - themes[one][report]) for report in shared)
        margin = votes or _VOTE_OF_DEPTH * _sign(depths[other] - depths[one])
        margins[one, other], margins[other, one] = margin, -margin
    waiting, order = sorted(range(len(themes)), key=depths.__getitem__), []
    while waiting:
        among = margins[np.ix_(waiting, waiting)]
        # A theme that the reports put after none of the rest may go next without upsetting any.
        unopposed = among.min(axis=1) > -1
        weights = np.where(unopposed | ~unopposed.any(), among.sum(axis=1).round(6), -np.inf)
        order.append(waiting.pop(int(weights.argmax())))
    return order


def chronological_order(themes: Sequence[Positions], times: Times) -> list[int]:
    """By first publication. A theme without a date keeps its place in the majority order."""
    order = majority_order(themes)
    first = [min((times[r] for r in theme if r in times), default=None) for theme in themes]
    dated = iter(sorted((time, rank) for rank, n in enumerate(order) if (time := first[n])))
    return [order[next(dated)[1]] if first[number] else number for number in order]


def cohesive_order(themes: Sequence[Positions], times: Times) -> list[int]:
    """Chronological order over blocks of related themes, and again inside each block."""
    blocks = defaultdict(list)
    for number, block in enumerate(theme_blocks(themes)):
        blocks[block].append(number)
    members = list(blocks.values())
    wholes = [_earliest([themes[number] for number in numbers]) for numbers in members]
    return [
        members[block][inside]
        for block in chronological_order(wholes, times)
        for inside in chronological_order([themes[number] for number in members[block]], times)
    ]


def theme_blocks(themes: Sequence[Positions]) -> list[int]:
    """A block number for each theme. Themes are related if reports tell them close together."""
    related = np.eye(len(themes), dtype=np.float32)
    for one, other in combinations(range(len(themes)), 2):
        if shared := sorted(themes[one].keys() & themes[other].keys()):
            gaps = (abs(themes[one][report] - themes[other][report]) for report in shared)
            related[one, other] = related[other, one] = fmean(_NEAR.get(g, 0.0) for g in gaps)
    return cluster(related, _RELATED)


def with_pins(order: Sequence[int], pins: Mapping[int, int]) -> list[int]:
    """`pins` gives themes their positions; the rest keep their order around them."""
    result = [number for number in order if number not in pins]
    for number in sorted(pins, key=pins.__getitem__):
        result.insert(pins[number], number)
    return result


def _earliest(themes: Sequence[Positions]) -> Positions:
    latest_first = sorted((item for t in themes for item in t.items()), key=lambda item: -item[1])
    return dict(latest_first)


def _sign(value: float) -> int:
    return (value > 0) - (value < 0)
