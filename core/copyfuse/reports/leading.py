"""Choose the lead: the main news that is still true, from a report that can be followed."""

from collections.abc import Mapping
from itertools import chain, compress
from math import log1p

from copyfuse.language.dates import DAYS
from copyfuse.reports.admitting import Gate
from copyfuse.reports.context import Pick
from copyfuse.reports.excerpts import Excerpt
from copyfuse.reports.following import followed
from copyfuse.reports.telling import as_written
from copyfuse.text.wording import count_words

_TOP = 10  # sentences
_LEADS_TRIED, _THREADS_TRIED = 6, 3
_A_THREAD = 90  # words
_GAIN_OF_LEADING_NEWS = 0.6
_GAIN_OF_A_FULL_REPORT = 2.0  # its report gives the story its thread
_GAIN_OF_OPENING = 0.7  # a reporter thought it fit to open with
_GAIN_OF_SAYING_WHEN = 0.2  # the others are often comment
_COST_OF_AN_OLD_LEAD = 1.3
_COST_OF_LAGGING = 3.0  # if its report seems to have been overtaken


def best_lead(gate: Gate, values: Mapping[Excerpt, float]) -> Excerpt | None:
    """`values` are what the candidates would be worth anywhere in the story."""
    material = gate.material
    fullness = {name: _fullness(gate, name) for name in material.pool.reports}

    def fitness(excerpt: Excerpt, lag: float = 0.0) -> tuple[bool, float]:
        standing = material.standing(excerpt)
        value = values[excerpt] + (count_words(excerpt.sentence.text) <= gate.settings.max_words)
        value += _GAIN_OF_SAYING_WHEN * (not DAYS.isdisjoint(excerpt.terms))
        value += _GAIN_OF_OPENING * (excerpt.number == 0)
        value += _GAIN_OF_LEADING_NEWS * material.news[excerpt]
        value += _GAIN_OF_A_FULL_REPORT * fullness[excerpt.report]
        value -= _COST_OF_AN_OLD_LEAD * log1p(gate.layout.calendar.age(excerpt))
        is_tied = standing.antecedents or standing.needs or (excerpt.number and standing.announces)
        return not is_tied, value - _COST_OF_LAGGING * lag

    free = (excerpt for excerpt in values if not material.standing(excerpt).leans)
    best = sorted(free, key=fitness, reverse=True)[:_LEADS_TRIED]
    best.sort(key=lambda excerpt: fitness(excerpt, gate.updates.lag(excerpt.report)), reverse=True)
    current = [excerpt for excerpt in best if not gate.bar((), excerpt)]
    openers = (excerpt for excerpt in current[:_THREADS_TRIED] if _has_a_thread(gate, excerpt))
    return next(chain(openers, current, best), None)


def _fullness(gate: Gate, report: str) -> float:
    """From 0 to 1, how many usable sentences it begins with. An early fault costs most."""
    top, weights = gate.material.pool.reports[report][:_TOP], range(_TOP, 0, -1)
    usable = [gate.material.standing(excerpt).is_printable for excerpt in top]
    return sum(compress(weights, usable)) / sum(weights)


def _has_a_thread(gate: Gate, lead: Excerpt) -> bool:
    """Its report can be followed some way, unless the report or the budget is short."""
    size = sum(count_words(each.sentence.text) for each in gate.material.pool.reports[lead.report])
    if min(size, gate.settings.max_words) < 2 * _A_THREAD:
        return True
    story = followed(gate, (Pick(gate.theme_of[lead], as_written(lead), True),), lead)
    return sum(line.words for line in gate.layout.lines(story)) >= _A_THREAD
