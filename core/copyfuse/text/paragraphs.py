"""Tell the line ends that close a paragraph or headline from those that only wrap a line."""

import re
from collections.abc import Iterator
from itertools import groupby

from copyfuse.text.boundary_words import OPENERS, UNFINISHED
from copyfuse.text.citations import CITATION_MARK

_LINE = re.compile(r"([^\r\n\v\f\x85\u2028\u2029]*)(?:\r*\n|\r+|[\v\f\x85\u2028\u2029]|\Z)")
_BULLET = re.compile(r"[•◦▪‣*#]+\s|([-–—]|[1-9]\d?[.)])\s")
_BEGINNING = re.compile(r"[\"'“‘«(\[]*(\w+)")
_FINISHED = re.compile(rf"[.!?…](?:[\"'”’»)\]]| ?{CITATION_MARK})*$")

_NARROWEST_WRAP = 40
_WIDEST_WRAP = 160
FULL_LINE = 0.85  # of the width of its column: proportional type wraps unevenly
_NEARBY = 4
_ENDING = 200  # room for a stop and the citation marks after it

Line = tuple[int, str]  # where it starts, and its text without the space around it


def split_paragraphs(text: str) -> Iterator[tuple[int, int]]:
    for blank, group in groupby(_lines(text), key=lambda line: not line[1]):
        if blank:
            continue
        places, lines = zip(*group, strict=True)
        first = 0
        for number, line in enumerate(lines):
            if number + 1 == len(lines) or _ends_paragraph(lines, first, number):
                yield places[first], places[number] + len(line)
                first = number + 1


def _lines(text: str) -> Iterator[Line]:
    for match in _LINE.finditer(text):
        seen = match[1].replace("\ufeff", " ").replace("\u200b", " ")
        yield match.end(1) - len(seen.lstrip()), seen.strip()
        if match[0].endswith("\u2029") or match[0].endswith("\r\r"):
            yield match.end(), ""


def _ends_paragraph(lines: tuple[str, ...], first: int, number: int) -> bool:
    """Whether line `number`, of a paragraph begun at line `first`, is clearly its last."""
    line, following = lines[number], lines[number + 1]
    width = max(map(len, lines[max(number - _NEARBY, 0) : number + _NEARBY + 1]))
    room_to_spare = len(line) + 1 + len(following.split(maxsplit=1)[0]) < FULL_LINE * width
    stopped_by_choice = room_to_spare or len(line) > _WIDEST_WRAP
    finished = bool(_FINISHED.search(line[-_ENDING:]))

    if bullet := _BULLET.match(following):
        # A dash or a figure can also land at the start of a wrapped line.
        in_list = bool(_BULLET.match(lines[first])) or line.endswith(":")
        return not bullet[1] or in_list or finished or stopped_by_choice
    beginning = _BEGINNING.match(following)
    if not beginning or beginning[1][0].islower():
        return False
    if finished:  # whether a sentence ends here is for its punctuation to say
        return stopped_by_choice and width > _WIDEST_WRAP
    if line[-1] in ",;:-–—&/" or line.rsplit(maxsplit=1)[-1] in UNFINISHED:
        return False
    if len(line) > _WIDEST_WRAP or _BULLET.match(line):
        return stopped_by_choice or _opens(following)
    if number > first and not _FINISHED.search(lines[number - 1][-_ENDING:]):
        return room_to_spare and _opens(following)

    # A line on its own: a headline, or the first line of a sentence that runs on to a name.
    if line.isupper() and not following.isupper():
        return room_to_spare or _opens(following)
    if _opens(following):
        return room_to_spare or (number == 0 and _is_headline(line))
    reads_as_prose = _opens(line) and width <= _WIDEST_WRAP
    return room_to_spare and width >= _NARROWEST_WRAP and not reads_as_prose


def _is_headline(line: str) -> bool:
    return "," not in line and not _opens(line)


def _opens(line: str) -> bool:
    """Whether `line` begins as sentences do, and not as names do ("People Party")."""
    first = _BEGINNING.match(line)
    if not first or not first[1].istitle() or first[1] == "I" or first[1].lower() not in OPENERS:
        return False
    return first[1] in {"The", "A", "An"} or line[first.end() :].lstrip(" ,'’")[:1].islower()
