"""The words, figures and marks of a story."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from copyfuse.language.figures import CARDINALS, ORDINALS, POWERS_OF_TEN, TENS
from copyfuse.text.splitting import split_sentences
from copyfuse.text.stems import stem
from copyfuse.text.word_lists import STOP_WORDS

STOP_FORMS = frozenset(map(stem, STOP_WORDS))

_SPELLED = CARDINALS | ORDINALS
_SPELLED |= {"a": 1, "an": 1, "once": 1, "twice": 2, "pair": 2, "trio": 3, "dozen": 12, "nil": 0}
_ONES = [word for word, number in CARDINALS.items() if 0 < number < 10]
_TOKEN = re.compile(
    r"(?P<digits>[0-9]{1,3}(?:,[0-9]{3}){1,6}(?![0-9])(?:\.[0-9]{1,9})?|[0-9]{1,20}(?:\.[0-9]{1,9})?"
    r"|(?<![\w.])\.[0-9]{1,9})(?:st\b|nd\b|rd\b|th\b)?"
    r"(?P<scale>(?:[kmb]|\s?(?:[mbt]n|thousand|[mb]illion|trillion))\b)?"
    rf"|\b(?P<tens>{'|'.join(TENS)})-(?P<units>{'|'.join(_ONES)})\b"
    r"|per\scent\b|(?:[^\W\d_]\.){2,}|(?:[^\W\d_]|[\u0300-\u036f])+|\S",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class WrittenNumber:
    """A number as written: "4.2 million" has `digits` 4.2, `step` 0.1 and `scale` a million."""

    digits: float
    step: float = 1
    scale: float = 1


@dataclass(frozen=True, slots=True)
class ValueToken:
    start: int
    end: int
    text: str
    form: str  # without case, accents or ending, and with a number in digits
    figure: WrittenNumber | None

    @property
    def is_word(self) -> bool:
        return self.form[:1].isalnum()

    @property
    def is_a_number(self) -> bool:
        return self.figure is not None and not self.is_weak

    @property
    def is_weak(self) -> bool:
        """It is a number only now and then, as in "an assist" or "finished third"."""
        word = self.text.casefold()
        return self.figure is not None and word.isalpha() and CARDINALS.get(word, 0) < 2


def sentences_of(text: str) -> list[list[ValueToken]]:
    return [list(map(_token, _TOKEN.finditer(text, *span))) for span in split_sentences(text)]


@lru_cache(maxsize=1 << 14)
def forms_of(value: str) -> tuple[str, ...]:
    return tuple(token.form for token in map(_token, _TOKEN.finditer(value)) if token.is_word)


def _token(match: re.Match[str]) -> ValueToken:
    word = match[0].casefold()
    figure = None
    if digits := match["digits"]:
        form = digits.replace(",", "")
        whole, _, decimals = form.partition(".")
        # "4,200" may be rounded, but "20" is twenty.
        zeros = len(whole) - max(2, len(whole.rstrip("0"))) if "," in digits else 0
        step = 10.0 ** (-len(decimals) or zeros)
        power = POWERS_OF_TEN.get((match["scale"] or "").strip().lower(), 0)
        figure = WrittenNumber(float(form), step, 10.0**power)
    elif match["tens"] or word in _SPELLED:
        figure = WrittenNumber(sum(_SPELLED.get(part, 0) for part in word.split("-")))
        form = str(figure.digits) if match["tens"] or word in CARDINALS else word
    elif word == "%" or word.split() == ["per", "cent"]:
        form = "percent"
    elif word[0].isalpha():
        form = stem("".join(filter(str.isalpha, unicodedata.normalize("NFKD", word))))
    else:
        form = {"–": "-", "’": "'", "&": "and"}.get(word, word)
    return ValueToken(match.start(), match.end(), match[0], form, figure)
