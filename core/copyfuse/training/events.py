"""Stories put together at random from an event's reports, with the faults that follow from it.

Each sentence is tagged with what it tells and what it needs. So one sentence is seen to be sound
in one story and adrift in another, and the critic has to read what came before it.
"""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise, permutations
from typing import Any, Self

from copyfuse.story.windows import MOST_CHARACTERS
from copyfuse.text.span import Span
from copyfuse.training.rows import Row, Seams

TELLS, INTRODUCES, PASSES, ALLEGES, ANSWERS = "*+~!@"
ITS_NEIGHBOUR = "^"  # in place of a tag: only the sentence before it will do
_SKIPPING = 0.2  # the chance that a run passes over a sentence
_OPENING_LATE = 0.1  # that a story does not begin as its report did
_LONGEST_THREAD, _LONGEST_RUN = 6, 3  # sentences
_USUAL_DEPTH = 5


@dataclass(frozen=True, slots=True)
class Event:
    id: str
    sources: tuple[str, ...]
    reports: tuple[range, ...]  # the numbers of their sentences, the earliest report first
    news: tuple[int, ...]
    tags: tuple[frozenset[str], ...]  # each with its sign
    needs: tuple[tuple[Span, str], ...]

    @classmethod
    def of(cls, fields: Mapping[str, Any]) -> Self:
        ends = accumulate(fields["reports"], initial=0)
        return cls(
            fields["id"],
            tuple(fields["sources"]),
            tuple(range(start, end) for start, end in pairwise(ends)),
            tuple(fields["news"]),
            tuple(frozenset(tags.split()) for tags in fields["tags"]),
            tuple((Span(*place), tag) for *place, tag in fields["needs"]),
        )

    def tagged(self, number: int, *signs: str) -> set[str]:
        return {tag[1:] for tag in self.tags[number] if tag[0] in signs}


def assemblies(event: Event, count: int, seed: int = 0) -> Iterator[Row]:
    chance = random.Random(f"{event.id} {seed}")
    for number in range(count):
        yield assembled(event, _drawn(event, chance), f"{event.id}-{number}")


def whole_reports(event: Event) -> Iterator[Row]:
    """An allegation and its answer are seldom both in a story drawn at random."""
    for report in event.reports:
        yield assembled(event, report, f"{event.id}@{report.start}")


def assembled(event: Event, story: Sequence[int], name: str) -> Row:
    adrift, clinging, given = [], [], set[str]()
    for at, number in enumerate(story):
        follows = number - 1 in story[max(0, at - 1) : at]
        for span, tag in event.needs:
            if span.source == number:
                place = Span(at, span.start, span.end)
                clinging += [place] * (tag == ITS_NEIGHBOUR)
                adrift += [place] * (not follows if tag == ITS_NEIGHBOUR else tag not in given)
        given |= event.tagged(number, TELLS, INTRODUCES)
    parted = frozenset(at for at in range(1, len(story)) if story[at] != story[at - 1] + 1)
    return Row(
        name,
        "story",
        tuple(event.sources[number] for number in story),
        news=tuple(event.news[number] for number in story),
        ties=tuple(_ties(event, story)),
        seams=Seams(
            parted,
            tuple(adrift),
            tuple(clinging),
            tuple(bool(event.tagged(number, PASSES)) for number in story),
        ),
    )


def _ties(event: Event, story: Sequence[int]) -> Iterator[tuple[int, str, int]]:
    for (at, one), (to, other) in permutations(enumerate(story), 2):
        told = event.tagged(other, TELLS)
        if event.tagged(one, TELLS) & told:
            yield at, "retells", to
        if event.tagged(one, PASSES) & told:
            yield at, "overtaken by", to
        if event.tagged(one, ANSWERS) & event.tagged(other, ALLEGES):
            yield at, "answers", to


def _drawn(event: Event, chance: random.Random) -> list[int]:
    """The top of one report, and then short runs from any, mostly from near their tops."""
    story, room = list[int](), chance.randint(MOST_CHARACTERS // 2, MOST_CHARACTERS)
    report, longest = chance.choice(event.reports), _LONGEST_THREAD
    depth = int(chance.random() < _OPENING_LATE)
    for _ in event.sources:
        first, *rest = report[depth % len(report) :][: chance.randint(1, longest)]
        for number in (first, *(n for n in rest if chance.random() >= _SKIPPING)):
            if number not in story:
                room -= len(event.sources[number])
                if room < 0:
                    return story
                story.append(number)
        report, longest = chance.choice(event.reports), _LONGEST_RUN
        depth = int(chance.expovariate(1 / _USUAL_DEPTH))
    return story
