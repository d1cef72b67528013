"""The sentences of a report that carry its news, and which reports are fit to combine."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import sqrt

import numpy as np
from numpy.typing import NDArray
from scipy.sparse.csgraph import connected_components

from copyfuse.parsing.parser import Parser
from copyfuse.reports.boilerplate import dateline_length, is_boilerplate
from copyfuse.reports.report import Place, Report
from copyfuse.reports.terms import terms
from copyfuse.text.blocks import find_blocks
from copyfuse.text.document import Kind
from copyfuse.text.sentence import Sentence, Word
from copyfuse.text.splitting import split_sentences

_LONGEST_SENTENCE = 1200  # characters; anything longer is a list or a table run together
_OPENING = 8  # the sentences that say what a report is about
_SAME_TOPIC = 0.12  # cosine of two openings
_OF_THE_USUAL = 0.4


@dataclass(frozen=True, eq=False)
class Excerpt:
    """Sentence `number` of a report's news. Excerpts compare by identity."""

    place: Place
    number: int
    paragraph: int
    sentence: Sentence

    @property
    def report(self) -> str:
        return self.place.report

    @cached_property
    def terms(self) -> frozenset[str]:
        return frozenset(terms(self.sentence))

    def place_of(self, first: Word, last: Word | None = None) -> Place:
        start = self.place.start
        return Place(self.report, start + first.start, start + (last or first).end)


Excerpts = tuple[Excerpt, ...]


def read_excerpts(report: Report, parser: Parser) -> Excerpts:
    found = list(_news(report))
    parsed = parser.parse_all(report.text[place.start : place.end] for place, _ in found)
    return tuple(
        Excerpt(place, number, paragraph, sentence)
        for number, ((place, paragraph), sentence) in enumerate(zip(found, parsed, strict=True))
    )


def _news(report: Report) -> Iterator[tuple[Place, int]]:
    blocks = find_blocks(report.text) if report.blocks is None else report.blocks
    for paragraph, block in enumerate(blocks):
        if block.kind is not Kind.BODY:
            continue
        # "ALBANY, N.Y. — The" would be split inside its dateline.
        offset = block.start + dateline_length(report.text[block.start : block.end])
        for start, end in split_sentences(report.text[offset : block.end]):
            text = report.text[offset + start : offset + end]
            is_prose = len(text) <= _LONGEST_SENTENCE and any(map(str.isalpha, text))
            if is_prose and not is_boilerplate(" ".join(text.split())):
                skipped = dateline_length(text)
                yield Place(report.name, offset + start + skipped, offset + end), paragraph


def unfit_reports(read: dict[str, Excerpts], *, keep_off_topic: bool) -> dict[str, str]:
    """The reports to set aside, each with a note. Of two copies, the first in `read` stays."""
    notes = {
        name: f"{name} has no sentences of news, so it was left out."
        for name, excerpts in read.items()
        if not excerpts
    }
    said = {name: {_letters(e) for e in read[name]} for name in read if name not in notes}
    kept: list[str] = []
    for name in sorted(said, key=lambda name: -len(said[name])):
        if original := next((other for other in kept if said[name] <= said[other]), None):
            notes[name] = f"{name} only repeats {original}, so it was left out."
        else:
            kept.append(name)
    if len(kept) > 1 and not keep_off_topic:
        kept = [name for name in read if name in kept]
        topics = _topics([read[name] for name in kept])
        main = Counter(topics).most_common(1)[0][0]
        for name, topic in zip(kept, topics, strict=True):
            if topic != main:
                notes[name] = f"{name} seems to be about something else, so it was left out."
    return notes


def _letters(excerpt: Excerpt) -> str:
    return re.sub(r"\W", "", excerpt.sentence.text.casefold())


def _topics(reports: Sequence[Excerpts]) -> list[int]:
    likeness = _topic_likeness(reports)
    np.fill_diagonal(likeness, 0)
    # Long reports share more words, by design or by chance, than short ones.
    least = max(_SAME_TOPIC, _OF_THE_USUAL * float(np.median(likeness.max(axis=1))))
    _, topics = connected_components(likeness >= least, directed=False)
    return list(topics)


def _topic_likeness(reports: Sequence[Excerpts]) -> NDArray[np.float64]:
    """The cosine of each two reports' openings. Days and figures are shared by chance."""
    counts = [
        Counter(t for e in report[:_OPENING] for t in e.terms if t.isalpha() and t[-3:] != "day")
        for report in reports
    ]
    columns = {term: n for n, term in enumerate(dict.fromkeys(t for c in counts for t in c))}
    table = np.zeros((len(reports), len(columns)))
    for row, count in zip(table, counts, strict=True):
        length = sqrt(sum(times**2 for times in count.values()))
        for term, times in count.items():
            row[columns[term]] = times / length
    return table @ table.T
