"""Quotations that run on from one sentence into the next, or past the ends of the selection.

Their marks belong to the story around them, so nothing may be moved across one.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from copyfuse.text.quotations import quotations
from copyfuse.text.sentence import Sentence


@dataclass(frozen=True, slots=True)
class RunOn:
    """The numbers of the sentences that start, end or lie wholly inside such a quotation."""

    starts: frozenset[int]
    ends: frozenset[int]
    enclosed: frozenset[int]

    @classmethod
    def among(cls, sentences: Sequence[Sentence]) -> Self:
        found = [quotations(sentence) for sentence in sentences]
        starts = {source for source, own in enumerate(found) if own and not own[0].opened}
        ends = {source for source, own in enumerate(found) if own and not own[-1].closed}
        enclosed = set()
        for edges, step in ((ends, 1), (starts, -1)):
            for source in edges:
                source += step
                while 0 <= source < len(sentences) and not _has_marks(sentences[source]):
                    enclosed.add(source)
                    source += step
        return cls(frozenset(starts | enclosed), frozenset(ends | enclosed), frozenset(enclosed))


def _has_marks(sentence: Sentence) -> bool:
    return any(word.norm == '"' for word in sentence.words)
