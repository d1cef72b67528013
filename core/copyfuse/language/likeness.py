"""Which words say the same thing. `novelty` asks the critic the same of whole sentences."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from copyfuse.language import lexicon
from copyfuse.language.speakers import NEUTRAL_SAYING
from copyfuse.text.word_lists import word_set

Vectors = Callable[[str], NDArray[np.float32] | None]

# What happens to people, which a thesaurus keeps apart as cause, event and state.
_SENSES = dict.fromkeys(word_set("kill dead death perish fatality slay"), "die")
_SENSES |= dict.fromkeys(word_set("hurt wound injury injured wounded"), "injure")
_NEAR = 0.45  # the cosine from which two words may be paraphrases
_WORDS_AT_ONCE = 512


def sense(lemma: str) -> str:
    return _SENSES.get(lemma, lemma)


@lru_cache(maxsize=1 << 16)
def mean_the_same(one: str, other: str) -> bool:
    """Nearly enough for a reader of one to have been told the other."""
    return (
        sense(one) == sense(other)
        or lexicon.derived(one, other)
        or any(lexicon.synonyms(one, other, pos) for pos in ("VERB", "NOUN"))
    )


def can_replace(one: str, other: str, pos: str) -> bool:
    """Nearly enough for one to stand in the other's place."""
    if pos == "VERB" and {one, other} <= NEUTRAL_SAYING:
        return True
    return lexicon.synonyms(one, other, pos) and not lexicon.antonyms(one, other)


def one_is_a_kind_of_the_other(one: str, other: str, pos: str) -> bool:
    """Of nouns or verbs, such as "ferry" and "boat", or "buy" and "acquire"."""
    return pos in {"NOUN", "VERB"} and (
        lexicon.is_a(one, other, pos) or lexicon.is_a(other, one, pos)
    )


def near_words(
    words: Sequence[str], vectors: Vectors, most: int
) -> Iterator[tuple[str, str, float]]:
    """Each word with the `most` others whose vectors are nearest, and their cosine."""
    known = {word: v for word in words if word.isalpha() and (v := vectors(word)) is not None}
    names, stack = list(known), np.array(list(known.values()))
    for first in range(0, len(names), _WORDS_AT_ONCE):
        rows = stack[first : first + _WORDS_AT_ONCE] @ stack.T
        for word, row in zip(names[first:], rows, strict=False):
            near = np.flatnonzero(row > _NEAR)
            nearest = near[np.argsort(-row[near], kind="stable")[:most]]
            yield from ((word, names[n], float(row[n])) for n in nearest if names[n] != word)
