"""Put right the days that a report counted from its own date: "yesterday", "last night"."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from copyfuse.language.dates import relative_times, weekdays
from copyfuse.reports.draft import DraftWord
from copyfuse.reports.excerpts import Excerpt
from copyfuse.text.sentence import Sentence, Word
from copyfuse.text.word_lists import WEEKDAYS

_SHADES = {"early", "earlier", "late", "later"}
_NAMEABLE = 6  # days either side of the story's own, beyond which "Monday" is another Monday


@dataclass(frozen=True, slots=True)
class RelativeDay:
    words: tuple[Word, ...]
    offset: int | None  # in days from its report's date; None for a weekday, or a longer time
    phrase: tuple[Word, ...]  # what can go if it cannot be named; nothing if the sentence needs it


@dataclass(frozen=True, slots=True)
class Calendar:
    """A story speaks from the day of its latest report or, if none is dated, of its lead's."""

    dates: Mapping[str, datetime.date]
    opener: str = ""  # the report that the lead is from

    def stale(self, excerpt: Excerpt) -> list[RelativeDay]:
        """Those that would mean another day in the story than they did in their report."""
        date, today = self.dates.get(excerpt.report), max(self.dates.values(), default=None)
        found = _relative_days(excerpt.sentence)
        named = _weekdays(excerpt.sentence) if self.age(excerpt) > _NAMEABLE else ()
        if date and today:
            return [*(day for day in found if _period(day, date) != _period(day, today)), *named]
        if not today and self.opener in {"", excerpt.report}:
            return []
        # Reports of one event are seldom a week apart, but often a day.
        return [*(day for day in found if day.offset is not None), *named]

    def age(self, excerpt: Excerpt) -> int:
        """How many days before the latest its report is dated. An undated one may be the oldest."""
        dates = self.dates.values()
        date = self.dates.get(excerpt.report, min(dates, default=None))
        return (max(dates) - date).days if date else 0

    def can_mend(self, excerpt: Excerpt) -> bool:
        return all(day.phrase or self.weekday(excerpt, day) for day in self.stale(excerpt))

    def weekday(self, excerpt: Excerpt, day: RelativeDay) -> str:
        if day.offset is None or not (date := self.dates.get(excerpt.report)):
            return ""
        is_near = abs((date - max(self.dates.values())).days + day.offset) <= _NAMEABLE
        return WEEKDAYS[(date.weekday() + day.offset) % len(WEEKDAYS)] if is_near else ""

    def mending(
        self, excerpt: Excerpt, day: RelativeDay
    ) -> tuple[tuple[Word, ...], list[DraftWord]]:
        """The words to take out, and what to put there. A weekday points at the word it is for."""
        if not (weekday := self.weekday(excerpt, day)):
            return day.phrase, []
        first, head = day.words[0], day.words[-1]
        is_adverb = head.label in {"npadvmod", "advmod"}
        words = [DraftWord("on")] * is_adverb + [DraftWord(weekday, excerpt.place_of(first))]
        if first.norm == "tonight":
            words.append(DraftWord("night", excerpt.place_of(first)))
        return (first,), words


def _period(day: RelativeDay, date: datetime.date) -> object:
    if day.offset is not None:
        return date
    return {"month": (date.year, date.month), "year": date.year}.get(
        day.words[-1].norm, date.isocalendar()[:2]
    )


@lru_cache(maxsize=4096)
def _relative_days(sentence: Sentence) -> tuple[RelativeDay, ...]:
    return tuple(
        RelativeDay(words, offset, _spare_phrase(sentence, words))
        for words, offset in relative_times(sentence)
    )


@lru_cache(maxsize=4096)
def _weekdays(sentence: Sentence) -> tuple[RelativeDay, ...]:
    return tuple(
        RelativeDay(words, None, _spare_phrase(sentence, words)) for words in weekdays(sentence)
    )


def _spare_phrase(sentence: Sentence, words: tuple[Word, ...]) -> tuple[Word, ...]:
    """Without its day, "did not comment yesterday" would say more than it did."""
    head, start, end = words[-1], words[0].index, words[-1].index + 1
    is_after_on = head.label == "pobj" and sentence.norm_at(start - 1) == "on"
    if is_after_on:
        head, start = sentence.parent(head), start - 1
    verb = sentence.parent(head)
    if not (is_after_on or head.label in {"npadvmod", "advmod"}) or sentence.child(verb, "neg"):
        return ()
    start -= sentence.norm_at(start - 1) in _SHADES
    if any(not start <= word.index < end for word in sentence.phrase(head)):
        return ()
    end += sentence.norm_at(end) == "," and (not start or sentence.norm_at(start - 1) == ",")
    return sentence.words[start:end]
