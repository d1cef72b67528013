"""The limits to work out ahead of a drag on the length slider."""

from collections.abc import Sequence
from dataclasses import replace

from copyfuse.editing.graph.choices import Choices
from copyfuse.text.wording import count_words

_MOST_RUNGS = 48
_SHORTEST_SHARE = 0.2


def rungs(sources: Sequence[str], choices: Choices) -> list[Choices]:
    """The nearest to the present limit first. A limit in characters passes the same sentences."""
    text = " ".join(sources)
    whole = count_words(text)
    now = choices.max_words or whole * (choices.max_chars or len(text)) // len(text)
    limits = range(max(1, round(_SHORTEST_SHARE * whole)), whole)
    nearest = sorted(limits, key=lambda limit: abs(limit - now))[:_MOST_RUNGS]
    return [replace(choices, max_words=limit, max_chars=None) for limit in nearest]
