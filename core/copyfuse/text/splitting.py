"""Find the sentences of a story by rule, in linear time. It needs no model, so it is instant.

The rules are sure of most stops, and guess at the rest from the shape of the words around them.
A caller that has a parser passes it in, to settle those.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple, Protocol

from copyfuse.text.boundary_words import (
    ABBREVIATIONS,
    CALENDAR,
    LEADING_ABBREVIATIONS,
    NUMBERING_ABBREVIATIONS,
    OPENERS,
    SPEECH_VERBS,
)
from copyfuse.text.citations import CITATION_MARK, citation_spans
from copyfuse.text.paragraphs import split_paragraphs
from copyfuse.text.tokens import WORD
from copyfuse.text.word_lists import MONTHS

_LONGEST_REMEMBERED = 8000  # characters
# Stops, closing marks and citation marks, then the space before what may be a new sentence.
_STOP = re.compile(rf"([.!?…।؟。！？]+)((?:[\"'”’»)\]」』]| ?{CITATION_MARK})*)(\s*)")
_CITATION = re.compile(rf" ?{CITATION_MARK}")
_LAST_WORD = re.compile(r"(?:[^\W_]+[.'’])*[^\W_]+\Z")
_NEXT_WORD = re.compile(r"(?:[^\w\s.,;:!?…)\]”»–—-]+\s?)*+(\w+)(\.?)")
_DOTTED = re.compile(r"(?:[^\W\d_]{1,2}\.)+[^\W\d_]")
_CLIPPED = re.compile(r"[A-Z][a-z]{1,5}")  # the shape of "Stat" and "Educ", but also of "Paris"
_NO_VOWEL = re.compile(r"[B-DF-HJ-NP-TV-XZ][b-df-hj-np-tv-xz]{1,3}|ft|sq|lbs?")
_CLIPPED_BEFORE = re.compile(r"\b([A-Z][a-z]{2,5})\. (?:(?:of|for|and|&) )?\w+\Z")
_TIME_OF_DAY = re.compile(r"\d*[ap]\.m", re.IGNORECASE)
_FRONTED_TIME = re.compile(
    r"\W*(?:At|By|Around|About|Before|After|From|Until|Shortly|Just)\s(?:\S+\s+){0,3}\S*\Z"
)
_NAME = re.compile(r"(?:[A-Z][\w.'’-]*\s+){1,4}(\w+)(?=[.,]|\s+(?:in|on|at|to|of|reporters)\b)")
_MARK = re.compile(r"[\"“”„«»'‘’()]")
_REACH = 60  # how far to look on either side of a stop
_LONGEST_QUOTATION = 1500  # beyond this, the two marks are more likely strays than a pair
_CONTEXT = 200  # how much a parser is shown on either side of a stop


class BoundaryParser(Protocol):
    def are_boundaries(self, places: Sequence[tuple[str, str]]) -> list[bool]:
        """For the text before and after each place, whether a new sentence starts there."""


class _Verdict(NamedTuple):
    ends: bool
    is_sure: bool = True


_ENDS, _CONTINUES = _Verdict(True), _Verdict(False)


@dataclass(frozen=True, slots=True)
class FullStop:
    """A place where one sentence may `end` and the next `resume`."""

    end: int
    resume: int
    is_boundary: bool
    is_sure: bool


def split_sentences(text: str, parser: BoundaryParser | None = None) -> list[tuple[int, int]]:
    """Each sentence's start and end, without the space around it."""
    sentences = []
    for offset, limit in split_paragraphs(text):
        start, paragraph = offset, text[offset:limit]
        is_remembered = parser is None and len(paragraph) <= _LONGEST_REMEMBERED
        for stop in _guessed_stops(paragraph) if is_remembered else find_stops(paragraph, parser):
            if stop.is_boundary:
                sentences.append((start, offset + stop.end))
                start = offset + stop.resume
        sentences.append((start, limit))
    return sentences


@lru_cache(256)
def _guessed_stops(paragraph: str) -> tuple[FullStop, ...]:
    """The window asks about the same few paragraphs at every key."""
    return tuple(find_stops(paragraph, None))


def sentence_texts(text: str, parser: BoundaryParser | None = None) -> list[str]:
    return [text[start:end] for start, end in split_sentences(text, parser)]


def find_stops(paragraph: str, parser: BoundaryParser | None = None) -> list[FullStop]:
    """Those that are not inside a quotation, brackets or a note, or at the very end."""
    stops = list(_stops(paragraph))
    doubtful = [stop for stop in stops if not stop.is_sure]
    if parser is None or not doubtful:
        return stops
    answers = parser.are_boundaries(list(_contexts(paragraph, stops)))
    settled = dict(zip(doubtful, answers, strict=True))
    return [replace(stop, is_boundary=settled.get(stop, stop.is_boundary)) for stop in stops]


def _contexts(paragraph: str, stops: list[FullStop]) -> Iterator[tuple[str, str]]:
    """The whole words around each doubtful stop, as far as the nearest sure boundaries."""
    edges = [s.resume for s in stops if s.is_sure and s.is_boundary]
    edges, passed = [0, *edges, len(paragraph)], 0
    for stop in stops:
        if stop.is_sure:
            passed += stop.is_boundary
            continue
        start, end = edges[passed : passed + 2]
        before = paragraph[max(start, stop.end - _CONTEXT) : stop.end].split()
        after = paragraph[stop.resume : min(end, stop.resume + _CONTEXT)].split()
        before = before[1:] or before if stop.end - start > _CONTEXT else before
        after = after[:-1] or after if end - stop.resume > _CONTEXT else after
        yield " ".join(before), " ".join(after)


