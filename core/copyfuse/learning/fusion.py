"""Learn how writers fuse: first the weights of the tree, then those that rank its wordings."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from copyfuse.engine import Engine
from copyfuse.graph.build import build_graph
from copyfuse.graph.choices import NO_CHOICES
from copyfuse.graph.labels import Join
from copyfuse.graph.model import Features, Graph, Solution
from copyfuse.learning import alignment, perceptron
from copyfuse.learning.corpora import read_rows
from copyfuse.learning.perceptron import Mistake
from copyfuse.learning.resemblance import joins_alike, plain_words, similarity
from copyfuse.progress import Progress, unreported
from copyfuse.scoring.hand_set import FIXED, HAND_SET
from copyfuse.scoring.scores import Scores, score_graph, word_features
from copyfuse.scoring.weights import Weights
from copyfuse.solving import search
from copyfuse.text.sentence import Sentence
from copyfuse.versions import find_drafts
from copyfuse.wording.ranking import fluency_features, layout_features, shortlist
from copyfuse.wording.write import drafts

_CORPORA = ("onestop.train.jsonl", "wikisplit.train.jsonl.gz")
# A reference that no tree comes this close to was rewritten, and teaches nothing about joining.
_REACHABLE = 0.8
# An encyclopaedia's habits, which an editor would mend.
_HABITS = {"subject said again", "description as an afterthought", "needless copula"}
_TREE_RATE, _WORDING_RATE = 0.03, 0.002
_RANKED_EXAMPLES, _RANKED_TREES = 900, 5
_REACH_IN_TRAINING = 1.5  # wider than in use, as the weights that bound it are being learned
_MOST_LOSS = 3.0  # so that one odd reference cannot outvote many


@dataclass(frozen=True, eq=False)
class Example:
    graph: Graph
    reference: str
    closeness: Scores
    oracle: Solution


def train_fusion(
    data_folder: Path, engine: Engine, progress: Progress = unreported
) -> dict[str, float]:
    """The contents of `fusion.json`. The same data always gives the same weights."""
    rows = [row for name in _CORPORA for row in read_rows(data_folder / "fusion" / name)]
    pairs = [(row["sources"], row["references"][0]) for row in rows if not row["novel_words"]]
    examples = list(usable_examples(pairs, engine, progress))
    learned = train_trees(examples, HAND_SET, progress)
    learned |= train_ranking(
        examples[-_RANKED_EXAMPLES:], HAND_SET | Weights(learned), engine, progress
    )
    return {name: value for name, value in sorted(learned.items()) if value}


def usable_examples(
    pairs: Sequence[tuple[Sequence[str], str]], engine: Engine, progress: Progress = unreported
) -> Iterator[Example]:
    for done, (sources, written) in enumerate(pairs):
        progress("Finding the writers’ trees", done, len(pairs))
        if (
            plain_words(written) == plain_words(" ".join(sources))
            or similarity(" ".join(sources), written) < _REACHABLE - 0.1
        ):
            continue
        *sentences, reference = engine.parser.parse_all([*sources, written])
        if is_badly_joined(reference):
            continue
        graph = build_graph(sentences, engine.parser.vector, NO_CHOICES)
        closeness = alignment.negated_loss(graph, alignment.read_target(graph.forest, reference))
        oracle = _best_tree(graph, closeness)
        if any(arc.label == Join.SEMICOLON for arc in oracle.arcs):
            continue  # the nearest tree to any joint that Copyfuse cannot make
        if any(_HABITS & arc.features.keys() for arc in oracle.arcs):
            continue
        if any(
            _reaches(d.wording.text, written, sources) for d in drafts(graph, oracle, NO_CHOICES)
        ):
            yield Example(graph, written, closeness, oracle)


def _reaches(text: str, written: str, sources: Sequence[str]) -> bool:
    """Whether the text is near the writer's, and joins where and as the writer did."""
    return similarity(text, written) >= _REACHABLE and joins_alike(text, written, sources)


