"""The orderings that a drag may mean. Like grammar's, they are proposed freely, and then read."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, takewhile

from copyfuse.editing.graph import clauses
from copyfuse.editing.graph.bonds.required import added_by, is_required
from copyfuse.editing.graph.choices import ArcKind
from copyfuse.editing.graph.model import Forest, Graph, Ordering, Plan, Solution, Unit, UnitKind
from copyfuse.editing.graph.predicates import main_claim
from copyfuse.editing.graph.vocabulary import BEFORE_A_NOUN
from copyfuse.editing.proposals.openings import Opening, droppable_copula, read_opening
from copyfuse.editing.proposals.seams import (
    COMMA,
    Joint,
    Seam,
    closed_after,
    line,
    ordering_of,
    seams_of,
    set_in,
    swapped,
    without,
)
from copyfuse.editing.proposals.tiling import marks_before
from copyfuse.editing.wording.weaving import composed, composed_tree, insertions, object_of
from copyfuse.language.speakers import SAYING
from copyfuse.text.sentence import SUBJECTS

_MOST_WAYS, _MOST_FROM_PLANS = 5, 2  # each costs a parse and a reading by the critic
_RETOLD = 0.2  # the share of a sentence's facts from which the other may be taken to say it all
_SHORT_OPENING = 3  # words: a longer phrase needs a comma before the subject
_PREMODIFIERS = {*BEFORE_A_NOUN, "det", "nummod", "poss"}
_DESCRIBING = ("prep", "appos", "acl", "relcl")
_CIRCUMSTANCES = {"prep", "npadvmod"}
_COMPLEMENTS = {"dobj", "oprd", "acomp", "attr"}
_PEOPLE = {"he", "she", "i", "we", "you"}


@dataclass(frozen=True, eq=False)
class Arranged:
    """A finished sentence as units in order, with those that are cut still in their places."""

    graph: Graph
    solution: Solution

    @property
    def forest(self) -> Forest:
        return self.graph.forest

    @cached_property
    def ordering(self) -> Ordering:
        return composed(self.forest, self.solution)

    @cached_property
    def seams(self) -> list[Seam]:
        return seams_of(self.ordering)

    @cached_property
    def parents(self) -> Mapping[Unit, Unit]:
        return composed_tree(self.forest, self.solution)

    @cached_property
    def leader(self) -> int:
        """The sentence that the main verb comes from."""
        return line(self.parents, self.ordering.units[0])[-1].source

    def phrase(self, head: Unit) -> list[Seam]:
        """What moves with `head`. A main verb takes its own sentence, and no other."""
        if head not in self.ordering.units:
            return seams_of(Ordering(tuple(self.forest.phrase(head))))
        is_main = head not in self.forest.parents

        def hangs_from_it(unit: Unit) -> bool:
            above = line(self.parents, unit)
            return head in (
                takewhile(lambda u: u.source == head.source, above) if is_main else above
            )

        return without(self.forest, self.seams, {u for _, u in self.seams if not hangs_from_it(u)})

    def joint_of(self, unit: Unit) -> Joint:
        """What is written before it, and would move with it."""
        units = self.ordering.units
        if unit not in units:
            return marks_before(unit)
        joint = self.seams[at := units.index(unit)][0]
        return joint[len(object_of(self.forest, units[at - 1], joint, units)) :] if at else joint

    def written(self, seams: Sequence[Seam]) -> Ordering:
        return ordering_of(seams, self.ordering.inflected)


def moved(shown: Arranged, head: Unit, after: Unit | None) -> list[Ordering]:
    """The phrase of `head` after another unit, or else first. The plainest reading comes first."""
    phrase = shown.phrase(head)
    units = {unit for _, unit in phrase}
    rest = without(shown.forest, shown.seams, units)
    if not rest or (after and all(unit is not after for _, unit in rest)):
        return []
    if after and head.label not in _PREMODIFIERS and _waits_for_its_noun(shown, after):
        return []
    if head not in shown.forest.parents:
        return _distinct(shown, _sentence_moved(shown, head, rest, after))
    is_an_argument = clauses.is_noun(head) and is_required(shown.forest, head)
    if head.label in _COMPLEMENTS and not is_an_argument and after:
        ways = _complement_moved(shown, head, phrase, rest, after)
        return _distinct(shown, ways)
    ways = (_noun_moved if is_an_argument else _phrase_moved)(shown, head, phrase, rest, after)
    return _distinct(shown, (way for way in ways if way.units != shown.ordering.units))


def led_by(shown: Arranged, source: int) -> list[Ordering]:
    """With that sentence as the main clause."""
    forest = shown.forest
    if source == shown.leader:
        return []
    plans = (p.ordering for p in _sound_plans(shown.graph) if _leader(p) == source)
    ways = [*plans][:_MOST_FROM_PLANS]
    if len(forest.tops) == 2:
        ways += _with_the_subject_first(shown.graph, source)
        one, other = forest.whole_sentence(source), forest.whole_sentence(1 - source)
        ways += (Ordering((*one, *joint, *other)) for joint in ((";",), (",", "and")))
    else:
        ways += moved(shown, forest.tops[source], None)
    return _distinct(shown, iter(ways))


def around(graph: Graph, plan: Plan, in_use: Sequence[Plan]) -> Ordering | None:
    """The plan, with the other sentences joined as they are on show or else as is safest."""
    forest, chosen = graph.forest, [plan]
    adding = (p for p in graph.plans if p.only_inserts and p.is_judged and not p.objections)
    for other in (*in_use, *sorted(adding, key=_risk)):
        if all(_go_together(other, own) and _go_together(own, other) for own in chosen):
            chosen.append(other)
    is_led = all(own.only_inserts or own.sources[0] == 0 for own in chosen)
    if not is_led or len({0}.union(*map(_brought_in, chosen))) < len(forest.tops):
        return None
    return composed(forest, Solution((), frozenset(forest.units), frozenset(), 0, plans=(*chosen,)))


def _go_together(one: Plan, other: Plan) -> bool:
    """They bring in different sentences, and the other keeps the words to which one adds."""
    places = [unit for unit, _ in insertions(one) if unit] if one.only_inserts else []
    kept = (u in other.ordering.units for u in places if u.source in _brought_in(other))
    return _brought_in(one).isdisjoint(_brought_in(other)) and all(kept)


def _brought_in(plan: Plan) -> set[int]:
    return set(plan.sources[plan.only_inserts :])


def _risk(plan: Plan) -> float:
    return plan.risks.unprintable if plan.risks else 1.0


def replaced(shown: Arranged, old: Unit, new: Unit) -> list[Ordering]:
    """A word of the sentence gives way to another sentence's word for the same thing."""
    if old not in shown.ordering.units or new in shown.ordering.units:
        return []

    forest, placed = shown.forest, shown.ordering.units
    ours, theirs = _name(forest, old), _name(forest, new)
    # It brings what describes it, unless the sentence says that already.
    later = (u for u in forest.children(new, *_DESCRIBING) if u.index > new.index)
    news = [unit for head in later if not _is_said(shown, head) for unit in forest.phrase(head)]
    swaps = [(ours, theirs + news), (ours, theirs), ([old], [new])]
    if news and clauses.is_noun(old):  # which may be all that the old one's description said
        swaps.append(([unit for _, unit in shown.phrase(old)], theirs + news))
    ways = (
        _swapped(shown, shown.seams, going, [unit for unit in coming if unit not in placed])
        for going, coming in swaps
    )
    return _distinct(shown, ways)


