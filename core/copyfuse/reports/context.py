"""Whether a story gives a sentence all that it leans on."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from copyfuse.language.terms import terms
from copyfuse.reports.excerpts import Excerpt
from copyfuse.reports.standing import Standing, are_known, lemmas_and_names, newcomers
from copyfuse.reports.telling import Telling
from copyfuse.reports.themes import Cluster, Pool

_SAME_NEWS = 0.15  # the similarity from which the lead can stand for another report's opening
SAME_POINT = 0.4  # the similarity from which a sentence can stand for another of its theme
_MOSTLY = 0.6  # of a fusion's words of news


@dataclass(frozen=True, eq=False)
class Pick:
    """A sentence of the story. A theme may have a further one, for what its first leaves out."""

    theme: Cluster
    telling: Telling
    is_lead: bool = False
    answers: Cluster | None = None  # the allegation for whose sake it is told
    # What it leans on, and the story has in other words.
    paraphrased: frozenset[Excerpt] = frozenset()

    @property
    def main(self) -> Excerpt:
        return self.telling.sources[0]

    @cached_property
    def _terms(self) -> frozenset[str]:
        return frozenset(terms(self.telling.sentence))

    def follows(self, other: "Pick") -> bool:
        """Whether the other is, for the most part, the sentence before it in its own report."""
        return other.precedes(self.main)

    def precedes(self, excerpt: Excerpt) -> bool:
        said = self._terms
        return any(
            (own.report, own.number + 1) == (excerpt.report, excerpt.number)
            and len(own.terms & said) >= _MOSTLY * max(len(said), len(own.terms))
            for own in self.telling.sources
        )


@dataclass(frozen=True, eq=False)
class Context:
    pool: Pool
    standing: Callable[[Excerpt], Standing]

    def lacking(self, excerpt: Excerpt, story: Sequence[Pick]) -> Iterator[Excerpt]:
        """The earlier sentences of its report that it leans on, and for which `story` has none."""
        standing, report = self.standing(excerpt), self.pool.reports[excerpt.report]
        if standing.leans and not any(pick.precedes(excerpt) for pick in story):
            yield report[excerpt.number - 1]
        for earlier in standing.antecedents:
            if not any(self._stands_for(pick, earlier) for pick in story):
                yield earlier
        for word in sorted(standing.needs):
            if not any(_explains(pick, word) for pick in story):
                yield next((e for e in report if word in lemmas_and_names(e.sentence)), excerpt)

    def grounds(self, pick: Pick, story: Sequence[Pick]) -> Iterator[Pick]:
        """The sentences of `story` that have to come before it."""
        others = [other for other in story if other is not pick]
        for standing in map(self.standing, pick.telling.sources):
            for earlier in standing.antecedents:
                yield from [other for other in others if self._stands_for(other, earlier)][:1]
            for word in standing.needs:
                yield from [other for other in others if _explains(other, word)][:1]

    def is_adrift(self, pick: Pick, before: Sequence[Pick]) -> bool:
        """Whether, straight after `before`, it would point at nothing or at the wrong thing."""
        if self.standing(pick.main).leans and not (before and pick.follows(before[-1])):
            return True
        return any(
            not pick.paraphrased.issuperset(self.lacking(source, before))
            or self._has_a_rival(source, before)
            for source in pick.telling.sources
            if source is pick.main or not pick.is_lead
        )

    def _stands_for(self, pick: Pick, earlier: Excerpt) -> bool:
        if pick.is_lead and earlier.number == 0:
            return (
                earlier in pick.theme.members or self.pool.alike(pick.main, earlier) >= _SAME_NEWS
            )
        return earlier in pick.telling.sources or (
            earlier in pick.theme.members and self.pool.alike(pick.main, earlier) >= SAME_POINT
        )

    def _has_a_rival(self, excerpt: Excerpt, before: Sequence[Pick]) -> bool:
        """Whether its "the film" would be taken for a film that its own report never told of."""
        standing, own = self.standing(excerpt), self.pool.reports[excerpt.report][: excerpt.number]
        for word in standing.needs | standing.assumes:
            last = next(
                (p for p in reversed(before) if word in newcomers(p.telling.sentence)), None
            )
            if last is None or last.is_lead:
                continue
            bringing = [e for e in last.telling.sources if word in newcomers(e.sentence)]
            if last.main in own and all(source in own for source in bringing):
                continue
            meant = [e for e in own if word in newcomers(e.sentence)]
            is_told_apart = any(e in meant for pick in before for e in pick.telling.origins)
            if is_told_apart or not any(self._stands_for(last, e) for e in own):
                return True
        return False


def _explains(pick: Pick, word: str) -> bool:
    return are_known(frozenset({word}), lemmas_and_names(pick.telling.sentence))
