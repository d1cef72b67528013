"""The grammar of merges and joins: which of them can be chosen together."""

from collections import defaultdict

from copyfuse.graph.choices import ArcKind
from copyfuse.graph.clauses import is_pronoun
from copyfuse.graph.labels import COORDINATING, OF_VERBS, ON_NOUNS, Join, Merge
from copyfuse.graph.merges.repeats import can_be_lifted_out
from copyfuse.graph.model import Arc, Unit
from copyfuse.solving.program import Program


def a_merge_leaves_no_hole(program: Program) -> None:
    """ "They" can go only where a join fills its place, or its whole clause is said elsewhere."""
    forest = program.forest
    for merge in program.merges:
        assert merge.head
        unit = merge.dependent
        if unit not in forest.parents or (
            merge.label == Merge.EVENT and can_be_lifted_out(forest, unit)
        ):
            continue
        # A third sentence's join may lean on the merge too, but fills no place in this one.
        filled = program.chosen(
            arc for arc in program.needing[merge.head, unit] if arc.dependent.source == unit.source
        )
        excuses = [~program.present[forest.tops[unit.source]], *filled]
        excuses += [
            merged for above in forest.ancestors(unit) for merged in program.merged_away(above)
        ]
        program.implies_any(program.arc[merge], excuses)
        program.implies_any(program.arc[merge], [*filled, *program.gone(forest.parents[unit])])


def a_merge_serves_a_purpose(program: Program) -> None:
    """Unless it is pinned, or brings words along, a merge of nouns is there for a join."""
    for merge in program.merges:
        assert merge.head
        brings = any(
            unit not in merge.excludes for unit in program.forest.children(merge.dependent)
        )
        if merge.label == Merge.SAME and not brings and merge.key not in program.choices.pins:
            program.implies_any(
                program.arc[merge], program.chosen(program.needing[merge.head, merge.dependent])
            )


def a_doubtful_merge_waits_for_the_editor(program: Program) -> None:
    """Or for its two sentences to merge as reports of one event, which settles the doubt."""
    pins = program.choices.pins
    for merge in program.merges:
        assert merge.head
        unsure = merge.features.get("doubtful") or merge.features.get("merge:by role")
        if unsure and merge.key not in pins:
            ends = merge.head.source, merge.dependent.source
            asked = [a for a in program.needing[merge.head, merge.dependent] if a.key in pins]
            events = [
                arc
                for arc in program.merges
                if arc.label in OF_VERBS
                and arc.head
                and (arc.head.source, arc.dependent.source) == ends
            ]
            program.implies_any(program.arc[merge], program.chosen([*asked, *events]))


def no_aside_on_a_pronoun(program: Program) -> None:
    """Never "he, who": a name must take the pronoun's place first."""
    for join in program.joins:
        if join.label in ON_NOUNS and join.head and is_pronoun(join.head):
            program.implies_any(program.arc[join], program.merged_away(join.head))


def a_noun_takes_one_apposition_and_one_clause(program: Program) -> None:
    asides: dict[tuple[Unit | None, bool], list[Arc]] = defaultdict(list)
    for arc in (*program.joins, *program.merges):
        if arc.label in ON_NOUNS or arc.label == Merge.DESCRIBED:
            asides[arc.head, arc.label in {Join.APPOSITION, Merge.DESCRIBED}].append(arc)
    for rivals in asides.values():
        program.model.add_at_most_one(program.chosen(rivals))


def the_main_line_is_a_chain(program: Program) -> None:
    """Each "and" follows on from the clause before it, never from an aside."""
    outgoing: dict[tuple[int, bool], list[Arc]] = defaultdict(list)
    for join in program.joins:
        if join.label not in ON_NOUNS and join.head:
            outgoing[join.head.source, join.label in COORDINATING].append(join)
    for (source, _), joins in outgoing.items():
        top = program.forest.tops[source]
        leads = program.into(top, ArcKind.ROOT)
        follows = program.chosen(arc for arc in program.incoming[top] if arc.label in COORDINATING)
        program.model.add(sum(program.chosen(joins)) <= sum(leads) + sum(follows))
        for join in joins:
            if join.label == Join.OPENING_PHRASE:
                program.implies_any(program.arc[join], leads)


JOINTS = [
    a_merge_leaves_no_hole,
    a_merge_serves_a_purpose,
    a_doubtful_merge_waits_for_the_editor,
    no_aside_on_a_pronoun,
    a_noun_takes_one_apposition_and_one_clause,
    the_main_line_is_a_chain,
]
