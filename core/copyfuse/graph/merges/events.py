"""Merge arcs between verbs that report the same event, active or passive."""

from collections.abc import Iterator
from itertools import permutations

from copyfuse.graph import clauses
from copyfuse.graph.choices import ArcKind
from copyfuse.graph.labels import Merge
from copyfuse.graph.likeness import one_is_a_kind_of_the_other
from copyfuse.graph.merges import details
from copyfuse.graph.merges.features import merge_features
from copyfuse.graph.merges.repeats import is_repeated
from copyfuse.graph.merges.roles import is_asserted, roles, same_force
from copyfuse.graph.merges.things import Things
from copyfuse.graph.model import Arc, Unit, UnitKind
from copyfuse.language import lexicon

_SAME_ROLE = 0.6  # how sure a shared role under matching verbs makes a match
_MOSTLY_THE_SAME = 0.6
_ONE_MORE = {"second", "third", "another", "other"}
SEQUELS = {"then", "later", "also", "again", "subsequently", "afterwards", "however", "but"}
_NOT_MAIN_VERBS = {"aux", "auxpass", "amod", "prep"}

Needs = list[tuple[Unit, Unit]]


def verbs(things: Things) -> list[Unit]:
    return [u for u in things.forest.units if clauses.is_verb(u) and u.label not in _NOT_MAIN_VERBS]


class Events:
    """Finds the matching verbs, and proposes to `things` the noun pairs that they imply."""

    def __init__(self, things: Things, pinned: set[frozenset[Unit]]) -> None:
        self._things, self._forest, self._likeness = things, things.forest, things.likeness
        self._pinned = pinned
        self._matched: dict[tuple[Unit, Unit], Needs | None] = {}

    def merges(self) -> Iterator[Arc]:
        for head, dependent in permutations(verbs(self._things), 2):
            if head.source == dependent.source:
                continue
            needs = self._match(head, dependent)
            context = self._context(head, dependent) if needs is not None else None
            if needs is not None and context is not None:
                yield event_arc(self._things, head, dependent, needs + context, same_verb=True)

    def _match(self, head: Unit, dependent: Unit) -> Needs | None:
        """The merges that make two verbs one event, or None if they are two."""
        if (head, dependent) not in self._matched:
            self._matched[head, dependent] = self._compare(head, dependent)
        return self._matched[head, dependent]

    def _compare(self, head: Unit, dependent: Unit) -> Needs | None:
        forest, things = self._forest, self._things
        ours, theirs = roles(forest, head), roles(forest, dependent)
        pairs = [(ours[role], theirs[role]) for role in theirs if role in ours]
        if frozenset((head, dependent)) in self._pinned:
            pairs = [(a, b) for a, b in pairs if self._same(a, b) or not clauses.is_verb(a)]
        elif not self._is_one_event(head, dependent, pairs):
            return None
        for a, b in pairs:
            if clauses.is_noun(a) and clauses.is_noun(b):
                things.propose(a, b, _SAME_ROLE, by_role=not things.are_same(a, b))
        mergeable = [(a, b) for a, b in pairs if clauses.is_verb(a) or things.probability(a, b)]
        return [(a, b) for a, b in mergeable if dependent in forest.ancestors(b)]

    def _is_one_event(self, head: Unit, dependent: Unit, pairs: Needs) -> bool:
        if not self._same_verb(head, dependent) or not same_force(self._forest, head, dependent):
            return False
        if tells_what_came_next(self._things, head, dependent):
            return False
        if not self._say_the_same(head, dependent):
            return False
        guessed = [(a, b) for a, b in pairs if not self._same(a, b)]
        if not all(could_be_same(self._things, *pair) for pair in guessed):
            return False
        evidence = len(pairs) - 2 * len(guessed) + self._shared_details(head, dependent)
        needed = 1 if self._likeness.retells(head.source, dependent.source) else 2
        return evidence >= needed and not details.clashes(self._likeness, head, dependent)

    def _say_the_same(self, head: Unit, dependent: Unit) -> bool:
        """One speaker's two statements are two events, though both are "said"."""
        ours, theirs = (clauses.claim_of(self._forest, verb) for verb in (head, dependent))
        if not ours or not theirs:
            return not any(clauses.gives_a_quotation(self._forest, v) for v in (head, dependent))
        if UnitKind.QUOTATION in {ours.kind, theirs.kind}:
            return ours.kind is theirs.kind and self._likeness.says(ours, theirs)
        return self._same(ours, theirs)

    def _same(self, one: Unit, other: Unit) -> bool:
        if clauses.is_verb(one) and clauses.is_verb(other):
            return self._match(one, other) is not None
        return self._things.are_same(one, other)

    def _same_verb(self, head: Unit, dependent: Unit) -> bool:
        likeness = self._likeness
        particles = [
            {u.head.norm for u in self._forest.children(v, "prt")} for v in (head, dependent)
        ]
        if particles[0] != particles[1] and all(particles):
            return False
        if not likeness.retells(head.source, dependent.source):
            return likeness.terms[head] == likeness.terms[dependent] and head.head.lemma != "be"
        a, b = head.head.lemma, dependent.head.lemma
        narrower = one_is_a_kind_of_the_other(a, b, "VERB")
        return likeness.says(head, dependent) or (
            narrower and not lexicon.antonyms(a, b) and "be" not in {a, b}
        )

    def _shared_details(self, head: Unit, dependent: Unit) -> int:
        forest, twins = self._forest, self._likeness.twins
        ours = set(forest.phrase(head))
        return details.share_a_particle(forest, head, dependent) + sum(
            any(ours.intersection(twins.get(unit, ())) for unit in forest.phrase(detail))
            for detail in forest.children(dependent, "prep", "npadvmod", "advcl")
        )

    def _context(self, head: Unit, dependent: Unit) -> Needs | None:
        """A plan, a denial or a condition merges only with the same plan, denial or condition."""
        forest = self._forest
        if frozenset((head, dependent)) in self._pinned:
            return []
        ours, theirs = forest.parents.get(head), forest.parents.get(dependent)
        parallel = head.label == dependent.label in {"ccomp", "xcomp"}
        if ours and theirs and parallel and self._match(ours, theirs) is not None:
            return [(ours, theirs)]
        asserted = is_asserted(forest, head) and is_asserted(forest, dependent)
        return [] if asserted and speakers_agree(self._things, head, dependent) else None


