"""The words of a sentence that carry its news, in the form in which they are compared."""

import re
from collections.abc import Iterable

from copyfuse.language import lexicon
from copyfuse.language.figures import CURRENCIES, ORDINALS, in_digits
from copyfuse.language.speakers import NEUTRAL_SAYING, main_verb, subject_phrase
from copyfuse.text.sentence import Sentence, Word
from copyfuse.text.word_lists import MONTH_NAMES, MONTHS, word_set

_EMPTY = NEUTRAL_SAYING | word_set(
    "be have do get go make take come accord other more many such same mr mrs ms dr"
)

CONTENT = frozenset({"NOUN", "PROPN", "VERB", "ADJ", "NUM"})

# The weights of themes were fitted to the first spellings, and those of fusion to the second.
_OF_A_WORD = in_digits(range(21)) | {"%": "percent", "bn": "billion"}
_IN_A_PHRASE = in_digits(range(13)) | {word: str(number) for word, number in ORDINALS.items()}
_IN_A_PHRASE |= {"zeroth": "0", "percent": "%", "bn": "billion", "dollar": "$", "euro": "€"}
_IN_A_DATE = _IN_A_PHRASE | {short: MONTH_NAMES[month - 1] for short, month in MONTHS.items()}
_PART = re.compile(r"\d+(?:[.,:]\d+)*|[^\W\d_]+|[%$£€]")
_UNCOUNTED = word_set("the a an of and s st nd rd th to in on at")


def term(word: Word) -> str:
    """Its lemma, with "Two" as "2" and "U.S." as "us"; "" for a word that carries no news."""
    if word.pos not in CONTENT or word.is_mark:
        return ""
    plain = _base_form(word).replace(",", "")
    return "" if plain in _EMPTY else _OF_A_WORD.get(plain, plain)


def terms(sentence: Sentence) -> list[str]:
    return [found for word in sentence.words if (found := term(word))]


def is_event(word: Word) -> bool:
    """A verb, or a noun for something that happens."""
    if word.pos == "VERB":
        return True
    return word.pos == "NOUN" and "event" in lexicon.noun_kinds(word.lemma)[:2]


def subject_terms(sentence: Sentence) -> frozenset[str]:
    """What the sentence is about, as against what it says of that."""
    return frozenset(map(term, subject_phrase(sentence, main_verb(sentence)))) - {""}


def phrase_terms(words: Iterable[Word], text: str, *, is_a_date: bool) -> frozenset[str]:
    """The same however the parser divides a name, figure or date: "$4m" is "$ 4 million"."""
    parts = (part for word in words for part in _PART.findall(_base_form(word)))
    found = {_singular(part.replace(",", "")) for part in parts}
    if "m" in found and found & CURRENCIES.keys():
        found = found - {"m"} | {"million"}
    spellings = _IN_A_DATE if is_a_date else _IN_A_PHRASE
    return frozenset(spellings.get(each, each) for each in (found - _UNCOUNTED or found or {text}))


def respelt(word: str) -> str:
    """As it would be among the terms of a phrase."""
    return _IN_A_PHRASE.get(word, word)


def _base_form(word: Word) -> str:
    return re.sub(r"(?<=[a-z])\.", "", word.norm if word.pos in {"PROPN", "NUM"} else word.lemma)


def _singular(term: str) -> str:
    """Names are not lemmatised, yet "Services" should match "service"."""
    return term[:-1] if len(term) > 4 and term.endswith("s") and not term.endswith("ss") else term
