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
        self.standing = cache(self._standing)

    def repeats(self, one: Excerpt, other: Excerpt) -> bool:
        """Of two sentences of one report."""
        earlier, later = sorted((one.number, other.number))
        return earlier < later and self._readings[one.report].repeats(later, earlier)

    def _standing(self, excerpt: Excerpt) -> Standing:
        ties = self._readings[excerpt.report].leans_on(excerpt.number)
        return standing(excerpt, self.pool.reports[excerpt.report], self.cast, ties)
