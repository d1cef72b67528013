"""How like a writer's sentence one of Copyfuse's is, by pairs of neighbouring words."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from copyfuse.text.tokens import plain_words


def joins_alike(text: str, written: str, sources: Sequence[str]) -> bool:
    """Whether the writer has at least half the pairs of words that the text brings together."""
    known = {pair for source in sources for pair in _pairs(source)}
    joints = _pairs(text).keys() - known
    return 2 * len(joints & _pairs(written).keys()) >= len(joints) > 0


def similarity(text: str, reference: str) -> float:
    """F1 over pairs of neighbouring words."""
    ours, theirs = _pairs(text), _pairs(reference)
    return 2 * (ours & theirs).total() / (ours.total() + theirs.total())


def _pairs(text: str) -> Counter[tuple[str, str]]:
    return Counter(pairwise(["", *plain_words(text), ""]))
