"""Which noun phrases of different sentences may stand for the same thing."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations

from copyfuse.graph.clauses import is_noun, is_pronoun
from copyfuse.graph.likeness import Likeness, numbers
from copyfuse.graph.model import Unit, UnitKind
from copyfuse.graph.vocabulary import LIMITERS, SUBJECTS
from copyfuse.language import lexicon
from copyfuse.language.coreference import links
from copyfuse.language.mentions import Mention, mentions

_LEAST_PROBABILITY, _LIKELY = 0.08, 0.4
# Each candidate multiplies the joins, so long selections get fewer.
_CANDIDATES, _CANDIDATES_IN_LONG_SELECTIONS, _LONG_SELECTION = 3, 2, 5
# How sure a match of wording alone is, between two reports of one event.
_SAME_WORDS, _RELATED_WORDS = 0.8, 0.6
_NEAR = 0.6
_RIVAL = 0.12
CROWDS = {"police", "people", "staff", "crews", "troops", "authorities", "forces", "personnel"}
_PREMODIFIERS = ("amod", "compound", "nmod", "nummod", "poss")
_GENDERED = {"he", "him", "his", "she", "her"}
# "The previous centre" is not the centre that was just mentioned.
_ANOTHER = {"previous", "other", "next", "different", "remaining", "nearest", "closest"}


@dataclass(frozen=True, slots=True)
class Pair:
    earlier: Unit
    later: Unit
    probability: float
    by_role: bool = False  # only their places beside two like verbs suggest it

    @property
    def log_probability(self) -> float:
        return math.log(self.probability)


def _is_a_people(unit: Unit) -> bool:
    """ "Democrats", "Danes"."""
    return unit.head.entity == "NORP" and unit.head.tag in {"NNS", "NNPS"}


class Things:
    """The candidate pairs, from coreference and from matching words."""

    def __init__(self, likeness: Likeness) -> None:
        self.forest = forest = likeness.forest
        self.likeness = likeness
        self.pairs: dict[frozenset[Unit], Pair] = {}
        self.mentions: dict[Unit, Mention] = {}
        self.antecedents: dict[Unit, list[Pair]] = {}  # likeliest first, within a sentence too
        for mention in mentions(forest.sentences):
            if unit := self._unit(mention):
                self.mentions[unit] = mention
        for link in sorted(links(forest.sentences), key=lambda link: -link.probability):
            earlier, later = self._unit(link.earlier), self._unit(link.later)
            if earlier and later and link.probability >= _LEAST_PROBABILITY:
                self.antecedents.setdefault(later, []).append(
                    Pair(earlier, later, link.probability)
                )
        for anaphor, candidates in self.antecedents.items():
            self._favour_the_topic(anaphor, candidates)
        long = len(forest.sentences) >= _LONG_SELECTION
        for candidates in self.antecedents.values():
            usable = [p for p in candidates if self._may_match(p.earlier, p.later)]
            first_named = [p for p in usable if not is_pronoun(p.earlier)][:1]
            for pair in (
                first_named + usable[: _CANDIDATES_IN_LONG_SELECTIONS if long else _CANDIDATES]
            ):
                self.propose(pair.earlier, pair.later, pair.probability)
        for one, other, probability in (*self._matching_words(), *self._repeated_subjects()):
            self.propose(one, other, probability)

    def _favour_the_topic(self, mention: Unit, candidates: list[Pair]) -> None:
        """Between near equals, a reader takes a leading "they" for the subject before it."""
        if mention.head.norm != "they" or mention.label not in SUBJECTS or len(candidates) < 2:
            return
        best, second = candidates[:2]
        topic = second.earlier.label in SUBJECTS and second.earlier.source == best.earlier.source
        if (
            topic
            and best.earlier.label not in SUBJECTS
            and (self.is_person(second.earlier) or not self.is_person(best.earlier))
            and second.probability >= _NEAR * best.probability
        ):
            candidates[:2] = (
                replace(second, probability=best.probability),
                replace(best, probability=_NEAR * second.probability),
            )

    def propose(self, one: Unit, other: Unit, probability: float, by_role: bool = False) -> None:
        if probability > (known := self.probability(one, other)):
            earlier, later = sorted((one, other), key=lambda unit: unit.index)
            self.pairs[frozenset((one, other))] = Pair(
                earlier, later, probability, by_role and known < _LIKELY
            )

    def probability(self, one: Unit, other: Unit) -> float:
        pair = self.pairs.get(frozenset((one, other)))
        return pair.probability if pair else 0.0

    def are_same(self, one: Unit, other: Unit) -> bool:
        if self.probability(one, other) >= _LIKELY:
            return True
        if is_pronoun(one) or is_pronoun(other) or self.differ(one, other):
            return False
        return self._names(one, other) or self._names(other, one)

    def partners(self, unit: Unit) -> list[Unit]:
        return [
            pair.later if pair.earlier is unit else pair.earlier
            for ends, pair in self.pairs.items()
            if unit in ends
        ]

    def is_person(self, *units: Unit) -> bool | None:
        """What the mentions of one thing show, a pronoun being the best witness."""
        if any(unit.head.norm in _GENDERED for unit in units):
            return True
        if any(unit.head.norm in {"it", "its"} for unit in units):
            return False
        if any(unit.head.norm in CROWDS or _is_a_people(unit) for unit in units):
            return True
        common_first = sorted(units, key=lambda unit: unit.kind is UnitKind.NAME)
        known = (self.mentions[unit].person for unit in common_first if unit in self.mentions)
        return next((person for person in known if person is not None), None)

    def is_called_he_or_she(self, noun: Unit) -> bool:
        return any(
            pronoun.head.norm in _GENDERED
            and any(p.earlier is noun and p.probability > _LIKELY for p in pairs)
            for pronoun, pairs in self.antecedents.items()
        )

    def owner_fits(self, pronoun: Unit, noun: Unit) -> bool:
        """Whether "she" after "Ann's sister" could as well be Ann."""
        owner = self.forest.child(noun, "poss")
        if pronoun.head.norm not in _GENDERED or not owner or is_pronoun(owner):
            return False
        kin = any(lexicon.is_a(noun.head.lemma, kind, "NOUN") for kind in ("relative", "friend"))
        return bool(kin or self.is_person(owner)) and any(
            pair.earlier is owner for pair in self.antecedents.get(pronoun, ())
        )

    def has_rival_people(self, pronoun: Unit) -> bool:
        """Whether two different people could be meant, as in "Lee met Park. He smiled"."""
        people = [
            p
            for p in self.antecedents[pronoun]
            if not is_pronoun(p.earlier) and p.earlier.label not in {"appos", "attr"}
        ]
        rivals = [
            p
            for p in people[1:]
            if not self.are_same(p.earlier, people[0].earlier) and self.is_person(p.earlier)
        ]
        # Two mentions of one person, as in "Lee resigned as minister", are both near certain.
        return is_pronoun(pronoun) and any(
            _RIVAL <= p.probability <= 1 + _RIVAL - people[0].probability for p in rivals
        )

    def is_plural(self, unit: Unit) -> bool:
        return (
            bool(self.forest.child(unit, "conj"))
            or unit.head.tag in {"NNS", "NNPS"}
            or unit.head.norm in {"they", "their", "them", "we", "these", "those"}
        )

    def numbers_agree(self, one: Unit, other: Unit) -> bool:
        """A firm's name may look plural, and so agrees with anything."""
        open_name = any(
            u.kind is UnitKind.NAME and not self.forest.child(u, "conj") and u.head.tag == "NNPS"
            for u in (one, other)
        )
        return open_name or self.is_plural(one) == self.is_plural(other)

    def differ(self, one: Unit, other: Unit) -> bool:
        """Whether the wording itself shows that these are two things."""
        if lexicon.antonyms(one.head.lemma, other.head.lemma):
            return True
        if is_pronoun(one) or is_pronoun(other):
            return False
        owners = {u.head.norm for noun in (one, other) for u in self.forest.children(noun, "poss")}
        if owners == {"his", "her"}:
            return True
        ours, theirs = self._unshared(one, other), self._unshared(other, one)
        figures = [{n for unit in side for n in numbers(unit)} for side in (ours, theirs)]
        if figures[0] - figures[1] and figures[1] - figures[0]:
            return True
        later = theirs if other.index > one.index else ours
        if any(unit.head.norm in _ANOTHER for unit in later):
            return True
        return any(self._rivals(a, b) for a in ours for b in theirs)

    def _unshared(self, noun: Unit, other: Unit) -> list[Unit]:
        def described(unit: Unit) -> list[Unit]:
            marks = self.forest.children(unit, *_PREMODIFIERS)
            owners = [
                u
                for of in self.forest.children(unit, "prep")
                if of.head.norm == "of"
                for u in self.forest.children(of, "pobj")
            ]
            return [unit, *marks, *owners]

        says = self.likeness.says
        return [
            unit
            for unit in described(noun)
            if not is_pronoun(unit)
            and not any(says(t, unit) or says(unit, t) for t in self.forest.phrase(other))
        ]

    def _rivals(self, one: Unit, other: Unit) -> bool:
        """Two names, two colours, two nationalities: words that rule each other out."""
        if lexicon.antonyms(one.head.lemma, other.head.lemma):
            return True
        if one.kind is other.kind is UnitKind.NAME:
            return one.head.entity == other.head.entity
        return one.head.pos == other.head.pos == "ADJ" and self.likeness.cosine(one, other) > 0.7

    def _unit(self, mention: Mention) -> Unit | None:
        unit = self.forest.unit_of(mention.source, mention.head.index)
        whole = unit and unit.head == mention.head and unit.kind is not UnitKind.QUOTATION
        return unit if whole else None

    def _may_match(self, earlier: Unit, later: Unit) -> bool:
        if earlier.source == later.source or self.differ(earlier, later):
            return False
        someone = any(
            u.head.entity == "PERSON" and len(u.words) > 1
            for u in self.forest.children(earlier, "appos")
        )
        if (
            someone
            and later.head.norm in {"it", "its"}
            and lexicon.noun_class(earlier.head.lemma) == "person"
        ):
            return False
        limited = any(
            unit.head.norm in LIMITERS
            for noun in (earlier, later)
            for unit in (noun, *self.forest.children(noun, "det", "amod", "advmod", "neg"))
        )
        one_of_several = any(
            self.forest.child(a, "conj") and a.label in SUBJECTS and not self.is_plural(b)
            for a, b in ((earlier, later), (later, earlier))
        )
        return not limited and not one_of_several

    def _matching_words(self) -> Iterator[tuple[Unit, Unit, float]]:
        """Two reports each introduce "a fire", which coreference would take for two fires."""
        likeness = self.likeness
        nouns = [u for u in likeness.facts if is_noun(u) and u.label not in _PREMODIFIERS[:-1]]
        fits = {
            (one, other): self._shared_surroundings(one, other)
            for one, other in combinations(nouns, 2)
            if likeness.retells(one.source, other.source)
            and (self.is_plural(one) == self.is_plural(other) or one.kind is UnitKind.NAME)
            and (self._names(one, other) or self._names(other, one))
            and self._may_match(one, other)
        }
        for (one, other), fit in fits.items():
            # Where a sentence uses the word twice, only its neighbours tell which one is meant.
            rivals = [
                f
                for (a, b), f in fits.items()
                if (a is one) != (b is other) and (a.source, b.source) == (one.source, other.source)
            ]
            shared = likeness.terms[one] & likeness.terms[other]
            if all(fit > rival for rival in rivals) and (
                fit or one.kind is UnitKind.NAME or (shared and self._articles_agree(one, other))
            ):
                yield one, other, _SAME_WORDS if shared else _RELATED_WORDS

    def _repeated_subjects(self) -> Iterator[tuple[Unit, Unit, float]]:
        """Subjects that pick up the last word before them, which coreference does not cover."""
        forest = self.forest
        for top in forest.tops[1:]:
            later = forest.child(top, *SUBJECTS)
            last = forest.whole_sentence(top.source - 1)[-1]
            words = [unit.head.norm for unit in forest.phrase(later)] if later else []
            if later and words == ["the", last.head.norm] and not is_noun(last):
                # "…the cup final. The final…", with the noun mistagged
                yield last, later, _SAME_WORDS
            plurals = [u for u in (last, *forest.ancestors(last))[:3] if u.head.tag == "NNS"]
            if later and words == ["these"] and plurals:
                yield plurals[0], later, _RELATED_WORDS

    def _shared_surroundings(self, one: Unit, other: Unit) -> float:
        def around(unit: Unit) -> set[Unit]:
            above = self.forest.ancestors(unit)[: 2 if unit.label == "pobj" else 1]
            return {*self.forest.phrase(unit), *above} - {unit}

        theirs = around(other)
        shared = sum(
            bool(theirs.intersection(self.likeness.twins.get(unit, ()))) for unit in around(one)
        )
        return shared + 0.5 * (one.label in SUBJECTS and other.label in SUBJECTS)

    def _articles_agree(self, one: Unit, other: Unit) -> bool:
        """The "time" of "spent time" is not that of "at one time"."""
        return self.is_plural(one) or all(self.forest.child(u, "det", "poss") for u in (one, other))

    def _names(self, noun: Unit, other: Unit) -> bool:
        return any(
            self.likeness.says(unit, other) for unit in (noun, *self.forest.children(noun, "appos"))
        )
