"""Divide text into words without a parser, at each grain that the program needs."""

import re
import unicodedata

_LETTERS = r"[\w\u0300-\u036f]+"

# Each pattern takes "Lee's well-paid 2.5m" in larger pieces than the one before.
# Lee|s|well|paid|2|5m
WORD = re.compile(r"\w+")
# Lee's|well|paid|2.5m
WRITTEN_WORD = re.compile(rf"{_LETTERS}(?:(?:['’]|(?<=\d)[.,](?=\d)){_LETTERS})*")
# Lee's|well-paid|2.5m
COMPOUND = re.compile(r"\w+(?:[-'’.,]\w+)*")

# Lee|s|well|paid|2.5|m, so that a figure can be compared apart from its unit.
FIGURE_OR_LETTERS = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+")
WORD_OR_MARK = re.compile(rf"{WORD.pattern}|\S")


def plain_words(text: str) -> list[str]:
    return WORD.findall(text.lower())


def without_accents(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))


def has_words(text: str) -> bool:
    """As against only marks and spaces."""
    return any(map(str.isalnum, text))


def tidied(text: str) -> str:
    """With composed accents and single spaces."""
    return " ".join(unicodedata.normalize("NFC", text).split())
