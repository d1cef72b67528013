"""The words of a sentence, for comparing it with another."""

import re

from copyfuse.text.stems import FUNCTION_WORDS, stem

_WORD = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+")


def words_of(sentence: str) -> list[str]:
    return _WORD.findall(sentence.casefold())


def content_of(sentence: str) -> list[str]:
    return [stem(word) for word in words_of(sentence) if word not in FUNCTION_WORDS]
