"""The stem of a word, for comparing words without a parser."""

from functools import lru_cache

from snowballstemmer.english_stemmer import EnglishStemmer


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    """The same for "Rebounds" and "rebounding"."""
    # A stemmer keeps state while it works, so threads cannot share one.
    return str(EnglishStemmer().stemWord(word.casefold()))