def with_a_pronoun(shown: Arranged, noun: Unit) -> list[Ordering]:
    """Once the thing has been named. The pronoun is a joint, and so needs a word to follow it."""
    forest, seams, units = shown.forest, shown.seams, shown.ordering.units
    pronoun, phrase = shown.graph.pronouns[noun], set(forest.phrase(noun))
    start = next(at for at, unit in enumerate(units) if unit in phrase)
    rest = without(forest, seams, phrase)
    if start == len(rest) or set(units[:start]).isdisjoint(pronoun.stands_for):
        return []
    closing, following = seams[units.index(rest[start][1])]
    if closing == COMMA and noun.label in SUBJECTS:
        closing = ()  # it closed an aside, which has gone with its noun
    rest[start] = ((*seams[start][0], pronoun.word, *closing), following)
    return [shown.written(rest)]


def _name(forest: Forest, head: Unit) -> list[Unit]:
    """A noun with the words before it, or a verb with its adverb and the "down" of "shut down"."""
    if clauses.is_noun(head):
        return [unit for unit in forest.phrase(head) if unit.index <= head.index]
    close = [*forest.children(head, "prt"), *filter(head.follows, forest.children(head, "advmod"))]
    return sorted([head, *close], key=lambda unit: unit.index)


def _is_said(shown: Arranged, head: Unit) -> bool:
    """Whether the other sentences, as they are on show, have every fact of the phrase."""
    aligned_units, placed = shown.graph.aligned_units, set(shown.ordering.units)
    facts = (unit for unit in shown.forest.phrase(head) if unit in aligned_units)
    return all(placed.intersection(aligned_units[unit]) for unit in facts)


