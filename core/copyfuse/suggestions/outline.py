"""A story's body sentences and their neighbours, found by rule and only as they are asked for."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from copyfuse.text.document import Document, Kind
from copyfuse.text.splitting import split_sentences
from copyfuse.text.wording import count_words

# The editor's corrections. True: a sentence starts at this place. False: none does.
Boundaries = Mapping[int, bool]


@dataclass(frozen=True, slots=True)
class Line:
    """Sentence `number` of block `block`."""

    block: int
    number: int
    start: int
    end: int
    text: str  # on one line

    @property
    def range(self) -> tuple[int, int]:
        return self.start, self.end

    @property
    def words(self) -> int:
        return count_words(self.text)


class Outline:
    def __init__(self, document: Document, boundaries: Boundaries | None = None) -> None:
        self.document = document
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

    def following(self, line: Line) -> Line | None:
        """The next sentence, unless a heading or the like comes between."""
        own = self.paragraph(line.block)[line.number + 1 : line.number + 2]
        return next(iter(own or self.paragraph(line.block + 1)), None)

    def _split(self, block: int) -> Iterator[Line]:
        offset, limit = self.document.blocks[block].start, self.document.blocks[block].end
        text = self.document.text
        found = [offset + start for start, _ in split_sentences(text[offset:limit])]
        added = {at for at, begins in self._boundaries.items() if begins and offset < at < limit}
        starts = sorted(
            {*found[:1], *added, *(at for at in found if self._boundaries.get(at, True))}
        )
        pieces = ((a, text[a:b]) for a, b in zip(starts, [*starts[1:], limit], strict=False))
        for number, (start, piece) in enumerate(p for p in pieces if p[1].strip()):
            start += len(piece) - len(piece.lstrip())
            on_one_line = " ".join(part.strip() for part in piece.splitlines() if part.strip())
            yield Line(block, number, start, start + len(piece.strip()), on_one_line)
