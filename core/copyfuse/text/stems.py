"""Comparing words without a parser."""

from functools import lru_cache

from snowballstemmer.english_stemmer import EnglishStemmer

FUNCTION_WORDS = frozenset(
    """a about after all also although am an and any are as at be because been before being both
    but by can could d did do does each for from had has have having he her hers him his how
    however i if in into is it its ll m may me might more most must my no nor not of off on or our
    out over re s she should so some such t than that the their them then there these they this
    those though to too under until up us ve very was we were what when where which while who whom
    whose why will with would you your""".split()  # noqa: SIM905
)


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    """The same for "Rebounds" and "rebounding"."""
    # A stemmer keeps state while it works, so threads cannot share one.
    return str(EnglishStemmer().stemWord(word.casefold()))
