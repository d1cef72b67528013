"""The grammar of plans: which of them can be chosen together, and what each brings with it."""

from collections import defaultdict
from collections.abc import Iterator

from ortools.sat.python.cp_model import IntVar

from copyfuse.editing.graph.choices import ArcKind
from copyfuse.editing.graph.labels import COORDINATING, SHARING, SPLICES, Join
from copyfuse.editing.graph.model import Plan, Unit
from copyfuse.editing.solving.program import Program


def a_plan_and_its_arcs_stand_together(program: Program) -> None:
    """Only a graft can go alone, when its phrase is cut."""
    model = program.model
    planned = {arc for plan in program.plan for arc in plan.arcs}
    for plan, chosen in program.plan.items():
        for arc in plan.arcs:
            model.add_implication(program.arc[arc], chosen)
            if arc.kind is not ArcKind.GRAFT:
                model.add_implication(chosen, program.arc[arc])
            if arc.kind is not ArcKind.MERGE:
                own = program.into(arc.dependent, ArcKind.SOURCE)
                model.add_bool_and([~flag for flag in own]).only_enforce_if(chosen)
        model.add_bool_and([~program.present[u] for u in plan.retold]).only_enforce_if(chosen)
    for arc, flag in program.arc.items():
        if arc.kind is ArcKind.MERGE and arc not in planned:
            model.add(flag == 0)


def an_objection_stands_until_overruled(program: Program) -> None:
    """And nothing is shown that the critic has not read."""
    for plan, chosen in program.plan.items():
        if not plan.is_judged or plan.barring(program.choices.pins):
            program.model.add(chosen == 0)


def each_sentence_comes_in_once(program: Program) -> None:
    """By leading, or by a plan. Plans only add to earlier sentences, so they make no cycle."""
    if program.graph.apart:
        return
    comes_in = []
    for top in program.forest.tops:
        bringing = [p for p in program.plan if top.source in p.sources[p.only_inserts :]]
        comes_in.append([_leads(program, top), *program.planned(bringing)])
        program.model.add_at_most_one(comes_in[-1])
        for unit in program.forest.phrase(top):
            program.implies_any(program.present[unit], comes_in[-1])
    for plan, chosen in program.plan.items():
        if plan.only_inserts:
            program.implies_any(chosen, comes_in[plan.sources[0]])


def a_plan_needs_its_places(program: Program) -> None:
    """It cannot add to, or stand in for, a word that another plan has silenced."""
    for plan, chosen in program.plan.items():
        for arc in plan.arcs:
            if arc.kind is ArcKind.MERGE and arc.head and not program.choices.leaves_out:
                program.implies_any(chosen, program.said(arc.head))
        for anchor in _anchors(plan) if plan.only_inserts else ():
            rivals = program.planned(p for p in program.retelling[anchor] if p is not plan)
            if rivals:
                program.model.add_at_most_one([chosen, *rivals])


def the_main_line_is_a_chain(program: Program) -> None:
    """Each "and" follows on from the clause before it, never from an aside."""
    for top in program.forest.tops if len(program.forest.tops) > 2 else ():
        adding = [p for p in program.plan if p.only_inserts and p.sources[0] == top.source]
        going_on = [plan for plan in adding if plan.joins[0].label in COORDINATING]
        ends_here = [p for p in program.plan if _leaves_off_in(p) == top.source and p not in adding]
        on_the_line = [_leads(program, top), *program.planned(ends_here)]
        program.model.add(sum(program.planned(going_on)) <= sum(on_the_line))
        at_one_place: dict[Unit | None, list[Plan]] = defaultdict(list)
        for plan in adding:
            if plan.joins[0].label not in SPLICES:
                for place in (*_anchors(plan),) or (None,):
                    at_one_place[place].append(plan)
        for anchor, rivals in at_one_place.items():
            program.model.add_at_most_one(program.planned(rivals))
            for plan in rivals if anchor is None else ():
                program.model.add_implication(program.plan[plan], _leads(program, top))


def sentences_keep_their_order(program: Program) -> None:
    """A join may pass over a sentence only if that one is an aside, or has gone."""
    for plan, chosen in program.plan.items():
        for skipped in range(plan.sources[0] + 1, plan.sources[-1]) if plan.only_inserts else ():
            on_the_line = [
                p for p in program.plan if p.only_inserts and _leaves_off_in(p) == skipped
            ]
            if plan.joins[0].label in COORDINATING:
                program.model.add_at_most_one([chosen, *program.planned(on_the_line)])


def repeated_joints(program: Program) -> Iterator[IntVar]:
    """ "A, and B, and C" reads badly, as do two semicolons, unless they make a list."""
    for top in program.forest.tops[1:-1]:
        for kinds in ({Join.CLAUSE, *SHARING}, SPLICES - {Join.CLAUSE}):
            joins = [p for p in program.plan if p.joins and p.joins[0].label in kinds]
            before = [plan for plan in joins if plan.sources[-1] == top.source]
            after = [plan for plan in joins if plan.sources[0] == top.source]
            both = program.flag()
            for first, second in ((before, after), (after, before)):
                whole = [plan for plan in first if plan.joins[0].label in SPLICES]
                program.model.add(sum(program.planned([*whole, *second])) <= 1 + both)
            yield both


def _leads(program: Program, top: Unit) -> IntVar:
    """The sentence's own root arc, which comes before any plan's."""
    return program.into(top, ArcKind.ROOT)[0]


def _anchors(plan: Plan) -> list[Unit]:
    """The units of its first sentence after which it adds something."""
    items, host = plan.ordering.items, plan.sources[0]
    own = [isinstance(item, Unit) and item.source == host for item in items]
    return [i for at, i in enumerate(items[:-1]) if isinstance(i, Unit) and own[at] > own[at + 1]]


def _leaves_off_in(plan: Plan) -> int | None:
    """The sentence on which the plan's main line ends, unless it ends in an aside."""
    last = plan.ordering.units[-1]
    if plan.only_inserts:
        return plan.sources[1] if plan.joins[0].label in COORDINATING else None
    asides = {join.dependent.source for join in plan.joins if join.label not in COORDINATING}
    return None if last.source in asides else last.source


PLANNING = [
    a_plan_and_its_arcs_stand_together,
    an_objection_stands_until_overruled,
    each_sentence_comes_in_once,
    a_plan_needs_its_places,
    the_main_line_is_a_chain,
    sentences_keep_their_order,
]
