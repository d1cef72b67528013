"""Learn how much each kind of overlap says that two sentences report the same thing.

No corpus of overlapping reports may be shipped from, so reports are derived from OneStopEnglish:
an article, and retellings of it made of the sentences that teachers rewrote, with words left out.
"""

import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

from copyfuse.engine import Engine
from copyfuse.progress import Progress, unreported
from copyfuse.reports.similarity import features
from copyfuse.text.sentence import Sentence
from copyfuse.training.corpora import read_rows

# Retellings of one article cannot show that separate reports all open on the same news, or that
# they name one event in different words. These weights are set by hand, and are not learned.
HAND_SET = {"paraphrase": 1.5, "main events": 1.0, "main news": 1.0, "openings": 1.5}
_PULL_TO_ZERO = 2.0
_MOST_ARTICLES = 80
# Separate reporters share fewer words than a teacher and the article do.
_SHARES_KEPT = (0.35, 0.5, 0.7)
_STEP = "Learning themes"


def train_themes(
    data_folder: Path, engine: Engine, progress: Progress = unreported
) -> dict[str, float]:
    """The contents of `themes.json`. The same data always gives the same weights."""
    articles = defaultdict(list)
    for row in read_rows(data_folder / "fusion" / "onestop.train.jsonl"):
        articles[row["doc"]].append(row)
    longest = sorted(articles.values(), key=len, reverse=True)[:_MOST_ARTICLES]
    chance = random.Random(0)
    tables, answers, names = [], [], []
    for done, rows in enumerate(longest):
        progress(_STEP, done, len(longest))
        told = engine.parser.parse_all(row["references"][0] for row in rows)
        retold = engine.parser.parse_all(" ".join(row["sources"]) for row in rows)
        for share in _SHARES_KEPT:
            reports = [told, list(_reworded(retold, share, chance))]
            found = {n: v for n, v in features(reports, engine.vectors.of) if n not in HAND_SET}
            names = list(found)
            across = [values[: len(told), len(told) :].ravel() for values in found.values()]
            tables.append(np.stack(across, axis=1))
            answers.append(np.eye(len(told)).ravel())
    progress(_STEP, len(longest), len(longest))
    *weights, bias = fit(np.concatenate(tables), np.concatenate(answers))
    learned = dict(zip(names, weights, strict=True)) | {"bias": bias}
    return {name: round(float(weight), 2) for name, weight in learned.items()} | HAND_SET


def _reworded(sentences: list[Sentence], share: float, chance: random.Random) -> Iterator[Sentence]:
    """The sentences with all but `share` of their words swapped for words that match nothing."""
    for number, sentence in enumerate(sentences):
        words = [
            word
            if chance.random() < share
            else replace(word, norm=(blank := f"{number}_{word.index}"), lemma=blank)
            for word in sentence.words
        ]
        yield Sentence(sentence.text, tuple(words))


def fit(table: NDArray[np.float32], same: NDArray[np.float64]) -> list[float]:
    """Logistic regression, bias last, in which no overlap may count against a pair."""
    values = np.column_stack([table, np.ones(len(table))])
    pull = np.array([_PULL_TO_ZERO] * table.shape[1] + [0.0])

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        odds = values @ weights
        value = np.sum(np.logaddexp(0, odds) - same * odds) + pull @ weights**2 / 2
        return float(value), values.T @ (expit(odds) - same) + pull * weights

    bounds = [(0, None)] * table.shape[1] + [(None, None)]
    return list(minimize(loss, np.zeros(len(pull)), jac=True, method="L-BFGS-B", bounds=bounds).x)
