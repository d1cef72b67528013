"""One parsed sentence. Tags are Penn Treebank's and labels ClearNLP's, as spaCy gives them."""

import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

FINITE = frozenset({"VBD", "VBZ", "VBP", "MD"})  # the tags of a verb that can carry a clause
CITATION = "CITE"  # our own tag
SUBJECTS = ("nsubj", "nsubjpass")
AUXILIARIES = ("aux", "auxpass")
DATE_ENTITIES = frozenset({"DATE", "TIME"})
PLACE_ENTITIES = frozenset({"GPE", "LOC", "FAC"})
NAME_ENTITIES = PLACE_ENTITIES | {"PERSON", "ORG", "EVENT", "WORK_OF_ART", "LAW", "PRODUCT", "NORP"}


@dataclass(frozen=True, slots=True)
class Word:
    """A word or punctuation mark at `start`..`end` of its sentence."""

    index: int
    start: int
    end: int
    text: str
    norm: str  # lower case, composed accents, straight quotes
    lemma: str
    pos: str
    tag: str
    label: str
    head: int  # the root is its own head
    entity: str = ""
    begins_entity: bool = False

    def __reduce__(self) -> tuple[Callable[..., "Word"], tuple[object, ...]]:
        return _word_from_another_process, tuple(getattr(self, name) for name in Word.__slots__)

    @property
    def is_citation(self) -> bool:
        """A reference to a note, such as "[4]"."""
        return self.tag == CITATION

    @property
    def names_a_person(self) -> bool:
        """As the parser guesses. `Mention.person` weighs the other evidence too."""
        return self.entity == "PERSON"

    @property
    def is_mark(self) -> bool:
        """Punctuation. Symbols that are read aloud ($, %, &, emoji) count as words."""
        if self.is_citation:
            return True
        return all(character in ".,;:!?\"'()[]{}-–—―…/«»„‚`" for character in self.norm) and (
            self.tag != "POS"
        )


def _word_from_another_process(*fields: Any) -> Word:
    """Sharing the strings halves the memory that a long story's parses take."""
    shared: list[Any] = [sys.intern(each) if isinstance(each, str) else each for each in fields]
    return Word(*shared)


@dataclass(frozen=True)
class Sentence:
    """The text exactly as given, and one dependency tree over its words."""

    text: str
    words: tuple[Word, ...]

    @cached_property
    def root(self) -> Word:
        return next(word for word in self.words if word.head == word.index)

    @cached_property
    def bare_words(self) -> tuple[Word, ...]:
        """Without punctuation."""
        return tuple(word for word in self.words if not word.is_mark)

    def word_at(self, place: int) -> Word:
        """The word that has that character, or else the next."""
        return next(word for word in self.words if word.end > place)

    @cached_property
    def _children(self) -> tuple[list[Word], ...]:
        children: tuple[list[Word], ...] = tuple([] for _ in self.words)
        for word in self.words:
            if word.head != word.index:
                children[word.head].append(word)
        return children

    def children(self, word: Word, *labels: str) -> list[Word]:
        """The dependents of `word` in reading order, all of them or those with one of `labels`."""
        found = self._children[word.index]
        return [child for child in found if child.label in labels] if labels else list(found)

    def child(self, word: Word, *labels: str) -> Word | None:
        return next((c for c in self._children[word.index] if c.label in labels), None)

    def parent(self, word: Word) -> Word:
        return self.words[word.head]

    def ancestors(self, word: Word) -> Iterator[Word]:
        while word.head != word.index:
            word = self.words[word.head]
            yield word

    @cached_property
    def _phrases(self) -> tuple[list[Word], ...]:
        phrases: tuple[list[Word], ...] = tuple([] for _ in self.words)
        for word in self.bare_words:
            for holder in (word, *self.ancestors(word)):
                phrases[holder.index].append(word)
        return phrases

    def phrase(self, word: Word) -> list[Word]:
        """`word` and all that hangs from it, in reading order, without punctuation."""
        return self._phrases[word.index] or [word]

    def norm_at(self, index: int) -> str:
        """The word at `index`, or "" beyond either end."""
        return self.words[index].norm if 0 <= index < len(self.words) else ""
