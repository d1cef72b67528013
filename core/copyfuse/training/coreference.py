"""Learn the weights that rank a mention's antecedents."""

from collections.abc import Sequence
from pathlib import Path

from copyfuse.learning.loglinear import Decision, Option, Prior, fit_weights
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

_SPREAD = 3**-0.5  # about the prior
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
    decisions = []
    for weight, example in examples:
        features = (dict.fromkeys(option, 1) for option in example.options)
        decisions.append(Decision(list(map(Option, features, example.right)), weight))
    found = PRIOR | fit_weights(decisions, lambda name: Prior(_SPREAD, PRIOR.get(name, 0.0)))
    return {name: round(weight, 2) for name, weight in found.items() if abs(weight) > 0.02}
