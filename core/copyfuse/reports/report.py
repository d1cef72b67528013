"""A report of an event, and a place in one."""

import datetime
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Self

from copyfuse.errors import CopyfuseError
from copyfuse.text.document import Block
from copyfuse.text.messages import first_free
from copyfuse.text.wording import count_words

MOST_REPORTS = 200
MOST_WORDS = 100_000
# Text without spaces would slip past the word limit.
MOST_CHARACTERS = 1_000_000


@dataclass(frozen=True, slots=True)
class Report:
    """The name is its key. `blocks` say which parts are body text, if its file said so."""

    name: str
    text: str = field(repr=False)
    date: datetime.date | None = None
    time: datetime.time | None = None
    blocks: tuple[Block, ...] | None = field(default=None, repr=False)


@dataclass(frozen=True, slots=True, order=True)
class ReportPlace:
    """Code points `start` up to `end` of the text of the report named `report`."""

    report: str
    start: int
    end: int

    def covers(self, other: Self) -> bool:
        return self.report == other.report and self.start <= other.start <= other.end <= self.end


def check_count(reports: int) -> None:
    if not 1 <= reports <= MOST_REPORTS:
        raise CopyfuseError(
            f"Copyfuse combines up to {MOST_REPORTS} reports, and was given {reports}."
        )


def check_reports(reports: Sequence[Report]) -> None:
    check_count(len(reports))
    name, times = Counter(report.name for report in reports).most_common(1)[0]
    if times > 1:
        raise CopyfuseError(f"{times} reports are named {name}. Give each its own name.")
    if (
        sum(len(report.text) for report in reports) > MOST_CHARACTERS
        or sum(count_words(report.text) for report in reports) > MOST_WORDS
    ):
        raise CopyfuseError(
            f"Copyfuse combines at most {MOST_WORDS:,} words or {MOST_CHARACTERS:,} characters "
            "at a time. Leave out some reports."
        )


def unused_name(name: str, taken: Collection[str]) -> str:
    """`name`, or "name (2)" if there is a report of that name already."""
    return first_free(name, " ({})", taken.__contains__)
