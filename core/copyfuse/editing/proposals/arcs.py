"""The tree of an ordering: each dependency that no source has is a join or a graft."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import pairwise

from copyfuse.editing.graph import clauses
from copyfuse.editing.graph.choices import ArcKind
from copyfuse.editing.graph.labels import CONJUNCTIONS, STOPS, Join
from copyfuse.editing.graph.model import Arc, Forest, Ordering, Unit, UnitKind
from copyfuse.editing.graph.run_on import RunOn
from copyfuse.editing.proposals.alignment import Alignment
from copyfuse.language.speakers import SAYING
from copyfuse.text.sentence import SUBJECTS

_RELATIVES = {"who", "whom", "which", "that"}
_BY_ONE_WORD = {"whose": Join.WHOSE, "where": Join.WHERE, "when": Join.WHEN}


class Tree:
    """Within one sentence the source's parse stands, so that the parser's whims make no arcs."""

    def __init__(self, forest: Forest, ordering: Ordering, alignment: Alignment | None) -> None:
        self.forest, self.ordering = forest, ordering
        self.units = ordering.units
        self.joints = {unit: joint for joint, unit in ordering.seams}
        self.places = {unit: at for at, unit in enumerate(self.units)}
        self._is_side_by_side = alignment is None
        self._halves = self._between_stops(self._is_side_by_side)
        self._grow(alignment, trusting=False)
        if not self.is_sound:  # two parses can together make a cycle
            self._grow(alignment, trusting=True)

    def _grow(self, alignment: Alignment | None, *, trusting: bool) -> None:
        found = {unit: self._parent(unit, alignment, trusting) for unit in self.units}
        leaders = [unit for unit in self.units if found[unit] is None]
        self.root = leaders[0] if leaders else None
        self.parents = {unit: parent for unit, parent in found.items() if parent}
        self.parents |= {later: earlier for earlier, later in pairwise(leaders)}
        self._children: dict[Unit, list[Unit]] = defaultdict(list)
        for unit, parent in self.parents.items():
            self._children[parent].append(unit)

    @property
    def is_sound(self) -> bool:
        return self.root is not None and len(self.phrase(self.root)) == len(self.units)

    def phrase(self, head: Unit) -> list[Unit]:
        found = [head]
        for unit in found:  # one on a cycle is under no root, so only `head` can come round again
            found += (child for child in self._children[unit] if child is not head)
        return sorted(found, key=self.places.__getitem__)

    def new_arcs(self, silent: Mapping[Unit, object]) -> Iterator[Arc]:
        assert self.root
        yield Arc(ArcKind.ROOT, None, self.root, "root")
        for unit, parent in self.parents.items():
            if parent is self.forest.parents.get(unit):
                continue
            phrase = self.phrase(unit)
            lead = next((u for u in phrase if u.label != "cc" or self.joints[u]), phrase[0])
            adds = self.joints[lead]
            if self._heads_a_clause(unit, silent):
                label = self._join(unit, parent, phrase, adds)
                yield Arc(ArcKind.JOIN, parent, unit, label, adds=adds)
            else:
                yield Arc(ArcKind.GRAFT, parent, unit, "graft", adds=adds)

    def _parent(self, unit: Unit, alignment: Alignment | None, trusting: bool) -> Unit | None:
        own = self.forest.parents.get(unit)
        own = own if own in self.places and not trusting else None
        read = alignment.parent(unit) if alignment else None
        if read and self._halves[read] != self._halves[unit]:
            return own if own and self._halves[own] == self._halves[unit] else None
        return read if read and (own is None or read.source != unit.source) else own

    def _between_stops(self, always: bool) -> dict[Unit, int]:
        """The parser makes the clause after a semicolon the main one; here the first one leads."""
        halves, count, reach = {}, 0, 0  # reach: the last place of any sentence begun so far
        ends = {unit.source: at for at, unit in enumerate(self.units)}
        for at, unit in enumerate(self.units):
            top = self.forest.tops[unit.source]
            marks = {*STOPS, *(CONJUNCTIONS if top in self.places else ())}
            joint = {*self.joints[unit], *(unit.head.norm,) * (unit.label == "cc")}
            stops = always or not marks.isdisjoint(joint)
            count += stops and at > reach
            halves[unit], reach = count, max(reach, ends[unit.source])
        return halves

    def _heads_a_clause(self, unit: Unit, silent: Mapping[Unit, object]) -> bool:
        own = self.forest.parents.get(unit)
        is_copula = own is not None and own in silent and own.head.lemma == "be"
        described = is_copula and unit.label in {"attr", "acomp"}
        is_verb = clauses.is_verb(unit) and unit.label not in {"amod", "aux", "auxpass", "prep"}
        return own is None or described or is_verb or unit.label == "ccomp"

    def _join(self, unit: Unit, head: Unit, phrase: list[Unit], adds: tuple[str, ...]) -> Join:
        forest, words = self.forest, {*adds, phrase[0].head.norm}
        if self._is_side_by_side:  # never an aside, or the next sentence could not follow on
            if adds:
                return STOPS.get(adds[0], Join.CLAUSE)
            is_quoted = head.source in RunOn.among(forest.sentences).ends
            return Join.QUOTATION if is_quoted else Join.APART
        has_subject = any(u in phrase for u in forest.children(unit, *SUBJECTS, "expl", "csubj"))
        if not words.isdisjoint(("saying", "adding")) or {"and", "that"} <= set(adds):
            return Join.SHARED_SPEAKER
        if named := [join for word, join in _BY_ONE_WORD.items() if word in adds]:
            return named[0]
        if not _RELATIVES.isdisjoint(adds):
            if clauses.is_verb(head):
                return Join.COMMENT if "which" in adds else Join.SHARED_SPEAKER
            lacks_object = any(u not in self.places for u in forest.children(unit, "dobj"))
            return Join.OBJECT_RELATIVE if has_subject and lacks_object else Join.RELATIVE
        if stops := [join for stop, join in STOPS.items() if stop in adds]:
            return stops[0]
        if not words.isdisjoint(CONJUNCTIONS):
            lacks_helper = any(u not in self.places for u in clauses.auxiliaries(forest, unit))
            if has_subject or not clauses.is_verb(unit):
                return Join.CLAUSE
            return Join.SHARED_AUXILIARY if lacks_helper else Join.SHARED_SUBJECT
        return self._bare_join(unit, head, phrase, has_subject)

    def _bare_join(self, unit: Unit, head: Unit, phrase: list[Unit], has_subject: bool) -> Join:
        """One with no joining word."""
        on_a_noun = clauses.is_noun(head)
        if phrase[0].kind is UnitKind.QUOTATION and not self.joints[phrase[0]]:
            return Join.QUOTATION
        if has_subject:
            return Join.ATTRIBUTION if unit.head.lemma in SAYING else Join.CLAUSE
        if phrase[0] is self.units[0]:
            return Join.OPENING_PHRASE
        if unit.head.tag == "VBG" or not dict(self.ordering.inflected).keys().isdisjoint(phrase):
            return Join.PARTICIPLE
        if unit not in self.forest.parents and not clauses.is_finite(self.forest, unit):
            return Join.CONTINUATION
        if not on_a_noun:
            return Join.CLOSING_PHRASE
        return Join.REDUCED_RELATIVE if clauses.is_verb(unit) else Join.APPOSITION
