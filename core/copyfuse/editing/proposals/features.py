"""What can be said of a plan before the critic has read it."""

import math
from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from copyfuse.editing.graph import clauses
from copyfuse.editing.graph.choices import ArcKind
from copyfuse.editing.graph.labels import COORDINATING, SPLICES, STOPS, Merge
from copyfuse.editing.graph.model import Arc, Unit
from copyfuse.editing.proposals.evidence import Evidence
from copyfuse.editing.proposals.openings import read_opening
from copyfuse.text.sentence import SUBJECTS

_PRONOUNS = {"he": "he", "she": "he", "it": "it", "they": "they", "this": "this", "that": "this"}
_SIZES = (8, 18)  # in units, from which a sentence is middling and long
_CORE = {*SUBJECTS, "dobj", "relcl", "appos", "ccomp", "conj", "acl"}


def plan_features(found: Evidence) -> dict[str, float]:
    claims, units, likeness = found.claims, found.tree.units, found.identities.likeness
    overlap = found.identities.overlap(claims.sources[0], claims.sources[-1])
    features = dict(_join_features(found))
    twice = [
        u for u in units if any(t in units and t.index < u.index for t in likeness.twins.get(u, ()))
    ]
    other = {claims.sources[0]: claims.sources[-1]}
    unlike = sum(
        1 - likeness.resemblance(u, other.get(u.source, claims.sources[0])) for u in claims.reworded
    )
    features |= _novelty_features(found)
    words = Counter(i if isinstance(i, str) else i.head.norm for i in found.tree.ordering.items)
    is_splice = bool(found.joins) and all(join.label in SPLICES for join in found.joins)
    features |= {
        "merge:coreference": math.log(max(0.02, found.reference)),
        "merge:event": any(claim.kind is Merge.EVENT for claim in claims.merges),
        "plan:any": 1.0,
        "plan:overlap": overlap,
        "plan:splice": is_splice,
        "plan:splice of overlapping reports": is_splice * overlap,
        "plan:one sentence only": len({unit.source for unit in units}) == 1,
        "plan:grafts": math.log1p(sum(arc.kind is ArcKind.GRAFT for arc in found.arcs)),
        "plan:seams": math.log1p(sum(b.index != a.index + 1 for a, b in pairwise(units))),
        "plan:said twice": math.log1p(len(twice)),
        "plan:said twice in overlapping reports": math.log1p(len(twice)) * overlap,
        "plan:reworded": math.log1p(len(claims.reworded)),
        "plan:reworded in unlike words": unlike,
        "plan:parsed otherwise": math.log1p(_changed_dependencies(found)),
        "plan:loses a preposition": any(
            u.label == "prep" and not found.tree.places.keys().isdisjoint(found.forest.children(u))
            for u in claims.silent
        ),
        "plan:ands": max(0, words["and"] + words["but"] - 1),
        "plan:relatives": max(0, words["who"] + words["which"] - 1),
        "plan:second stop": sum(_stops(found)) > 1,
        "plan:length": sum(len(unit.words) for unit in units) / 50,
    }
    return {name: float(value) for name, value in features.items() if value}


def _novelty_features(found: Evidence) -> dict[str, float]:
    """For two reports: how much that is new goes unsaid, and how much that is not is said twice."""
    new, unsaid, spoken = found.newness, found.unsaid_news, found.tree.places
    twice = min(
        sum(1 - chance for unit, chance in new.items() if unit in spoken and unit.source == source)
        for source in (found.claims.sources[0], found.claims.sources[-1])
    )
    return {
        "new:unsaid": math.log1p(sum(chance**2 for chance in unsaid)),
        "new:likeliest unsaid": max(unsaid, default=0.0),
        "new:shared and said twice": math.log1p(twice),
    }


def _join_features(found: Evidence) -> Iterator[tuple[str, float]]:
    forest, units = found.forest, found.tree.units
    for join in found.joins:
        assert join.head
        is_reversed = join.dependent.source < join.head.source or _follows_its_noun(found, join)
        kind = f"join:{join.label}{' reversed' * is_reversed}"
        phrase = found.tree.phrase(join.dependent)
        yield kind, 1.0
        yield f"{kind}|{'at the end' if phrase[-1] is units[-1] else 'inside'}", 1.0
        yield from ((f"{kind}|{trait}", 1.0) for trait in _traits(found, join))
        yield from ((f"joint:{word}", 1.0) for word in join.adds)
        before = units[found.tree.places[phrase[0]] - 1]
        if length := found.aside_length(join):
            yield "aside:length", length / 10
        if clauses.is_noun(join.head):
            yield "aside:far from its noun", math.log1p(abs(before.index - join.head.index))
            yield "aside:inside a claim", clauses.speaker_of(forest, join.head) is not None
            yield "aside:after another", any(forest.children(join.head, "appos", "relcl"))
        elif join.label in COORDINATING and join.label not in STOPS.values():
            yield "after reported speech", clauses.speaker_of(forest, before) is not None
            yield "after an inner clause", bool(clauses.open_clauses(forest, join.head))


def _follows_its_noun(found: Evidence, join: Arc) -> bool:
    """In "Lee, who won, left", the first sentence may have given both the name and the aside."""
    assert found.tree.root
    return found.tree.root.source > join.dependent.source


def _traits(found: Evidence, join: Arc) -> Iterator[str]:
    """House profiles are saved with these names."""
    forest, source = found.forest, join.dependent.source
    other = next(n for n in found.claims.sources if n != source)
    host, guest = (read_opening(forest, forest.tops[n]) for n in (other, source))
    for name, opening in (("host", host), ("guest", guest)):
        lemma, size = opening.verb.head.lemma, len(forest.phrase(opening.top))
        active = "be" if lemma == "be" else "active"
        yield f"{name} is {'passive' if clauses.is_passive(forest, opening.verb) else active}"
        yield f"{name} is {('short', 'middling', 'long')[bisect(_SIZES, size)]}"
    if clauses.tense(forest, host.verb) != clauses.tense(forest, guest.verb):
        yield "tenses differ"
    if guest.looks_back:
        yield "guest looks back"
    if guest.subject:
        yield f"subject is {_PRONOUNS.get(guest.subject.head.norm, 'other')}"


def _changed_dependencies(found: Evidence) -> int:
    """Subjects, objects and clauses that a reader would no longer hang where their source did."""
    alignment, parents = found.alignment, found.forest.parents

    def has_moved(unit: Unit) -> bool:
        assert alignment
        parent = alignment.parent(unit)
        return parents.get(unit) in found.tree.places and parent not in (parents[unit], None)

    return sum(u.label in _CORE and has_moved(u) for u in found.tree.units) if alignment else 0


def _stops(found: Evidence) -> Iterator[int]:
    yield sum(item in STOPS for item in found.tree.ordering.items)
    for source in found.claims.sources:
        yield sum(word.norm in {";", ":"} for word in found.forest.sentences[source].words)