def _stops(paragraph: str) -> Iterator[FullStop]:
    enclosed = _enclosure_depths(paragraph)
    in_notes = {at for span in citation_spans(paragraph) for at in range(*span)}
    start = 0
    for found in _STOP.finditer(paragraph):
        end = found.end(2)
        if found.end() == len(paragraph) or enclosed[end] or found.start() in in_notes:
            continue
        before = " ".join(paragraph[max(start, found.start() - _REACH) : found.start()].split())
        after = paragraph[found.end() : found.end() + _REACH]
        if found[1][-1] in "。！？":
            verdict = _ENDS
        elif found[3]:
            verdict = _verdict(before, found[1], found[2], after)
        else:
            continue
        yield FullStop(end, found.end(), *verdict)
        start = found.end() if verdict.ends else start


def _verdict(before: str, stop: str, trailing: str, after: str) -> _Verdict:
    following = _NEXT_WORD.match(after)
    if not following or following[1].islower() or after[0] == "&":
        return _CONTINUES
    word = following[1]
    closers = _CITATION.sub("", stop + trailing)[len(stop) :]
    is_initial = len(word) == 1 and bool(following[2])
    opens = word.lower() in OPENERS and word.istitle() and not is_initial
    last = match[0] if (match := _LAST_WORD.search(before)) else ""
    if stop.endswith(("..", "…")) or before.endswith("."):
        return _Verdict(opens or bool(trailing))
    if stop != ".":
        if len(stop) == 1 and last[:1].isupper() and not (trailing or opens) and after[0].isalnum():
            return _Verdict(stop != "!", is_sure=False)  # the mark may be part of a name or a title
        speaker = _NAME.match(after)  # “Why?” Smith asked.
        return _Verdict(not (closers and speaker and speaker[1] in SPEECH_VERBS))
    is_abbreviated = _is_abbreviation(last) or _DOTTED.fullmatch(last) or _is_initial(last, before)
    if trailing and trailing != ")":
        return _Verdict(True, is_sure=bool(closers) or not is_abbreviated)

    if last in LEADING_ABBREVIATIONS or (last == before and len(last) < 3 and last.isdigit()):
        return _CONTINUES
    if word[0].isdigit() and (last.lower() in NUMBERING_ABBREVIATIONS or _is_clipped_month(last)):
        return _CONTINUES
    if _TIME_OF_DAY.fullmatch(last):
        if _FRONTED_TIME.match(before) or (not opens and _continues_time(word, after)):
            return _CONTINUES
        return _Verdict(True, is_sure=opens)
    if is_abbreviated:
        if last == before:
            return _CONTINUES
        return _Verdict(opens or after[0] in '"“', is_sure=False)
    if last.isupper() and (last.title() in LEADING_ABBREVIATIONS | ABBREVIATIONS):
        return _Verdict(opens or not word.isupper())  # DR. SMITH, in a headline
    if _CLIPPED.fullmatch(last) and not opens and after[0].isalnum():
        return _Verdict(not _is_in_a_run(before, word if following[2] else ""), is_sure=False)
    return _ENDS


def _is_abbreviation(word: str) -> bool:
    return word in ABBREVIATIONS or _is_clipped_month(word) or bool(_NO_VOWEL.fullmatch(word))


def _is_clipped_month(word: str) -> bool:
    """Not "May", "June" or "July", which are whole."""
    return word.istitle() and word.lower() in MONTHS and word.lower() not in CALENDAR


def _is_in_a_run(before: str, dotted_next: str) -> bool:
    """Clipped words come in runs, as in "Tex. Civ. Prac. Code". A title or a date starts none."""
    neighbours = [dotted_next, *_CLIPPED_BEFORE.findall(before)]
    return any(
        _CLIPPED.fullmatch(word)
        and len(word) > 2
        and word not in LEADING_ABBREVIATIONS
        and word.lower() not in MONTHS
        for word in neighbours
    )


def _is_initial(word: str, before: str) -> bool:
    """Not the last letter of "30°C", "AT&T" or "Jay-Z"."""
    return len(word) == 1 and word.isalpha() and before[-2:-1] in ' ("“‘'


def _continues_time(word: str, after: str) -> bool:
    zone = word.isupper() or "time" in WORD.findall(after)[:3]
    is_date = word.lower() in CALENDAR or _is_clipped_month(word)
    return zone or is_date or word[0].isdigit() or after[0] == "("


def _enclosure_depths(paragraph: str) -> list[int]:
    """For each place, how many closed quotations and brackets it lies inside."""
    changes = [0] * (len(paragraph) + 1)
    for opening, closing in _pairs(paragraph):
        if closing - opening <= _LONGEST_QUOTATION:
            changes[opening + 1] += 1
            changes[closing + 1] -= 1
    return list(accumulate(changes))


def _pairs(paragraph: str) -> Iterator[tuple[int, int]]:
    """A mark that is never closed, as in a speech that runs on for paragraphs, pairs with none."""
    opened: dict[str, int] = {}
    for match in _MARK.finditer(paragraph):
        mark, place = match[0], match.start()
        before, after = paragraph[place - 1 : place], paragraph[place + 1 : place + 2]
        kind = "bracket" if mark in "()" else "single" if mark in "'‘’" else "double"
        starts_word = (not before.strip() or before in '([—–:"“') and bool(after.strip())
        if mark in "(„«" or (starts_word and mark not in ")”»’"):
            if not (kind == "single" and after.isdigit()):  # the '90s
                opened[kind] = place
        elif kind in opened and not (kind == "single" and after.isalnum()):
            # "players’" may be a possessive, so a later mark can still close the quotation.
            possessive = kind == "single" and before == "s"
            yield (opened[kind] if possessive else opened.pop(kind)), place
