"""How alike the words of different sentences are."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import combinations, groupby

from copyfuse.editing.graph.clauses import is_content
from copyfuse.editing.graph.lookalikes import only_looks_like
from copyfuse.editing.graph.model import Forest, Unit, UnitKind
from copyfuse.editing.graph.vocabulary import LIGHT
from copyfuse.language import lexicon
from copyfuse.language.likeness import Vectors, can_replace, one_is_a_kind_of_the_other
from copyfuse.language.terms import phrase_terms, respelt

_UNPROVEN = {"alleged", "suspected", "allegedly", "reportedly"}

# Two sentences tell the same news when this much of the shorter one is in the other.
_RETELLING_SHARE = 0.3
_RETELLING_WORDS = 3
# This many words in common are no coincidence, whatever the rest of the sentences says.
_MANY_WORDS = 4.5
_NEVER_THE_SAME = 0.95
_UNITS_REMEMBERED = 512
ALIKE = 0.6  # the cosine from which one word may be a paraphrase of another


@lru_cache(_UNITS_REMEMBERED)
def terms(unit: Unit) -> frozenset[str]:
    return phrase_terms(unit.words, unit.text, is_a_date=unit.kind is UnitKind.DATE)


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
        # The table gives many rarer words one and the same vector.
        return min(float(a @ b), _NEVER_THE_SAME) if a is not None and b is not None else 0.0

    def says(self, speaker: Unit, unit: Unit) -> bool:
        """Whether `speaker` says all that `unit` does."""
        return self._has_the_words_of(speaker, unit) and (
            unit.kind is UnitKind.QUOTATION or not only_looks_like(self.forest, speaker, unit)
        )

    def _has_the_words_of(self, speaker: Unit, unit: Unit) -> bool:
        if unit.kind is UnitKind.QUOTATION:
            inside, quoted = (
                " ".join(respelt(w.norm) for w in each.words if not w.is_mark)
                for each in (unit, speaker)
            )
            return speaker.kind is UnitKind.QUOTATION and f" {inside} " in f" {quoted} "
        if self.terms[unit] <= self.terms[speaker]:
            return True
        if len(unit.words) > 1 or unit.kind in {UnitKind.FIGURE, UnitKind.DATE}:
            return False
        if {speaker.head.norm, unit.head.norm} <= _UNPROVEN:
            return True
        a, b, pos = speaker.head.lemma, unit.head.lemma, unit.head.pos
        if len(speaker.words) == 1 and lexicon.derived(a, b):
            return True
        is_a_name = UnitKind.NAME in {speaker.kind, unit.kind}
        return not is_a_name and pos == speaker.head.pos and can_replace(a, b, pos)

    @cached_property
    def twins(self) -> dict[Unit, list[Unit]]:
        """For each unit of content, the units of other sentences that say it."""
        return {unit: list(self._twins_of(unit)) for unit in self.facts}

    def _twins_of(self, unit: Unit) -> Iterator[Unit]:
        for source, group in groupby(self.facts, lambda other: other.source):
            if source == unit.source:
                continue
            others = [other for other in group if not only_looks_like(self.forest, other, unit)]
            whole = [other for other in others if self._has_the_words_of(other, unit)]
            # The parser may cut one name or date into different units in each sentence.
            parts = [other for other in others if self.terms[other] & self.terms[unit]]
            said = {term for part in parts for term in self.terms[part]}
            is_spread = (
                unit.kind in {UnitKind.NAME, UnitKind.DATE, UnitKind.WORD}
                and self.terms[unit] <= said
            )
            if whole:
                yield from whole
            elif is_spread and parts[-1].index - parts[0].index <= len(self.terms[unit]):
                yield from parts

    def facts_in(self, head: Unit) -> list[Unit]:
        """The units of content in the phrase of `head`."""
        return [unit for unit in self.forest.phrase(head) if unit in self.twins]

    def is_said_in(self, unit: Unit, source: int) -> bool:
        return any(twin.source == source for twin in self.twins.get(unit, ()))

    def resemblance(self, unit: Unit, source: int) -> float:
        """How near sentence `source` comes to saying the unit, from 0 to 1."""
        if self.is_said_in(unit, source):
            return 1.0
        others = [other for other in self.facts if other.source == source]
        if unit.kind is not UnitKind.WORD or len(unit.words) > 1:
            said = {term for other in others for term in self.terms[other]}
            return len(self.terms[unit] & said) / len(self.terms[unit])
        return max(
            (
                self._nearness(unit, other)
                for other in others
                if not self.is_said_in(other, unit.source)
            ),
            default=0.0,
        )

    def common_facts(self) -> Iterator[Unit]:
        sources = range(len(self.forest.sentences))
        for unit in self.facts:
            # A figure must be the same; half of a name or date, or a like word, is enough.
            enough = {UnitKind.FIGURE: 1, UnitKind.QUOTATION: 1, UnitKind.WORD: ALIKE}.get(
                unit.kind, 0.5
            )
            if all(
                self.resemblance(unit, other) >= enough for other in sources if other != unit.source
            ):
                yield unit

    def _nearness(self, one: Unit, other: Unit) -> float:
        a, b, pos = one.head.lemma, other.head.lemma, one.head.pos
        if pos == other.head.pos and one_is_a_kind_of_the_other(a, b, pos):
            return max(ALIKE, self.cosine(one, other))
        return self.cosine(one, other)

    def _share(self, one: int, other: int) -> tuple[float, float]:
        """How many words two sentences have in common, and what share of the shorter that is."""
        counts = []
        for source, rest in ((one, other), (other, one)):
            same = alike = total = 0.0
            for unit in self.facts:
                if unit.source == source:
                    quoted = unit.kind is UnitKind.QUOTATION
                    size = max(1, len(self.terms[unit]) / 2) if quoted else 1
                    near = self.resemblance(unit, rest)
                    if near == 1 or quoted:
                        same += size * near
                    elif near >= ALIKE:
                        alike += 0.5
                    total += size
            # Any two long sentences have some like words, so these only add to real matches.
            shared = same + min(alike, same)
            counts.append((shared / max(1, total), shared))
        part, shared = max(counts)
        return shared, part

    @cached_property
    def _shares(self) -> dict[frozenset[int], tuple[float, float]]:
        pairs = combinations(range(len(self.forest.sentences)), 2)
        return {frozenset(pair): self._share(*pair) for pair in pairs}

    def retells_at_length(self, one: int, other: int) -> bool:
        return self.retells(one, other) and self._shares[frozenset((one, other))][0] >= _MANY_WORDS

    def retells(self, one: int, other: int) -> bool:
        """Whether two sentences look like two reports of the same news."""
        shared, part = self._shares.get(frozenset((one, other)), (0, 0))
        return shared >= _RETELLING_WORDS and part >= _RETELLING_SHARE
