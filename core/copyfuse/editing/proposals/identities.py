"""How likely it is that two noun phrases stand for one thing, or two sentences say one fact."""

from dataclasses import replace
from functools import cache
from itertools import product, starmap, takewhile

from copyfuse.editing.graph import clauses
from copyfuse.editing.graph.likeness import Likeness, numbers
from copyfuse.editing.graph.model import Forest, Unit, UnitKind
from copyfuse.editing.graph.vocabulary import LIMITERS
from copyfuse.language import lexicon
from copyfuse.language.mentions import Mention, mentions
from copyfuse.language.names import compare
from copyfuse.models.critic import Critic
from copyfuse.models.critic_readings import References
from copyfuse.text.span import Span

LIKELY = 0.5
_CERTAIN, _MAY_RETELL = 0.97, 0.6
_SLIGHT = 0.01  # only grammar says "never"
_INSIDE_A_PHRASE = {"compound", "amod", "nummod", "nmod", "quantmod"}
_SPEAKERS = {"i", "we", "you"}
_BESIDE_A_SYNONYM = 0.3  # what is left of the chance that it means some other noun


class Identities:
    """The critic's reading of the references, under a few facts of grammar."""

    def __init__(self, likeness: Likeness, critic: Critic) -> None:
        self.forest = forest = likeness.forest
        self.likeness = likeness
        self.mentions: dict[Unit, Mention] = {}
        for mention in mentions(forest.sentences):
            unit = forest.unit_of(mention.source, mention.head.index)
            if unit and unit.kind is not UnitKind.QUOTATION:
                self.mentions[unit] = mention
        self.nouns = [
            unit
            for unit in forest.units
            if unit in self.mentions
            or (clauses.is_noun(unit) and unit.label not in _INSIDE_A_PHRASE)
        ]
        self._links: dict[tuple[Unit, Unit], float] = {}
        self.chance = cache(self._chance)
        self._critic = critic
        self._new: dict[tuple[Unit, int], float] = {}
        # Of each sentence but the first and the one before it.
        self.relations = [self._read(later - 1, later) for later in range(1, len(forest.sentences))]

    def _chance(self, one: Unit, other: Unit) -> float:
        earlier, later = sorted((one, other), key=lambda unit: unit.index)
        if later in self._described(earlier):
            return _CERTAIN
        if self.differ(earlier, later):
            return 0.0
        if any(
            starmap(
                self._are_named_alike, product(self._described(earlier), self._described(later))
            )
        ):
            return _CERTAIN
        linked = max(
            sum(
                chance * self._by_way_of(noun, earlier)
                for noun in self.nouns
                if (chance := self._links.get((own, noun), 0.0)) > _SLIGHT
            )
            for own in self._described(later)
        )
        if self._sex(later) and clauses.is_pronoun(later):  # shared among those that it could mean
            ruled_out = (
                n for n in self.nouns if (later, n) in self._links and self.differ(n, later)
            )
            linked /= max(LIKELY, 1 - sum(self._links[later, noun] for noun in ruled_out))
        alike = self.likeness.says(earlier, later) or self.likeness.says(later, earlier)
        if not alike and self._has_a_synonym(later, earlier):
            linked *= _BESIDE_A_SYNONYM
        # Two reports each bring in the same thing as if it were new.
        retold = self.overlap(earlier.source, later.source) if alike else 0.0
        return min(_CERTAIN, max(_SLIGHT, linked, retold * (not clauses.is_pronoun(later))))

    def _has_a_synonym(self, noun: Unit, besides: Unit) -> bool:
        """After "The ferry is in port", "the harbour" is the port."""
        return noun.head.pos == "NOUN" and any(
            other.source == besides.source != noun.source
            and other not in self._described(besides)
            and any(
                same(noun.head.lemma, other.head.lemma, "NOUN")
                for same in (lexicon.synonyms, lexicon.is_a)
            )
            for other in self.nouns
        )

    def antecedents(self, later: Unit, least: float) -> list[Unit]:
        """In earlier sentences, the likeliest first."""
        chances = {n: self.chance(n, later) for n in self.nouns if n.source < later.source}
        return sorted((n for n in chances if chances[n] >= least), key=lambda n: -chances[n])

    def overlap(self, one: int, other: int) -> float:
        """The chance that the sentences from one to the other are reports of the same event."""
        between = self.relations[min(one, other) : max(one, other)]
        return min((found.overlap if found else 0.0 for found in between), default=0.0)

    def may_retell(self, one: int, other: int) -> bool:
        """Whether two sentences could tell any of the same news in different words."""
        return self.overlap(one, other) >= _MAY_RETELL

    def newness(self, unit: Unit, source: int) -> float:
        """The chance that sentence `source` does not say the unit, in any words."""
        if (unit, source) not in self._new:
            self._read(*sorted((unit.source, source)))
        return self._new[unit, source]

    def is_said_in(self, unit: Unit, source: int) -> bool:
        if self.may_retell(unit.source, source) and self.newness(unit, source) < LIKELY:
            return True
        return self.likeness.is_said_in(unit, source)

    def differ(self, earlier: Unit, later: Unit) -> bool:
        """Two different names are never one thing, nor "few voters" and "they"."""
        names = [m.name for u in (earlier, later) if (m := self.mentions.get(u)) and m.name]
        both_named = len(names) == 2 and earlier.kind is later.kind is UnitKind.NAME
        shared = self.likeness.terms[earlier] & self.likeness.terms[later]
        if both_named and not shared and not compare(*names) and not names[1].nouns:
            return True
        if {self._sex(earlier), self._sex(later)} == {"m", "f"}:
            return True
        ours, theirs = (
            {n for figure in self.forest.children(unit, "nummod") for n in numbers(figure)}
            for unit in (earlier, later)
        )
        limited = any(u.head.norm in LIMITERS for u in (earlier, *self.forest.children(earlier)))
        is_empty = later.head.norm == "it" and later not in self.mentions
        counted_apart = bool(ours and theirs and not ours & theirs)
        owners = (u for noun in (earlier, later) for u in self.forest.children(noun, "poss"))
        owned_apart = {"his", "her"} <= {owner.head.norm for owner in owners}
        return is_empty or counted_apart or owned_apart or (limited and clauses.is_pronoun(later))

    def _sex(self, noun: Unit) -> str:
        """As a title, a pronoun or a given name shows it: "m", "f" or else unknown."""
        mention = self.mentions.get(noun)
        if mention and mention.name and mention.name.words[1:] and mention.person:
            return mention.gender or lexicon.given_name(mention.name.words[0])
        return (mention and mention.gender) or ""

    def pronouns_for(self, name: Unit) -> set[str]:
        """Those that could stand for it without guessing at a person's sex."""
        same = [u for u in self.mentions if u is name or self.chance(u, name) > LIKELY]
        if any(self.mentions[unit].plural for unit in same):
            return {"they", "them", "their"}
        if not any(map(self.is_a_person, same)):
            return {"it", "its"}
        forms = {"m": {"he", "him", "his"}, "f": {"she", "her"}}
        sexes = set(map(self._sex, same)) & forms.keys()
        return forms[sexes.pop()] if len(sexes) == 1 else set()

    def has_a_rival(self, antecedent: Unit, pronoun: Unit) -> bool:
        """Whether its sentence has another person whom "he" or "she" would fit."""
        return bool(self._sex(pronoun)) and any(
            other.source == antecedent.source
            and self.is_a_person(other)
            and not (self.mentions[other].plural or clauses.is_pronoun(other))
            and not self.differ(other, pronoun)
            and self.chance(other, antecedent) < LIKELY
            for other in self.mentions
        )

    def is_a_person(self, noun: Unit) -> bool:
        mention = self.mentions.get(noun)
        return noun.head.names_a_person or bool(mention and mention.person)

    def _read(self, first: int, second: int) -> References | None:
        """Pair by pair, as it was taught. References reach further back by a chain of pairs."""
        forest, pair = self.forest, (first, second)
        nouns = [noun for noun in self.nouns if noun.source in pair and second == first + 1]
        units = [unit for unit in forest.units if unit.source in pair]
        found = self._critic.references(
            tuple(forest.sentences[source].text for source in pair),
            tuple(_base_phrase(forest, noun, first) for noun in nouns),
            tuple(replace(unit.span, source=pair.index(unit.source)) for unit in units),
        )
        for noun, chances in zip(nouns, found.antecedents if found else (), strict=False):
            for earlier, chance in zip(nouns, chances, strict=True):
                if earlier.index < noun.index and chance:
                    self._links[noun, earlier] = chance
        for at, unit in enumerate(units):
            self._new[unit, first + second - unit.source] = found.new[at] if found else 1.0
        return found

    def _by_way_of(self, noun: Unit, wanted: Unit) -> float:
        """How surely a link to `noun` is a link to `wanted` too."""
        if noun in self._described(wanted) or self._are_named_alike(noun, wanted):
            return 1.0
        if noun.source > wanted.source:
            return self._chained(noun, wanted)
        pair = (noun, wanted) if noun.index > wanted.index else (wanted, noun)
        return self._links.get(pair, 0.0) * clauses.is_pronoun(pair[0])

    def _chained(self, later: Unit, earlier: Unit) -> float:
        links = {noun: self._links.get((later, noun), 0.0) for noun in self.nouns}
        best = max(links, key=links.__getitem__)
        return links[best] and links[best] * self._by_way_of(best, earlier)

    def _described(self, noun: Unit) -> list[Unit]:
        """The noun, and all that its own sentence says it is: "Lee, a welder, is the mayor"."""
        forest, found = self.forest, [noun]
        for unit in found:
            parent, more = forest.parents.get(unit), forest.children(unit, "appos")
            if unit.head.names_a_person:
                more += forest.children(unit, "compound", "nmod")
            if parent and (
                unit.label == "appos"
                or (unit.label in {"compound", "nmod"} and parent.head.names_a_person)
            ):
                more.append(parent)
            elif parent and parent.head.lemma == "be" and unit.label in {"nsubj", "attr"}:
                more += forest.children(parent, "nsubj", "attr") * (
                    not clauses.is_negated(forest, parent)
                )
            found += (other for other in more if other not in found)
        return found

    def _are_named_alike(self, one: Unit, other: Unit) -> bool:
        if one.head.norm in _SPEAKERS:
            return one.head.norm == other.head.norm
        names = [m.name for u in (one, other) if (m := self.mentions.get(u)) and m.name]
        if len(names) < 2 or UnitKind.WORD in (one.kind, other.kind):
            return False
        sexes = {self.mentions[unit].gender for unit in (one, other)} - {None}
        return compare(*names) in {"same", "end", "acronym"} and len(sexes) < 2


def _base_phrase(forest: Forest, noun: Unit, first_source: int) -> Span:
    """The noun with the words before it, back to any owner, who is another mention."""
    before = [unit for unit in forest.phrase(noun) if unit.index < noun.index]
    own = list(takewhile(lambda unit: unit.label not in {"poss", "case"}, reversed(before)))
    return Span(noun.source - first_source, (own or [noun])[-1].span.start, noun.span.end)