def _swapped(
    shown: Arranged, seams: Sequence[Seam], ours: Sequence[Unit], theirs: Sequence[Unit]
) -> Ordering:
    new = swapped(seams, ours, seams_of(Ordering(tuple(theirs))))
    is_open = _leaves_an_aside_open(shown.forest, theirs)
    return shown.written(closed_after(new, theirs[-1]) if is_open else new)


def _leaves_an_aside_open(forest: Forest, units: Sequence[Unit]) -> bool:
    above = [unit for unit in line(forest.parents, units[-1]) if unit in units][:-1]
    return any(marks_before(forest.phrase(unit)[0]) == COMMA for unit in above)


def _ousted(shown: Arranged, head: Unit, rest: Sequence[Seam], after: Unit) -> list[Unit]:
    """The phrase beside the drop that says less than the one dropped: "in jail", "in a US jail"."""
    forest, aligned_units = shown.forest, shown.graph.aligned_units
    placed, new = [unit for _, unit in rest], set(forest.phrase(head))
    beside = placed[placed.index(after) :][:2]
    for rival in (above for unit in beside for above in line(forest.parents, unit)):
        own = [unit for unit in forest.phrase(rival) if unit in placed]
        facts = [unit for unit in own if unit in aligned_units]
        is_alike = rival.source != head.source and {rival.label, head.label} <= _CIRCUMSTANCES
        if is_alike and facts and all(new.intersection(aligned_units[unit]) for unit in facts):
            return own
    return []


def _waits_for_its_noun(shown: Arranged, unit: Unit) -> bool:
    noun, units = shown.parents.get(unit), shown.ordering.units
    if unit.label == "case":  # the "'s" of "Lee's boat"
        return True
    is_before = noun in units and units.index(unit) < units.index(noun)
    return is_before and unit.label in _PREMODIFIERS


def _noun_moved(
    shown: Arranged, head: Unit, phrase: list[Seam], rest: list[Seam], after: Unit | None
) -> Iterator[Ordering]:
    """Its verb cannot spare it, so it moves only to name a noun of the sentence that stays."""
    forest = shown.forest
    if after and after is forest.parents[head] and after.head.lemma in SAYING:  # "said Lee"
        yield shown.written(set_in(rest, after, phrase, (), ()))
        return
    frame = _without_the_report(shown, rest, head.source)
    following = dict(pairwise([None, *(unit for _, unit in rest)])).get(after)
    if after and after.source != head.source and clauses.is_noun(after):
        yield shown.written(set_in(frame, after, phrase, COMMA, COMMA))
    elif following and following.source != head.source:
        noun = _noun_begun_by(forest, following)
        own = [at for at, (_, unit) in enumerate(frame) if noun and unit in forest.phrase(noun)]
        if own:
            start, end = own[0], own[-1] + 1
            named = [*frame[:start], (frame[start][0], phrase[0][1]), *phrase[1:], *frame[end:]]
            yield shown.written(set_in(named, phrase[-1][1], frame[start:end], COMMA, COMMA))


def _complement_moved(
    shown: Arranged, head: Unit, phrase: list[Seam], rest: list[Seam], after: Unit
) -> Iterator[Ordering]:
    """The "dead" of "shot dead" is never an aside, and its verb does not stay behind."""
    if after.source != head.source:
        rest = _without_the_report(shown, rest, head.source)
    yield shown.written(set_in(rest, after, phrase, (), ()))


def _noun_begun_by(forest: Forest, first: Unit) -> Unit | None:
    begun = (u for u in (first, *forest.ancestors(first)) if forest.phrase(u)[0] is first)
    return next(filter(clauses.is_noun, reversed([*begun])), None)


