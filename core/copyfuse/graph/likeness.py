"""How alike the words of different sentences are."""

import re
from collections.abc import Callable
from functools import cached_property
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from copyfuse.graph.clauses import is_content
from copyfuse.graph.model import Forest, Unit, UnitKind
from copyfuse.graph.vocabulary import LIGHT, NEUTRAL_SAYING
from copyfuse.language import lexicon

Vectors = Callable[[str], NDArray[np.float32] | None]

_NUMBER_WORDS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
_ORDINAL_WORDS = ["zeroth", "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"]
_SPELLINGS = {
    word: str(n) for words in (_NUMBER_WORDS, _ORDINAL_WORDS) for n, word in enumerate(words)
}
_SPELLINGS |= {"percent": "%", "bn": "billion", "dollar": "$", "euro": "€"}
_MONTHS = "january february march april may june july august september october november december"
_SPELLINGS |= {short: month for month in _MONTHS.split() for short in (month[:3], month[:4])}
_TERM = re.compile(r"\d+(?:[.,:]\d+)*|[^\W\d_]+|[%$£€]")
_UNCOUNTED = {"the", "a", "an", "of", "and", "s", "st", "nd", "rd", "th", "to", "in", "on", "at"}

# Two sentences tell the same news when this much of the shorter one is in the other.
_RETELLING_SHARE = 0.34
_RETELLING_WORDS = 3


def terms(unit: Unit) -> frozenset[str]:
    """The unit's words in a form in which "Two" is "2" and "U.S." is "US"."""
    spelled = (word.norm if word.pos in {"PROPN", "NUM"} else word.lemma for word in unit.words)
    undotted = (re.sub(r"(?<=[a-z])\.", "", text) for text in spelled)
    found = {term.replace(",", "") for text in undotted for term in _TERM.findall(text)}
    return frozenset(
        _SPELLINGS.get(term, term) for term in (found - _UNCOUNTED or found or {unit.text})
    )


def numbers(unit: Unit) -> set[str]:
    return {term for term in terms(unit) if term[0].isdigit()}


class Likeness:
    """Word-by-word comparison of the sentences of one forest."""

    def __init__(self, forest: Forest, vectors: Vectors) -> None:
        self.forest = forest
        self.facts = [u for u in forest.units if is_content(u) and u.head.norm not in LIGHT]
        self.terms = {unit: terms(unit) for unit in forest.units}
        self._vectors = {unit: vectors(unit.head.lemma) for unit in self.facts}

    def cosine(self, one: Unit, other: Unit) -> float:
        a, b = self._vectors.get(one), self._vectors.get(other)
        return float(a @ b) if a is not None and b is not None else 0.0

    def says(self, speaker: Unit, unit: Unit) -> bool:
        """Whether `speaker` says all that `unit` does."""
        if unit.kind is UnitKind.QUOTATION:
            inside = " ".join(word.norm for word in unit.words if not word.is_mark)
            quoted = " ".join(word.norm for word in speaker.words if not word.is_mark)
            return speaker.kind is UnitKind.QUOTATION and f" {inside} " in f" {quoted} "
        if self.terms[unit] <= self.terms[speaker]:
            return True
        if len(unit.words) > 1 or unit.kind in {UnitKind.FIGURE, UnitKind.DATE}:
            return False
        a, b, pos = speaker.head.lemma, unit.head.lemma, unit.head.pos
        if len(speaker.words) == 1 and lexicon.derived(a, b):
            return True
        if UnitKind.NAME in {speaker.kind, unit.kind} or pos != speaker.head.pos:
            return False
        if pos == "VERB" and {a, b} <= NEUTRAL_SAYING:
            return True
        return lexicon.synonyms(a, b, pos) and not lexicon.antonyms(a, b)

    @cached_property
    def twins(self) -> dict[Unit, list[Unit]]:
        """For each unit of content, the units of other sentences that say it."""
        return {
            unit: [u for u in self.facts if u.source != unit.source and self.says(u, unit)]
            for unit in self.facts
        }

    def is_said_in(self, unit: Unit, source: int) -> bool:
        return any(twin.source == source for twin in self.twins.get(unit, ()))

    def share(self, one: int, other: int) -> tuple[int, float]:
        """How many words two sentences have in common, and what share of the shorter that is."""
        counts = []
        for source, rest in ((one, other), (other, one)):
            facts = [unit for unit in self.facts if unit.source == source]
            shared = sum(self.is_said_in(unit, rest) for unit in facts)
            counts.append((shared / max(1, len(facts)), shared))
        part, shared = max(counts)
        return shared, part

    @cached_property
    def _retellings(self) -> set[frozenset[int]]:
        found = set()
        for pair in combinations(range(len(self.forest.sentences)), 2):
            shared, part = self.share(*pair)
            if shared >= _RETELLING_WORDS and part >= _RETELLING_SHARE:
                found.add(frozenset(pair))
        return found

    def retells(self, one: int, other: int) -> bool:
        """Whether two sentences look like two reports of the same news."""
        return frozenset((one, other)) in self._retellings
