"""Order finished wordings by their tree's score and a language model's ear."""

from collections.abc import Sequence
from typing import Protocol

from copyfuse.graph.model import Features
from copyfuse.scoring.weights import Weights
from copyfuse.wording.write import Draft

# The language model is the slowest step, so it hears only drafts that could still win.
_MOST_HEARD = 3
_WITHIN_REACH = 0.45
_MOST_WORDS_HEARD = 45  # between drafts that differ more, its choice is no better than the tree's
# On each side of a difference, it hears only this many words.
_SHARED_WORDS = 5


class Ear(Protocol):
    def log_probabilities(self, texts: Sequence[str]) -> list[float]: ...


def layout_features(draft: Draft) -> Features:
    ands = sum(piece.text == "and" for piece in draft.wording.pieces)
    features = {"wording:ands": float(max(0, ands - 1))}
    return features | {f"wording:{draft.option}": 1.0} if draft.option else features


def fluency_features(drafts: Sequence[Draft], ear: Ear) -> list[Features]:
    """The word count offsets the model's liking for whatever is shorter."""
    heard = what_differs([draft.wording.text.split() for draft in drafts])
    scores = ear.log_probabilities([" ".join(words) for words in heard])
    return [
        {"wording:fluency": score, "wording:words": len(words)}
        for score, words in zip(scores, heard, strict=True)
    ]


def what_differs(texts: Sequence[Sequence[str]]) -> list[list[str]]:
    """Each text without the middles of the stretches that all of them have, in whatever place."""
    edge = [""] * _SHARED_WORDS
    surroundings = [
        [
            tuple(padded[at : at + 2 * _SHARED_WORDS + 1])
            for at in range(len(padded) - 2 * len(edge))
        ]
        for padded in ([*edge, *words, *edge] for words in texts)
    ]
    shared = set.intersection(*map(set, surroundings))
    return [
        [around[_SHARED_WORDS] for around in own if around not in shared] for own in surroundings
    ]


def shortlist(
    drafts: Sequence[Draft], weights: Weights, reach: float = _WITHIN_REACH
) -> tuple[dict[Draft, float], list[Draft]]:
    """Each draft's score so far, best first, and the drafts that could still win."""
    scores = {
        draft: draft.solution.score + weights.score(layout_features(draft)) for draft in drafts
    }
    ordered = sorted(drafts, key=lambda draft: -scores[draft])
    close = [d for d in ordered[:_MOST_HEARD] if scores[d] >= scores[ordered[0]] - reach]
    return {draft: scores[draft] for draft in ordered}, close


def rank(drafts: Sequence[Draft], weights: Weights, ear: Ear | None) -> list[Draft]:
    scores, close = shortlist(drafts, weights)
    heard = what_differs([draft.wording.text.split() for draft in close]) if close[1:] else []
    if ear is not None and 0 < sum(map(len, heard)) <= _MOST_WORDS_HEARD:
        for draft, features in zip(close, fluency_features(close, ear), strict=True):
            scores[draft] += weights.score(features)
    return sorted(close, key=lambda draft: -scores[draft]) + list(scores)[len(close) :]
