"""The words of a sentence as a reader sees them, and their British and American spellings."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from copyfuse.checks.proofreader import AMERICAN, BRITISH, is_a_word
from copyfuse.text.sentence import NAME_ENTITIES, Sentence, Word
from copyfuse.text.tokens import WRITTEN_WORD, has_words

_CHUNK = re.compile(r"[^\s—–]+")
_ADDRESS_OR_CODE = re.compile(r"[@#_\\=*]|://|\w\.[a-z]|/\S*/|\w\[|\]\w")
_POSSESSIVE = re.compile(r"['’]s$")
_SPELLED = re.compile(r"[A-Za-z][a-z'’]{1,39}")
# British, then American. The dictionaries say which words each holds for.
_DIFFERENCES = [
    pair.split(":")
    for pair in (
        "our:or", "tre:ter", "tred:tered", "bre:ber", "gre:ger", "is:iz", "ys:yz", "ll:l", "l:ll",
        "nce:nse", "mme:m", "ae:e", "oe:e", "ogue:og", "grey:gray", "scep:skep", "geing:ging",
        "inium:inum", "tyre:tire", "ough:ow", "oul:ol", "tise:tice", "ellery:elry", "que:ck",
        "oeuvre:euver", "cosy:cozy", "moust:must", "pyj:paj",
    )
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Spelling:
    """The parser divides "didn’t" and "dont", so these are found afresh. "’s" is left off."""

    start: int
    text: str
    word: Word  # the parser's first for it
    is_first: bool

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def is_a_name(self) -> bool:
        if self.text.islower():
            return False
        return not self.is_first or self.word.entity in NAME_ENTITIES


@lru_cache(maxsize=5000)
def spellings(sentence: Sentence) -> tuple[Spelling, ...]:
    """Without addresses, initials, figures, and words with accents or in other scripts."""
    return tuple(_spellings(sentence))


def _spellings(sentence: Sentence) -> Iterator[Spelling]:
    text = sentence.text
    for chunk in _CHUNK.finditer(text):
        if _ADDRESS_OR_CODE.search(chunk[0]) or re.search(r"[\u0300-\u036f\xad]", chunk[0]):
            continue
        for match in WRITTEN_WORD.finditer(text, *chunk.span()):
            word = next((w for w in sentence.words if w.end > match.start()), None)
            if word and _SPELLED.fullmatch(spelled := _POSSESSIVE.sub("", match[0])):
                before = text[: match.start()]
                is_first = not has_words(before) or before.endswith(("“", ' "', "‘"))
                yield Spelling(match.start(), spelled, word, is_first)


@lru_cache(maxsize=20_000)
def other_spelling(word: str) -> tuple[str, str] | None:
    """For a lower-case word that only one dialect spells so: that dialect, and the other's word."""
    has = [dialect for dialect in (BRITISH, AMERICAN) if is_a_word(word, dialect)]
    if len(has) != 1:
        return None
    other = AMERICAN if has == [BRITISH] else BRITISH
    for pair in _DIFFERENCES:
        own, theirs = pair if other == AMERICAN else reversed(pair)
        for match in reversed(list(re.finditer(own, word))):
            if is_a_word(changed := word[: match.start()] + theirs + word[match.end() :], other):
                return has[0], changed
    return None


def cased_like(old: str, new: str) -> str:
    """`new` with the first capital and the apostrophes of `old`."""
    new = new.replace("'", "’") if "’" in old else new
    return new[:1].upper() + new[1:] if old[:1].isupper() else new


def key_of(word: str) -> str:
    """By which a dictionary knows a word."""
    return _POSSESSIVE.sub("", word).replace("’", "'").lower()
