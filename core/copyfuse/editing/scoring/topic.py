"""How a word bears on the editor's topic and on the rest of the story (Wang et al. 2013)."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from copyfuse.editing.graph.clauses import is_content
from copyfuse.editing.graph.model import Forest, Unit
from copyfuse.language import lexicon
from copyfuse.language.likeness import Vectors
from copyfuse.text.word_lists import word_set

_COMMON = word_set(
    """a about an and are as at be been but by for from had has have he her his in is it its not of
    on or said she that the their they this to was were which who will with"""
)
_STEM = 6
_LEAST_COSINE = 0.45


def _words(text: str) -> list[str]:
    return [word for word in re.findall(r"\w+", text.lower()) if word not in _COMMON]


@lru_cache(maxsize=4096)  # a story is asked about once for each of its sentences
def _stems(text: str) -> tuple[str, ...]:
    return tuple(re.sub(r"(?<=\w{3})(ing|ed|es|e|s)$", "", word)[:_STEM] for word in _words(text))


class Topic:
    """Each measure runs from 0 to 1, and is 0 when there is no focus or story to go by."""

    def __init__(self, forest: Forest, focus: str, story: Sequence[str], vectors: Vectors) -> None:
        self._forest, self._vectors = forest, vectors
        self._focus, self._focus_stems = list(dict.fromkeys(_words(focus))), set(_stems(focus))
        own = {sentence.text for sentence in forest.sentences}
        others = [_stems(text) for text in story if text not in own]
        self._counts = Counter(stem for stems in others for stem in set(stems))
        self._most = max(self._counts.values(), default=0)
        self._pairs = {pair for stems in others for pair in pairwise(stems)}

    def relevance(self, unit: Unit) -> float:
        if not self._focus or not is_content(unit):
            return 0.0
        if self._focus_stems.intersection(_stems(unit.text)):
            return 1.0
        return max(self._kinship(unit, word) for word in self._focus)

    def importance(self, unit: Unit) -> float:
        """SumBasic: a word that the story keeps coming back to is what it is about."""
        counts = [self._counts[stem] for stem in _stems(unit.text)]
        return max(counts) / (self._most + 1) if counts and is_content(unit) else 0.0

    def redundancy(self, head: Unit) -> float:
        """The share of the phrase's word pairs that the story has elsewhere."""
        stems = [stem for unit in self._forest.phrase(head) for stem in _stems(unit.text)]
        pairs = list(pairwise(stems))
        return sum(pair in self._pairs for pair in pairs) / len(pairs) if pairs else 0.0

    def _kinship(self, unit: Unit, word: str) -> float:
        lemma, pos = unit.head.lemma, unit.head.pos
        for form in (word, word.removesuffix("s")):
            if (
                lexicon.derived(lemma, form)
                or lexicon.synonyms(lemma, form, pos)
                or lexicon.is_a(lemma, form, pos)
            ):
                return 0.8
        ours, theirs = self._vectors(lemma), self._vectors(word)
        cosine = float(ours @ theirs) if ours is not None and theirs is not None else 0.0
        return min(0.7, cosine) if cosine >= _LEAST_COSINE else 0.0
