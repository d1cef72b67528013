"""A place in the source text."""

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
