"""Learn how much each kind of overlap says that two sentences report the same thing.

No corpus of overlapping reports may be shipped from, so reports are derived from OneStopEnglish:
an article, and retellings of it made of the sentences that teachers rewrote, with words left out.
"""

import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from pathlib import Path

from copyfuse.engine import Engine
from copyfuse.learning.loglinear import Prior, fit_weights, yes_or_no
from copyfuse.progress import Progress, unreported
from copyfuse.reports.similarity import features
from copyfuse.text.sentence import Sentence
from copyfuse.training.corpora import read_rows

# Retellings of one article cannot show that separate reports all open on the same news, or that
# they name one event in different words. These weights are set by hand, and are not learned.
HAND_SET = {"paraphrase": 1.5, "main events": 1.0, "main news": 1.0, "openings": 1.5}
_OVERLAP, _BIAS = Prior(0.5**0.5, least=0.0), Prior(100.0)  # no overlap may count against a pair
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
    decisions = []
    for done, rows in enumerate(longest):
        progress(_STEP, done, len(longest))
        told = engine.parser.parse_all(row["references"][0] for row in rows)
        retold = engine.parser.parse_all(" ".join(row["sources"]) for row in rows)
        for share in _SHARES_KEPT:
            reports = [told, list(_reworded(retold, share, chance))]
            found = {n: v for n, v in features(reports, engine.vectors.of) if n not in HAND_SET}
            for one, other in product(range(len(told)), repeat=2):
                overlaps = {name: table[one, len(told) + other] for name, table in found.items()}
                decisions.append(yes_or_no({**overlaps, "bias": 1.0}, one == other))
    progress(_STEP, len(longest), len(longest))
    learned = fit_weights(decisions, lambda name: _BIAS if name == "bias" else _OVERLAP)
    return {name: round(weight, 2) for name, weight in learned.items()} | HAND_SET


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
