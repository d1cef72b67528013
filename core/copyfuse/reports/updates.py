"""Which sentences a later report has put out of date: "is missing", once he has been found."""

from collections.abc import Iterator, Sequence
from functools import cache

from copyfuse.reports.comparison import compare
from copyfuse.reports.draft import DisputedFigure, Figure
from copyfuse.reports.excerpts import Excerpt
from copyfuse.reports.figures import counts, disagreements
from copyfuse.reports.material import Material
from copyfuse.reports.ordering import Times
from copyfuse.reports.telling import Telling
from copyfuse.story.reading import StoryReading

_NEARBY = 0.12  # the similarity from which a sentence may give a rival figure
_MOST_COMPARED = 2
# The chance from which a sentence is out of date: if the other is dated later, and if not.
_BY_A_LATER, _BY_ANY = 0.6, 0.85
_OF_ONE_THING = 0.3  # that either of two figures displaces the other
_MAY_PASS = 0.04
_TOP, _OPENING, _MOST_OPENINGS = 4, 2, 3  # sentences, sentences and reports


class Updates:
    def __init__(self, material: Material, times: Times) -> None:
        self._pool, self._times, self._critic = material.pool, times, material.critic
        self._passing = material.passing
        self.lag = cache(self._lag)
        self.overtaker = cache(self._overtaker)
        self.disputes = cache(self._disputes)

    def is_later(self, report: str, other: str) -> bool:
        times = self._times
        return report in times and other in times and times[report] > times[other]

    def open_disputes(self, excerpt: Excerpt) -> list[DisputedFigure]:
        """Without the figures that a later report has superseded."""
        current = (
            tuple(
                f for f in clash.figures if f is clash.figures[0] or not self._successor(f, clash)
            )
            for clash in self.disputes(excerpt)
        )
        return [DisputedFigure(each) for each in current if len({f.value for f in each}) > 1]

    def is_current_without(self, excerpt: Excerpt, telling: Telling) -> bool:
        """Whether it was overtaken for its figures alone, and the telling gives none of them."""
        places = [clash.figures[0].place for clash in self.disputes(excerpt)]
        spoken = [token.source for token in telling.tokens if token.source]
        is_cut = bool(places) and not any(p.covers(word) for p in places for word in spoken)
        reading = StoryReading(self._critic, [telling.sentence.text])
        return is_cut and reading.passing(0) < _MAY_PASS

    def _lag(self, report: str) -> float:
        """The chance that another report's news came after it, whatever dates are known."""
        top = self._pool.reports[report][:_TOP]
        openings = [
            other[:_OPENING]
            for name, other in self._pool.reports.items()
            if name != report and not self.is_later(report, name)
        ]
        # What has changed is told in the least like words.
        openings.sort(key=lambda opening: self._pool.alike(top[0], opening[0]))
        chances = [0.0]
        for opening in openings[:_MOST_OPENINGS]:
            if ties := self._critic.ties(tuple(e.sentence.text for e in (*opening, *top))):
                at = len(opening)
                chances.append(
                    ties.overtaken_by[at:, :at].max() - ties.overtaken_by[:at, at:].max()
                )
        return float(max(chances))

    def _successor(self, figure: Figure, clash: DisputedFigure) -> Figure | None:
        """Another figure, from a report later than all that give this one."""
        backers = [f.place.report for f in clash.figures if f.value == figure.value]
        later = (f for f in clash.figures if all(self.is_later(f.place.report, b) for b in backers))
        return next(later, None)

    def _overtaker(self, excerpt: Excerpt) -> Excerpt | None:
        """The sentence of another report after which this one can no longer be printed."""
        for clash in self.disputes(excerpt):
            if successor := self._successor(clash.figures[0], clash):
                return self._pool.holder(successor.place)
        for other in self._rivals(excerpt) if self._passing[excerpt] >= _MAY_PASS else ():
            read = compare(self._critic, excerpt.sentence, other.sentence)
            if self.is_later(other.report, excerpt.report) and read.one.overtaken >= _BY_A_LATER:
                return other
            # If each would displace the other, or only their figures differ, they just disagree.
            is_one_way = read.one.overtaken >= _BY_ANY and read.other.overtaken < _OF_ONE_THING
            if is_one_way and not self.disputes(excerpt):
                return other
        return None

    def _disputes(self, excerpt: Excerpt) -> tuple[DisputedFigure, ...]:
        """Its figures that other reports give otherwise. Its own comes first in each."""
        if not counts(excerpt.sentence):
            return ()
        found = disagreements(
            excerpt, self._pool.theme_of(excerpt), self._pool.neighbours(excerpt, _NEARBY)
        )
        return tuple(clash for clash in found if self._count_one_thing(excerpt, clash))

    def _count_one_thing(self, excerpt: Excerpt, clash: DisputedFigure) -> bool:
        own = clash.figures[0]
        other = self._pool.holder(next(f for f in clash.figures if f.value != own.value).place)
        if other in self._pool.theme_of(excerpt):
            return True
        read = compare(self._critic, excerpt.sentence, other.sentence)
        return max(read.one.overtaken, read.other.overtaken) >= _OF_ONE_THING

    def _rivals(self, excerpt: Excerpt) -> Iterator[Excerpt]:
        """The few that are likeliest to bring news of the same thing."""
        others = [
            report
            for name, report in self._pool.reports.items()
            if name != excerpt.report and not self.is_later(excerpt.report, name)
        ]

        def nearest(among: Sequence[Excerpt], count: int) -> list[Excerpt]:
            ranked = sorted(among, key=lambda other: -self._pool.kinship(excerpt, other))
            return [other for other in ranked[:count] if excerpt.terms & other.terms]

        found = nearest([other for report in others for other in report], _MOST_COMPARED)
        # What has changed is usually the later report's news, in whatever words.
        yield from dict.fromkeys([*nearest([report[0] for report in others], 1), *found])
