"""Find the sentences of a story by rule, in linear time. It needs no model, so it is instant."""

import re
from collections.abc import Iterator
from itertools import accumulate

from copyfuse.text.boundary_words import (
    ABBREVIATIONS,
    CALENDAR,
    LEADING_ABBREVIATIONS,
    NUMBERING_ABBREVIATIONS,
    OPENERS,
    SPEECH_VERBS,
)
from copyfuse.text.paragraphs import split_paragraphs

# Stops, closing marks and a footnote's number, then the space before what may be a new sentence.
_STOP = re.compile(
    r"([.!?…।؟。！？]+)([\"'”’»)\]」』]*(?:\[\d+\]|[⁰¹²³⁴-⁹]+(?:[,⁻–][⁰¹²³⁴-⁹]+)*)*)(\s*)"
)
_LAST_WORD = re.compile(r"(?:[^\W_]+[.'’])*[^\W_]+\Z")
_NEXT_WORD = re.compile(r"(?:[^\w\s.,;:!?…)\]”»–—-]+\s?)*+(\w+)(\.?)")
_DOTTED = re.compile(r"(?:[^\W\d_]{1,2}\.)+[^\W\d_]")
_TIME_OF_DAY = re.compile(r"\d*[ap]\.m", re.IGNORECASE)
_FRONTED_TIME = re.compile(
    r"\W*(?:At|By|Around|About|Before|After|From|Until|Shortly|Just)\s(?:\S+\s+){0,3}\S*\Z"
)
_NAME = re.compile(r"(?:[A-Z][\w.'’-]*\s+){1,4}(\w+)(?=[.,]|\s+(?:in|on|at|to|of|reporters)\b)")
_MARK = re.compile(r"[\"“”„«»'‘’()]")
_REACH = 60  # how far to look on either side of a stop
_LONGEST_QUOTATION = 1500  # beyond this, the two marks are more likely strays than a pair


def split_sentences(text: str) -> list[tuple[int, int]]:
    """Each sentence's start and end, without the space around it."""
    return [
        (offset + start, offset + end)
        for offset, limit in split_paragraphs(text)
        for start, end in _sentences(text[offset:limit])
    ]


def sentence_texts(text: str) -> list[str]:
    return [text[start:end] for start, end in split_sentences(text)]


def _sentences(paragraph: str) -> Iterator[tuple[int, int]]:
    enclosed = _enclosure_depths(paragraph)
    start = 0
    for stop in _STOP.finditer(paragraph):
        end = stop.end(2)
        if stop.end() == len(paragraph) or enclosed[end]:
            continue
        before = " ".join(paragraph[max(start, stop.start() - _REACH) : stop.start()].split())
        after = paragraph[stop.end() : stop.end() + _REACH]
        if stop[1][-1] in "。！？" or (stop[3] and _ends_sentence(before, stop[1], stop[2], after)):
            yield start, end
            start = stop.end()
    yield start, len(paragraph)


def _ends_sentence(before: str, stop: str, closers: str, after: str) -> bool:
    following = _NEXT_WORD.match(after)
    if not following or following[1].islower():
        return False
    word = following[1]
    is_initial = len(word) == 1 and bool(following[2])
    opens = word.lower() in OPENERS and word.istitle() and not is_initial
    if stop.endswith(("..", "…")) or before.endswith("."):
        return opens or bool(closers)
    if stop != ".":
        speaker = _NAME.match(after)  # “Why?” Smith asked.
        return not (closers and speaker and speaker[1] in SPEECH_VERBS)
    if closers and closers != ")":
        return True

    last = match[0] if (match := _LAST_WORD.search(before)) else ""
    if last in LEADING_ABBREVIATIONS or (last == before and len(last) < 3 and last.isdigit()):
        return False
    if word[0].isdigit() and last.lower() in NUMBERING_ABBREVIATIONS:
        return False
    if _TIME_OF_DAY.fullmatch(last):
        return not _FRONTED_TIME.match(before) and (opens or not _continues_time(word, after))
    if last in ABBREVIATIONS or _DOTTED.fullmatch(last) or _is_initial(last, before):
        return (opens or after[0] in '"“') and last != before
    if last.isupper() and last.title() in LEADING_ABBREVIATIONS | ABBREVIATIONS:
        return opens or not word.isupper()  # DR. SMITH, in a headline
    return True


def _is_initial(word: str, before: str) -> bool:
    """Not the last letter of "30°C", "AT&T" or "Jay-Z"."""
    return len(word) == 1 and word.isalpha() and before[-2:-1] in ' ("“‘'


def _continues_time(word: str, after: str) -> bool:
    zone = word.isupper() or "time" in re.findall(r"\w+", after)[:3]
    return zone or word.lower() in CALENDAR or word[0].isdigit() or after[0] == "("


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
