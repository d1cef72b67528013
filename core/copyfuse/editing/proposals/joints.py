"""The other words and marks that could stand at a joint of a finished sentence."""

from collections.abc import Iterator
from dataclasses import dataclass

from copyfuse.editing.graph import clauses
from copyfuse.editing.graph.choices import ArcKind
from copyfuse.editing.graph.labels import CONJUNCTIONS, CONNECTIVES, SHARING, SPLICES, Join
from copyfuse.editing.graph.model import Arc, Ordering, Unit
from copyfuse.editing.proposals.moves import Arranged
from copyfuse.editing.proposals.openings import read_opening
from copyfuse.editing.proposals.seams import COMMA, Joint, Seam, line, without
from copyfuse.editing.proposals.tiling import marks_before

_DASH: Joint = ("—",)
_BETWEEN_CLAUSES = [
    *((mark,) for mark in ";:—"),
    *((",", word) for word in ("and", "but", "so", "while", "although")),
    *((word,) for word in ("and", "because", "after", "before", "as", "when")),
]
_BETWEEN_VERBS = [("and",), (",", "and"), ("but",), (",", "but")]
_BEFORE_A_PARTICIPLE = [COMMA, ("after",), ("before",), ("while",)]
_RELATIVES = [(",", "which"), (",", "who"), ("—", "which"), ("—", "who"), ("that",), ("who",)]
_BEFORE_A_DESCRIPTION = [COMMA, _DASH]
_ELSEWHERE = [COMMA, (), _DASH, ("and",)]
# Written at a joint, but part of the phrase that follows it.
_PRONOUNS, _ARTICLES = {"he", "she", "it", "they"}, {"a", "an", "the"}


@dataclass(frozen=True, slots=True)
class JointChoice:
    joint: Joint
    ordering: Ordering
    connective: str  # if it has one that no source gives


def joint_choices(shown: Arranged, right: Unit) -> Iterator[JointChoice]:
    """For the joint before `right`, other than the one that is there.

    The two marks round an aside change together, whichever of them was clicked.
    """
    at = shown.ordering.units.index(right)
    asides, forest = dict(_asides(shown)), shown.forest
    if at not in asides and not _join_at(shown, at):
        at = next((start for start, end in asides.items() if end == at), at)
    old, right = shown.seams[at]
    stays = tuple(word for word in old if word in _PRONOUNS | _ARTICLES)
    opening, fitting = read_opening(forest, forest.tops[right.source]), _fitting(shown, at)
    for joint in fitting if at else ():
        if (*joint, *stays) == old:
            continue
        words = [word for word in joint if word.isalpha()]
        seams = list(shown.seams)
        if at in asides:
            seams[asides[at]] = _closing(seams[asides[at]], joint)
        later = [((*joint, *stays), right), *seams[at + 1 :]]
        if fitting is _BETWEEN_CLAUSES and opening.connective:
            # "However" gives way to a word, and comes back after a stop.
            later = without(forest, later, set(opening.connective))
            later[0] = ((*joint, *stays), later[0][1])
            if not words and opening.connective[0] is forest.whole_sentence(right.source)[0]:
                own = COMMA if opening.opens_with_an_adverb else ()
                first, *others = opening.connective
                later[:1] = [(joint, first), *(((), u) for u in others), (own + stays, later[0][1])]
        own_word = next((w for w in words if w in CONNECTIVES and w != opening.conjunction), "")
        yield JointChoice(joint, shown.written([*seams[:at], *later]), own_word)


def _asides(shown: Arranged) -> Iterator[tuple[int, int]]:
    """Where each phrase that was set into a sentence starts, and where the sentence goes on."""
    units = shown.ordering.units
    for arc in shown.solution.arcs:
        if arc.kind in (ArcKind.JOIN, ArcKind.GRAFT):
            own = [at for at, u in enumerate(units) if arc.dependent in line(shown.parents, u)]
            if own and own[0] and own[-1] + 1 < len(units):
                start, end = own[0], own[-1] + 1
                if units[end].source == units[start - 1].source != arc.dependent.source:
                    yield start, end


def _closing(seam: Seam, opening: Joint) -> Seam:
    """A mark or a word that the sentence needs there anyway stays."""
    joint, unit = seam
    if set(joint) - {",", "—"}:
        return seam
    return (opening[:1] if opening[:1] in (COMMA, _DASH) else marks_before(unit)), unit


def _join_at(shown: Arranged, at: int) -> Arc | None:
    """The join whose phrase begins there."""
    units = shown.ordering.units
    above = set(line(shown.parents, units[at])) - set(line(shown.parents, units[at - 1]))
    joins = (arc for arc in shown.solution.arcs if arc.kind is ArcKind.JOIN)
    return next((arc for arc in joins if arc.dependent in above), None)


def _fitting(shown: Arranged, at: int) -> list[Joint]:
    join, forest, old = _join_at(shown, at), shown.forest, shown.seams[at][0]
    label = join.label if join else None
    if label in SPLICES or not _PRONOUNS.isdisjoint(old):
        return _BETWEEN_CLAUSES
    if label in SHARING - {Join.SHARED_SPEAKER}:
        return _BETWEEN_VERBS
    if label == Join.PARTICIPLE:
        return _BEFORE_A_PARTICIPLE
    if join and label == Join.RELATIVE and clauses.is_finite(forest, join.dependent):
        return _RELATIVES
    if {word for word in old if word.isalpha()} <= {*CONJUNCTIONS, *CONNECTIVES}:
        return _between_sentences(shown, at) or _ELSEWHERE
    return _BEFORE_A_DESCRIPTION if not _ARTICLES.isdisjoint(old) else []


def _between_sentences(shown: Arranged, at: int) -> list[Joint]:
    """By the words alone, as the parser may hang the first of them on the sentence before."""
    forest, units = shown.forest, shown.ordering.units
    before, after = units[:at], units[at:]
    opening = read_opening(forest, forest.tops[units[at].source])
    verb = clauses.tensed(forest, opening.verb)
    is_apart = {unit.source for unit in before}.isdisjoint(unit.source for unit in after)
    if not (is_apart and opening.subject and verb in after) or verb in dict(
        shown.ordering.inflected
    ):
        return []
    return _BETWEEN_CLAUSES if opening.subject in after else _BETWEEN_VERBS
