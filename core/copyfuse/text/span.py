"""A place in the source text."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self


@dataclass(frozen=True, slots=True, order=True)
class Span:
    """Code points `start` up to `end` of source sentence number `source`, counted from 0."""

    source: int
    start: int
    end: int

    def covers(self, other: Self) -> bool:
        return self.source == other.source and self.start <= other.start <= other.end <= self.end

    def overlaps(self, other: Self) -> bool:
        return self.source == other.source and self.start < other.end and other.start < self.end


class Coverage:
    """Many spans, of which it can be asked at once whether any overlaps another."""

    def __init__(self, spans: Iterable[Span]) -> None:
        self._places: dict[int, set[int]] = {}
        for span in spans:
            self._places.setdefault(span.source, set()).update(range(span.start, span.end))

    def overlaps(self, span: Span) -> bool:
        places = self._places.get(span.source)
        return places is not None and not places.isdisjoint(range(span.start, span.end))
