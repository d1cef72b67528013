"""What mining finds, as plain values."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from copyfuse.learning.mining.words import content_of, words_of
from copyfuse.text.diff import most_matches
from copyfuse.text.stems import stem


class MinedEdit(StrEnum):
    MERGE = "merge"
    SPLIT = "split"
    SHORTENING = "shortening"


@dataclass(frozen=True, slots=True)
class Pair:
    """`sources` became `reference`. A split is reversed, so that it reads as a fusion."""

    doc: str
    position: int  # of the edit's first sentence in the edited story
    edit: MinedEdit
    sources: tuple[str, ...]
    reference: str
    reviewed: bool = False

    def as_row(self) -> dict[str, Any]:
        row: dict[str, Any] = {"id": f"{self.doc}-{self.position}", "doc": self.doc}
        if self.edit is MinedEdit.SHORTENING:
            row |= {"source": self.sources[0], "references": [self.reference]}
        else:
            known = {word for source in self.sources for word in content_of(source)}
            novel = sum(word not in known for word in content_of(self.reference))
            row |= {
                "sources": [*self.sources],
                "references": [self.reference],
                "novel_words": novel,
            }
        return row | {"edit": self.edit.value, "reviewed": self.reviewed}


@dataclass(frozen=True, slots=True)
class Candidate:
    position: int  # in the original story
    text: str
    score: float  # the share of the edited sentence that it accounts for


@dataclass(frozen=True, slots=True)
class Doubt:
    """An edited sentence for the editor to trace. `suggested` and `chosen` count into `candidates`,
    which are best first. `chosen` is None until the editor answers, and () for "none of these"."""

    doc: str
    position: int
    sentence: str
    candidates: tuple[Candidate, ...]
    suggested: tuple[int, ...] = ()
    chosen: tuple[int, ...] | None = None


def pair_of(
    doc: str, position: int, original: list[str], edited: list[str], reviewed: bool = False
) -> Pair | None:
    """None if one sentence was only reworded."""
    if len(original) > 1:
        return Pair(doc, position, MinedEdit.MERGE, tuple(original), edited[0], reviewed)
    if len(edited) > 1:
        return Pair(doc, position, MinedEdit.SPLIT, tuple(edited), original[0], reviewed)
    if is_shortening(original[0], edited[0], reviewed):
        return Pair(doc, position, MinedEdit.SHORTENING, tuple(original), edited[0], reviewed)
    return None


def is_shortening(before: str, after: str, reviewed: bool = False) -> bool:
    """Words were cut, rather than swapped for fewer, as "at the present time" is for "now"."""
    old, new = ([stem(word) for word in words_of(text)] for text in (before, after))
    saved = len(old) - len(new)
    added = len(new) - sum(match.size for match in most_matches(old, new))
    if not added:
        return saved > 1 or len(content_of(before)) > len(content_of(after))
    return saved >= 3 and (reviewed or saved >= 1.5 * added)