def is_badly_joined(reference: Sentence) -> bool:
    """A comma splice, two sentences run together, or a subject needlessly said again."""
    root = reference.root
    spliced = any(
        clause.index < root.index
        and reference.norm_at(reference.phrase(clause)[-1].index + 1) == ","
        and root.lemma != "say"
        for clause in reference.children(root, "ccomp")
    )
    unjoined = re.search(
        r"[a-z]{3}[.!?] ?[A-Z]|, (?:however|he|she|it|they),? (?:\w+ )?(?:is|was|has)\b.*\.$",
        reference.text,
    )
    subject = reference.child(root, "nsubj", "nsubjpass")
    again = subject and any(
        (own := reference.child(clause, "nsubj", "nsubjpass")) and own.norm == subject.norm
        for clause in reference.children(root, "conj")
    )
    return (
        spliced or bool(again) or bool(unjoined and not reference.children(root, "advcl", "prep"))
    )


def train_trees(
    examples: Sequence[Example],
    start: Weights,
    progress: Progress = unreported,
    rate: float = _TREE_RATE,
    epochs: int = 3,
) -> dict[str, float]:
    def mistake(example: Example, weights: Weights) -> Mistake:
        graph = example.graph
        predicted = _best_tree(graph, score_graph(graph, NO_CHOICES, weights))
        loss = min(alignment.loss(predicted, example.oracle, example.closeness), _MOST_LOSS)
        return Mistake(tree_features(graph, predicted), tree_features(graph, example.oracle), loss)

    return perceptron.train(
        examples,
        mistake,
        start,
        fixed=FIXED.keys(),
        epochs=epochs,
        rate=rate,
        on_step=lambda done, total: progress("Learning to join", done, total),
    )


def train_ranking(
    examples: Sequence[Example], start: Weights, engine: Engine, progress: Progress = unreported
) -> dict[str, float]:
    """The weights of layout and fluency, with the tree's own score held as it is."""
    contests = []
    for done, example in enumerate(examples):
        progress("Listening to wordings", done, len(examples))
        scores = score_graph(example.graph, NO_CHOICES, start)
        found = find_drafts(example.graph, scores, NO_CHOICES, _RANKED_TREES)
        _, close = shortlist(found, start, _REACH_IN_TRAINING)
        closeness = [similarity(draft.wording.text, example.reference) for draft in close]
        if engine.language_model and len(set(closeness)) > 1:
            heard = fluency_features(close, engine.language_model)
            features = [
                {"tree": d.solution.score, **layout_features(d), **h}
                for d, h in zip(close, heard, strict=True)
            ]
            contests.append(list(zip(features, closeness, strict=True)))

    def mistake(contest: list[tuple[dict[str, float], float]], weights: Weights) -> Mistake:
        chosen = max(contest, key=lambda entry: weights.score(entry[0]))
        best = max(contest, key=lambda entry: entry[1])
        return Mistake(chosen[0], best[0], float(best[1] > chosen[1]))

    own = {name: value for name, value in start.values.items() if name.startswith("wording:")}
    return perceptron.train(
        contests,
        mistake,
        Weights(own | {"tree": 1}),
        fixed={"tree", *FIXED},
        epochs=10,
        rate=_WORDING_RATE,
    )


def tree_features(graph: Graph, solution: Solution) -> Features:
    total: Counter[str] = Counter()
    spoken = (
        word_features(graph, unit, NO_CHOICES) for unit in graph.units if unit in solution.spoken
    )
    for features in (*(arc.features for arc in solution.arcs), *spoken):
        total.update(features)
    return total


def _best_tree(graph: Graph, scores: Scores) -> Solution:
    program = search.build(graph, NO_CHOICES)
    search.maximise(program, scores)
    solution = search.solve(program)
    assert solution, "a plain join always exists"
    return solution
