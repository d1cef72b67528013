"""Counts and names, as messages put them."""

import datetime
from collections.abc import Callable
from itertools import count


def counted(number: int, noun: str, plural: str = "") -> str:
    """Such as "1 edit" or "1,200 edits"."""
    return f"{number:,} {noun if number == 1 else plural or f'{noun}s'}"


def day_in_words(day: datetime.date) -> str:
    return f"{day.day} {day:%B %Y}"


def first_free(name: str, suffix: str, is_taken: Callable[[str], bool]) -> str:
    """`name`, or else `name` with a `suffix` such as " ({})", numbered from 2."""
    names = (name + suffix.format(number) * (number > 1) for number in count(1))
    return next(each for each in names if not is_taken(each))
