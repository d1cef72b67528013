"""What two sequences of words or sentences have in common, in order.

Each list of matches ends with an empty one, at the end of both sequences.
"""

from collections.abc import Hashable, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from rapidfuzz.distance import LCSseq, Levenshtein


class Match(NamedTuple):
    old: int
    new: int
    size: int


def matches(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[Match]:
    """The longest first, then the longest on each side of it, so that phrases stay whole."""
    blocks = SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
    return [Match(*block) for block in blocks]


def most_matches(old: Sequence[str], new: Sequence[str]) -> list[Match]:
    """As many items as can be paired, however scattered. It is fast enough for a book."""
    numbers: dict[str, int] = {}
    a, b = ([numbers.setdefault(item, len(numbers)) for item in side] for side in (old, new))
    # The longest common subsequence keeps most, but only Levenshtein runs in linear memory.
    small = len(a) * len(b) < 400_000_000
    steps = LCSseq.opcodes(a, b) if small else Levenshtein.opcodes(a, b, score_hint=64)
    return [Match(block.a, block.b, block.size) for block in steps.as_matching_blocks()]
