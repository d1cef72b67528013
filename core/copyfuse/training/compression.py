"""Learn the two rival ways to shorten: the CRF over words, and the tree's MaxEnt."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from copyfuse.editing.scoring.tagging import FATES, node_traits, traits
from copyfuse.engine import Engine
from copyfuse.learning.deletions import Deletion, deletions
from copyfuse.learning.loglinear import Decision, Option, Prior, fit_weights
from copyfuse.progress import Progress, unreported
from copyfuse.training.corpora import compression_pairs, pairs_from_splits

_DECIMALS = 3
_OF_A_TRAIT = Prior(0.2**0.5)
_LEAST_WEIGHT = 0.03  # keeps the shipped file small


def train_compression(
    data_folder: Path, engine: Engine, progress: Progress = unreported
) -> dict[str, float]:
    """From shippable corpora alone. The same every time."""
    pairs = compression_pairs(Path(data_folder) / "compression" / "onestop.train.jsonl")
    pairs += pairs_from_splits(Path(data_folder) / "fusion" / "onestop.train.jsonl")
    examples: list[Deletion] = []
    for done, pair in enumerate(pairs):
        progress("Reading the shortened sentences", done, len(pairs))
        examples += deletions([pair], engine)
    return train_on(examples)


def train_on(examples: Sequence[Deletion]) -> dict[str, float]:
    learned = train_tagger(examples) | train_tree(examples)
    rounded = {name: round(value, _DECIMALS) for name, value in sorted(learned.items())}
    return {name: value for name, value in rounded.items() if value}


def train_tagger(examples: Sequence[Deletion]) -> dict[str, float]:
    import pycrfsuite

    trainer = pycrfsuite.Trainer(
        params={"c1": 1.0, "c2": 2.0, "max_iterations": 100}, verbose=False
    )
    for example in examples:
        forest = example.reading.forest
        for units in map(forest.phrase, forest.tops):
            stays = [unit in example.kept for unit in units]
            tags = [
                ("I" if before else "B") if now else "O"
                for before, now in zip([False, *stays], stays, strict=False)
            ]
            trainer.append([traits(example.reading, unit) for unit in units], tags)
    with TemporaryDirectory() as folder:
        trainer.train(model := str(Path(folder) / "model"))
        tagger = pycrfsuite.Tagger()
        with tagger.open(model):
            learned = tagger.info()
    weights = {f"crf {tag}:{trait}": w for (trait, tag), w in learned.state_features.items()}
    return weights | {f"crf {a}>{b}": w for (a, b), w in learned.transitions.items()}


def train_tree(examples: Sequence[Deletion]) -> dict[str, float]:
    decisions = [
        Decision([Option({f"maxent {each}:{t}": 1 for t in found}, each == fate) for each in FATES])
        for example in examples
        for found, fate in _nodes(example)
    ]
    learned = fit_weights(decisions, lambda _: _OF_A_TRAIT)
    return {name: weight for name, weight in learned.items() if abs(weight) >= _LEAST_WEIGHT}


def _nodes(example: Deletion) -> Iterator[tuple[list[str], str]]:
    """The nodes that the search would have to settle: the dependents of what is kept in part."""
    forest, (whole, part, gone) = example.reading.forest, FATES
    for head in forest.units:
        if head in example.kept and not example.kept.issuperset(forest.phrase(head)):
            fate = ""
            for unit in forest.children(head):
                found = node_traits(example.reading, unit, fate)
                stays = [u in example.kept for u in forest.phrase(unit)]
                fate = whole if all(stays) else part if unit in example.kept else gone
                yield found, fate
