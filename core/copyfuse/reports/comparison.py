"""What the critic makes of two sentences from different reports, side by side."""

from collections.abc import Mapping
from dataclasses import dataclass

from copyfuse.language.terms import term
from copyfuse.models.critic import Critic
from copyfuse.text.sentence import Sentence, Word
from copyfuse.text.span import Span

_NEW = 0.5


@dataclass(frozen=True, slots=True)
class Side:
    """One sentence, as against the other."""

    newness: Mapping[Word, float]  # for each word of news, the chance that the other lacks it
    overtaken: float  # the chance that the other makes it out of date

    @property
    def new(self) -> frozenset[Word]:
        return frozenset(word for word, chance in self.newness.items() if chance >= _NEW)

    @property
    def shared(self) -> frozenset[Word]:
        return frozenset(self.newness) - self.new


@dataclass(frozen=True, slots=True)
class FactComparison:
    one: Side
    other: Side
    overlap: float  # the chance that they report the same event


def compare(critic: Critic, one: Sentence, other: Sentence) -> FactComparison:
    """Every question about a pair is asked at once, and in one order, so that it is read once."""
    if other.text < one.text:
        turned = compare(critic, other, one)
        return FactComparison(turned.other, turned.one, turned.overlap)
    words = [(n, word) for n, each in enumerate((one, other)) for word in each.words if term(word)]
    spans = tuple(Span(n, word.start, word.end) for n, word in words)
    read = critic.references((one.text, other.text), (), spans)
    # Of a pair that is too long to read, only the very same words are known to be shared.
    theirs = [set(map(term, each.words)) for each in (other, one)]
    chances = read.new if read else [float(term(word) not in theirs[n]) for n, word in words]
    first, second = (
        Side(
            {word: chance for (n, word), chance in zip(words, chances, strict=True) if n == own},
            read.overtaken[own] if read else 0.0,
        )
        for own in (0, 1)
    )
    return FactComparison(first, second, read.overlap if read else 0.0)
