"""All that depends on the reports' text alone, and so outlives a gesture."""

from collections.abc import Mapping
from functools import cache

from copyfuse.engine import Engine
from copyfuse.reports.answers import Replies
from copyfuse.reports.cancelling import CancelCheck
from copyfuse.reports.excerpts import Excerpt, Excerpts
from copyfuse.reports.people import Cast
from copyfuse.reports.standing import Standing, standing
from copyfuse.reports.themes import Pool
from copyfuse.story.reading import StoryReading


class Material:
    def __init__(
        self, reports: Mapping[Excerpts, StoryReading], engine: Engine, check_cancel: CancelCheck
    ) -> None:
        named = {report[0].report: report for report in reports}
        self._readings = {name: reports[report] for name, report in named.items()}
        self.critic = engine.critic
        self.pool, self.cast = (
            Pool(named, engine.vectors.of, check_cancel),
            Cast(named, check_cancel),
        )
        self.answers = Replies(self.pool, self._readings)
        self.news = {e: self._readings[e.report].news(e.number) for e in self.pool.excerpts}
        self.passing = {e: self._readings[e.report].passing(e.number) for e in self.pool.excerpts}
        self.standing = cache(self._standing)

    def retells(self, one: Excerpt, other: Excerpt) -> float:
        """Of two sentences of one report."""
        return self._readings[one.report].retells(one.number, other.number)

    def _standing(self, excerpt: Excerpt) -> Standing:
        report, reading = self.pool.reports[excerpt.report], self._readings[excerpt.report]
        return standing(excerpt, report, self.cast, reading)
