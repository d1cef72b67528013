"""Learn the weights for shortening: the joint model, the CRF and the tree's MaxEnt."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from copyfuse.editing.graph.model import Solution, Unit
from copyfuse.editing.scoring.cut_priors import CUT_PRIORS, FIXED
from copyfuse.editing.scoring.cut_scores import joint_scores
from copyfuse.editing.scoring.scores import Scores
from copyfuse.editing.scoring.tagging import FATES, node_traits, traits
from copyfuse.editing.solving import search
from copyfuse.engine import Engine
from copyfuse.learning.deletions import (
    Deletion,
    cut_parts,
    deletions,
)
from copyfuse.progress import Progress, unreported
from copyfuse.text.wording import count_words
from copyfuse.training import perceptron
from copyfuse.training.corpora import compression_pairs, pairs_from_splits
from copyfuse.weights import Features, Weights

# The shippable editors mostly cut off the ends of sentences, so they may only nudge the priors.
_SHIPPED_RATE = 0.004
_EPOCHS = 2
_DECIMALS = 3
_LEAST_WEIGHT = 0.03  # keeps the shipped file small


def train_compression(
    data_folder: Path, engine: Engine, progress: Progress = unreported
) -> dict[str, float]:
    """All of `compression.json`, from shippable corpora alone. The same every time."""
    pairs = compression_pairs(Path(data_folder) / "compression" / "onestop.train.jsonl")
    pairs += pairs_from_splits(Path(data_folder) / "fusion" / "onestop.train.jsonl")
    return train_on(list(deletions(pairs, engine)), _SHIPPED_RATE, progress)


def train_on(
    examples: Sequence[Deletion], rate: float, progress: Progress = unreported
) -> dict[str, float]:
    learned = {**CUT_PRIORS.values, **train_tagger(examples), **train_tree(examples)}
    learned |= train_joint(examples, Weights(learned), rate, progress=progress)
    rounded = {name: round(value, _DECIMALS) for name, value in sorted(learned.items())}
    return {name: value for name, value in rounded.items() if value}


def best_tree(example: Deletion, scores: Scores) -> Solution | None:
    program = search.build(example.reading.graph, example.reading.choices)
    search.maximise(program, scores)
    return search.solve(program)


def train_joint(
    examples: Sequence[Deletion],
    start: Weights,
    rate: float,
    decode: Callable[[Deletion, Scores], Solution | None] = best_tree,
    progress: Progress = unreported,
) -> dict[str, float]:
    """Learn towards the nearest sentence to the editor's that `decode` can reach."""
    oracles = {example: decode(example, _closeness(example)) for example in examples}

    def mistake(example: Deletion, weights: Weights) -> perceptron.Mistake | None:
        predicted = decode(example, joint_scores(example.reading, example.path, weights))
        oracle = oracles[example]
        assert oracle and predicted
        worse = _agreement(example, oracle) > _agreement(example, predicted)
        return perceptron.Mistake(_features(example, predicted), _features(example, oracle), worse)

    reachable = [example for example in examples if oracles[example]]
    return perceptron.train(
        reachable,
        mistake,
        start,
        fixed=set(FIXED),
        epochs=_EPOCHS,
        rate=rate,
        on_step=partial(progress, "Learning to shorten"),
    )


def _closeness(example: Deletion) -> Scores:
    """Scores whose best tree is the nearest to the editor's that the guards allow."""
    graph = example.reading.graph
    return Scores(
        arcs={arc: -0.01 * bool(arc.features) for arc in graph.arcs},
        spoken={u: count_words(u.text) * (1.0 if u in example.kept else -0.5) for u in graph.units},
        lost=dict.fromkeys(graph.echoes, 0.0),
        gaps=dict.fromkeys(example.path, 0.0),
    )


def _agreement(example: Deletion, solution: Solution) -> float:
    def size(units: frozenset[Unit]) -> int:
        return sum(count_words(unit.text) for unit in units)

    return size(example.kept & solution.spoken) / max(1, size(example.kept) + size(solution.spoken))


def _features(example: Deletion, solution: Solution) -> Features:
    parts, total = cut_parts(example, solution), Counter[str]()
    for arc in solution.arcs:
        total.update(arc.features)
    for unit in parts.words:
        total.update(example.reading.words[unit])
    for unit in parts.ties:
        total.subtract(example.reading.ties[unit])
    for gap in parts.gaps:
        total.update(example.path[gap])
    return total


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
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.linear_model import LogisticRegression

    nodes = [node for example in examples for node in _nodes(example)]
    vectorizer = DictVectorizer()
    table = vectorizer.fit_transform(dict.fromkeys(found, 1) for found, _ in nodes)
    model = LogisticRegression(C=0.2, fit_intercept=False, max_iter=300)
    model.fit(table, [fate for _, fate in nodes])
    return {
        f"maxent {fate}:{trait}": float(weight)
        for fate, row in zip(model.classes_, model.coef_, strict=True)
        for trait, weight in zip(vectorizer.feature_names_, row, strict=True)
        if abs(weight) >= _LEAST_WEIGHT
    }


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
