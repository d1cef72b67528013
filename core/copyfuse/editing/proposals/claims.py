"""What an ordering claims by leaving units out: each is the same as another, or says no more.

"Acme launched the X1. The X1 has a steel case." drafted as "Acme launched the X1 and has a steel
case" claims that Acme is the X1. As a merge arc, that claim can be refused.
"""

from collections.abc import Sequence, Set
from dataclasses import dataclass

from copyfuse.editing.graph import clauses
from copyfuse.editing.graph.labels import Merge
from copyfuse.editing.graph.likeness import numbers
from copyfuse.editing.graph.lookalikes import only_looks_like
from copyfuse.editing.graph.model import Ordering, Unit, UnitKind
from copyfuse.editing.graph.predicates import main_claim
from copyfuse.editing.graph.vocabulary import CONDITIONS, HEDGES, LIGHT, NEGATIONS
from copyfuse.editing.proposals.alignment import Alignment
from copyfuse.editing.proposals.arcs import Tree
from copyfuse.editing.proposals.identities import LIKELY, Identities
from copyfuse.editing.proposals.openings import read_opening
from copyfuse.language.speakers import SAYING
from copyfuse.text.sentence import AUXILIARIES, SUBJECTS, Word
from copyfuse.text.word_lists import word_set

# Small words that state a fact, which a joining word cannot stand in for.
_TELLING = CONDITIONS | word_set(
    """against before after under over above below outside near since despite because although
    though or all every each any some few than"""
)
_NEVER_REWORDED = NEGATIONS | HEDGES | CONDITIONS | word_set("may might could should must twice")
_POINTING = {"there": "where", "then": "when"}
_POINTING_BACK = frozenset(_POINTING.values())
_NEW = 0.6  # the chance from which a word must be said as its own sentence says it
_ARGUMENTS = {*SUBJECTS, "dobj", "pobj", "poss", "dative"}
_MODIFIERS = {"compound", "amod", "nummod", "nmod"}


@dataclass(frozen=True, slots=True)
class Claim:
    kind: Merge
    spoken: Unit
    other: Unit  # silent, unless the two stand side by side as "Lee, the mayor"
    chance: float
    fills_a_gap: bool = False  # so a wrong one changes who did what


def plainly_loses_a_fact(identities: Identities, ordering: Ordering) -> bool:
    """So plainly that it does not even count among the few orderings that are tried."""
    likeness, spoken = identities.likeness, set(ordering.units)
    sources = sorted({unit.source for unit in spoken})
    if len(sources) == 1:
        sources = list(range(len(likeness.forest.sentences)))
    said = {term for unit in spoken for term in likeness.terms[unit]}
    unsaid = [
        unit
        for unit in likeness.facts
        if unit.source in sources
        and not (likeness.terms[unit] <= said or spoken.intersection(likeness.twins[unit]))
    ]
    new = [unit for unit in unsaid if not _is_said_elsewhere(identities, unit, sources)]
    return len(new) > len(sources) or any(numbers(unit) - said for unit in unsaid)


def _is_said_elsewhere(identities: Identities, unit: Unit, sources: Sequence[int]) -> bool:
    return any(
        identities.may_retell(unit.source, source) and identities.newness(unit, source) < _NEW
        for source in sources
        if source != unit.source
    )


