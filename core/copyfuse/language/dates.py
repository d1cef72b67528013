"""Dates and times as they are written, and the days that are counted from today."""

import datetime
import re
from collections.abc import Iterable, Iterator, Set
from contextlib import suppress

from copyfuse.text.quotations import quoted_words
from copyfuse.text.sentence import Sentence, Word
from copyfuse.text.word_lists import MONTH_NAMES, MONTHS, WEEKDAYS

_DAYS = {"yesterday": -1, "today": 0, "tomorrow": 1}
_PARTS = {"morning", "afternoon", "evening", "night"}
_STEPS = {"last": -1, "this": 0, "next": 1}
_PERIODS = {"week", "weekend", "month", "year"}
DAYS = frozenset({*_DAYS, "tonight", *map(str.lower, WEEKDAYS)})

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
_WHOLE_CELL = re.compile(
    r"(\w{1,9}?)(?:st|nd|rd|th)?[-/. ]+(\w{1,9}?)(?:st|nd|rd|th)?[-/., ]+(\d{1,4})"
    r"(?:[T ]0?0:00(?::00)?(?:\.0+)?Z?)?"
)
_ZONES = {"z": 0, "utc": 0, "gmt": 0, "bst": 1, "cet": 1, "cest": 2, "est": -5, "edt": -4}
_ZONES |= {"cst": -6, "cdt": -5, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7}
CLOCK = re.compile(
    r"(?<![\d:])T?(?P<hour>\d{1,2})(?=[:.]\d\d| ?[ap]\.?m\b)(?:[:.](?P<minute>\d\d))?(?::[\d.]+)?"
    r" ?(?:(?P<half>[ap])\.?m\b\.?)? ?(?P<zone>[+-]\d\d:?\d\d|z\b|[a-z]{1,3}t\b|utc\b)?",
    re.IGNORECASE,
)


def _real_days(readings: Iterable[tuple[str, str, str]]) -> list[datetime.date]:
    """Those of these years, months and days that the calendar has. A month may be a name."""
    days = set()
    for year, month, day in readings:
        with suppress(ValueError):
            days.add(datetime.date(int(year), MONTHS.get(month) or int(month), int(day)))
    return sorted(days)


def read_date(line: str) -> tuple[str, tuple[datetime.date, ...], datetime.time | None, str]:
    """The first date in `line`, its readings and time, and what else the line says."""
    match = min(filter(None, (p.search(line) for p in _DATES)), key=re.Match.start, default=None)
    if not match:
        return "", (), None, line
    rest = f"{line[: match.start()]} {line[match.end() :]}".strip()
    clock = CLOCK.search(rest)
    time = _time(clock) if clock else None
    if clock and time:
        rest = rest.replace(clock[0], "", 1)
    return match[0], _readings(match.groupdict()), time, rest


def dates_in(cell: str) -> list[datetime.date]:
    """Each day that a table's cell can mean. 01/02/2024 has two, and a story settles which."""
    if len(cell) >= 40 or not (match := _WHOLE_CELL.fullmatch(cell.casefold())):
        return []
    first, second, third = match.groups()
    if len(first) == 4 and first.isdecimal():
        return _real_days([(first, second, third)])
    return _real_days([(third, second, first), (third, first, second)]) if len(third) == 4 else []


def _readings(parts: dict[str, str]) -> tuple[datetime.date, ...]:
    year = parts["year"]
    if len(year) == 2:
        year = str(datetime.datetime.strptime(year, "%y").year)
    if "one" in parts:
        one, other = parts["one"], parts["other"]
        return tuple(_real_days([(year, one, other), (year, other, one)]))
    return tuple(_real_days([(year, parts["month"].casefold()[:3], parts["day"])]))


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


def relative_times(sentence: Sentence) -> Iterator[tuple[tuple[Word, ...], int | None]]:
    """Each "last night" or "next week" outside quotations. A day has its distance from today."""
    quoted = quoted_words(sentence)
    for word in sentence.words:
        pair, following = sentence.words[word.index : word.index + 2], word.index + 1
        is_in_a_name = word.index > 0 and word.text[0].isupper()
        if word.index in quoted or is_in_a_name or sentence.norm_at(word.index - 1) == "the":
            continue
        if word.norm in _DAYS:
            yield pair if sentence.norm_at(following) in _PARTS else (word,), _DAYS[word.norm]
        elif word.norm == "tonight":
            yield (word,), 0
        elif word.norm in {"last", "this"} and sentence.norm_at(following) in _PARTS:
            yield pair, _STEPS[word.norm]
        elif word.norm in _STEPS and sentence.norm_at(following) in _PERIODS:
            yield pair, None


def weekdays(sentence: Sentence) -> Iterator[tuple[Word, ...]]:
    """Each "Monday" or "Monday night" outside quotations that has no date beside it."""
    quoted = quoted_words(sentence)
    for word in sentence.words:
        near = sentence.words[word.index + 1 : word.index + 4]
        is_dated = any(other.entity == "DATE" and other.norm[0].isdigit() for other in near)
        if (
            word.text in WEEKDAYS
            and word.entity in {"DATE", "TIME"}
            and not is_dated
            and word.index not in quoted
        ):
            yield (word, near[0]) if near and near[0].norm in _PARTS else (word,)


def dates_differ(one: Set[str], other: Set[str]) -> bool:
    """Of the terms of two dates. Monday is not Tuesday, but it may be "yesterday" or "May 4"."""
    return not set(_parts(one - other)).isdisjoint(_parts(other - one))


def _parts(terms: Set[str]) -> Iterator[str]:
    for term in terms:
        if term in _DAYS:
            yield "relative day"
        elif term in _STEPS:
            yield "step"
        elif term.endswith("day"):
            yield "weekday"
        elif term[0].isdigit():
            yield "year" if len(term) == 4 and term.isdigit() else "number"
        elif term in MONTH_NAMES:
            yield "month"
