"""The sentences of a report that carry its news."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from copyfuse.language.terms import terms
from copyfuse.models.parser import Parser
from copyfuse.reports.boilerplate import dateline_length, is_boilerplate
from copyfuse.reports.report import Report, ReportPlace
from copyfuse.text.blocks import find_blocks
from copyfuse.text.document import Kind
from copyfuse.text.sentence import Sentence, Word
from copyfuse.text.splitting import split_sentences

_LONGEST_SENTENCE = 1200  # characters; anything longer is a list or a table run together


@dataclass(frozen=True, eq=False)
class Excerpt:
    """Sentence `number` of a report's news. Excerpts compare by identity."""

    place: ReportPlace
    number: int
    paragraph: int
    sentence: Sentence

    @property
    def report(self) -> str:
        return self.place.report

    @cached_property
    def terms(self) -> frozenset[str]:
        return frozenset(terms(self.sentence))

    def shares(self, other: "Excerpt") -> float:
        """How much of the shorter one's terms both have, from 0 to 1."""
        return len(self.terms & other.terms) / max(1, min(len(self.terms), len(other.terms)))

    def place_of(self, first: Word, last: Word | None = None) -> ReportPlace:
        start = self.place.start
        return ReportPlace(self.report, start + first.start, start + (last or first).end)


Excerpts = tuple[Excerpt, ...]


def read_excerpts(report: Report, parser: Parser) -> Excerpts:
    found = list(_news(report, parser))
    parsed = parser.parse_all(report.text[place.start : place.end] for place, _ in found)
    return tuple(
        Excerpt(place, number, paragraph, sentence)
        for number, ((place, paragraph), sentence) in enumerate(zip(found, parsed, strict=True))
    )


def _news(report: Report, parser: Parser) -> Iterator[tuple[ReportPlace, int]]:
    blocks = find_blocks(report.text) if report.blocks is None else report.blocks
    for paragraph, block in enumerate(blocks):
        if block.kind is not Kind.BODY:
            continue
        # "ALBANY, N.Y. — The" would be split inside its dateline.
        offset = block.start + dateline_length(report.text[block.start : block.end])
        for start, end in split_sentences(report.text[offset : block.end], parser):
            text = report.text[offset + start : offset + end]
            is_prose = len(text) <= _LONGEST_SENTENCE and any(map(str.isalpha, text))
            if is_prose and not is_boilerplate(" ".join(text.split())):
                skipped = dateline_length(text)
                yield ReportPlace(report.name, offset + start + skipped, offset + end), paragraph
