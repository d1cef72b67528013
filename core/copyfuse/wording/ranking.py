"""Order finished wordings by their tree's score and a language model's ear."""

from collections.abc import Sequence
from typing import Protocol

from copyfuse.graph.model import Features
from copyfuse.scoring.weights import Weights
from copyfuse.text.wording import count_words
from copyfuse.wording.write import Draft

# The language model is the slowest step, so it hears only drafts that could still win.
_MOST_HEARD = 5
_WITHIN_REACH = 2.5


class Ear(Protocol):
    def log_probabilities(self, texts: Sequence[str]) -> list[float]: ...


def layout_features(draft: Draft) -> Features:
    ands = sum(piece.text == "and" for piece in draft.wording.pieces)
    features = {"wording:ands": float(max(0, ands - 1))}
    return features | {f"wording:{draft.option}": 1.0} if draft.option else features


def fluency_features(draft: Draft, log_probability: float) -> Features:
    """The word count offsets the model's liking for whatever is shorter."""
    return {"wording:fluency": log_probability, "wording:words": count_words(draft.wording.text)}


def rank(drafts: Sequence[Draft], weights: Weights, ear: Ear | None) -> list[Draft]:
    scores = {
        draft: draft.solution.score + weights.score(layout_features(draft)) for draft in drafts
    }
    ordered = sorted(drafts, key=lambda draft: -scores[draft])
    heard = [
        draft
        for draft in ordered[:_MOST_HEARD]
        if scores[draft] >= scores[ordered[0]] - _WITHIN_REACH
    ]
    if ear is None or len(heard) < 2:
        return ordered
    for draft, fluency in zip(
        heard, ear.log_probabilities([d.wording.text for d in heard]), strict=True
    ):
        scores[draft] += weights.score(fluency_features(draft, fluency))
    return sorted(heard, key=lambda draft: -scores[draft]) + ordered[len(heard) :]
