"""How long the body of a story is, and how it fits the length that it should have."""

import re
from dataclasses import dataclass
from itertools import islice, takewhile

from copyfuse.text.document import Block, Document, Kind
from copyfuse.text.messages import counted
from copyfuse.text.wording import count_words

WIDEST_LINE = 200  # characters

_WORD = re.compile(r"\S+")
_ABOVE_THE_BODY = (Kind.HEADING, Kind.CAPTION, Kind.OTHER)


@dataclass(frozen=True, slots=True)
class Target:
    amount: int = 0  # 0 for no target
    line_width: int = 0  # in characters, if the amount is of lines and not of words

    @property
    def unit(self) -> str:
        return "line" if self.line_width else "word"


NO_TARGET = Target()


@dataclass(frozen=True, slots=True)
class Fit:
    target: Target
    size: int  # in the target's unit
    overset: int | None  # where in the text the first word stands that there is no room for
    words_that_fit: int  # of the whole story, with its headline

    @property
    def verdict(self) -> str:
        spare, unit = self.target.amount - self.size, self.target.unit
        if spare == 0:
            return "Fits exactly"
        return f"{counted(abs(spare), unit)} {'short' if spare > 0 else 'over'}"


def head_of(document: Document) -> list[Block]:
    """The headline, the byline and whatever else stands above the body."""
    return list(takewhile(lambda block: block.kind in _ABOVE_THE_BODY, document.blocks))


def fit(document: Document, target: Target) -> Fit:
    """Each paragraph starts a line, and a word is broken only if it is wider than the column."""
    text, size, overset, width = document.text, 0, None, target.line_width
    unit = re.compile(rf"(?s)\S.{{0,{width - 1}}}(?<=\S)(?!\S)|\S{{{width}}}") if width else _WORD
    for block in document.blocks[len(head_of(document)) :]:
        own = len(unit.findall(text, block.start, block.end))
        if size <= target.amount < size + own:
            found = unit.finditer(text, block.start, block.end)
            overset = next(islice(found, target.amount - size, None)).start()
        size += own
    return Fit(target, size, overset, count_words(text[:overset]))
