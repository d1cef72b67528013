"""Words and marks on their way into the result, each copied from a source or added."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Self

from copyfuse.editing.graph.model import Unit, UnitKind
from copyfuse.text.quotations import quotations
from copyfuse.text.sentence import Sentence, Word

DASHES = frozenset({"—", "–", "-", "--", "―"})
SEPARATORS = DASHES | {",", ";", ":"}


class Quote(Enum):
    OUTSIDE = auto()
    OPENS = auto()
    INSIDE = auto()
    CLOSES = auto()


@dataclass(frozen=True, slots=True)
class Origin:
    source: int
    sentence: Sentence
    word: Word


@dataclass(frozen=True, slots=True)
class Token:
    text: str
    origin: Origin | None = None
    quote: Quote = Quote.OUTSIDE

    @property
    def is_mark(self) -> bool:
        return self.origin.word.is_mark if self.origin else not any(map(str.isalpha, self.text))

    @property
    def is_citation(self) -> bool:
        return self.origin is not None and self.origin.word.is_citation

    @property
    def is_separator(self) -> bool:
        return self.text in SEPARATORS and self.quote is Quote.OUTSIDE

    @property
    def is_stop(self) -> bool:
        return not self.text.strip(".!?…")

    def follows(self, other: Self) -> bool:
        """Whether the two stood side by side in the source, so that no joint lies between."""
        ours, theirs = self.origin, other.origin
        return bool(
            ours
            and theirs
            and ours.source == theirs.source
            and ours.word.index == theirs.word.index + 1
        )

    def respelled(self, text: str) -> Self:
        return replace(self, text=text)


COMMA = Token(",")


def copied(source: int, sentence: Sentence, word: Word) -> Token:
    return Token(word.text, Origin(source, sentence, word))


def unit_tokens(unit: Unit) -> list[Token]:
    tokens = [copied(unit.source, unit.sentence, word) for word in unit.words]
    if unit.kind is not UnitKind.QUOTATION:
        return tokens
    places: dict[int, Quote] = {}
    for quotation in quotations(unit.sentence):
        places |= dict.fromkeys(range(quotation.first, quotation.last + 1), Quote.INSIDE)
        if quotation.opened:
            places[quotation.first] = Quote.OPENS
        if quotation.closed:
            places[quotation.last] = Quote.CLOSES
    return [
        replace(token, quote=places.get(word.index, Quote.OUTSIDE))
        for token, word in zip(tokens, unit.words, strict=True)
    ]
