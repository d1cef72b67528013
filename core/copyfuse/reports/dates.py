"""When a report was published, as its first lines or its file say."""

import datetime
import re
from dataclasses import dataclass, replace
from itertools import islice

from copyfuse.errors import CopyfuseError
from copyfuse.language.dates import CLOCK, read_date
from copyfuse.reports.boilerplate import dateline_length
from copyfuse.reports.report import Report
from copyfuse.text.blocks import LINE
from copyfuse.text.document import Document
from copyfuse.text.messages import day_in_words

_FIRST_LINES = 6
_LONGEST_LINE = 160
_LABELS = re.compile(
    r"\b(?:published|updated|posted|filed|issued|released?|modified|dated?|first|last|on|at"
    r"|(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?)\b|[\W\d_]",
    re.IGNORECASE,
)
_LEADS_TO_A_DATE = re.compile(
    r"\b(?:on|of|for|from|to|until|till|by|since|before|after|is|was|and)(?: \w+day,?)? $",
    re.IGNORECASE,
)
_BYLINE = re.compile(r"^(?:By|Published|Posted|Updated|Filed|Date)\b|[|·•]", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class DateQuestion:
    """A date that can be read two ways. The editor picks one of `readings` for the report."""

    report: str
    written: str
    readings: tuple[datetime.date, ...]
    time: datetime.time | None = None

    @property
    def message(self) -> str:
        spelled = " or ".join(map(day_in_words, self.readings))
        return f"{self.report} is dated {self.written}. Is that {spelled}?"


def report_from(document: Document, name: str = "") -> tuple[Report, DateQuestion | None]:
    """The document as a report, which has no date if there is a question about it."""
    return _dated(
        Report(name or document.name, document.text, document.date, None, document.blocks)
    )


def report_from_text(text: str, name: str) -> tuple[Report, DateQuestion | None]:
    return _dated(Report(name, text))


def _dated(report: Report) -> tuple[Report, DateQuestion | None]:
    """What the text says comes before the date of its file, which may be that of a template."""
    written, readings, time = find_date(report.text)
    if not readings or report.date in readings:
        return replace(report, time=time), None
    if len(readings) > 1:
        return replace(report, date=None), DateQuestion(report.name, written, readings, time)
    return replace(report, date=readings[0], time=time), None


def find_date(text: str) -> tuple[str, tuple[datetime.date, ...], datetime.time | None]:
    """A date line near the top, as written, with each way to read it and its time of day.

    A date inside a headline or a sentence is the date of some event, and is passed over.
    """
    for found in islice(LINE.finditer(text), _FIRST_LINES):
        line = " ".join(found[0][: _LONGEST_LINE + 1].split())
        dateline = line[: dateline_length(line)]
        written, readings, time, rest = read_date(dateline or line)
        is_byline = _BYLINE.search(line) and len(line) <= _LONGEST_LINE and rest[-1:] != "."
        is_place = re.fullmatch(r"\W*[A-Z][\w.]*(?: [A-Z]\w*)?,\W*", rest)
        # A date typed straight under the headline may have been joined to it.
        before, _, after = line.partition(written or line)
        is_tagged_on = not _LEADS_TO_A_DATE.search(before) and not _LABELS.sub(
            "", CLOCK.sub("", after)
        )
        is_tagged_on = is_tagged_on and len(line) <= _LONGEST_LINE and after != "."
        if readings and (
            dateline or is_byline or is_place or is_tagged_on or not _LABELS.sub("", rest)
        ):
            return written, readings, time
    return "", (), None


def parse_date(text: str) -> tuple[datetime.date, datetime.time | None]:
    """A date, and perhaps a time, as the editor typed it."""
    _, readings, time, rest = read_date(" ".join(text.split()))
    if len(readings) == 1 and not _LABELS.sub("", rest) and not re.search(r"\d", rest):
        return readings[0], time
    fault = "can be read two ways" if len(readings) > 1 else "is not a date"
    raise CopyfuseError(f"“{text}” {fault}. Write it as 2024-03-28 or 2024-03-28 14:30.")
