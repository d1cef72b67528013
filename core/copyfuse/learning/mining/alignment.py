"""Which original sentences became which edited ones. Sentences may have moved."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from scipy import sparse
from scipy.optimize import Bounds, LinearConstraint, milp

from copyfuse.errors import CopyfuseError
from copyfuse.learning.mining.overlap import Bag, Overlap, together
from copyfuse.learning.mining.words import words_of

_CANDIDATES = 4
_MOST_PARTS = 4
_LEAST_SHARED = 0.2  # of the two sides' mean weight
_UNSHARED_COST = 0.08  # for each unit of weight on one side only
_PART_COST = 0.7  # a further sentence must explain more than this
_DISTANCE_COST = 1.0  # and more still, if it stands apart from the others
_SECONDS = 10


@dataclass(frozen=True, slots=True)
class SentenceLink:
    """Sentence numbers. One side has a single sentence.

    `kept` is the share of the original wording that survives, and `explained` the share of the
    edited wording that the original accounts for. `margin` is the least weight that any of several
    sentences accounts for alone, less what it cost to include it.
    """

    original: tuple[int, ...]
    edited: tuple[int, ...]
    kept: float = 1
    explained: float = 1
    margin: float = float("inf")
    value: float = 0


def align(original: Sequence[str], edited: Sequence[str], overlap: Overlap) -> list[SentenceLink]:
    same = list(_unchanged(original, edited))
    old = set(range(len(original))) - {link.original[0] for link in same}
    new = set(range(len(edited))) - {link.edited[0] for link in same}
    candidates = (_link(overlap, *sides) for sides in sorted(set(_groupings(overlap, old, new))))
    chosen = _best_disjoint([link for link in candidates if link], len(original))
    return sorted(same + chosen, key=lambda link: link.edited)


def _unchanged(original: Sequence[str], edited: Sequence[str]) -> Iterator[SentenceLink]:
    places: dict[tuple[str, ...], deque[int]] = defaultdict(deque)
    for place, sentence in enumerate(original):
        places[tuple(words_of(sentence))].append(place)
    for place, sentence in enumerate(edited):
        if waiting := places.get(tuple(words_of(sentence))):
            yield SentenceLink((waiting.popleft(),), (place,))


def _groupings(
    overlap: Overlap, old: set[int], new: set[int]
) -> Iterator[tuple[tuple[int, ...], tuple[int, ...]]]:
    heirs: dict[int, list[tuple[float, int]]] = defaultdict(list)
    for edited in new:
        ranked = [entry for entry in overlap.sources_of(edited) if entry[0] in old][:_CANDIDATES]
        for source, shared in ranked:
            heirs[source].append((shared, edited))
        for sources in _subsets(sorted(source for source, _ in ranked), 1):
            yield sources, (edited,)
    for source, own in heirs.items():
        for parts in _subsets(sorted(edited for _, edited in sorted(own)[-_CANDIDATES:]), 2):
            yield (source,), parts


def _subsets(places: list[int], least: int) -> Iterator[tuple[int, ...]]:
    for size in range(least, _MOST_PARTS + 1):
        yield from combinations(places, size)


def _link(
    overlap: Overlap, original: tuple[int, ...], edited: tuple[int, ...]
) -> SentenceLink | None:
    before = [overlap.original[place] for place in original]
    after = [overlap.edited[place] for place in edited]
    whole, parts, places = (
        (after[0], before, original) if len(after) == 1 else (before[0], after, edited)
    )
    shares = [whole & part for part in parts]
    margin = float("inf")
    for at, place in enumerate(places if len(places) > 1 else ()):
        own: Bag = shares[at].difference(*shares[:at], *shares[at + 1 :])
        is_apart = place - 1 not in places and place + 1 not in places
        price = _PART_COST + _DISTANCE_COST * is_apart + _UNSHARED_COST * overlap.weight(parts[at])
        margin = min(margin, overlap.weight(own) - price)
        if margin <= 0 or not overlap.content(own):
            return None
    gaps = sum(place + 1 not in places for place in places[:-1])
    cost = _PART_COST * (len(places) - 1) + _DISTANCE_COST * gaps
    shared = overlap.weight(whole & (together(parts) if len(parts) > 1 else parts[0]))
    old, new = (sum(map(overlap.weight, side)) for side in (before, after))
    value = shared - _UNSHARED_COST * (old + new - 2 * shared) - cost
    is_cut = shared >= 0.8 * new and overlap.content(shares[0]) > 1
    if not shared or (not is_cut and (value <= 0 or shared < _LEAST_SHARED * (old + new) / 2)):
        return None
    return SentenceLink(
        original, edited, shared / old, shared / new, margin, max(value, 0.01 * shared)
    )


def _best_disjoint(links: list[SentenceLink], sources: int) -> list[SentenceLink]:
    """The links of most value in all that use no sentence twice."""
    if not links:
        return []
    uses = [
        (sentence, column)
        for column, link in enumerate(links)
        for sentence in (*link.original, *(sources + place for place in link.edited))
    ]
    matrix = sparse.csr_array((np.ones(len(uses)), tuple(np.array(uses, dtype=np.int32).T)))
    answer = milp(
        [-link.value for link in links],
        integrality=np.ones(len(links)),
        bounds=Bounds(0, 1),
        constraints=LinearConstraint(matrix, ub=1),
        options={"time_limit": _SECONDS},
    )
    if answer.x is None:
        raise CopyfuseError("A story has too many sentences alike to pair them. Split it up.")
    return [links[column] for column in np.flatnonzero(answer.x > 0.5)]