def tells_what_came_next(things: Things, one: Unit, other: Unit) -> bool:
    """A sentence that goes on from the last, with "he" or "but", seldom says the same again."""
    forest = things.forest
    earlier, later = sorted((one.source, other.source))
    top = clauses.opening_verb(forest, forest.tops[later])
    subject = clauses.subject(forest, top)
    if subject and any(
        unit.head.norm in _ONE_MORE and not things.likeness.is_said_in(unit, earlier)
        for unit in forest.children(subject, "amod", "det")
    ):
        return True
    if things.likeness.part_shared(earlier, later) >= _MOSTLY_THE_SAME:
        return False
    sequel = any(u.head.norm in SEQUELS and u.index < top.index for u in forest.children(top))
    return (subject is not None and clauses.is_pronoun(subject)) or (
        sequel and not things.likeness.retells_at_length(earlier, later)
    )


def speakers_agree(things: Things, head: Unit, dependent: Unit) -> bool:
    """Two speakers' claims are never one claim. Where only one has a speaker, a join keeps it."""
    ours, theirs = (clauses.speaker_of(things.forest, verb) for verb in (head, dependent))
    return not (ours and theirs) or things.are_same(ours, theirs)


def could_be_same(things: Things, one: Unit, other: Unit) -> bool:
    """Different words in one role: "ferry" and "boat", or a name and a description."""
    likeness = things.likeness
    if not likeness.retells(one.source, other.source) or things.differ(one, other):
        return False
    if not all(clauses.is_noun(u) and not clauses.is_pronoun(u) for u in (one, other)):
        return False
    if things.is_plural(one) != things.is_plural(other):
        return False
    if {one.kind, other.kind} == {UnitKind.NAME, UnitKind.WORD}:
        people = things.is_person(one) and things.is_person(other)
        return bool(people) and likeness.retells_at_length(one.source, other.source)
    a, b = one.head.lemma, other.head.lemma
    return one.kind is other.kind is UnitKind.WORD and one_is_a_kind_of_the_other(a, b, "NOUN")


def event_arc(
    things: Things,
    head: Unit,
    dependent: Unit,
    needs: Needs,
    *,
    same_verb: bool,
    label: Merge = Merge.EVENT,
) -> Arc:
    forest, likeness = things.forest, things.likeness
    children = forest.children(dependent)
    excludes = tuple(
        child
        for child in children
        if is_repeated(likeness, child, head.source)
        or not details.can_move(things, child, head, same_verb=same_verb)
    )
    moved = [child for child in children if child not in excludes]
    # "Unharmed from the flat" comes without the flat that the other report has.
    excludes += tuple(
        link
        for child in moved
        if child.label in {"oprd", "advmod"}
        for link in forest.children(child, "prep")
        if any(likeness.is_said_in(noun, head.source) for noun in forest.children(link, "pobj"))
    )
    ours, theirs = roles(forest, head), roles(forest, dependent)
    gains_a_speaker = clauses.speaker_of(forest, head) and not clauses.speaker_of(forest, dependent)
    features = merge_features(likeness, head, dependent) | {
        f"merge:{label}": 1,
        "merge:details moved": len(moved),
        "merge:other verb": head.head.lemma != dependent.head.lemma,
        "merge:role left unfilled": len(theirs.keys() - ours.keys()),
        "merge:into an aside": head.label in {"relcl", "acl", "advcl", "pcomp"},
        "merge:into the first": head.source < dependent.source,
        "merge:slight overlap": not likeness.retells(head.source, dependent.source)
        and label is Merge.REPORT,
        "shares a speaker": bool(gains_a_speaker),
    }
    return Arc(
        ArcKind.MERGE, head, dependent, label, (dependent,), (), tuple(needs), excludes, features
    )