def _phrase_moved(
    shown: Arranged, head: Unit, phrase: list[Seam], rest: list[Seam], after: Unit | None
) -> Iterator[Ordering]:
    forest = shown.forest
    own = shown.joint_of(phrase[0][1])
    words = tuple(word for word in own if word.isalpha() and word not in ("and", "but"))
    joints = [(words, ()), ((",", *words), COMMA)]
    if own[:1] == COMMA or after is None:
        joints.reverse()
    if after is None and sum(len(unit.words) for _, unit in phrase) > _SHORT_OPENING:
        joints = joints[:1]
    if after and after.kind is UnitKind.NAME and head.label == "relcl":  # a name needs no narrowing
        joints = [((",", *words), COMMA)]
    if head.label == "conj":
        conjunctions = {
            u for u in forest.children(forest.parents[head], "cc") if u.index < head.index
        }
        rest = without(forest, rest, conjunctions - {after})
        joints = [(("and",), ()), (COMMA, ())]
        if any(unit.head.norm != "and" for unit in conjunctions):
            return  # "or" and "but" say more than a joint may
        first = clauses.first_conjunct(forest, head)
        if (after, forest.phrase(first)[0]) in pairwise([None, *(unit for _, unit in rest)]):
            is_a_pair = conjunctions and first is forest.parents[head]
            joints = [((), ("and",))] if is_a_pair else []
    elif head.label in BEFORE_A_NOUN:
        joints = [(words, ())] if after is None else joints[:1]
    if after and (ousted := _ousted(shown, head, rest, after)):
        yield _swapped(shown, rest, ousted, [unit for _, unit in phrase])
    for opens, closes in joints:
        yield shown.written(set_in(rest, after, phrase, opens, closes))
    if after is None or after.source == head.source or not _is_told(shown, head.source):
        return
    # To put a detail in the other report is to take that one for the frame.
    planned = (p.ordering for p in shown.graph.plans if len(p.sources) == len(forest.tops))
    yield from [way for way in planned if (after, phrase[0][1]) in pairwise(way.units)][:1]
    if _is_retold(shown.graph, head.source):
        frame = _without_the_report(shown, rest, head.source)
        yield from (shown.written(set_in(frame, after, phrase, *joint)) for joint in joints)


def _is_told(shown: Arranged, source: int) -> bool:
    return main_claim(shown.forest, shown.forest.tops[source]) in shown.ordering.units


def _without_the_report(shown: Arranged, seams: list[Seam], source: int) -> list[Seam]:
    """If its verb has gone already, the details that were taken from it stay."""
    own = shown.forest.whole_sentence(source) if _is_told(shown, source) else ()
    return without(shown.forest, seams, set(own))


def _sentence_moved(
    shown: Arranged, top: Unit, rest: list[Seam], after: Unit | None
) -> Iterator[Ordering]:
    forest, own = shown.forest, shown.forest.whole_sentence(top.source)
    planned = (
        plan.ordering
        for plan in _sound_plans(shown.graph)
        if _place_of(plan.ordering, top.source) is after and (after is None or plan.only_inserts)
    )
    yield from [*planned][:_MOST_FROM_PLANS]
    # The sentence may have lent its subject to the other, or had its own replaced by "which".
    others = {unit for _, unit in rest}
    subjects = (read_opening(forest, verb).subject for verb in forest.tops if verb in others)
    if top.source == shown.leader and not others.issuperset(filter(None, subjects)):
        return  # a verb that leans on this sentence's subject would be left with none
    whole = seams_of(Ordering(tuple(unit for unit in own if unit not in others)))
    opening = read_opening(forest, top)
    is_on_a_noun = after and clauses.is_noun(after) and opening.subject
    asides = [*_as_an_aside(forest, opening, whole, after)] if after and is_on_a_noun else []
    for opens, aside in asides:
        yield ordering_of(set_in(rest, after, aside, opens, COMMA), ())
    at = next((at + 1 for at, (_, unit) in enumerate(rest) if unit is after), 0)
    predicate = []
    if opening.subject and not opening.fronted:  # the two may have one subject
        predicate = without(forest, whole, {*forest.phrase(opening.subject), *opening.connective})
    if after and rest[at:] and rest[at][1].source == after.source:
        if predicate and _goes_on_to_a_verb(forest, rest[at][1]):
            yield ordering_of(set_in(rest, after, predicate, COMMA, ()), ())
        if not asides and clauses.is_noun(after):
            yield ordering_of(set_in(rest, after, whole, ("—",), ("—",)), ())
        return
    for joint in ((";",), (",", "and")):
        yield ordering_of(set_in(rest, after, whole, joint, joint), ())
    if after and predicate:
        yield ordering_of(set_in(rest, after, predicate, (opening.conjunction,), ()), ())


