"""How much wording the sentences of two versions of a story share."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise

from copyfuse.learning.mining.words import words_of
from copyfuse.text.stems import stem
from copyfuse.text.word_lists import STOP_WORDS

_STOP_WORD = 0.25  # of a content word's weight
_WORD_PAIR = 0.3  # two words in the same order show where a common word came from
_COMMON = 60  # a word in more sentences than this is no guide to a source

Bag = frozenset[tuple[str, int]]  # each term with its count so far, so that repeats count


class Overlap:
    """Sentences as bags of stems and pairs of stems. A term weighs less the more sentences of the
    story have it, so sharing the story's subject proves little."""

    def __init__(self, original: Sequence[str], edited: Sequence[str]) -> None:
        self._base: dict[str, float] = {}
        self.original = [self._bag(sentence) for sentence in original]
        self.edited = [self._bag(sentence) for sentence in edited]
        counts = [
            Counter(term for bag in side for term, nth in bag if nth == 1)
            for side in (self.original, self.edited)
        ]
        self._weights = {
            term: base / (1 + 0.5 * math.log(max(counts[0][term], counts[1][term])))
            for term, base in self._base.items()
        }
        self._sources: dict[tuple[str, int], list[int]] = defaultdict(list)
        for place, bag in enumerate(self.original):
            for term in bag:
                self._sources[term].append(place)

    def weight(self, bag: Iterable[tuple[str, int]]) -> float:
        return math.fsum(self._weights[term] for term, _ in bag)

    def content(self, bag: Bag) -> int:
        return sum(self._base[term] == 1 for term, _ in bag)

    def sources_of(self, edited: int) -> list[tuple[int, float]]:
        """Each original sentence that shares wording with this one, and how much, best first."""
        shared: dict[int, float] = defaultdict(float)
        for term in sorted(self.edited[edited]):
            places = self._sources.get(term, [])
            for place in places if len(places) <= _COMMON else ():
                shared[place] += self._weights[term[0]]
        return sorted(shared.items(), key=lambda entry: (-entry[1], abs(entry[0] - edited)))

    def _bag(self, sentence: str) -> Bag:
        words = words_of(sentence)
        stems = list(map(stem, words))
        pairs = [f"{first} {second}" for first, second in pairwise(stems)]
        for word, term in zip(words, stems, strict=True):
            self._base.setdefault(term, _STOP_WORD if word in STOP_WORDS else 1)
        self._base.update(dict.fromkeys(pairs, _WORD_PAIR))
        return _counted(stems + pairs)


def together(bags: Iterable[Bag]) -> Bag:
    return _counted(term for bag in bags for term, _ in bag)


def _counted(terms: Iterable[str]) -> Bag:
    counts = Counter(terms)
    return frozenset((term, nth) for term, count in counts.items() for nth in range(1, count + 1))
