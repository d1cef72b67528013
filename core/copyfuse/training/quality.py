"""Learn what the checks know: cut-off endings, word associations and the readability rankers."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from itertools import combinations
from pathlib import Path
from typing import Any

from copyfuse.checks.checker import Checker
from copyfuse.checks.endings import ending_features
from copyfuse.checks.reading import Reading
from copyfuse.checks.scores.features import OF_SENTENCES, passage_features, story_features
from copyfuse.checks.scores.impression import STATE
from copyfuse.checks.weights import QualityWeights
from copyfuse.learning.loglinear import Decision, Option, Prior, fit_weights, yes_or_no
from copyfuse.models.language_model import LanguageModel
from copyfuse.models.parse_cache import ParseCache
from copyfuse.models.parser import Parser
from copyfuse.progress import Progress, unreported
from copyfuse.training.associations import followers, topics
from copyfuse.training.corpora import Row, read_rows

Features = dict[str, float]
Pair = tuple[Features, Features]  # the better, then the worse

# These articles are shuffled. Associations come from the rest, or they would seem too reliable.
_SHUFFLED_ARTICLES = 40
_EXCERPTS = (4, 8, 16)
_REGULARISATION = 0.01
_OF_AN_ENDING = Prior(0.5**0.5)
_SAY_OF_A_STATE = 0.2  # beside another feature: there are hundreds, and they would overfit
_GAPS = (0.0, 0.9, 1.5)
# Plain to any reader, but too rare in the rated summaries to be learned.
_SET_BY_HAND = {"continuity: opens on a pronoun": -1.0}


def train_quality(
    data_folder: Path,
    parser: Parser,
    language_model: LanguageModel,
    progress: Progress = unreported,
) -> dict[str, Any]:
    """The contents of `quality.json`. The same data always gives the same weights."""
    parses = ParseCache(parser, size=20_000)
    articles = training_articles(data_folder)
    progress("Learning how sentences end", 0, 0)
    parsed = [parses.parse_all(article) for article in articles[_SHUFFLED_ARTICLES:]]
    weights = QualityWeights(
        _endings([*(text for each in articles for text in each), *_short(data_folder)], parses),
        topics=topics(parsed),
        followers=followers(parsed),
    )
    checker = Checker(parses, language_model, weights)
    rows = read_rows(data_folder / "quality" / "summeval.train.jsonl")
    features = rated_features(rows, checker, progress)
    shuffles = list(shuffled_pairs(articles[:_SHUFFLED_ARTICLES], checker))
    fluent = [_only_of_sentences(each) for each in features]
    # The wider the gap in ratings, the surer the raters, and the more often a pair is counted.
    rated = [pair for gap in _GAPS for pair in rated_pairs(rows, features, "coherence", gap)]
    scores = {
        "coherence": rank([*rated, *shuffles], _REGULARISATION / len(_GAPS)),
        "flow": rank([(_only_of_order(a), _only_of_order(b)) for a, b in shuffles]),
        "fluency": rank(list(rated_pairs(rows, fluent, "fluency"))),
    }
    scores["coherence"] |= _SET_BY_HAND
    return asdict(replace(weights, scores=scores))


def training_articles(data_folder: Path) -> list[list[str]]:
    """OneStop's, less those that the checks are measured on."""
    measured = {path.stem.replace("_", "-", 1) for path in (data_folder / "articles").glob("*")}
    rows = read_rows(data_folder / "ordering" / "onestop.train.jsonl")
    return [row["sentences"] for row in rows if row["id"] not in measured]


def _short(data_folder: Path) -> list[str]:
    """Short whole sentences. The articles have few, so shortness itself would pass for a cut."""
    names = ("onestop.train.jsonl", "wikisplit.train.jsonl.gz")
    rows = [row for name in names for row in read_rows(data_folder / "fusion" / name)]
    return [text for row in rows for text in row["sources"] if len(text.split()) <= 10][:2000]