def _goes_on_to_a_verb(forest: Forest, unit: Unit) -> bool:
    """The "and" of "slipped and fell", before which a third verb can go."""
    added = added_by(forest, unit) if unit.label == "cc" and unit in forest.parents else None
    return bool(added and clauses.is_verb(added) and not clauses.has_subject(forest, added))


def _as_an_aside(
    forest: Forest, opening: Opening, whole: list[Seam], noun: Unit
) -> Iterator[tuple[tuple[str, ...], list[Seam]]]:
    assert opening.subject
    clause = without(forest, whole, {*forest.phrase(opening.subject), *opening.connective})
    is_person = any(
        u.head.names_a_person or u.head.norm in _PEOPLE for u in (noun, opening.subject)
    )
    if clause:
        yield (",", "who" if is_person else "which"), clause
    copula = droppable_copula(forest, opening, read_opening(forest, forest.tops[noun.source]))
    if copula and (bare := without(forest, clause, set(copula))):
        yield COMMA, bare


def _with_the_subject_first(graph: Graph, source: int) -> Iterator[Ordering]:
    """ "It will close" cannot lead, so the first sentence's "the bridge" comes to stand there."""
    forest = graph.forest
    first, second = (read_opening(forest, top) for top in forest.tops)
    subjects = {first.subject, second.subject}
    merges = (arc for arc in graph.arcs if arc.kind is ArcKind.MERGE)
    if not (source and first.subject and second.subject) or first.fronted:
        return
    is_merged = any({arc.head, arc.dependent} == subjects for arc in merges)
    if not (is_merged or clauses.is_pronoun(second.subject)):
        return
    named, old = forest.phrase(first.subject), forest.phrase(second.subject)
    main = [unit for unit in forest.whole_sentence(1) if unit not in second.connective]
    before = list(takewhile(lambda unit: unit not in old, main))
    news = [unit for unit in main[len(before) :] if unit not in old]
    comma = marks_before(old[0]) if before else ()
    opening: list[Unit | str] = [*before, *comma, *named]
    whole = seams_of(Ordering(tuple(forest.whole_sentence(0))))
    for joint, aside in _as_an_aside(forest, first, whole, second.subject):
        yield Ordering((*opening, *joint, *(unit for _, unit in aside), ",", *news))
    if second.conjunction != "so":  # a result cannot come before its cause
        earlier = (unit for _, unit in whole if unit not in named)
        yield Ordering((*opening, *news, "but" if second.conjunction == "but" else "and", *earlier))


def _sound_plans(graph: Graph) -> list[Plan]:
    """Of all the sentences, the best first."""
    whole = (plan for plan in graph.plans if len(plan.sources) == len(graph.forest.tops))
    sound = (plan for plan in whole if plan.is_judged and not plan.objections)
    return sorted(sound, key=_risk)


def _leader(plan: Plan) -> int:
    return line(plan.parents, plan.ordering.units[0])[-1].source


def _place_of(ordering: Ordering, source: int) -> Unit | None:
    """The unit after which that sentence comes in."""
    return [None, *takewhile(lambda unit: unit.source != source, ordering.units)][-1]


def _is_retold(graph: Graph, source: int) -> bool:
    facts = [twins for unit, twins in graph.aligned_units.items() if unit.source == source]
    return sum(map(bool, facts)) > _RETOLD * len(facts)


def _distinct(shown: Arranged, ways: Iterator[Ordering]) -> list[Ordering]:
    """A gesture that leaves every word in its place has not been made."""

    def words(ordering: Ordering) -> list[Unit | str]:
        said = (i for i in ordering.items if isinstance(i, Unit) or i.isalpha())
        return [item for item in said if item != "and"]

    new = (way for way in dict.fromkeys(ways) if words(way) != words(shown.ordering))
    return [*new][:_MOST_WAYS]
