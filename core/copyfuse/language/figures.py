"""Numbers in words and digits, with their scales and currencies."""

from collections.abc import Container, Iterator

from copyfuse.text.sentence import Sentence, Word


def _numbered(listed: str, first: int, step: int = 1) -> dict[str, int]:
    return {word: first + step * place for place, word in enumerate(listed.split())}


TENS = _numbered("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10)
CARDINALS = TENS | _numbered(
    """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen""",
    0,
)
ORDINALS = _numbered("first second third fourth fifth sixth seventh eighth ninth tenth", 1)

_SCALE_WORDS = _numbered("thousand million billion trillion", 3, 3)
POWERS_OF_TEN = _SCALE_WORDS | {"k": 3, "m": 6, "mn": 6, "b": 9, "bn": 9, "tn": 12}
_MULTIPLIERS = {word: 10 ** POWERS_OF_TEN[word] for word in (*_SCALE_WORDS, "m")}
_MULTIPLIERS |= {"dozen": 12, "hundred": 100}

CURRENCIES = {"$": "dollar", "£": "pound", "€": "euro"}


def in_digits(numbers: Container[int]) -> dict[str, str]:
    """The word for each of these numbers, with its digits."""
    return {word: str(number) for word, number in CARDINALS.items() if number in numbers}


def numbers_in(sentence: Sentence) -> Iterator[tuple[float, Word, Word]]:
    """The value and the first and last word of each, such as "twenty-one" or "4.2 million"."""
    words, end = sentence.words, 0
    for word in words:
        if word.index < end or word.tag != "CD" or (value := _value(word.norm)) is None:
            continue
        end = word.index + 1
        while True:
            here, after = sentence.norm_at(end), sentence.norm_at(end + 1)
            if here in _MULTIPLIERS:
                value, end = value * _MULTIPLIERS[here], end + 1
            elif here == "-" and after in _MULTIPLIERS:
                end += 1
            elif here == "-" and word.norm in TENS and (ones := _value(after)):
                value, end = value + ones, end + 2
            else:
                break
        yield value, word, words[end - 1]


def _value(word: str) -> float | None:
    digits = str(CARDINALS.get(word, word)).replace(",", "")
    return float(digits) if digits.replace(".", "", 1).isdecimal() else None
