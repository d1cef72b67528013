"""The blocks of text that has no markup, and which of them are body text."""

import re
from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from copyfuse.text.citations import CITATION_MARK
from copyfuse.text.document import Block, Kind
from copyfuse.text.paragraphs import FULL_LINE, split_paragraphs
from copyfuse.text.tokens import has_words

Line = tuple[int, int]

LINE = re.compile(r"\S(?:[^\r\n\v\f\x85\u2028\u2029]*\S)?")
_FINISHED = re.compile(rf"[.!?…:;。](?:[\"'”’»)\]*_]| ?{CITATION_MARK})*$")
_INNER_STOP = re.compile(r"[a-zß-ÿ]{3}[.!?][\"'”’]? +[\"'“‘]?[A-Z]")
_ITEM = re.compile(r"[•◦▪‣●○■·]|(?:[-*+–]|\(?\d{1,3}[.)]|\(?(?:[a-z]|[ivx]{2,4})[.)])\s")
_CAPTION = re.compile(
    r"(?:Fig(?:ure|\.)|Table|Chart|Map) \d+[a-z]?(?:[.:]| [-–—])"
    r"|(?:Photo(?:graph)?|Image|Picture|Video|Caption|Credit|Source): ",
    re.IGNORECASE,
)
_CREDIT = re.compile(r"\b(?:Photo(?:graph)?|Image|Video|Credit): [A-Z].{0,80}$")
_HEADING = re.compile(r"#{1,6} ")
_COLUMNS = re.compile(r"\t|\S {3,}\S|\|[^|]*\|")
_DATE_LINE = re.compile(
    r"(?:(?:published|updated|posted|last|on|at|[ap]\.?m|\d+(?:st|nd|rd|th)?|[a-z]{3,6}day"
    r"|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6})\b[\s,.:/-]*)++",
    re.IGNORECASE,
)
_LONGEST_HEADING = 25  # words


def find_blocks(text: str) -> tuple[Block, ...]:
    """The blocks of typed or pasted text. A hard-wrapped paragraph is one block."""
    return tuple(Block(lines[0][0], lines[-1][1], kind) for lines, kind in find_paragraphs(text))


def find_paragraphs(text: str) -> Iterator[tuple[list[Line], Kind]]:
    """Each block as the lines that it is wrapped over."""
    fenced = False
    for number, lines in enumerate(_unwrap(text)):
        words = " ".join(text[start:end] for start, end in lines).replace("\xa0", " ")
        if words.startswith("```"):
            fenced = not fenced
        if fenced or words.startswith("```"):
            yield from (([line], Kind.CODE) for line in lines)
        else:
            yield lines, guess_kind(words, is_top=number == 0 and goes_on(text, lines[-1][1]))


def goes_on(text: str, place: int) -> bool:
    """Whether there are words after `place`."""
    return LINE.search(text, place) is not None


def guess_kind(line: str, *, is_top: bool = False) -> Kind:
    """What a paragraph is, judged by its words alone. `is_top`: it is the first of several."""
    finished = _is_finished(line)
    if not has_words(line):
        return Kind.OTHER
    if _HEADING.match(line):
        return Kind.HEADING
    if _ITEM.match(line):
        return Kind.LIST
    if line.startswith(">"):
        return Kind.QUOTE
    if (not finished and _COLUMNS.search(line)) or ("\t" in line and len(line) < 200):
        return Kind.TABLE
    if _CAPTION.match(line) or _CREDIT.search(line[-100:]):
        return Kind.CAPTION
    if line.endswith(("{", "}", ");")):
        return Kind.CODE
    if len(line.split(maxsplit=_LONGEST_HEADING)) > _LONGEST_HEADING or _INNER_STOP.search(line):
        return Kind.BODY
    if not finished or (len(line) < 60 and _DATE_LINE.fullmatch(line) and re.search(r"\d", line)):
        return Kind.HEADING
    # A headline may end in a question mark or in an abbreviation such as "U.S."
    if is_top and len(line.split()) <= 12 and re.search(r"(?:[?!]|\.[A-Z]\.)$", line):
        return Kind.HEADING
    return Kind.BODY


def _is_finished(line: str) -> bool:
    return _FINISHED.search(line[-200:]) is not None


def _unwrap(text: str) -> Iterator[list[Line]]:
    """Sentence splitting need not know if a paragraph ends with a full stop's line; blocks do."""
    groups = [[m.span() for m in LINE.finditer(text, *span)] for span in split_paragraphs(text)]
    broken = [
        end - start
        for lines in groups
        for start, end in lines[:-1]
        if not _is_finished(text[start:end]) and not _stands_alone(text[start:end])
    ]
    width = median(broken) if broken else 0
    for lines in groups:
        paragraph = lines[:1]
        for (start, end), line in pairwise(lines):
            above, below = text[start:end], text[slice(*line)]
            reach = len(above) + 1 + len(below.split(maxsplit=1)[0])
            is_wrapped = not _is_finished(above) or (
                reach > width * FULL_LINE and len(above) < width * 1.5
            )
            if not is_wrapped or _stands_alone(above) or _stands_alone(below):
                yield paragraph
                paragraph = []
            paragraph.append(line)
        if paragraph:
            yield paragraph


def _stands_alone(line: str) -> bool:
    return (
        line.startswith("```")
        or _HEADING.match(line) is not None
        or "\t" in line
        or line.count("|") >= 2
        or (len(line) > 2 and not line.strip("-=_*~ "))
    )
