"""When a report was published, as its first lines or its file say."""

import datetime
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

from copyfuse.errors import CopyfuseError
from copyfuse.reports.boilerplate import dateline_length
from copyfuse.reports.report import Report
from copyfuse.text.blocks import LINE
from copyfuse.text.document import Document
from copyfuse.text.messages import day_in_words
from copyfuse.text.word_lists import MONTHS

_FIRST_LINES = 6
_LONGEST_LINE = 160
_MONTH = (
    r"(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|(?:nov|dec)(?:ember)?)\.?"
)
_DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th)?"
_DATES = [
    re.compile(rf"(?<!\w){pattern}(?!\d)", re.IGNORECASE)
    for pattern in (
        r"(?P<year>\d{4})[-/.](?P<month>\d{1,2})[-/.](?P<day>\d{1,2})",
        rf"{_DAY}[ -](?:of )?{_MONTH},?[ -](?P<year>\d{{4}})",
        rf"{_MONTH} {_DAY},? (?P<year>\d{{4}})",
        r"(?P<one>\d{1,2})[-/.](?P<other>\d{1,2})[-/.](?P<year>\d{4}|\d{2})",
    )
]
_ZONES = {"z": 0, "utc": 0, "gmt": 0, "bst": 1, "cet": 1, "cest": 2, "est": -5, "edt": -4}
_ZONES |= {"cst": -6, "cdt": -5, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7}
_TIME = re.compile(
    r"(?<![\d:])T?(?P<hour>\d{1,2})(?=[:.]\d\d| ?[ap]\.?m\b)(?:[:.](?P<minute>\d\d))?(?::[\d.]+)?"
    r" ?(?:(?P<half>[ap])\.?m\b\.?)? ?(?P<zone>[+-]\d\d:?\d\d|z\b|[a-z]{1,3}t\b|utc\b)?",
    re.IGNORECASE,
)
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
        written, readings, time, rest = _read(dateline or line)
        is_byline = _BYLINE.search(line) and len(line) <= _LONGEST_LINE and rest[-1:] != "."
        is_place = re.fullmatch(r"\W*[A-Z][\w.]*(?: [A-Z]\w*)?,\W*", rest)
        # A date typed straight under the headline may have been joined to it.
        before, _, after = line.partition(written or line)
        is_tagged_on = not _LEADS_TO_A_DATE.search(before) and not _LABELS.sub(
            "", _TIME.sub("", after)
        )
        is_tagged_on = is_tagged_on and len(line) <= _LONGEST_LINE and after != "."
        if readings and (
            dateline or is_byline or is_place or is_tagged_on or not _LABELS.sub("", rest)
        ):
            return written, readings, time
    return "", (), None


def parse_date(text: str) -> tuple[datetime.date, datetime.time | None]:
    """A date, and perhaps a time, as the editor typed it."""
    _, readings, time, rest = _read(" ".join(text.split()))
    if len(readings) == 1 and not _LABELS.sub("", rest) and not re.search(r"\d", rest):
        return readings[0], time
    fault = "can be read two ways" if len(readings) > 1 else "is not a date"
    raise CopyfuseError(f"“{text}” {fault}. Write it as 2024-03-28 or 2024-03-28 14:30.")


def _read(line: str) -> tuple[str, tuple[datetime.date, ...], datetime.time | None, str]:
    """The first date in `line`, its readings and time, and what else the line says."""
    match = min(filter(None, (p.search(line) for p in _DATES)), key=re.Match.start, default=None)
    if not match:
        return "", (), None, line
    rest = f"{line[: match.start()]} {line[match.end() :]}".strip()
    clock = _TIME.search(rest)
    time = _time(clock) if clock else None
    if clock and time:
        rest = rest.replace(clock[0], "", 1)
    return match[0], _readings(match.groupdict()), time, rest


def _readings(parts: dict[str, str]) -> tuple[datetime.date, ...]:
    year = int(parts["year"])
    if len(parts["year"]) == 2:
        year = datetime.datetime.strptime(parts["year"], "%y").year
    if "one" in parts:
        one, other = int(parts["one"]), int(parts["other"])
        ways = {(one, other), (other, one)}
    else:
        month = parts["month"].casefold()
        ways = {(int(month) if month.isdigit() else MONTHS[month[:3]], int(parts["day"]))}
    readings = []
    for way in sorted(ways):
        with suppress(ValueError):
            readings.append(datetime.date(year, *way))
    return tuple(readings)


def _time(clock: re.Match[str]) -> datetime.time | None:
    hour, zone = int(clock["hour"]), (clock["zone"] or "").lower()
    if clock["half"]:
        hour = hour % 12 + 12 * (clock["half"].lower() == "p")
    try:
        offset = None
        if zone in _ZONES:
            offset = datetime.timezone(datetime.timedelta(hours=_ZONES[zone]))
        elif zone.startswith(("+", "-")):
            offset = datetime.datetime.strptime(zone, "%z").tzinfo  # type: ignore[assignment]
        return datetime.time(hour, int(clock["minute"] or 0), tzinfo=offset)
    except ValueError:
        return None
