"""Merge arcs between verbs that report the same event, active or passive."""

from collections.abc import Iterator
from itertools import permutations

from copyfuse.graph import clauses
from copyfuse.graph.choices import ArcKind
from copyfuse.graph.labels import Merge
from copyfuse.graph.merges.features import merge_features
from copyfuse.graph.merges.repeats import is_repeated
from copyfuse.graph.merges.things import Things
from copyfuse.graph.model import Arc, Forest, Unit, UnitKind
from copyfuse.graph.vocabulary import CONDITIONS, NEUTRAL_SAYING, PLACE_ENTITIES
from copyfuse.language import lexicon

_RELATIVE_PRONOUNS = {"WP", "WDT"}
_DETAILS = {"prep", "npadvmod", "advmod", "advcl", "oprd", "conj", "agent"}
_HAPPENED = {"past", "perfect", ""}
_SAME_ROLE = 0.6  # how sure a shared role under matching verbs makes a match

_Needs = list[tuple[Unit, Unit]]


def roles(forest: Forest, verb: Unit) -> dict[str, Unit]:
    """Who did what, whatever the voice, with a subject that is only understood filled in."""
    found = {}
    for child in forest.children(verb, "dobj", "attr", "acomp", "ccomp", "xcomp", "dative"):
        found["patient" if child.label == "dobj" else child.label] = child
    if subject := _understood_subject(forest, verb):
        found["patient" if clauses.is_passive(forest, verb) else "agent"] = subject
    if (by := forest.child(verb, "agent")) and (agent := forest.child(by, "pobj")):
        found["agent"] = agent
    return found


def _understood_subject(forest: Forest, verb: Unit) -> Unit | None:
    subject, parent = clauses.subject(forest, verb), forest.parents.get(verb)
    if parent is None or (subject and subject.head.tag not in _RELATIVE_PRONOUNS):
        return subject
    if verb.label in {"relcl", "acl"}:
        return parent
    if verb.label == "pcomp" and parent in forest.parents:
        return _understood_subject(forest, forest.parents[parent])
    return _understood_subject(forest, parent) if verb.label in {"conj", "xcomp", "advcl"} else None


