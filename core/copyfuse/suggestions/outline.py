"""A story's body sentences and their neighbours, found by rule and only as they are asked for."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain, islice

from copyfuse.suggestions.keeping import Kept, Marks, marks_in
from copyfuse.text.document import Document, Kind
from copyfuse.text.quotations import ends_in_a_quotation
from copyfuse.text.splitting import split_sentences
from copyfuse.text.wording import count_words

# The editor's corrections. True: a sentence starts at this place. False: none does.
Boundaries = Mapping[int, bool]

_WORD = re.compile(r"\d[\d,.]*\d|[^\W_]+")
_ENDING = re.compile(r"(?<=[a-z]{3})(?:ies|ied|ing|ed|es|[sey])$")
_SMALL_WORDS = frozenset(
    """a about after also an and are as at be been being but by did do does for from had has have
    he her him his in into is it its mr mrs ms of on or s said says she that the their them they
    this to was were which who whom whose with""".split()  # noqa: SIM905
)
_FARTHEST = 200  # blocks searched for a neighbour, so that a long table costs little


@dataclass(frozen=True, slots=True)
class Line:
    """Sentence `number` of block `block`."""

    block: int
    number: int
    start: int
    end: int
    text: str  # on one line
    is_speech: bool  # it begins inside a quotation, as in a speech that runs on for paragraphs

    @property
    def range(self) -> tuple[int, int]:
        return self.start, self.end

    @property
    def ends_in_a_speech(self) -> bool:
        return ends_in_a_quotation(self.text, self.is_speech)

    @property
    def words(self) -> int:
        return count_words(self.text)


@lru_cache(maxsize=1024)
def stems(text: str) -> frozenset[str]:
    """The words that carry facts, roughly, for comparing sentences before they are parsed."""
    return frozenset(
        _ENDING.sub("", w) for w in _WORD.findall(text.lower()) if w not in _SMALL_WORDS
    )


class Outline:
    def __init__(
        self, document: Document, boundaries: Boundaries | None = None, keep: Sequence[Kept] = ()
    ) -> None:
        self.document = document
        self._keep = keep
        self._boundaries = boundaries or {}
        self._paragraphs: dict[int, list[Line]] = {}

    def paragraph(self, block: int) -> list[Line]:
        """Empty unless the block is body text."""
        blocks = self.document.blocks
        if not 0 <= block < len(blocks) or blocks[block].kind is not Kind.BODY:
            return []
        if block not in self._paragraphs:
            self._paragraphs[block] = list(self._split(block))
        return self._paragraphs[block]

    def lines(self) -> Iterator[Line]:
        for block in range(len(self.document.blocks)):
            yield from self.paragraph(block)

    @cached_property
    def numbers(self) -> dict[Line, int]:
        """Through the whole story."""
        return {line: number for number, line in enumerate(self.lines())}

    def following(self, line: Line) -> Line | None:
        """The next sentence, unless a heading or the like comes between."""
        own = self.paragraph(line.block)[line.number + 1 : line.number + 2]
        return next(iter(own or self.paragraph(line.block + 1)), None)

    def before(self, line: Line, count: int) -> list[Line]:
        """Up to `count` body sentences, in reading order."""
        own = self.paragraph(line.block)[max(0, line.number - count) : line.number]
        blocks = range(line.block - 1, max(-1, line.block - _FARTHEST), -1)
        others = (other for block in blocks for other in reversed(self.paragraph(block)))
        return list(islice(chain(reversed(own), others), count))[::-1]

    def after(self, line: Line, count: int) -> list[Line]:
        own = self.paragraph(line.block)[line.number + 1 : line.number + 1 + count]
        blocks = range(line.block + 1, line.block + _FARTHEST)
        others = (other for block in blocks for other in self.paragraph(block))
        return list(islice(chain(own, others), count))

    def line_at(self, start: int) -> Line:
        """The sentence that starts there."""
        block = bisect_right(self.document.blocks, start, key=lambda block: block.start) - 1
        lines = self.paragraph(block)
        return lines[bisect_right(lines, start, key=lambda line: line.start) - 1]

    def marks(self, lines: Sequence[Line]) -> Marks:
        """What an edit of these sentences must keep."""
        ranges, sources = [line.range for line in lines], [line.text for line in lines]
        return marks_in(self.document.text, ranges, sources, self._keep)

    def is_commented(self, ranges: Iterable[tuple[int, int]]) -> bool:
        """Nobody may be there to read the file's comment, so its sentences are left alone."""
        threads = [thread for thread in self.document.threads if not thread.is_resolved]
        return any(t.start < end and start < t.end for start, end in ranges for t in threads)

    def stands_alone(self, line: Line) -> bool:
        return len(self.paragraph(line.block)) == 1

    def _split(self, block: int) -> Iterator[Line]:
        offset, limit = self.document.blocks[block].start, self.document.blocks[block].end
        text = self.document.text
        found = [offset + start for start, _ in split_sentences(text[offset:limit])]
        added = {at for at, begins in self._boundaries.items() if begins and offset < at < limit}
        kept = {at for at in found if self._boundaries.get(at, True)}
        starts = sorted({*found[:1], *added, *kept})
        pieces = ((a, text[a:b]) for a, b in zip(starts, [*starts[1:], limit], strict=False))
        is_speech = False
        for number, (start, piece) in enumerate(p for p in pieces if p[1].strip()):
            start += len(piece) - len(piece.lstrip())
            on_one_line = " ".join(part.strip() for part in piece.splitlines() if part.strip())
            line = Line(block, number, start, start + len(piece.strip()), on_one_line, is_speech)
            is_speech = line.ends_in_a_speech
            yield line
