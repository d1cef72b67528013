"""The plans for an order that the editor has pinned: read, guarded and judged like any other."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import replace
from itertools import filterfalse

from copyfuse.editing.graph import clauses
from copyfuse.editing.graph.choices import NO_CHOICES, ArcKind, Choices
from copyfuse.editing.graph.model import Forest, Objection, Ordering, Plan, Unit
from copyfuse.editing.judging.verdicts import judged
from copyfuse.editing.proposals.openings import read_opening
from copyfuse.editing.proposals.plans import Planner
from copyfuse.editing.proposals.pronouns import antecedents
from copyfuse.editing.proposals.seams import COMMA, Joint, ordering_of, seams_of, without
from copyfuse.editing.wording.weaving import write_ordering
from copyfuse.engine import Engine


def with_the_editors_order(
    engine: Engine, planner: Planner, plans: Sequence[Plan], choices: Choices
) -> list[Plan]:
    """`plans`, which have been judged, and one for each way to write the pinned order."""
    if not (choices.order and plans):
        return list(plans)
    forest, connectives = planner.forest, choices.order.connectives
    known = {_normal(plan.ordering): plan for plan in plans}
    cut = frozenset(unit for span in choices.cut for unit in forest.units_in(span))
    released = frozenset(unit for head in cut for unit in forest.phrase(head))

    def read(way: Ordering, gone: frozenset[Unit]) -> Plan | None:
        if not (seams := without(forest, seams_of(way), gone)):
            return None
        written = ordering_of(seams, way.inflected)
        plain = _without_connectives(forest, written, connectives)
        absent = gone | released.difference(way.units)
        plan = (None if absent else known.get(plain)) or planner.read(plain, absent)
        if plan is None:
            return None
        # The solver cuts phrases from a plan, but not the clauses on which its arcs rest.
        held = (arc.dependent for arc in plan.arcs if arc.kind in (ArcKind.JOIN, ArcKind.ROOT))
        if not gone and not cut.isdisjoint(held):
            return read(way, cut)
        plan = replace(plan, objections=(*plan.objections, *_pronouns_too_early(planner, plain)))
        plan = plan if plan.is_judged else _judged(engine, forest, plan, has_cuts=bool(absent))
        plan = _with_its_repeats(planner, plan, absent) if absent else plan
        return plan if plain == written else _as_written(forest, plan, written)

    ways = filter(None, (Ordering.of(forest, runs) for runs in choices.order.ways))
    gone = frozenset() if cut.isdisjoint(forest.tops) else cut
    asked = [plan for way in ways if (plan := read(way, gone))]
    asked = [plan for plan in asked if plan.is_judged and not plan.objections] or asked
    others = (plan for plan in plans if all(plan.ordering != own.ordering for own in asked))
    return [*others, *(replace(plan, is_asked_for=True) for plan in asked)]


def _with_its_repeats(planner: Planner, plan: Plan, cut: Set[Unit]) -> Plan:
    """A cut word that the other report has too is no lost fact."""
    twins, spoken = planner.identities.likeness.twins, set(plan.ordering.units)
    sayers = {unit: [twin for twin in own if twin in spoken] for unit, own in twins.items()}
    repeats = {unit: (own[0],) for unit, own in sayers.items() if own and unit in cut}
    return replace(plan, retold={**repeats, **plan.retold})


def _normal(ordering: Ordering) -> Ordering:
    return ordering_of(seams_of(ordering), ordering.inflected)


def _without_connectives(forest: Forest, ordering: Ordering, connectives: Set[str]) -> Ordering:
    """The editor answers for their "because". All the rest is checked, as if it were "and"."""

    def plain(joint: Joint, unit: Unit) -> Joint:
        if connectives.isdisjoint(joint):
            return joint
        if unit in dict(ordering.inflected) or unit.head.tag == "VBG":
            return COMMA
        marks = joint[:-1] if "but" in joint else COMMA
        return (*marks, read_opening(forest, forest.tops[unit.source]).conjunction)

    seams = [(plain(joint, unit), unit) for joint, unit in seams_of(ordering)]
    return ordering_of(seams, ordering.inflected)


def _pronouns_too_early(planner: Planner, ordering: Ordering) -> Iterator[Objection]:
    """Grammar never proposes this, so no guard looks for it."""
    places = {unit: at for at, unit in enumerate(ordering.units)}
    twins = planner.identities.likeness.twins
    for unit, nouns in antecedents(planner.identities).items():
        meant = [noun for noun in filterfalse(clauses.is_pronoun, nouns) if noun in places]
        named = [*meant, *(t for noun in meant for t in twins.get(noun, ()) if t in places)]
        is_early = unit in places and all(places[noun] > places[unit] for noun in named)
        if is_early and any(noun.source != unit.source for noun in meant):
            yield Objection(f"“{unit.text}” would come before “{meant[0].text}”, which it means")


def _judged(engine: Engine, forest: Forest, plan: Plan, *, has_cuts: bool) -> Plan:
    if any(not objection.unless for objection in plan.objections):
        return plan
    # The critic reads only plans with no objection, and looks for a loss only if words fell silent.
    bare = replace(plan, objections=(), retold={} if has_cuts else plan.retold)
    [read] = judged(engine, forest, [bare], NO_CHOICES, shortened=has_cuts)
    objections: tuple[Objection, ...] = (*plan.objections, *read.objections)
    return replace(read, objections=objections, retold=plan.retold)


def _as_written(forest: Forest, plan: Plan, written: Ordering) -> Plan:
    """With the editor's connective back in place, where a limit counts it."""
    pairs = zip(seams_of(plan.ordering), seams_of(written), strict=True)
    joints = {old: new for (old, _), (new, _) in pairs if old != new}
    arcs = tuple(replace(arc, adds=joints.get(arc.adds, arc.adds)) for arc in plan.arcs)
    return replace(plan, ordering=written, text=write_ordering(forest, written).text, arcs=arcs)
