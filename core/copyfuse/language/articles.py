"""Choose "a" or "an" by the sound that follows.

Words are looked up in a table made from the CMU Pronouncing Dictionary. Figures, initials and words
that it lacks go by rule.
"""

import re

from copyfuse.language import lexicon
from copyfuse.text.tokens import without_accents

_A, _AN = ("a",), ("an",)
_PROBABLY_A, _PROBABLY_AN = ("a", "an"), ("an", "a")

# Opening marks are silent, and a currency's sign is said after its figure.
_BEGINNING = re.compile(
    r"""[\s"'“‘„«(\[*_]*(?:(?P<letters>[A-Za-z]+)|[$£€¥₹₩₽]?\s?(?P<figure>\d+(?:,\d{3})*))""",
    re.ASCII,
)
_LETTERS_NAMED_WITH_A_VOWEL = "aefhilmnorsx"
_VOWEL = re.compile(r"[aeiouy]")
_SAYABLE = re.compile(r"(?:[^aeiou]|[bcfgps]l|[bcdfgpt]r|[cstw]h|s[ckmnptw]r?)?[aeiouy]")
_SAID_WITH_Y = re.compile(r"e[uw]|uni|u[^aeioun][aeiou]")
_SPELLING_MISLEADS = re.compile(r"[uhxy]|e[uw]|o[nu]|[^aeiou]{2}")
_SHORTEST_STEM = 4


def article_for(text: str) -> str:
    """The article to write in front of `text`."""
    return articles_for(text)[0]


def articles_for(text: str) -> tuple[str, ...]:
    """Each that may be right in front of `text`, the usual one first."""
    beginning = _BEGINNING.match(without_accents(text))
    if not beginning:
        return _PROBABLY_A
    if figure := beginning["figure"]:
        return _for_figure(figure)
    word = beginning["letters"]
    capitals = sum(map(str.isupper, word))
    if len(word) == 1:
        return _for_letter(word)
    if capitals > 1 and 2 * capitals > len(word):
        return _for_capitals(word)
    return lexicon.articles(word.lower()) or _for_unknown_word(word)


def _for_figure(figure: str) -> tuple[str, ...]:
    """Eight, eleven and eighteen begin with a vowel, as do their thousands and millions."""
    digits = figure.replace(",", "")
    if digits[0] == "0":
        return _PROBABLY_A  # "zero", "nought" or "oh"
    if digits[0] == "8":
        return _AN
    if digits[:2] not in {"11", "18"}:
        return _A
    if len(digits) == 4:  # "eighteen hundred" or "one thousand eight hundred"
        return _PROBABLY_A if "," in figure else _PROBABLY_AN
    return _AN if len(digits) % 3 == 2 else _A


def _for_letter(word: str) -> tuple[str, ...]:
    return _AN if word[0].lower() in _LETTERS_NAMED_WITH_A_VOWEL else _A


def _for_capitals(word: str) -> tuple[str, ...]:
    """They may be spelled out or said as a word, and only the dictionary can rule either out."""
    letters, spelled = word.lower(), _for_letter(word)
    if len(word) == 2 or (len(word) == 3 and not word.isupper()):  # too short to be a word
        return _either(spelled, lexicon.articles(letters))
    if listed := lexicon.articles(word.removesuffix("s")) or lexicon.articles(letters):
        return _either(listed, spelled) if len(word) <= 4 else listed
    if not _VOWEL.search(letters):
        return spelled
    said = _for_unknown_word(letters)
    is_a_word = len(word.removesuffix("s")) > 3 and _SAYABLE.match(letters)
    return _either(said, spelled) if is_a_word else _either(spelled, said)


def _for_unknown_word(word: str) -> tuple[str, ...]:
    letters = word.lower()
    if word[1].isupper() or not _VOWEL.search(letters):  # "eBay", "mp3"
        return _either(_for_letter(word), _A if word[0] not in "aeio" else ())
    guess = _AN if letters[0] in "aeiou" and not _SAID_WITH_Y.match(letters) else _A
    if not _SPELLING_MISLEADS.match(letters):
        return guess
    stems = (letters[:length] for length in range(min(len(letters), 20), _SHORTEST_STEM - 1, -1))
    return _either(next(filter(None, map(lexicon.articles, stems)), guess), _PROBABLY_A)


def _either(usual: tuple[str, ...], other: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(usual + other))
