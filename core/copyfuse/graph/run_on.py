"""Quotations that run on from one sentence into the next, or past the ends of the selection.

Their marks belong to the story around them, so nothing may be moved across one.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from copyfuse.graph.choices import ArcKind
from copyfuse.graph.labels import COORDINATING, OF_VERBS, ON_NOUNS, Join
from copyfuse.graph.model import Arc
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

    def continues(self, source: int) -> bool:
        """Whether the sentence carries on the quotation that the one before left open."""
        return source in self.starts and source - 1 in self.ends

    def allows(self, arc: Arc) -> bool:
        assert arc.head
        host, guest = arc.head.source, arc.dependent.source
        if arc.kind is ArcKind.MERGE:
            fixed = self.starts | self.ends if arc.label in OF_VERBS else self.enclosed
            return fixed.isdisjoint((host, guest))
        if self.continues(guest):
            return arc.label == Join.QUOTATION and host == guest - 1
        if arc.label in ON_NOUNS:
            return host not in self.enclosed and guest not in self.starts | self.ends
        if self.continues(host + 1):
            return arc.label == Join.OPENING_PHRASE and host not in self.starts
        if guest in self.starts or host in self.ends:
            return arc.label in {Join.CLAUSE, Join.SEMICOLON, Join.CONTINUATION}
        return guest not in self.ends or arc.label in COORDINATING - {Join.SHARED_SPEAKER}


def _has_marks(sentence: Sentence) -> bool:
    return any(word.norm == '"' for word in sentence.words)
