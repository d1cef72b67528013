"""Learn the weights that rank a mention's antecedents."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from sklearn.feature_extraction import DictVectorizer

from copyfuse.models.parser import Parser
from copyfuse.progress import Progress, unreported
from copyfuse.training.coreference_examples import (
    Example,
    fusion_examples,
    gap_examples,
    gum_examples,
    news_examples,
)
from copyfuse.training.coreference_prior import PRIOR
from copyfuse.training.corpora import read_rows

_PULL_TO_PRIOR = 3.0
_MOST_FUSIONS = 2000
# GAP was chosen to be hard and WikiSplit's joints are read by rule, so each counts for less.
_WEIGHT_OF_GAP = 0.3
_WEIGHT_OF_FUSIONS = 0.25
# GUM's interviews are speech, while the pairs are just what editors select.
_WEIGHT_OF_SPEECH = 0.3
_WEIGHT_OF_PAIRS = 4.0


def train_coreference(
    data_folder: Path, parser: Parser, progress: Progress = unreported
) -> dict[str, float]:
    """The contents of `coreference.json`. The same data always gives the same weights."""
    fusions = read_rows(data_folder / "fusion" / "onestop.train.jsonl")
    fusions += read_rows(data_folder / "fusion" / "wikisplit.train.jsonl.gz")
    labelled = data_folder / "coreference"
    gum = read_rows(labelled / "gum.train.jsonl")
    sources = [
        (1.0, gum_examples([row for row in gum if "news" in row["id"]], parser)),
        (_WEIGHT_OF_SPEECH, gum_examples([row for row in gum if "news" not in row["id"]], parser)),
        (_WEIGHT_OF_PAIRS, news_examples(parser)),
        (_WEIGHT_OF_GAP, gap_examples(read_rows(labelled / "gap.train.jsonl"), parser)),
        (_WEIGHT_OF_FUSIONS, fusion_examples(fusions, parser, _MOST_FUSIONS)),
    ]
    examples: list[tuple[float, Example]] = []
    for done, (weight, source) in enumerate(sources):
        progress("Learning coreference", done, len(sources))
        examples += [(weight, example) for example in source if any(example.right)]
    weights = fit(examples)
    progress("Learning coreference", len(sources), len(sources))
    return weights


def fit(examples: Sequence[tuple[float, Example]]) -> dict[str, float]:
    """Maximise the probability of all the right options together, since any one will do."""
    vectorizer = DictVectorizer()
    options = [dict.fromkeys(option, 1) for _, example in examples for option in example.options]
    features = vectorizer.fit([*options, PRIOR]).transform(options)
    names = vectorizer.feature_names_
    prior = np.array([PRIOR.get(name, 0.0) for name in names])
    owner = np.repeat(np.arange(len(examples)), [len(e.options) for _, e in examples])
    right = np.concatenate([example.right for _, example in examples])
    counts = np.array([weight for weight, _ in examples])

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        odds = np.exp(features @ weights)
        total, good = np.bincount(owner, odds), np.bincount(owner, odds * right)
        slope = features.T @ (counts[owner] * odds * (1 / total[owner] - right / good[owner]))
        moved = weights - prior
        value = counts @ np.log(total / good) + _PULL_TO_PRIOR / 2 * moved @ moved
        return float(value), slope + _PULL_TO_PRIOR * moved

    best = minimize(loss, prior, jac=True, method="L-BFGS-B").x
    return {name: round(float(w), 2) for name, w in zip(names, best, strict=True) if abs(w) > 0.02}
