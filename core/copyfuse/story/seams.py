"""How a sentence reads where it has been put, in a story that nobody wrote as a whole."""

from collections.abc import Sequence
from dataclasses import dataclass

from scipy.special import expit

from copyfuse.models.critic import Critic

_MOST_CHARACTERS = 1300  # of the sentences that it is read among


@dataclass(frozen=True, slots=True)
class Doubts:
    """The chance of each fault."""

    adrift: float = 0.0  # it points at something that the story has not told by then
    retold: float = 0.0
    overtaken: float = 0.0


def doubts_about(
    critic: Critic, story: Sequence[str], number: int, related: Sequence[int]
) -> Doubts:
    """It is read with the lead, the sentence before it, and the first `related` ones that fit."""
    chosen, room = [], _MOST_CHARACTERS
    for other in dict.fromkeys((number, 0, max(0, number - 1), *related)):
        if len(story[other]) <= room:
            chosen.append(other)
            room -= len(story[other])
    chosen.sort()
    ties = critic.ties(tuple(story[other] for other in chosen)) if number in chosen else None
    if ties is None:
        return Doubts()
    at = chosen.index(number)
    return Doubts(
        float(expit(max(piece.adrift for piece in ties.pieces[at]))),
        max(ties.retelling(at, other) for other in range(len(chosen))),
        float(ties.overtaken_by[at].max()),
    )
