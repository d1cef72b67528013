"""A day that its month does not have, or that fell on another day of the week."""

import calendar
import re
from collections.abc import Iterator

from copyfuse.checks.reading import CheckedSentence, Reading
from copyfuse.checks.rule import Fault, check
from copyfuse.language.dates import dates_in
from copyfuse.text.word_lists import MONTH_NAMES, MONTHS, WEEKDAYS

_MONTH = rf"(?P<month>{'|'.join(name.title() for name in MONTHS)})\b"
_DAY = r"(?<![\d.,:$£€])(?P<day>\d\d?)(?P<ending>st|nd|rd|th)?\b(?![,.:]\d|%)"
_WEEKDAY = rf"\b(?:(?P<weekday>{'|'.join(WEEKDAYS)}),?\s(?:the\s)?)?"
_YEAR = r"(?:,?\s(?P<year>1[89]\d\d|20\d\d)\b(?![,.]\d))?"
_DAY_FIRST = re.compile(rf"{_WEEKDAY}{_DAY}\s(?:of\s)?{_MONTH}{_YEAR}")
_MONTH_FIRST = re.compile(rf"{_WEEKDAY}{_MONTH}\.?\s{_DAY}{_YEAR}")
_IN_FIGURES = re.compile(
    r"(?<![\w/.-])(?:\d\d?/\d\d?/(?:19|20)\d\d|(?:19|20)\d\d-[01]\d-[0-3]\d)(?![\w/-])"
)
_BEFORE_A_DAY = {"on", "from", "until", "till", "by", "since", "for", "before", "after", "dated"}
_A_LEAP_YEAR = 2000


@check(
    "Impossible date",
    flags=[
        "The pool will close on 31 June.",
        "The pool will close on Feb. 30.",
        "She was born on February 29, 2023.",
        "The vote was held on Monday, 4 March 2025.",
        "The letter is dated 31/04/2024.",
    ],
    passes=[
        "The pool will close on 30 June.",
        "She was born on 29 February.",
        "The vote was held on Tuesday, March 4, 2025.",
        "In April 31 people lost their jobs.",
        "By June 45 shops had closed.",
        "The letter is dated 04/30/2024.",
    ],
)
def impossible_date(story: Reading) -> Iterator[Fault]:
    for line in story.all_lines:
        for match in (*_DAY_FIRST.finditer(line.text), *_MONTH_FIRST.finditer(line.text)):
            if _is_a_date(line, match) and (message := _what_is_wrong(match)):
                yield Fault(line.in_story(*match.span()), message, match[0])
        for match in _IN_FIGURES.finditer(story.text, *line.place):
            if not dates_in(match[0]):
                yield Fault(match.span(), f"There is no such day as {match[0]}.", match[0])


def _is_a_date(line: CheckedSentence, match: re.Match[str]) -> bool:
    """Not a month beside a figure that counts something else."""
    if match["weekday"] or match["ending"]:
        return True
    day = line.sentence.word_at(match.start("day"))
    head = line.sentence.parent(day)
    counts = day.label == "nummod" and not match.start() <= head.start < match.end()
    before = line.text[: match.start()].lower().split()[-1:]
    is_led_in = bool(match["year"]) or not _BEFORE_A_DAY.isdisjoint(before)
    return not counts and (is_led_in or (day.entity == "DATE" and 0 < int(match["day"]) <= 31))


def _what_is_wrong(match: re.Match[str]) -> str:
    day, month = int(match["day"]), MONTHS[match["month"].lower()]
    year = int(match["year"] or _A_LEAP_YEAR)
    days = calendar.monthrange(year, month)[1]
    if not 1 <= day <= days:
        if month == 2 and not match["year"]:
            return "February has at most 29 days."
        name = MONTH_NAMES[month - 1].title()
        return f"{name}{f' {year}' * (month == 2)} has {days} days."
    weekday = WEEKDAYS[calendar.weekday(year, month, day)]
    if match["year"] and match["weekday"] not in {None, weekday}:
        return f"In {year} that date is a {weekday}. Check the day and the date."
    return ""
