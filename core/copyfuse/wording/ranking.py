"""Order finished wordings by their tree's score and a language model's ear."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Protocol

from copyfuse.graph.model import Features
from copyfuse.scoring.weights import Weights
from copyfuse.wording.write import Draft

# The language model is the slowest step, so it hears only drafts that could still win.
_MOST_HEARD = 3
_WITHIN_REACH = 1.5
# Of a beginning or end that all the drafts share, it hears only this many words.
_SHARED_WORDS = 5


class Ear(Protocol):
    def log_probabilities(self, texts: Sequence[str]) -> list[float]: ...


def layout_features(draft: Draft) -> Features:
    ands = sum(piece.text == "and" for piece in draft.wording.pieces)
    features = {"wording:ands": float(max(0, ands - 1))}
    return features | {f"wording:{draft.option}": 1.0} if draft.option else features


def fluency_features(drafts: Sequence[Draft], ear: Ear) -> list[Features]:
    """The word count offsets the model's liking for whatever is shorter."""
    texts = [draft.wording.text.split() for draft in drafts]
    same_start = _shared_start(texts)
    same_end = _shared_start([words[same_start:][::-1] for words in texts])
    start, end = (max(0, count - _SHARED_WORDS) for count in (same_start, same_end))
    heard = [words[start : len(words) - end] for words in texts]
    scores = ear.log_probabilities([" ".join(words) for words in heard])
    return [
        {"wording:fluency": score, "wording:words": len(words)}
        for score, words in zip(scores, heard, strict=True)
    ]


def _shared_start(texts: Sequence[Sequence[str]]) -> int:
    return len(list(takewhile(lambda words: len(set(words)) == 1, zip(*texts, strict=False))))


def shortlist(drafts: Sequence[Draft], weights: Weights) -> tuple[dict[Draft, float], list[Draft]]:
    """Each draft's score so far, best first, and the drafts that could still win."""
    scores = {
        draft: draft.solution.score + weights.score(layout_features(draft)) for draft in drafts
    }
    ordered = sorted(drafts, key=lambda draft: -scores[draft])
    close = [d for d in ordered[:_MOST_HEARD] if scores[d] >= scores[ordered[0]] - _WITHIN_REACH]
    return {draft: scores[draft] for draft in ordered}, close


def rank(drafts: Sequence[Draft], weights: Weights, ear: Ear | None) -> list[Draft]:
    scores, close = shortlist(drafts, weights)
    if ear is not None and len(close) > 1:
        for draft, features in zip(close, fluency_features(close, ear), strict=True):
            scores[draft] += weights.score(features)
    return sorted(close, key=lambda draft: -scores[draft]) + list(scores)[len(close) :]
