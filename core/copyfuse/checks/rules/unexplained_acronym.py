"""Initials that the story never spells out, or spells out too late."""

import re
from collections.abc import Iterator

from copyfuse.checks.reading import CheckedSentence, Reading
from copyfuse.checks.rule import Fault, check, replacing
from copyfuse.language import lexicon
from copyfuse.text.sentence import Word
from copyfuse.text.word_lists import word_set

# Better known than what they stand for.
_KNOWN = word_set(
    """US USA UK EU UN USSR UAE NATO NASA FBI CIA BBC CNN NBC CBS ABC ITV NHS MP MEP CEO TV DVD
    CD PC DNA HIV AIDS GDP GPS SUV VIP OK AM PM BC AD BCE CE GMT UTC BST EST EDT PST PDT CET
    USB PDF ID IQ DJ GP PHD FIFA UEFA UNESCO UNICEF OPEC NFL NBA IBM BMW COVID LGBT LGBTQ USD
    GBP EUR IT AI DC LA NYC PR ATM SMS CCTV DIY UFO MRI GOP IRS FM RAF BA MA MBA URL FC SOS CV
    WWII LED IMF NGO FA SA AG"""
)
_ACRONYM = re.compile(r"([A-Z]{2,7})s?")
_ROMAN = re.compile(r"X{0,3}(?:IX|IV|V?I{0,3})")
_SMALL_WORDS = r"(?:(?:of|for|and|the|on|in|to|de|at|&)[ -])*"
# How far an explanation is looked for, in characters, so that a long story stays linear.
_REACH = 20_000


@check(
    "Acronym not spelled out",
    flags=[
        "The RDA has cut its grants.",
        "The RDA has cut its grants. The Rural Development Agency blamed the budget.",
    ],
    passes=[
        "The Rural Development Agency (RDA) has cut its grants. The RDA blamed the budget.",
        "The Department for Rural Affairs cut its grants. The DRA blamed the budget.",
        "The RDA, a rural funding agency, has cut its grants.",
        "The BBC filmed Henry VIII's armour in the US.",
        "The sign said STOP.",
    ],
    hints=["She bought a phone from HTC."],
)
def unexplained_acronym(story: Reading) -> Iterator[Fault]:
    met = set(_KNOWN)
    for line in story.lines:
        for word in line.words:
            match = _ACRONYM.fullmatch(word.text)
            if not match or (letters := match[1]) in met or _is_shouted(line, word):
                continue
            met.add(letters)
            if _ROMAN.fullmatch(letters) or _is_a_word(letters) or _is_glossed(line, word):
                continue
            place = line.place_of(word)
            spelled = _spelling(letters)
            if spelled.search(story.text, max(0, place[0] - _REACH), line.place[1]):
                continue
            later = spelled.search(story.text, place[1], place[1] + _REACH)
            stands_alone = word.text == letters and word.label != "compound"
            if later and later[0][0].isupper() and stands_alone:
                message = f"“{letters}” is spelled out only later."
                yield replacing(place, message, letters, [f"{later[0]} ({letters})"])
            else:
                message = f"What does “{letters}” stand for? Spell it out."
                yield Fault(place, message, letters, is_faint=_is_used_as_a_name(line, word))


def _is_used_as_a_name(line: CheckedSentence, word: Word) -> bool:
    """Initials that still stand for words take "the", as the words would. A brand does not."""
    return line.sentence.norm_at(word.index - 1) != "the" or word.label in {"compound", "nmod"}


def _spelling(letters: str) -> re.Pattern[str]:
    """Capitalised words with these initials, or any such words if there are three or more."""
    rest = r"[a-z][\w'’]*"
    capitals = [rf"{letter}{rest}" for letter in letters]
    either = [rf"(?:{c}{rest}|(?:{_small(c)}))" for c in letters[1:-1]]
    patterns = [rf",?[ -]{_SMALL_WORDS}".join([capitals[0], *either, capitals[-1]])]
    if len(letters) > 3:
        patterns.append(rf"[ -]{_SMALL_WORDS}".join(c.lower() + rest for c in letters))
    return re.compile(rf"\b(?:{'|'.join(patterns)})")


def _small(letter: str) -> str:
    """The O of "DOJ" is a word that is not capitalised."""
    return {"O": "o[fn]", "A": "and", "F": "for", "T": "to|the", "I": "in"}.get(letter, "(?!)")


def _is_a_word(letters: str) -> bool:
    word = letters.lower()
    if len(word) <= 3:
        return word in {"not", "no", "all", "and", "the", "now"}
    return lexicon.knows(word) if len(word) > 4 else lexicon.knows(word, "VERB", "ADJ", "ADV")


def _is_shouted(line: CheckedSentence, word: Word) -> bool:
    """Part of a dateline, or of a run of capitals."""
    beside = line.sentence.words[max(0, word.index - 1) : word.index + 2]
    run = sum(len(w.text) > 1 and w.text.isupper() and w.text not in _KNOWN for w in beside) > 1
    after = line.text[word.end : word.end + 3]
    dateline = word.index == 0 and len(word.text) > 3 and after.strip()[:1] in {*"—–-("}
    return run or dateline or line.text[word.end + 1 : word.end + 2].isdigit()


def _is_glossed(line: CheckedSentence, word: Word) -> bool:
    sentence = line.sentence
    before, after = sentence.norm_at(word.index - 1), sentence.norm_at(word.index + 1)
    if before in {"(", "[", "or", "called", "dubbed"} or after in {"(", "["}:
        return True
    if sentence.norm_at(word.index - 2) == "known":
        return True
    gloss = sentence.child(word, "appos")
    has_article = sentence.norm_at(word.index + 2) in {"a", "an"}
    described = bool(gloss and gloss.pos == "NOUN") or has_article
    return described and after in {",", "–", "—"}
