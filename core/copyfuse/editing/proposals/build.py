"""Put the source arcs and the plans' arcs together into one graph."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from copyfuse.editing.graph import clauses
from copyfuse.editing.graph.choices import ArcKind, Choices, Mode
from copyfuse.editing.graph.labels import Merge
from copyfuse.editing.graph.model import Arc, Forest, Graph, Plan, Unit
from copyfuse.editing.proposals.identities import LIKELY, Identities
from copyfuse.editing.proposals.plans import Planner
from copyfuse.text.span import Span


def build_graph(planner: Planner, plans: Sequence[Plan], choices: Choices) -> Graph:
    forest, identities = planner.forest, planner.identities
    plans = [plan for plan in plans if _is_on_offer(plan, choices)]
    # Two ways to write a pinned order may be one plan, and the solver needs arcs for each.
    plans = [replace(p, arcs=tuple(map(replace, p.arcs))) if p.is_asked_for else p for p in plans]
    proposed = {key for plan in plans for key in plan.keys}
    pairs = (sorted(pair, key=lambda unit: unit.index) for pair in pinned_pairs(forest, choices))
    asked = (Arc(ArcKind.MERGE, one, other, Merge.SAME) for one, other in sorted(pairs, key=repr))
    pronouns = (unit for unit in identities.nouns if clauses.is_pronoun(unit))
    return Graph(
        forest,
        (
            *source_arcs(forest),
            *(arc for plan in plans for arc in plan.arcs),
            *(arc for arc in asked if arc.key not in proposed),
        ),
        aligned_units={unit: tuple(twins) for unit, twins in identities.likeness.twins.items()},
        plans=tuple(plans),
        disagreements=planner.disagreements,
        common=frozenset(identities.likeness.common_facts() if choices.mode is Mode.COMMON else ()),
        antecedents={u: tuple(found) for u in pronouns if (found := _meant_by(identities, u))},
    )


def _meant_by(identities: Identities, pronoun: Unit) -> list[Unit]:
    """If it leans on an earlier sentence at all, a noun of its own may do as well."""
    earlier = identities.antecedents(pronoun, LIKELY)
    own = (n for n in identities.nouns if n.source == pronoun.source and n.index < pronoun.index)
    named = (noun for noun in own if not clauses.is_pronoun(noun))
    return earlier and [*earlier, *(n for n in named if identities.chance(n, pronoun) >= LIKELY)]


def _is_on_offer(plan: Plan, choices: Choices) -> bool:
    """One that no pin could bring about is kept only to say why the editor's pin is refused."""
    is_hopeless = any(not objection.unless for objection in plan.objections)
    is_named = plan.is_asked_for or not plan.keys.isdisjoint(choices.pins | choices.forbids)
    return is_named or not is_hopeless


def source_arcs(forest: Forest) -> Iterator[Arc]:
    """The parser's dependencies, and a root arc to the top of each sentence."""
    for unit in forest.units:
        if parent := forest.parents.get(unit):
            yield Arc(ArcKind.SOURCE, parent, unit, unit.label)
        else:
            yield Arc(ArcKind.ROOT, None, unit, "root")


def pinned_pairs(forest: Forest, choices: Choices) -> frozenset[frozenset[Unit]]:
    """The units of different sentences that the editor has said are one."""
    by_span: dict[Span | None, Unit] = {unit.span: unit for unit in forest.units}
    ends = (
        (by_span.get(k.head), by_span.get(k.dependent))
        for k in choices.pins
        if k.kind is ArcKind.MERGE
    )
    return frozenset(frozenset((a, b)) for a, b in ends if a and b and a.source != b.source)
