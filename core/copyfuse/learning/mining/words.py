"""The words of a sentence, for comparing it with another."""

from collections.abc import Iterable
from itertools import groupby

from copyfuse.text.stems import stem
from copyfuse.text.tokens import FIGURE_OR_LETTERS
from copyfuse.text.word_lists import STOP_WORDS


def words_of(sentence: str) -> list[str]:
    return FIGURE_OR_LETTERS.findall(sentence.casefold())


def content_of(sentence: str) -> list[str]:
    return [stem(word) for word in words_of(sentence) if word not in STOP_WORDS]


def shared_stretches(sentence: str, others: Iterable[str]) -> list[tuple[int, int]]:
    """The runs of words that any of `others` has too, but for those of small words alone."""
    known = {stem(word) for other in others for word in words_of(other)}
    runs = groupby(FIGURE_OR_LETTERS.finditer(sentence), lambda word: stem(word[0]) in known)
    return [
        (words[0].start(), words[-1].end())
        for words in (list(run) for is_shared, run in runs if is_shared)
        if any(word[0].casefold() not in STOP_WORDS for word in words)
    ]
