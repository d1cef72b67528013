"""Learn what features are worth, from marks on edits that the critic was not taught."""

from collections.abc import Sequence

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from copyfuse.training.rows import MarkedEdit
from copyfuse.weights import Features

Marked = tuple[Features, MarkedEdit]

_PRINTABLE = {1: 0.0, 2: 0.0, 3: 0.15, 4: 0.85, 5: 1.0}  # readers differ over 3 and 4
_TRAIT_SCALE = 0.3  # there are many traits, each seldom seen, so they are held nearer to zero
_STRENGTH = 0.3


def odds_of_printing(marked: Sequence[Marked]) -> dict[str, float]:
    """Weights under which an edit scores the log-odds that it is printable."""
    vectoriser = DictVectorizer(sparse=False)
    table = vectoriser.fit_transform([dict(features) for features, _ in marked])
    names = vectoriser.feature_names_
    scales = np.array([_TRAIT_SCALE if "|" in name else 1.0 for name in names])
    printable = np.array([_PRINTABLE[mark.score] for _, mark in marked])
    model = LogisticRegression(C=_STRENGTH, fit_intercept=False, max_iter=2000).fit(
        np.vstack([table * scales] * 2),
        np.repeat([1, 0], len(marked)),
        sample_weight=np.concatenate([printable, 1 - printable]),
    )
    weights = (round(float(weight), 3) for weight in model.coef_[0] * scales)
    return {name: weight for name, weight in zip(names, weights, strict=True) if weight}
