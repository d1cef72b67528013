"""Where a story first names someone in full, whom it later calls by a part of that name."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from copyfuse.text.sentence import Sentence, Word

_NAMED = {"PERSON", "ORG"}


def introductions(sentences: Sequence[Sentence]) -> Iterator[tuple[int, int]]:
    """The number of each sentence that has a short name, and of the one that gave it in full.

    This reaches further back than the critic can read.
    """
    first: dict[str, tuple[int, int]] = {}
    for number, sentence in enumerate(sentences):
        for name in _names(sentence):
            origin, size = first.setdefault(name[-1].norm, (number, len(name)))
            is_bare = len(name) == 1 and name[0].entity == "PERSON"
            if origin < number and (is_bare or len(name) < size):
                yield number, origin
        for word in sentence.words:  # "the Food Standards Agency (FSA)"
            if word.text.isupper() and sentence.norm_at(word.index - 1) == "(":
                first[word.norm] = (min(number, first.get(word.norm, (number,))[0]), 2)


def _names(sentence: Sentence) -> Iterator[list[Word]]:
    runs = groupby(sentence.words, lambda word: word.entity in _NAMED and word.pos == "PROPN")
    return (list(words) for is_a_name, words in runs if is_a_name)
