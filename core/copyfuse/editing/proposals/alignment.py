"""A finished sentence's parse, seen through the source units that it was written from."""

from functools import cached_property

from copyfuse.editing.graph import clauses
from copyfuse.editing.graph.model import Forest, Ordering, Unit
from copyfuse.editing.graph.units import build_forest
from copyfuse.editing.graph.vocabulary import QUESTION_WORDS
from copyfuse.text.sentence import SUBJECTS, Sentence, Word
from copyfuse.text.wording import Wording

_ON_A_NOUN = {"relcl", "acl", "appos", "amod", "compound", "nmod"}


class Alignment:
    """How a reader would take the sentence: what hangs from what, and who does what."""

    def __init__(self, ordering: Ordering, wording: Wording, parse: Sentence) -> None:
        self.parse = parse
        owners = {(u.source, word.start): u for u in ordering.units for word in u.words}
        by_character = {
            at: owners.get((piece.source.source, piece.source.start))
            for start, end, piece in wording.placed()
            if piece.source
            for at in range(start, end)
        }
        self.unit_of = {w.index: by_character.get(w.start) for w in parse.words if not w.is_mark}
        self.word_of: dict[Unit, Word] = {}
        for word in sorted(parse.words, key=lambda w: -sum(1 for _ in parse.ancestors(w))):
            if unit := self.unit_of.get(word.index):
                self.word_of[unit] = word

    def parent(self, unit: Unit) -> Unit | None:
        """The nearest unit above it, past any joining words."""
        above = self.parse.ancestors(self.word_of[unit]) if unit in self.word_of else ()
        return next((found for word in above if (found := self.unit_of.get(word.index))), None)

    def label(self, unit: Unit) -> str:
        return self.word_of[unit].label if unit in self.word_of else unit.label

    def subject(self, predicate: Unit) -> Word | None:
        """Of a verb or a description, even if it is only understood."""
        word, parse = self.word_of.get(predicate), self.parse
        while word:
            subjects = parse.children(word, *SUBJECTS)
            own = ([w for w in subjects if w.index < word.index] or subjects)[-1:]
            if own:
                return self._meant_by(own[0])
            if word.label in _ON_A_NOUN:
                return parse.parent(word)
            if word.pos in {"NOUN", "PROPN"} and (name := parse.child(word, "appos")):
                return name
            word = None if word is parse.root else parse.parent(word)
        return None

    def filler(self, head: Unit, label: str) -> Word | None:
        """What stands as the object or the owner of `head`, or the noun that its clause is on."""
        word = self.word_of.get(head)
        if word is None:
            return None
        own = self.parse.child(word, label)
        return self._meant_by(own) if own else self.noun_described(word)

    def noun_described(self, word: Word) -> Word | None:
        """The noun that the relative clause round the word is about."""
        clause = (w for w in (word, *self.parse.ancestors(word)) if w.label == "relcl")
        return next(map(self.parse.parent, clause), None)

    def speaker(self, unit: Unit) -> Unit | None:
        """Whose claim the unit is now part of."""
        word = self.word_of.get(unit)
        own = self._forest.unit_of(0, word.index) if word else None
        speaker = clauses.speaker_of(self._forest, own) if own else None
        meant = self._meant_by(speaker.head) if speaker else None
        return self.unit_of.get(meant.index) if meant else None

    def _meant_by(self, word: Word) -> Word | None:
        return self.noun_described(word) if word.tag in QUESTION_WORDS else word

    @cached_property
    def _forest(self) -> Forest:
        return build_forest([self.parse])
