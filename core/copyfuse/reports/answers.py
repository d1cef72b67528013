"""The denials, pleas and "no comment"s without which an allegation may not be printed."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache

from copyfuse.models.critic import Critic
from copyfuse.reports.comparison import compare
from copyfuse.reports.excerpts import Excerpt
from copyfuse.reports.repetition import are_about_different_people
from copyfuse.reports.themes import Pool
from copyfuse.story.reading import StoryReading

_SAME_CLAIM = 0.3  # the similarity from which another report's sentence makes the same allegation
_WORTH_COMPARING = 0.1
_MOSTLY = 0.5


class Answers:
    def __init__(self, pool: Pool, readings: Mapping[str, StoryReading], critic: Critic) -> None:
        self._pool, self._critic = pool, critic
        self.replies: set[Excerpt] = set()
        self._given: defaultdict[Excerpt, list[Excerpt]] = defaultdict(list)
        for name, report in pool.reports.items():
            for reply in (e for e in report if readings[name].is_a_reply(e.number)):
                self.replies.add(reply)
                for number in sorted(readings[name].answers(reply.number)):
                    self._given[report[number]].append(reply)
        self.to = cache(self._to)

    def _to(self, excerpt: Excerpt, is_lead: bool = False) -> tuple[Excerpt, ...]:
        """Whichever report gave them, and wherever it made the same allegation."""
        pool = self._pool
        same = [excerpt, *pool.theme_of(excerpt), *pool.neighbours(excerpt, _SAME_CLAIM)]
        found = [reply for claim in same for reply in self._given.get(claim, ())]
        if is_lead:  # a report may be about nothing but the answer to another's news
            found += [report[0] for report in pool.reports.values() if report[0] in self.replies]
        return tuple(reply for reply in dict.fromkeys(found) if reply is not excerpt)

    def is_given(self, answer: Excerpt, told: Iterable[Excerpt]) -> bool:
        """Only a reply can stand in for a reply, and only one by the same people."""
        replies = [excerpt for excerpt in told if excerpt in self.replies]
        return answer in replies or any(self._says(reply, answer) for reply in replies)

    def _says(self, reply: Excerpt, answer: Excerpt) -> bool:
        if reply.report == answer.report or self._pool.alike(reply, answer) < _WORTH_COMPARING:
            return False
        if are_about_different_people(reply.sentence, answer.sentence):
            return False
        side = compare(self._critic, reply.sentence, answer.sentence).other
        return len(side.shared) >= _MOSTLY * len(side.newness)
