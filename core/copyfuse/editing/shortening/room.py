"""How much of the limit some units take, for the methods that choose without the solver."""

from collections.abc import Iterable

from copyfuse.editing.graph.choices import Choices
from copyfuse.editing.graph.model import Unit
from copyfuse.editing.solving.wishes import character_count, word_count


def share_of_limit(units: Iterable[Unit], choices: Choices) -> float:
    """Above 1, the units do not fit."""
    kept = list(units)
    sizes = ((word_count, choices.max_words), (character_count, choices.max_chars))
    return max((sum(map(size, kept)) / limit for size, limit in sizes if limit), default=0.0)
