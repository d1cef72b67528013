"""The words of a sentence that carry its news, in a form in which reports can be compared."""

import re

from copyfuse.editing.graph.vocabulary import (
    NEUTRAL_SAYING,
    SAYING,
    SUBJECTS,
)
from copyfuse.language import lexicon
from copyfuse.text.sentence import Sentence, Word
from copyfuse.text.word_lists import UNDER_TWENTY, word_set

_EMPTY = NEUTRAL_SAYING | word_set(
    "be have do get go make take come accord other more many such same mr mrs ms dr"
)
_SPELLINGS = {word: str(number) for word, number in UNDER_TWENTY.items()}
_SPELLINGS |= {"twenty": "20", "%": "percent", "bn": "billion"}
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


def is_event(word: Word) -> bool:
    """A verb, or a noun for something that happens."""
    if word.pos == "VERB":
        return True
    return word.pos == "NOUN" and "event" in lexicon.noun_kinds(word.lemma)[:2]


def main_verb(sentence: Sentence) -> Word:
    """The verb of the news, under any "police said"."""
    root = sentence.root
    return (sentence.child(root, "ccomp") if root.lemma in SAYING else None) or root


def subject_terms(sentence: Sentence) -> frozenset[str]:
    """What the sentence is about, as against what it says of that."""
    subject = sentence.child(main_verb(sentence), *SUBJECTS)
    return frozenset(map(term, sentence.phrase(subject) if subject else ())) - {""}
