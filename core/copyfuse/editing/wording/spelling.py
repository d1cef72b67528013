"""Capitals, "a" or "an", and contractions, where a word has a new neighbour."""

import re
from collections.abc import Sequence

from copyfuse.editing.wording.tokens import Origin, Quote, Token
from copyfuse.language import lexicon
from copyfuse.language.articles import article_for
from copyfuse.language.people import CROWDS, acts_like_a_person
from copyfuse.text.sentence import NAME_ENTITIES, Sentence, Word
from copyfuse.text.word_lists import WEEKDAYS

_FULL_FORMS = {"'re": "are", "'ve": "have", "'ll": "will", "'m": "am"}
_OF_A_NAME = ("spokes", "aide", "adviser", "administration")
_ALWAYS_CAPITAL = re.compile("|".join((r"I\b", ".+[A-Z]", *WEEKDAYS)))


def respell(tokens: list[Token], sentences: Sequence[Sentence]) -> list[Token]:
    first = next((index for index, token in enumerate(tokens) if not token.is_mark), 0)
    respelled = []
    is_after_a_question = False
    for index, token in enumerate(tokens):
        text, origin = token.text, token.origin
        if token.quote is Quote.OUTSIDE:
            if (
                text.lower() in {"a", "an"}
                and tokens[index + 1 :]
                and not tokens[index + 1].follows(token)
            ):
                text = _article(text, tokens[index + 1 :])
            if origin and index and not token.follows(tokens[index - 1]):
                text = _uncontracted(origin) or text
            began = origin is not None and _began_its_sentence(origin)
            opens = index == first or (is_after_a_question and not token.is_mark)
            if opens and not began and text[1:] == text[1:].lower() and "://" not in text:
                text = text[0].upper() + text[1:]
            elif (
                index > first
                and not opens
                and origin
                and began
                and not _opens_a_quoted_sentence(tokens[index - 1])
            ):
                text = text if _is_proper(origin, sentences) else text[0].lower() + text[1:]
        respelled.append(token.respelled(text))
        if token.is_separator or not token.is_mark:
            is_after_a_question = False
        elif origin and token.text == "?" and origin.word is origin.sentence.words[-1]:
            is_after_a_question = True
    return respelled


def _opens_a_quoted_sentence(before: Token) -> bool:
    return before.is_stop and before.quote is not Quote.OUTSIDE


def _article(article: str, following: list[Token]) -> str:
    """The parser divides "£8m", so the sound is that of the source from the next word on."""
    token = next((token for token in following if not token.is_mark), following[0])
    text = token.text
    if token.origin and text == token.origin.word.text:
        text = token.origin.sentence.text[token.origin.word.start :]
    return article[0] + article_for(text)[1:]


def _uncontracted(origin: Origin) -> str | None:
    """ "He's left" without "he" is "has left"."""
    word, verb = origin.word, origin.sentence.parent(origin.word)
    perfect = word.label == "aux" and verb.tag in {"VBN", "VBD"}
    if word.norm == "'s" and word.tag != "POS":
        return "has" if perfect else "is"
    if word.norm == "'d":
        return "had" if perfect else "would"
    return _FULL_FORMS.get(word.norm)


def _began_its_sentence(origin: Origin) -> bool:
    return all(word.is_mark for word in origin.sentence.words[: origin.word.index])


def _is_a_common_word(word: Word) -> bool:
    """Words that their capital alone has made the parser take for a name."""
    if word.label == "advmod":
        return word.norm.endswith("ly") and lexicon.knows(word.norm, "ADV")
    if word.tag == "NNS":
        kinds = lexicon.noun_kinds(word.lemma.lower())
        return bool(kinds) and "name" not in kinds and word.entity != "NORP"
    if word.tag == "NN" and word.label == "compound":
        return not word.entity
    return word.tag in {"VBN", "VBG"} and word.label == "advcl"


def _opens_a_name(sentence: Sentence, word: Word) -> bool:
    """The capital of "Trade Act" says nothing of "trade"."""
    return word.label == "compound" and sentence.parent(word).pos == "PROPN"


def _is_proper(origin: Origin, sentences: Sequence[Sentence]) -> bool:
    """Whether a first word would have its capital anywhere else in a sentence."""
    word, words = origin.word, origin.sentence.words
    if _ALWAYS_CAPITAL.match(word.text):
        return True
    if word.pos in {"DET", "PRON", "ADP", "SCONJ", "CCONJ", "AUX", "ADV"}:
        return False
    following = words[word.index + 1] if word.index + 1 < len(words) else word
    if (
        word.pos == "PROPN"
        and following.pos == "PROPN"
        and following.text[0].isupper()
        and word.label == "compound"
    ):
        return True
    elsewhere = {
        w.text
        for sentence in sentences
        for w in sentence.words[1:]
        if w.norm == word.norm and (word.pos == "PROPN" or not _opens_a_name(sentence, w))
    }
    if elsewhere:
        return word.text in elsewhere
    if word.label == "compound" and following.norm.startswith(_OF_A_NAME):
        return word.tag == "NNP" or lexicon.noun_class(word.lemma) in {"", "thing"}
    if _is_a_common_word(word):
        return False
    if acts_like_a_person(origin.sentence, word):
        return True
    if word.entity in NAME_ENTITIES | {"LANGUAGE"} or (
        word.entity == "DATE" and word.pos == "PROPN"
    ):
        return True
    if (
        word.tag == "NNP"
        and word.label in {"nsubj", "nsubjpass", "poss"}
        and not word.norm.endswith("s")
        and word.norm not in CROWDS
    ):
        return True  # a lone singular with no article: Green, not green
    if word.pos in {"NOUN", "PROPN"}:
        common = lexicon.noun_class(word.lemma) or lexicon.noun_class(word.norm.removesuffix("s"))
        return not common and word.tag != "NNS"
    return False