def _endings(texts: Sequence[str], parses: ParseCache) -> Features:
    """Tell published sentences from the same ones cut at a random word."""
    chance = random.Random(0)
    whole = [text for text in texts if text.endswith(".") and len(text.split()) > 2]
    long = [text.split() for text in whole if len(text.split()) > 10]
    cut = [" ".join(words[: chance.randrange(3, len(words) - 1)]) for words in long]
    cut = [text.rstrip(",;:–— .") + "." for text in cut]
    features = [ending_features(sentence) for sentence in parses.parse_all([*whole, *cut])]
    seen = Counter(name for each in features for name in each)
    decisions = [
        yes_or_no({name: 1 for name in each if seen[name] > 1}, number >= len(whole))
        for number, each in enumerate(features)
    ]
    learned = fit_weights(decisions, lambda _: _OF_AN_ENDING)
    return {name: round(weight, 2) for name, weight in learned.items() if abs(weight) > 0.05}


def rated_features(
    rows: Sequence[Row], checker: Checker, progress: Progress = unreported
) -> list[Features]:
    features = []
    for done, row in enumerate(rows):
        progress("Learning readability", done, len(rows))
        story = checker.read(row["text"])
        features.append(story_features(story))
    return features


def rated_pairs(
    rows: Sequence[Row], features: Sequence[Features], rating: str, gap: float = 0
) -> Iterator[Pair]:
    """Every two summaries of one document whose ratings differ by more than `gap`."""
    documents = defaultdict(list)
    for row, each in zip(rows, features, strict=True):
        documents[row["doc"]].append((row[rating], each))
    for summaries in documents.values():
        for (one, first), (other, second) in combinations(summaries, 2):
            if abs(one - other) > gap:
                yield (first, second) if one > other else (second, first)


def shuffled_pairs(articles: Sequence[Sequence[str]], checker: Checker) -> Iterator[Pair]:
    chance = random.Random(0)
    for article in articles:
        for length in _EXCERPTS:
            for start in range(0, len(article) - length + 1, length):
                excerpt = list(article[start : start + length])
                original = order_features(checker.read(" ".join(excerpt)))
                for _ in range(2):
                    if (shuffled := chance.sample(excerpt, length)) != excerpt:
                        yield original, order_features(checker.read(" ".join(shuffled)))


def order_features(story: Reading) -> Features:
    """Without the language model's and the critic's, which are slow."""
    return passage_features(
        story, story.lines, [g for g in OF_SENTENCES if g[0] != "language model"]
    )


def _only_of_order(features: Features) -> Features:
    kept = (
        "continuity",
        "co-occurrence",
        "entity",
        "discourse",
        "Coh-Metrix: LSA",
        "Coh-Metrix: clo",
    )
    return {name: value for name, value in features.items() if name.startswith(kept)}


def _only_of_sentences(features: Features) -> Features:
    return {n: v for n, v in features.items() if n.startswith(("language model", "fluency"))}


def rank(pairs: Sequence[Pair], regularisation: float = _REGULARISATION) -> Features:
    """Weights under which the difference of two scores is the log-odds that the first is better."""
    squares: dict[str, float] = defaultdict(float)
    differing: Counter[str] = Counter()
    for better, worse in pairs:
        for name in {**better, **worse}:
            if difference := round(better.get(name, 0.0) - worse.get(name, 0.0), 9):
                squares[name] += difference**2
                differing[name] += 1

    def prior_of(name: str) -> Prior:
        """By its size where it differs, so that a rare feature is not blown up."""
        say = _SAY_OF_A_STATE if name.startswith(STATE) else 1
        size = squares[name] / differing[name] if differing[name] else 1.0
        return Prior(say * (2 * regularisation / size) ** 0.5)

    decisions = [Decision((Option(better, True), Option(worse, False))) for better, worse in pairs]
    return {name: round(weight, 4) for name, weight in fit_weights(decisions, prior_of).items()}
