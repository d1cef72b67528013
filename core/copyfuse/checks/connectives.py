"""Words that say how a clause bears on another, by the four top senses of the Penn Discourse
Treebank."""

from dataclasses import dataclass

from copyfuse.text.sentence import Sentence, Word

_BETWEEN_SENTENCES = {
    "contrast": "but, however, yet, nevertheless, nonetheless, instead, even so, by contrast, "
    "in contrast, on the other hand, on the contrary, conversely, despite this, despite that",
    "cause": "so, therefore, thus, hence, consequently, accordingly, as a result, because of this",
    "time": "then, meanwhile, afterwards, later, earlier, subsequently, after that, since then",
    "addition": "and, also, moreover, furthermore, in addition, additionally, besides, similarly, "
    "likewise, for example, for instance, in other words, indeed, in fact",
}
_PHRASES = {
    tuple(phrase.split()): sense
    for sense, phrases in _BETWEEN_SENTENCES.items()
    for phrase in phrases.split(", ")
}
WITHIN_SENTENCES = {
    **dict.fromkeys(("but", "although", "though", "whereas", "yet"), "contrast"),
    **dict.fromkeys(("because", "so", "if", "unless"), "cause"),
    **dict.fromkeys(("when", "after", "before", "while", "until", "since", "as", "once"), "time"),
    **dict.fromkeys(("and", "or"), "addition"),
}
_BEFORE_DEGREE = {"so", "however", "yet", "later", "earlier", "instead", "besides", "thus"}
_OF_DEGREE = {"far", "many", "much", "long", "of", "this", "another", "to", "in", "on", "that"}


@dataclass(frozen=True, slots=True)
class Connective:
    first: Word
    last: Word
    sense: str


def opening_connective(sentence: Sentence) -> Connective | None:
    """The words that tie the sentence to the one before: "However", but not "However hard"."""
    for length in (4, 3, 2, 1):
        words = sentence.words[:length]
        sense = _PHRASES.get(tuple(word.norm for word in words))
        if sense and len(sentence.words) > length:
            following = sentence.words[length]
            unsure = words[-1].norm in _BEFORE_DEGREE or length > 1
            if unsure and (following.norm in _OF_DEGREE or words[-1].head == following.index):
                return None
            return Connective(words[0], words[-1], sense)
    return None