class Events:
    """Finds the matching verbs, and proposes to `things` the noun pairs that they imply."""

    def __init__(self, things: Things, pinned: set[frozenset[Unit]]) -> None:
        self._things, self._forest, self._likeness = things, things.forest, things.likeness
        self._pinned = pinned
        self._matched: dict[tuple[Unit, Unit], _Needs | None] = {}

    def merges(self) -> Iterator[Arc]:
        verbs = [
            u
            for u in self._forest.units
            if clauses.is_verb(u) and u.label not in {"aux", "auxpass", "amod", "prep"}
        ]
        for head, dependent in permutations(verbs, 2):
            if head.source == dependent.source:
                continue
            needs = self._match(head, dependent)
            context = self._context(head, dependent) if needs is not None else None
            if needs is not None and context is not None:
                yield self._arc(head, dependent, needs + context)

    def _match(self, head: Unit, dependent: Unit) -> _Needs | None:
        """The merges that make two verbs one event, or None if they are two."""
        if (head, dependent) not in self._matched:
            self._matched[head, dependent] = self._compare(head, dependent)
        return self._matched[head, dependent]

    def _compare(self, head: Unit, dependent: Unit) -> _Needs | None:
        forest = self._forest
        insisted = frozenset((head, dependent)) in self._pinned
        if not insisted and not (
            self._same_verb(head, dependent) and self._same_force(head, dependent)
        ):
            return None
        ours, theirs = roles(forest, head), roles(forest, dependent)
        shared = [role for role in theirs if role in ours]
        needs, sure, unsure = [], 0, []
        for role in shared:
            a, b = ours[role], theirs[role]
            if clauses.is_verb(a) and clauses.is_verb(b):
                same = self._match(a, b) is not None
            else:
                same = self._things.probability(a, b) >= 0.4 or self._likeness.says(a, b)
                if not same and not insisted and not self._could_be_same(a, b):
                    return None
            if not same and clauses.is_verb(a) and not insisted:
                return None
            sure += same
            if not clauses.is_verb(a):
                unsure.append((a, b, same))
            if dependent in forest.ancestors(b):
                needs.append((a, b))
        guesses = sum(not same for _, _, same in unsure)
        evidence = sure + self._shared_details(head, dependent)
        exact = self._likeness.says(head, dependent)
        if not insisted and (
            evidence < 1 + guesses + (not exact) or self._details_clash(head, dependent)
        ):
            return None
        if not insisted and not exact and guesses:
            return None
        for a, b, _ in unsure:
            self._things.propose(a, b, _SAME_ROLE)
        return needs

    def _same_verb(self, head: Unit, dependent: Unit) -> bool:
        a, b, likeness = head.head.lemma, dependent.head.lemma, self._likeness
        if not likeness.retells(head.source, dependent.source):
            return likeness.terms[head] == likeness.terms[dependent] and a != "be"
        if likeness.says(head, dependent):
            return True
        if lexicon.antonyms(a, b) or "be" in {a, b}:
            return False
        return (
            lexicon.is_a(a, b, "VERB")
            or lexicon.is_a(b, a, "VERB")
            or lexicon.thesaurus(a, b) > 0.8
        )

    def _same_force(self, head: Unit, dependent: Unit) -> bool:
        """ "Will buy", "did not buy", "allegedly bought" and "bought" are four different claims."""
        forest = self._forest
        tenses = {clauses.tense(forest, head), clauses.tense(forest, dependent)}
        headline = not dependent.sentence.words[-1].is_mark
        timely = (
            len(tenses) == 1
            or tenses <= _HAPPENED
            or tenses == {"present", ""}
            or (headline and tenses <= _HAPPENED | {"present"})
        )
        saying = {head.head.lemma, dependent.head.lemma} <= NEUTRAL_SAYING
        particles = [
            {u.head.norm for u in forest.children(verb, "prt")} for verb in (head, dependent)
        ]
        return (
            (timely or saying)
            and clauses.is_negated(forest, head) == clauses.is_negated(forest, dependent)
            and clauses.hedges(forest, head) >= clauses.hedges(forest, dependent)
            and clauses.is_question(head) == clauses.is_question(dependent)
            and (particles[0] == particles[1] or not all(particles))
        )

    def _could_be_same(self, one: Unit, other: Unit) -> bool:
        """Different words in one role: "rescuers" and "crews", or a name and a description."""
        things = self._things
        if not self._likeness.retells(one.source, other.source) or things.differ(one, other):
            return False
        if not (clauses.is_noun(one) and clauses.is_noun(other)) or things.is_plural(
            one
        ) != things.is_plural(other):
            return False
        if clauses.is_pronoun(one) or clauses.is_pronoun(other):
            return False
        kinds = {one.kind, other.kind}
        if kinds == {UnitKind.NAME, UnitKind.WORD}:
            return (
                things.is_person(one) is things.is_person(other) is True
                and self._likeness.share(one.source, other.source)[0] > 4
            )
        a, b = one.head.lemma, other.head.lemma
        return kinds == {UnitKind.WORD} and (
            lexicon.is_a(a, b, "NOUN") or lexicon.is_a(b, a, "NOUN")
        )

    def _shared_details(self, head: Unit, dependent: Unit) -> int:
        likeness = self._likeness
        ours = set(self._forest.phrase(head))
        return sum(
            any(
                ours.intersection(likeness.twins.get(unit, ()))
                for unit in self._forest.phrase(detail)
            )
            for detail in self._forest.children(dependent, "prep", "npadvmod", "advcl")
        )

    def _details_clash(self, head: Unit, dependent: Unit) -> bool:
        """Two dates, two places or two amounts: two events, or reports that disagree."""
        likeness = self._likeness
        ours, theirs = self._settings(head), self._settings(dependent)
        for kind in ours.keys() & theirs.keys():
            if not any(
                likeness.says(a, b) or likeness.says(b, a) for a in ours[kind] for b in theirs[kind]
            ):
                return True
        return False

    def _settings(self, verb: Unit) -> dict[str, list[Unit]]:
        found: dict[str, list[Unit]] = {}
        forest = self._forest
        details = forest.children(verb, "prep", "npadvmod")
        # The parser often hangs a date or place on the object instead.
        details += [
            u
            for o in forest.children(verb, "dobj")
            for u in forest.children(o, "prep", "npadvmod")
            if u.head.norm != "of"
        ]
        for detail in details:
            value = forest.child(detail, "pobj") if detail.label == "prep" else detail
            if value is None:
                continue
            word = detail.head.norm if detail.label == "prep" else ""
            if value.head.entity == "DATE" and word in {"", "on", "in"}:
                kind = "date"
            elif value.head.entity in PLACE_ENTITIES and word in {"in", "at", "near"}:
                kind = "place"
            elif value.kind is not UnitKind.WORD or word not in {"in", "at", "on", "for", "with"}:
                kind = word
            else:
                continue
            found.setdefault(kind, []).extend(
                u for u in forest.phrase(value) if u in self._likeness.twins
            )
        return found

    def _context(self, head: Unit, dependent: Unit) -> _Needs | None:
        """A plan, a denial or a condition merges only with the same plan, denial or condition."""
        forest = self._forest
        if frozenset((head, dependent)) in self._pinned:
            return []
        above = forest.parents.get(head), forest.parents.get(dependent)
        if above[0] and above[1] and head.label == dependent.label in {"ccomp", "xcomp"}:
            if self._match(above[0], above[1]) is not None:
                return [(above[0], above[1])]
        if not (_is_asserted(forest, head) and _is_asserted(forest, dependent)):
            return None
        ours, theirs = clauses.speaker_of(forest, head), clauses.speaker_of(forest, dependent)
        if theirs and not (ours and self._things.probability(ours, theirs) > 0.5):
            return None
        return []

    def _arc(self, head: Unit, dependent: Unit, needs: _Needs) -> Arc:
        forest, likeness = self._forest, self._likeness
        excludes, moved = [], 0
        for child in forest.children(dependent):
            if is_repeated(likeness, child, head.source) or not self._can_move(child, head):
                excludes.append(child)
            else:
                moved += 1
        speaker = clauses.speaker_of(forest, head)
        features = merge_features(likeness, head, dependent) | {
            f"merge:{Merge.EVENT}": 1,
            "merge:details moved": moved,
            "merge:other verb": not likeness.says(head, dependent),
            "merge:into an aside": head.label in {"relcl", "acl", "advcl", "pcomp"},
            "merge:into the first": head.source < dependent.source,
            "under a speaker": bool(speaker and not clauses.speaker_of(forest, dependent)),
        }
        return Arc(
            ArcKind.MERGE,
            head,
            dependent,
            Merge.EVENT,
            (dependent,),
            (),
            tuple(needs),
            tuple(excludes),
            features,
        )

    def _can_move(self, detail: Unit, verb: Unit) -> bool:
        forest = self._forest
        twin = forest.parents[detail]
        if detail.label not in _DETAILS:
            return False
        same_voice = clauses.is_passive(forest, verb) == clauses.is_passive(forest, twin)
        if detail.label == "agent":
            return same_voice and not forest.child(verb, "agent")
        if detail.label == "prep":
            # "From a deep crevasse" gives its news to the other crevasse, by a noun merge.
            value = forest.child(detail, "pobj")
            return not value or not any(
                p in forest.phrase(verb) for p in self._things.partners(value)
            )
        if detail.label == "conj" and not clauses.has_subject(forest, detail):
            alike = (
                verb.head.tag == twin.head.tag
                or clauses.is_finite(forest, detail) == clauses.is_finite(forest, verb) is True
            )
            return same_voice and alike
        if detail.label == "conj":
            return verb not in forest.parents
        if detail.label == "advcl" and not clauses.has_subject(forest, detail):
            return same_voice or (detail.head.tag == "VBG" and not forest.child(detail, "mark"))
        return True


def _is_asserted(forest: Forest, verb: Unit) -> bool:
    for unit in (verb, *forest.ancestors(verb)):
        parent = forest.parents.get(unit)
        if any(mark.head.norm in CONDITIONS for mark in forest.children(unit, "mark")):
            return False
        if clauses.is_verb(unit) and clauses.tense(forest, unit) == "to":
            return False
        if unit.label == "ccomp" and parent and unit.index > parent.index:
            if parent.head.lemma not in NEUTRAL_SAYING or clauses.is_negated(forest, parent):
                return False
        if unit.label in {"xcomp", "pcomp", "csubj"}:
            return False
    return True
