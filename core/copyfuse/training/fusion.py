"""Learn what a plan's features are worth, from marks on plans that the critic was not taught."""

from collections.abc import Iterator, Sequence

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from copyfuse.editing.judging.verdicts import SHORTLIST, UNREAD, critic_features
from copyfuse.editing.proposals.plans import planner_for
from copyfuse.engine import Engine
from copyfuse.progress import Progress
from copyfuse.training.rows import Mark, Row
from copyfuse.weights import Features

Marked = tuple[Features, Mark]

_PRINTABLE = {1: 0.0, 2: 0.0, 3: 0.15, 4: 0.85, 5: 1.0}  # readers differ over 3 and 4
_TRAIT_SCALE = 0.3  # there are many traits, each seldom seen, so they are held nearer to zero
_STRENGTH = 0.3
# What marks cannot teach: a false or lossy sentence is far worse than a clumsy one.
_PRICES = {"critic:false": -26.0, "critic:lost": -6.0, "plan:splice": -0.5, UNREAD: -3.0}


def train_fusion(rows: Sequence[Row], engine: Engine, progress: Progress) -> dict[str, float]:
    marked: list[Marked] = []
    for done, row in enumerate(rows):
        progress("Reading the marked joins", done, len(rows))
        marked += marked_plans(row, engine)
    return weights_from(marked, marked)


def marked_plans(row: Row, engine: Engine) -> Iterator[Marked]:
    """Those of the row's marked sentences that the engine proposes."""
    planner = planner_for(engine, engine.parser.parse_all(row.sources), ())
    plans = {plan.text: plan for plan in planner.plans()}
    marks = [mark for mark in row.marks if mark.text in plans]
    verdicts = engine.critic.judge(row.sources, [mark.text for mark in marks])
    for mark, faults in zip(marks, verdicts, strict=True):
        if faults:
            yield {**plans[mark.text].features, **critic_features(faults)}, mark


def weights_from(judged: Sequence[Marked], all_marked: Sequence[Marked]) -> dict[str, float]:
    """A plan's score is the log-odds that it is printable: once with the critic, once without."""
    unread = [
        ({name: value for name, value in features.items() if not name.startswith("critic:")}, mark)
        for features, mark in all_marked
    ]
    weights = _fitted(judged) | {SHORTLIST + name: w for name, w in _fitted(unread).items()}
    return weights | {
        name: round(weights.get(name, 0.0) + price, 3) for name, price in _PRICES.items()
    }


def _fitted(marked: Sequence[Marked]) -> dict[str, float]:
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
