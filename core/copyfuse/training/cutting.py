"""Learn what a gap's features are worth, and put a price on the words that a cut loses."""

from collections import Counter
from collections.abc import Iterator, Sequence

from copyfuse.editing.graph.choices import NO_CHOICES
from copyfuse.editing.judging.cuts import verdict_features
from copyfuse.editing.proposals.gaps import gaps_left_by
from copyfuse.editing.proposals.passage import build_passage
from copyfuse.editing.scoring.cutting import CutFeatures
from copyfuse.engine import Engine
from copyfuse.progress import Progress
from copyfuse.training.printability import Marked, odds_of_printing
from copyfuse.training.rows import Row

_WORDS_A_LOG_ODDS = 16.0  # an ordinary word is worth about 1.5
_ANY_CUT = "cut:any"
# What marks cannot teach: they say whether a cut is printable, and not how much it has lost.
PRICES = {
    "cut word": 0.5,
    "cut word:outlasts the first turn": 0.8,
    "cut word:outlasts the second turn": 0.8,
    "cut word:outlasts the last turn": 0.6,
    "cut word:on the focus": 12.0,
    "cut word:important in the story": 0.4,
    "cut word:repeats the story": -2.0,
    "cut critic:false": -80.0,
    "cut fusion:scale": 3.5,
    "cut fusion:first sentence": 0.8,
    "cut fusion:said twice": 1.5,
    "multi:maxent": 1.0,
    "multi:length": 1.5,
    "multi:relevance": 1.0,
    "multi:importance": 0.3,
    "multi:redundancy": -0.5,
    "multi:fluency": 0.05,
}


def train_cutting(rows: Sequence[Row], engine: Engine, progress: Progress) -> dict[str, float]:
    marked: list[Marked] = []
    for done, row in enumerate(rows):
        progress("Reading the marked cuts", done, len(rows))
        marked += marked_cuts(row, engine)
    return weights_from(marked)


def marked_cuts(row: Row, engine: Engine) -> Iterator[Marked]:
    """Those of the row's marked sentences that the engine could write."""
    graph = build_passage(engine, engine.parser.parse_all(row.sources))
    reading, proposed = CutFeatures.of(engine, graph, NO_CHOICES), {g.units: g for g in graph.gaps}
    verdicts = engine.critic.judge(row.sources, [mark.text for mark in row.marks], True)
    for mark, faults in zip(row.marks, verdicts, strict=True):
        gaps = gaps_left_by(graph.forest, mark.text)
        if faults and gaps and all(units in proposed for units in gaps):
            features = Counter({_ANY_CUT: 1.0, **verdict_features(faults)})
            for units in gaps:
                features.update(reading.gaps[proposed[units]].features)
            yield features, mark


def weights_from(marked: Sequence[Marked]) -> dict[str, float]:
    odds = odds_of_printing(marked)
    names = sorted({*odds, *PRICES} - {_ANY_CUT})
    return {n: round(_WORDS_A_LOG_ODDS * odds.get(n, 0.0) + PRICES.get(n, 0.0), 3) for n in names}
