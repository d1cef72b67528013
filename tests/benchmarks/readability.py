"""Pairwise accuracy of the readability scores, of each feature group alone, and of baselines.

    python tests/benchmarks/readability.py DATA_FOLDER

A pair is two summaries of one document with different ratings. A tie in score counts as half.
"""

import random
import sys
from pathlib import Path
from statistics import mean

from copyfuse.checks.checker import Checker
from copyfuse.checks.scores.features import passage_scores
from copyfuse.checks.weights import shipped_quality_weights, weigh
from copyfuse.models.download import LANGUAGE_MODEL, parser_location
from copyfuse.models.language_model import LanguageModel
from copyfuse.models.parser import Parser
from copyfuse.training.corpora import read_rows
from copyfuse.training.quality import order_features, rank, rated_features, rated_pairs

SHUFFLES = 5


def accuracy(weights, pairs):
    margins = [weigh(weights, better) - weigh(weights, worse) for better, worse in pairs]
    return mean(0.5 if abs(margin) < 1e-9 else margin > 0 for margin in margins)


def rated(data, checker, name):
    rows = read_rows(data / "quality" / f"{name}.jsonl")
    features = rated_features(rows, checker)
    for row, each in zip(rows, features, strict=True):
        each["length: words"] = len(row["text"].split())
    return {
        rating: list(rated_pairs(rows, features, rating)) for rating in ("coherence", "fluency")
    }


def only(group, pairs):
    return [
        tuple({n: v for n, v in side.items() if n.startswith(f"{group}:")} for side in pair)
        for pair in pairs
    ]


def ratings(data, checker):
    train = rated(data, checker, "summeval.train")
    tests = {name: rated(data, checker, name) for name in ("summeval.dev", "newsroom.dev")}
    shipped = shipped_quality_weights().scores
    groups = sorted({name.partition(":")[0] for name in shipped["coherence"]})
    systems = {"shipped": shipped}
    systems["mean log-probability"] = dict.fromkeys(train, {"language model: mean": 1})  # noqa: RUF024
    for group in ("length", *groups):
        systems[f"{group} alone"] = {r: rank(only(group, pairs)) for r, pairs in train.items()}
    columns = [
        (f"{name} {r}", r, pairs) for name, each in tests.items() for r, pairs in each.items()
    ]
    print("| |", " | ".join(f"{title} ({len(pairs)} pairs)" for title, _, pairs in columns), "|")
    for system, weights in systems.items():
        cells = (f"{accuracy(weights[rating], pairs):.1%}" for _, rating, pairs in columns)
        print(f"| {system} |", " | ".join(cells), "|")


def shuffles(data, checker):
    events = read_rows(data / "ordering" / "basil.dev.jsonl")
    collections = {
        "onestop.dev": [r["sentences"] for r in read_rows(data / "ordering" / "onestop.dev.jsonl")],
        "basil.dev": [row["documents"][0]["sentences"] for row in events],
    }
    for name, articles in collections.items():
        chance = random.Random(0)
        wins = {"coherence": [], "flow": []}
        for article in articles:
            original = order_scores(checker, article)
            for _ in range(SHUFFLES):
                shuffled = order_scores(checker, chance.sample(article, len(article)))
                for score, won in wins.items():
                    won.append(original[score] > shuffled[score])
        for score, won in wins.items():
            print(
                f"{name}, {score}: the article beats its shuffle in {mean(won):.1%} of {len(won)}"
            )


def order_scores(checker, sentences):
    story = checker.read(" ".join(sentences))
    return passage_scores(story, order_features(story))


if __name__ == "__main__":
    loaded = Checker(Parser(parser_location()), LanguageModel(LANGUAGE_MODEL.location()))
    ratings(Path(sys.argv[1]), loaded)
    shuffles(Path(sys.argv[1]), loaded)
