"""The words of a sentence that carry its news, in a form in which reports can be compared."""

import re
from functools import lru_cache

from copyfuse.graph.vocabulary import NEUTRAL_SAYING, word_set
from copyfuse.language import lexicon
from copyfuse.text.sentence import Sentence, Word

_EMPTY = NEUTRAL_SAYING | word_set(
    "be have do get go make take come accord other more many such same mr mrs ms dr"
)
_NUMBERS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen twenty"""
_SPELLINGS = {word: str(number) for number, word in enumerate(_NUMBERS.split())}
_SPELLINGS |= {"%": "percent", "bn": "billion"}
# What happens to people, which a thesaurus keeps apart as cause, event and state.
_SENSES = dict.fromkeys(word_set("kill dead death perish fatality slay"), "die")
_SENSES |= dict.fromkeys(word_set("hurt wound injury injured wounded"), "injure")
_CONTENT = {"NOUN", "PROPN", "VERB", "ADJ", "NUM"}


def term(word: Word) -> str:
    """Its lemma, with "Two" as "2" and "U.S." as "us"; "" for a word that carries no news."""
    if word.pos not in _CONTENT or word.is_mark:
        return ""
    plain = word.norm if word.pos in {"PROPN", "NUM"} else word.lemma
    plain = re.sub(r"(?<=[a-z])\.|,", "", plain)
    return "" if plain in _EMPTY else _SPELLINGS.get(plain, plain)


def terms(sentence: Sentence) -> list[str]:
    return [found for word in sentence.words if (found := term(word))]


def sense(lemma: str) -> str:
    return _SENSES.get(lemma, lemma)


def is_event(word: Word) -> bool:
    """A verb, or a noun for something that happens."""
    if word.pos == "VERB":
        return True
    return word.pos == "NOUN" and "event" in lexicon.noun_kinds(word.lemma)[:2]


@lru_cache(maxsize=1 << 16)
def mean_the_same(one: str, other: str) -> bool:
    return (
        sense(one) == sense(other)
        or lexicon.derived(one, other)
        or any(lexicon.synonyms(one, other, pos) for pos in ("VERB", "NOUN"))
    )
