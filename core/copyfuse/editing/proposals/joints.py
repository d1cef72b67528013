"""The other words and marks that could stand at a joint of a finished sentence."""

from collections.abc import Iterator
from dataclasses import dataclass

from copyfuse.editing.graph import clauses
from copyfuse.editing.graph.choices import ArcKind
from copyfuse.editing.graph.labels import CONNECTIVES, SHARING, SPLICES, Join
from copyfuse.editing.graph.model import Arc, Ordering, Unit
from copyfuse.editing.proposals.moves import Arranged
from copyfuse.editing.proposals.openings import read_opening
from copyfuse.editing.proposals.seams import COMMA, Joint, line, without

_BETWEEN_CLAUSES = [
    *((mark,) for mark in ";:—"),
    *((",", word) for word in ("and", "but", "so", "while", "although")),
    *((word,) for word in ("and", "because", "after", "before", "as", "when")),
]
_BETWEEN_VERBS = [("and",), (",", "and"), ("but",), (",", "but")]
_BEFORE_A_PARTICIPLE = [COMMA, ("after",), ("before",), ("while",)]
_RELATIVES = [(",", "which"), (",", "who"), ("that",), ("who",)]
_ELSEWHERE = [COMMA, (), ("—",), ("and",)]


@dataclass(frozen=True, slots=True)
class JointChoice:
    joint: Joint
    ordering: Ordering
    connective: str  # if it has one that no source gives


def joint_choices(shown: Arranged, right: Unit) -> Iterator[JointChoice]:
    """For the joint before `right`, other than the one that is there."""
    at = shown.ordering.units.index(right)
    join, forest = _join_at(shown, at), shown.forest
    opening = read_opening(forest, forest.tops[right.source])
    for joint in _fitting(shown, join) if at else ():
        if joint == shown.seams[at][0]:
            continue
        words = [word for word in joint if word.isalpha()]
        later = [(joint, right), *shown.seams[at + 1 :]]
        if join and join.label in SPLICES and opening.connective:
            # "However" gives way to a word, and comes back after a stop.
            later = without(forest, later, set(opening.connective))
            if not words and opening.connective[0] is forest.whole_sentence(right.source)[0]:
                own = COMMA if opening.opens_with_an_adverb else ()
                later = [*(((), u) for u in opening.connective), (own, later[0][1]), *later[1:]]
            later[0] = (joint, later[0][1])
        own_word = next((w for w in words if w in CONNECTIVES and w != opening.conjunction), "")
        yield JointChoice(joint, shown.written([*shown.seams[:at], *later]), own_word)


def _join_at(shown: Arranged, at: int) -> Arc | None:
    """The join whose phrase begins there."""
    units = shown.ordering.units
    above = set(line(shown.parents, units[at])) - set(line(shown.parents, units[at - 1]))
    joins = (arc for arc in shown.solution.arcs if arc.kind is ArcKind.JOIN)
    return next((arc for arc in joins if arc.dependent in above), None)


def _fitting(shown: Arranged, join: Arc | None) -> list[Joint]:
    if join is None:
        return _ELSEWHERE
    if join.label in SPLICES:
        return _BETWEEN_CLAUSES
    if join.label in SHARING - {Join.SHARED_SPEAKER}:
        return _BETWEEN_VERBS
    if join.label == Join.PARTICIPLE:
        return _BEFORE_A_PARTICIPLE
    is_relative = join.label == Join.RELATIVE and clauses.is_finite(shown.forest, join.dependent)
    return _RELATIVES if is_relative else _ELSEWHERE
