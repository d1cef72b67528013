"""Where two sentences seem to report the same thing differently."""

from collections.abc import Iterator
from itertools import combinations, product

from copyfuse.editing.graph import clauses
from copyfuse.editing.graph.likeness import numbers
from copyfuse.editing.graph.lookalikes import are_opposites
from copyfuse.editing.graph.model import Disagreement, Unit, UnitKind
from copyfuse.editing.graph.predicates import roles
from copyfuse.editing.proposals.circumstances import clashes_between
from copyfuse.editing.proposals.identities import LIKELY, Identities
from copyfuse.language import lexicon

_NOT_MAIN_VERBS = {"aux", "auxpass", "amod", "prep"}
_ALIKE = 0.5  # the cosine of two verbs such as "killed" and "died"


def disagreements(identities: Identities) -> Iterator[Disagreement]:
    forest, likeness = identities.forest, identities.likeness
    verbs = [u for u in forest.units if clauses.is_verb(u) and u.label not in _NOT_MAIN_VERBS]
    for one, other in combinations(verbs, 2):
        if one.source == other.source:
            continue
        ours, theirs = roles(forest, one), roles(forest, other)
        pairs = [(ours[role], theirs[role]) for role in ours if role in theirs]
        same_verb = likeness.says(one, other)
        opposites = [
            (a, b)
            for a, b in [(one, other), *pairs]
            if not clauses.is_noun(a) and lexicon.antonyms(a.head.lemma, b.head.lemma)
        ]
        opposites += _opposite_prepositions(identities, one, other) if same_verb else []
        if not pairs or not (same_verb or (one, other) in opposites):
            continue
        if not all((a, b) in opposites or _about_the_same(identities, a, b) for a, b in pairs):
            continue
        clashes = clashes_between(likeness, one, other)
        dates = [(a, b) for a, b in clashes if a.kind is UnitKind.DATE]
        others = [pair for pair in clashes if pair not in dates]
        figures = [(a, b) for a, b in others if a.kind is b.kind is UnitKind.FIGURE]
        figures += [pair for a, b in pairs if (pair := _different_figures(identities, a, b))]
        denied = clauses.is_negated(forest, one) != clauses.is_negated(forest, other)
        same_time = clauses.tense(forest, one) == clauses.tense(forest, other)
        # Where the date differs as well as the fact, these are simply two events.
        if (
            dates
            and not (figures or denied or opposites or others)
            and likeness.retells(one.source, other.source)
        ):
            yield Disagreement("dates", *dates[0])
        elif not dates and len(others) <= len(figures) and same_time:
            if denied != bool(opposites):
                yield Disagreement("facts", *(opposites[0] if opposites else (one, other)))
            elif figures:
                yield Disagreement("figures", *figures[0])
    yield from _different_counts(identities)


def _opposite_prepositions(
    identities: Identities, one: Unit, other: Unit
) -> list[tuple[Unit, Unit]]:
    """ "For the bill" and "against the bill"."""
    forest, terms = identities.forest, identities.likeness.terms
    return [
        (a, b)
        for a, b in product(forest.children(one, "prep"), forest.children(other, "prep"))
        if are_opposites(a.head.norm, b.head.norm)
        and [terms[u] for u in forest.phrase(a)[1:]] == [terms[u] for u in forest.phrase(b)[1:]]
    ]


def _about_the_same(identities: Identities, one: Unit, other: Unit) -> bool:
    if identities.chance(one, other) >= LIKELY or one.kind is other.kind is UnitKind.FIGURE:
        return True
    counted = _different_figures(identities, one, other) is not None
    return identities.likeness.says(one, other) and (counted or not identities.differ(one, other))


def _different_figures(identities: Identities, one: Unit, other: Unit) -> tuple[Unit, Unit] | None:
    a, b = (
        unit if unit.kind is UnitKind.FIGURE else identities.forest.child(unit, "nummod")
        for unit in (one, other)
    )
    return (a, b) if a and b and numbers(a) and numbers(b) and not numbers(a) & numbers(b) else None


def _different_counts(identities: Identities) -> Iterator[Disagreement]:
    """In two reports of one event, "12 people" and "15 people" disagree, whatever the verbs."""
    forest, likeness = identities.forest, identities.likeness
    figures = [
        u
        for u in likeness.facts
        if u.kind is UnitKind.FIGURE and numbers(u) and not likeness.twins[u]
    ]
    for one, other in combinations(figures, 2):
        agree = numbers(one) & numbers(other)
        if agree or not likeness.retells_at_length(one.source, other.source):
            continue
        ours, theirs = (
            next(filter(clauses.is_verb, forest.ancestors(u)), None) for u in (one, other)
        )
        if not ours or not theirs:
            continue
        if not likeness.says(ours, theirs) and likeness.cosine(ours, theirs) < _ALIKE:
            continue
        counts = one.label == other.label == "nummod" and likeness.says(
            forest.parents[one], forest.parents[other]
        )
        if counts or likeness.terms[one] & likeness.terms[other] & {"$", "£", "€", "%"}:
            yield Disagreement("figures", one, other)
