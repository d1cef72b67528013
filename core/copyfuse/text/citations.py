"""Find citation marks, and say what each one belongs to."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from copyfuse.text.sentence import Sentence, Word

_LABEL = r"(?i:notes?|nb|n|fn|ref)\.? ?(?:\d{1,3}|[a-z]\b)|[a-z]{3,15} needed"
_BRACKETED = rf"\[(?:\d{{1,3}}(?:[,;–-] ?\d{{1,3}}){{0,20}}|{_LABEL})\](?!\(\S+\))"
# After a letter, "[s]" is an editor's change to the word.
_LETTERED = r"(?<=[.,;:!?”\"’)\]])\[[a-z]\](?!\w)"
_MARKDOWN = r"\[\^[^\s\[\]]{1,80}\]|\^\[(?:[^\[\]]|\[[^\[\]]{0,200}\]){1,1000}+\]"
# After a figure or a short symbol they are a power: 10⁶, km².
_RAISED = (
    r"(?:(?<=[.,;:!?…”\"’'»)\]。])|(?<=[^\W\d_⁰¹²³⁴-⁹]{3}))"
    r"(?:[⁰¹²³⁴-⁹]++(?:[,˒⁻–-][⁰¹²³⁴-⁹]++)*+|[†‡]++)"
)
# One mark, as a pattern to build others from.
CITATION_MARK = rf"(?:{_BRACKETED}|{_LETTERED}|{_MARKDOWN}|{_RAISED})"
_MARK = re.compile(CITATION_MARK)
_PUNCTUATION = tuple(".!?…,;:")
_STOPS = tuple(".!?…")


@dataclass(frozen=True, slots=True)
class Citation:
    mark: Word
    word: Word  # the last before it
    cites_the_sentence: bool  # and not just `word`
    follows_punctuation: bool  # "May,[4]" and not "May[4],"


def citation_spans(text: str) -> list[tuple[int, int]]:
    """The start and end of each mark. One with no word before it is a label, and is left out."""
    blanked = _MARK.sub(lambda mark: " " * len(mark[0]), text)
    first = next((at for at, c in enumerate(blanked) if c.isalnum()), len(text))
    return [found.span() for found in _MARK.finditer(text) if found.start() > first]


def citations(sentence: Sentence) -> Iterator[Citation]:
    """A mark after the last stop cites the sentence. So does one just before that stop, unless
    other words have marks of their own, as in "apples[1] and pears[2]."
    """
    words = sentence.words
    for mark in (word for word in words if word.is_citation):
        word = next((w for w in reversed(words[: mark.index]) if not w.is_mark), words[0])
        before = [w.norm for w in words[word.index : mark.index] if not w.is_citation]
        after = words[mark.index :]
        is_after_the_stop = all(w.is_mark for w in after) and any(
            text.endswith(_STOPS) for text in before
        )
        is_last = all(w.is_citation or w.norm in _STOPS for w in after)
        is_alone = not any(w.is_citation for w in words[: word.index])
        yield Citation(
            mark,
            word,
            is_after_the_stop or (is_last and is_alone),
            any(text.endswith(_PUNCTUATION) for text in before),
        )


def without_citations(sentence: Sentence) -> tuple[Sentence, list[int]]:
    """The same text with its other words numbered afresh, and the number that each of them had."""
    kept = [word for word in sentence.words if not word.is_citation]
    numbers = [word.index for word in kept]
    if len(kept) == len(sentence.words):
        return sentence, numbers
    places = {number: at for at, number in enumerate(numbers)}
    words = (replace(w, index=places[w.index], head=places[w.head]) for w in kept)
    return Sentence(sentence.text, tuple(words)), numbers