class Claims:
    def __init__(
        self, identities: Identities, tree: Tree, alignment: Alignment | None, cut: Set[Unit]
    ) -> None:
        """What the editor has `cut` claims nothing, unless its head or a dependent is spoken."""
        self.cut = cut
        self._identities, self._likeness = identities, identities.likeness
        self._forest, self._tree, self._alignment = tree.forest, tree, alignment
        self._spoken = tree.places
        self._added = {item for item in tree.ordering.items if isinstance(item, str)}
        sources = {unit.source for unit in tree.units}
        if len(sources) == 1:  # it claims that the others say nothing more
            sources = set(range(len(self._forest.sentences)))
        self.sources = tuple(sorted(sources))
        self.silent = [
            u for u in self._forest.units if u.source in sources and u not in self._spoken
        ]
        self.merges: list[Claim] = []
        self.retold: dict[Unit, tuple[Unit, ...]] = {}
        self.reworded: list[Unit] = []
        self.unfilled: list[Unit] = []  # subjects and objects with nothing in their place
        for unit in self.silent:
            near = (self._forest.parents.get(unit), *self._forest.children(unit))
            if unit not in cut or any(other in self._spoken for other in near):
                self._account_for(unit)
        self._read_the_spoken()

    @property
    def lost(self) -> list[Unit]:
        return [unit for unit in self.silent if unit not in self.retold and unit not in self.cut]

    @property
    def is_lossy_however_parsed(self) -> bool:
        """A parse can only find what has taken a noun's place."""
        return not all(map(self._may_have_a_filler, self.lost))

    def _may_have_a_filler(self, unit: Unit) -> bool:
        if not clauses.is_noun(unit) or unit.label in _MODIFIERS:
            return False
        if unit.kind is not UnitKind.WORD and not self._stands_for(unit, unit):
            return False
        above = self._forest.ancestors(unit)
        near = above[: 2 if _POINTING_BACK & self._added else 1]
        near += filter(clauses.is_content, self._forest.children(unit))
        is_described = bool(above) and above[0].head.lemma == "be" and unit.label in SUBJECTS
        return is_described or any(other in self._spoken for other in near)

    def _account_for(self, unit: Unit) -> None:
        twins = tuple(twin for twin in self._likeness.twins.get(unit, ()) if twin in self._spoken)
        if self._is_grammatical(unit):
            self.retold[unit] = ()
        elif clauses.is_noun(unit) and unit.label not in _MODIFIERS:
            self._merge_noun(unit, twins)
        elif clauses.is_verb(unit) and unit.label not in {"amod", "aux", "auxpass"}:
            self._merge_verb(unit, twins)
        if unit in self.retold:
            return
        same = twins or tuple(u for u in self._spoken if self._is_the_same_word(u, unit))
        if same:
            self.retold[unit] = same[:1]
        elif self._may_be_reworded(unit):
            self.retold[unit] = ()
            self.reworded.append(unit)

    def _is_grammatical(self, unit: Unit) -> bool:
        """A word that the new construction makes needless, such as the "is" of "is a welder"."""
        forest, word = self._forest, unit.head.norm
        opening = read_opening(forest, forest.tops[unit.source])
        if unit in opening.connective:
            return opening.conjunction in {"and", *self._added} or opening.source == self.sources[0]
        if word == "but" and (first := forest.parents.get(unit)) in self._spoken:
            is_between = any(other in self._spoken for other in forest.children(first, "conj"))
            return not is_between or word in self._added
        if unit.head.lemma == "be" and not clauses.is_negated(forest, unit):
            return self._predicate(unit) is not None or unit.label in AUXILIARIES
        if unit.head.lemma in SAYING and {"saying", "adding"} & self._added:
            return True
        if _POINTING.get(word) in self._added:
            return True
        is_telling = clauses.is_content(unit) or clauses.is_noun(unit) or word in _TELLING
        return word in LIGHT - _TELLING or not is_telling

    def _predicate(self, copula: Unit) -> Unit | None:
        children = self._forest.children(copula, "attr", "acomp", "prep")
        return next((unit for unit in children if unit in self._spoken), None)

    def _merge_noun(self, noun: Unit, twins: tuple[Unit, ...]) -> None:
        identities = self._identities
        if self._stands_for_a_clause(noun):
            self.retold[noun] = ()
            return
        leaves_a_gap, word = self._in_its_place(noun)
        filler = self._alignment.unit_of.get(word.index) if word and self._alignment else None
        others = [u for u in identities.nouns if u in self._spoken and u.source != noun.source]
        if word and not filler:  # an added pronoun, which must suit the name that it replaces
            is_apt = clauses.is_pronoun(noun) or word.norm in identities.pronouns_for(noun)
            others, twins = others * is_apt, twins * is_apt
            if not clauses.is_pronoun(noun) and self._has_a_rival(noun, word.norm):
                others, twins = [], ()
        elif filler and filler.source != noun.source:
            others, twins = [filler], ()
        elif filler and identities.chance(filler, noun) >= LIKELY:
            word = None  # "the owner, Lee," has given way to its own "Lee"
        elif leaves_a_gap and noun.head.tag not in {"WP", "WDT"}:
            others, twins = [], ()
        best = max((*twins, *others), key=lambda u: identities.chance(u, noun), default=None)
        chance = identities.chance(best, noun) if best else 0.0
        if twins and not word:
            best = best if best in twins else twins[0]
            chance = identities.chance(best, noun)
        if best and (word or twins or chance >= LIKELY):
            self.merges.append(Claim(Merge.SAME, best, noun, chance, fills_a_gap=bool(word)))
            if self._stands_for(best, noun):
                self.retold[noun] = (best,)
        elif noun.head.tag in {"WP", "WDT"}:
            self.retold[noun] = ()
        elif leaves_a_gap:
            self.unfilled.append(noun)
        elif clauses.is_pronoun(noun) and self._may_be_retold(noun):
            self.retold[noun] = ()

    def _has_a_rival(self, noun: Unit, pronoun: str) -> bool:
        """Whether the pronoun could mean something else. A reader tries the subject first."""
        identities, forest = self._identities, self._forest
        others = [source for source in self.sources if source != noun.source]
        subjects = (read_opening(forest, forest.tops[source]).subject for source in others)
        if any(subject and identities.chance(subject, noun) >= LIKELY for subject in subjects):
            return False
        return any(
            other.source in others
            and identities.chance(other, noun) < LIKELY
            and pronoun in (identities.pronouns_for(other) or {pronoun})
            for other in identities.mentions
        )

    def _stands_for(self, spoken: Unit, noun: Unit) -> bool:
        """ "The firm" can go once Acme is named, but no name, figure or date goes unsaid."""
        if noun.kind is UnitKind.WORD:
            return (
                not clauses.is_pronoun(spoken) or clauses.is_pronoun(noun) or self._is_named(noun)
            )
        sayers = (unit for unit in self._spoken if not self._is_another_amount(unit, noun))
        terms = self._likeness.terms
        return terms[noun] <= {term for unit in sayers for term in terms[unit]}

    def _is_another_amount(self, spoken: Unit, unit: Unit) -> bool:
        return bool(numbers(unit)) and only_looks_like(self._forest, spoken, unit)

    def _is_named(self, noun: Unit) -> bool:
        nouns = (
            u for u in self._identities.nouns if u in self._spoken and not clauses.is_pronoun(u)
        )
        return any(self._identities.chance(unit, noun) >= LIKELY for unit in nouns)

    def _stands_for_a_clause(self, noun: Unit) -> bool:
        """The "This" of "This angered them", which becomes "which" or "angering"."""
        return noun.head.norm in {"this", "that"} and noun.label in SUBJECTS

    def _in_its_place(self, noun: Unit) -> tuple[bool, Word | None]:
        """Whether a spoken word needs the noun, and what a reader would now take for it."""
        forest, alignment = self._forest, self._alignment
        head = forest.parents.get(noun)
        if alignment is None or head is None:
            return False, None
        if head not in self._spoken and head.head.lemma == "be" and noun.label in SUBJECTS:
            head = self._predicate(head) or head
        if head in self._spoken and noun.label in _ARGUMENTS:
            if noun.label in SUBJECTS:
                return True, alignment.subject(head)
            is_needed = noun.label != "poss" or not self._may_be_retold(noun)
            return is_needed, alignment.filler(head, noun.label)
        verb = forest.parents.get(head)
        if noun.label == "pobj" and verb in alignment.word_of and _POINTING_BACK & self._added:
            return False, alignment.noun_described(alignment.word_of[verb])
        moved = (u for u in forest.children(noun) if u in self._spoken and clauses.is_content(u))
        host = next((self._tree.parents.get(unit) for unit in moved), None)
        return False, alignment.word_of.get(host) if host and clauses.is_noun(host) else None

    def _merge_verb(self, verb: Unit, twins: tuple[Unit, ...]) -> None:
        forest = self._forest
        hosts = [self._tree.parents.get(u) for u in forest.children(verb) if u in self._spoken]
        news = [main_claim(forest, top) for top in forest.tops]
        others = news if verb in news else []
        alike = (
            host
            for host in (*twins, *hosts, *others)
            if host in self._spoken and host.source != verb.source and clauses.is_verb(host)
        )
        if host := next(alike, None):
            self.merges.append(Claim(Merge.EVENT, host, verb, 1.0))

    def _is_the_same_word(self, spoken: Unit, unit: Unit) -> bool:
        is_spelled_so = spoken.source != unit.source and spoken.text.lower() == unit.text.lower()
        return is_spelled_so and not self._is_another_amount(spoken, unit)

    def _may_be_reworded(self, unit: Unit) -> bool:
        """Another report may say "hit" for "battered", but no other word is a "not" or a "40"."""
        words = {word.norm for word in unit.words}
        counted = {number for spoken in self._spoken for number in numbers(spoken)}
        if words & _NEVER_REWORDED or numbers(unit) - counted or unit.kind is UnitKind.QUOTATION:
            return False
        if numbers(unit) and all(
            self._is_another_amount(spoken, unit)
            for spoken in self._spoken
            if numbers(spoken) & numbers(unit)
        ):
            return False
        is_told = any(u.head.lemma in SAYING or u.head.norm == "according" for u in self._spoken)
        if clauses.claim_of(self._forest, unit) and not is_told:  # someone must still say it
            return False
        return _is_said_elsewhere(self._identities, unit, self.sources)

    def _may_be_retold(self, unit: Unit) -> bool:
        others = (source for source in self.sources if source != unit.source)
        return any(self._identities.may_retell(unit.source, source) for source in others)

    def _read_the_spoken(self) -> None:
        """Two spoken nouns are claimed to be one if one describes the other, or does its deed."""
        alignment = self._alignment
        for unit in self._spoken if alignment else ():
            assert alignment
            own = clauses.subject(self._forest, unit)
            pair = None
            if (
                own in self._spoken
                and own.head.tag not in {"WP", "WDT"}
                and (word := alignment.subject(unit))
            ):
                pair = alignment.unit_of.get(word.index), own
            elif alignment.label(unit) == "appos" and unit.label not in {
                "attr",
                "appos",
                *_MODIFIERS,
            }:
                pair = alignment.parent(unit), unit
            if pair and pair[0] and pair[0].source != pair[1].source:
                chance = self._identities.chance(pair[0], pair[1])
                self.merges.append(Claim(Merge.SAME, pair[0], pair[1], chance, fills_a_gap=True))
