"""A bond is a rule that ties a unit to its head: if the head stays, so must the unit."""

from collections.abc import Callable
from functools import lru_cache

from copyfuse.editing.graph.model import Forest, Unit

Bond = Callable[[Forest, Unit], bool]


@lru_cache(maxsize=8)
def held_by(forest: Forest, *bonds: Bond) -> frozenset[Unit]:
    """The units that any of the bonds holds. Scoring asks, and then each program built."""
    return frozenset(u for u in forest.parents if any(bond(forest, u) for bond in bonds))
