"""Take out the proposed arcs that no sound sentence could use."""

from collections.abc import Set

from copyfuse.graph.choices import Choices
from copyfuse.graph.clauses import is_pronoun
from copyfuse.graph.joins.proposer import GARBLES
from copyfuse.graph.labels import OF_VERBS, ON_NOUNS, Merge
from copyfuse.graph.merges.repeats import can_be_lifted_out
from copyfuse.graph.model import Arc, Forest, Unit


def possible(merges: list[Arc]) -> list[Arc]:
    """Without the merges that need one which could not be proposed."""
    offered = {(arc.head, arc.dependent) for arc in merges}
    kept = [arc for arc in merges if offered.issuperset(arc.needs)]
    return kept if len(kept) == len(merges) else possible(kept)


def sound(joins: list[Arc], choices: Choices, pinned: set[frozenset[Unit]]) -> list[Arc]:
    """Without the joins that garble, unless the editor pins one or a merge that needs it."""
    served = {frozenset(p) for join in joins if GARBLES not in join.features for p in join.needs}
    return [
        join
        for join in joins
        if GARBLES not in join.features
        or join.key in choices.pins
        or not (pinned - served).isdisjoint(map(frozenset, join.needs))
    ]


def useful(
    forest: Forest, needed_words: Set[Unit], merges: list[Arc], joins: list[Arc], choices: Choices
) -> list[Arc]:
    """Without the merges that would leave a hole in their sentence, whatever else is chosen.

    `needed_words` are those that no other sentence says, and that may not be left out.
    """
    named = {(merge.head, merge.dependent) for merge in merges if merge.label == Merge.NAMED}
    needed: set[tuple[Unit | None, Unit]] = {
        pair
        for join in joins
        for pair in join.needs
        if not (join.label in ON_NOUNS and is_pronoun(pair[0])) or pair in named
    }
    kept: set[Arc] = set()
    emptied: set[tuple[int, Unit]] = set()  # phrases that can merge into that sentence
    # Outermost first, since a merge makes room for those inside it.
    for merge in sorted(merges, key=lambda arc: len(forest.ancestors(arc.dependent))):
        assert merge.head
        host, unit = merge.head.source, merge.dependent
        above, pinned = forest.ancestors(unit), merge.key in choices.pins
        inside = any((host, holder) in emptied for holder in above)
        if pinned or (merge.head, unit) in needed or _stands_alone(forest, merge, inside):
            kept.add(merge)
            needed.update(merge.needs)
            if unit in merge.silences and (
                pinned or choices.leaves_out or _can_go(forest, merge, merges, needed_words)
            ):
                emptied.add((host, unit))
    return possible([m for m in merges if m in kept or (m.head, m.dependent) in needed])


def _can_go(forest: Forest, merge: Arc, merges: list[Arc], needed_words: Set[Unit]) -> bool:
    """Whether each needed word that the merge leaves behind has another merge to carry it over."""
    left = {unit for child in merge.excludes for unit in forest.phrase(child)}
    for other in merges:
        if (
            other.dependent in left
            and other.head
            and merge.head
            and other.head.source == merge.head.source
        ):
            stay = {unit for child in other.excludes for unit in forest.phrase(child)}
            needed_words = needed_words - (set(forest.phrase(other.dependent)) - stay)
    return left.isdisjoint(needed_words)


def _stands_alone(forest: Forest, merge: Arc, inside_a_merge: bool) -> bool:
    """Whether the merge does something, and leaves no hole, with no join to help it."""
    unit = merge.dependent
    if merge.label in OF_VERBS:
        lifts = (
            merge.label == Merge.EVENT
            and unit in forest.parents
            and can_be_lifted_out(forest, unit)
        )
        return unit not in forest.parents or inside_a_merge or lifts
    brings = any(child not in merge.excludes for child in forest.children(unit))
    return (brings or merge.label != Merge.SAME) and (inside_a_merge or unit not in forest.parents)
