"""A finished sentence in which every word knows where it came from."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from copyfuse.text.span import Coverage, Span

# All that Copyfuse may write of its own, punctuation aside.
FUNCTION_WORDS = frozenset(
    {"a", "an", "the", "and", "but", "so", "while", "'s", "’s"}
    | {"who", "whom", "whose", "which", "that", "where", "when", "with", "as", "by", "of", "in"}
    | {"is", "are", "was", "were", "be", "been", "being", "has", "have", "had", "having"}
    | {"he", "she", "it", "they", "him", "her", "them", "his", "its", "their", "saying", "adding"}
)


@dataclass(frozen=True, slots=True)
class Piece:
    """A word or mark. With a source, it differs from it at most in case or inflection."""

    text: str
    source: Span | None = None  # None for what was written at a joint
    before: str = " "  # the space in front of it


@dataclass(frozen=True, slots=True)
class Wording:
    pieces: tuple[Piece, ...]

    @property
    def text(self) -> str:
        return "".join(piece.before + piece.text for piece in self.pieces)

    @property
    def coverage(self) -> Coverage:
        """The source text that it copies."""
        return Coverage(piece.source for piece in self.pieces if piece.source)

    def placed(self) -> Iterator[tuple[int, int, Piece]]:
        """Each piece with its start and end in `text`."""
        end = 0
        for piece in self.pieces:
            start = end + len(piece.before)
            end = start + len(piece.text)
            yield start, end, piece


def count_words(text: str) -> int:
    """The count that limits are held to: stretches between spaces."""
    return len(text.split())


def sentence_by_sentence(wording: Wording) -> dict[int, Wording]:
    """A shortened passage taken apart again, keyed by the number of each source sentence."""
    parts: dict[int, list[Piece]] = {}
    source = next((piece.source.source for piece in wording.pieces if piece.source), 0)
    for piece in wording.pieces:
        source = piece.source.source if piece.source else source
        part = parts.setdefault(source, [])
        part.append(piece if part else replace(piece, before=""))
    return {source: Wording(tuple(part)) for source, part in parts.items()}
