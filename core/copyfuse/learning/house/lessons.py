"""Turn one edit into a lesson: the ways the engine could have made it, and the nearest of them."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from copyfuse.editing.fuse import fuse_sentences
from copyfuse.editing.graph.choices import NO_CHOICES, ArcKind, Choices
from copyfuse.editing.graph.model import Graph, Solution, Unit
from copyfuse.editing.scoring.cut_scores import joint_scores
from copyfuse.editing.scoring.scores import Scores, plan_candidate
from copyfuse.editing.solving import search
from copyfuse.editing.wording.write import drafts
from copyfuse.engine import Engine
from copyfuse.learning.deletions import deletion
from copyfuse.learning.house.profile import MOST_RIVALS, Lesson, Rival
from copyfuse.learning.house.tastes import TASTES, Task, task_of
from copyfuse.learning.house.weighing import HouseWeights, open_to_taste
from copyfuse.learning.resemblance import joins_alike, similarity
from copyfuse.text.digests import digest
from copyfuse.text.sentence import Sentence
from copyfuse.text.wording import count_words
from copyfuse.weights import Features, Weights

Pause = Callable[[], None]  # called between solves; raising from it cancels

NEAR_ENOUGH = 0.5  # further than this from every rival, a sentence was rewritten
_VERSIONS = 10
_FAR_BEHIND = 9.0  # no taste could bring such a tree to the front
_TRIAL_TASTES = 4
_LEANINGS = (1.0, 20.0)  # for each word that the editor kept
_DECIMALS = 3


@dataclass(frozen=True, slots=True)
class Example:
    """`sources` became `written`."""

    task: Task
    sources: tuple[str, ...]
    written: str
    story: str = ""
    choices: Choices = NO_CHOICES
    sentences: tuple[Sentence, ...] = ()  # the sources as they were parsed, if they have been

    @property
    def mark(self) -> str:
        """The same for the same sources, so that second thoughts replace the first."""
        return digest(" ".join(" ".join((self.task, *self.sources)).split()))[:8]


@dataclass(frozen=True, slots=True)
class _Way:
    score: float
    tastes: Features
    nearness: float


def lesson_from(example: Example, engine: Engine, pause: Pause) -> Lesson | None:
    """None if the editor's sentence is out of reach, or if taste had no part in it.

    It is the same whichever profile the engine has.
    """
    engine = replace(engine, weights=Weights(engine.weights.values))
    sentences = example.sentences or tuple(engine.parser.parse_all(example.sources))
    pause()
    find = _fusions if example.task is Task.FUSION else _cuts
    ways = sorted(find(example, sentences, engine, pause), key=lambda w: (-w.nearness, -w.score))
    if not ways or ways[0].nearness < NEAR_ENOUGH:
        return None
    ways = [ways[0], *sorted(ways[1:], key=lambda way: -way.score)][:MOST_RIVALS]
    names = sorted({name for way in ways for name in way.tastes})
    shared = {name: min(way.tastes.get(name, 0.0) for way in ways) for name in names}
    rivals: list[Rival] = []
    for way in ways:
        own = {name: round(way.tastes.get(name, 0.0) - shared[name], _DECIMALS) for name in names}
        rival = Rival(
            round(way.score - ways[0].score, _DECIMALS),
            {name: value for name, value in own.items() if value},
            way.nearness == ways[0].nearness,
        )
        rivals += [rival] * (rival not in rivals)
    if all(rival.chosen or rival.tastes == rivals[0].tastes for rival in rivals):
        return None
    return Lesson(example.mark, example.task, tuple(rivals))


def _fusions(
    example: Example, sentences: Sequence[Sentence], engine: Engine, pause: Pause
) -> Iterator[_Way]:
    asked = example.choices
    # A corrected parse, or a merge that the engine had missed, is a fact and not a taste.
    facts = Choices(
        pins=frozenset(key for key in asked.pins if key.kind is ArcKind.MERGE),
        reattachments=asked.reattachments,
    )
    usual = fuse_sentences(engine, sentences, facts, versions=_VERSIONS)

    def nearness(text: str) -> float:
        alike = joins_alike(text, example.written, example.sources)
        return similarity(text, example.written) if alike else 0.0

    # The editor's own sentence may be too far down the list to have come before the critic.
    nearest = max(usual.graph.plans, key=lambda p: nearness(p.text))
    steerings = (
        replace(facts, pins=asked.pins, forbids=asked.forbids),
        replace(facts, pins=facts.pins | {join.key for join in nearest.joins}),
    )
    versions = list(usual.versions)
    for steering in steerings:
        pause()
        versions += fuse_sentences(engine, sentences, steering, versions=1).versions
    for text, version in {version.text: version for version in versions}.items():
        tastes = _total(open_to_taste(plan_candidate(plan)) for plan in version.solution.plans)
        yield _Way(version.solution.score, tastes, nearness(text))


def _best_trees(
    graph: Graph, choices: Choices, scores: Scores, count: int, pause: Pause
) -> Iterator[Solution]:
    pause()
    program = search.build(graph, choices)
    search.maximise(program, scores)
    best = None
    while count and (tree := search.solve(program)):
        best = best or tree
        if tree.score < best.score - _FAR_BEHIND:
            return
        yield tree
        pause()
        count -= 1
        if count:
            search.rule_out(program, tree)


def _cuts(
    example: Example, sentences: Sequence[Sentence], engine: Engine, pause: Pause
) -> Iterator[_Way]:
    asked, weights = example.choices, engine.weights
    choices = Choices(
        max_words=count_words(example.written),
        focus=asked.focus,
        reattachments=asked.reattachments,
    )
    cut = deletion(sentences, example.written, choices, engine)
    reading, graph = cut.reading, cut.reading.graph
    shipped = joint_scores(reading, weights)
    trials = (joint_scores(reading, trial) for trial in _trial_weights(example, weights))
    seen = set()
    for scores in chain([shipped], _leaning_to(cut.kept, shipped), trials):
        for tree in _best_trees(graph, choices, scores, 2 if scores is shipped else 1, pause):
            if tree.spoken not in seen:
                seen.add(tree.spoken)
                words = [unit for unit in graph.units if unit in tree.spoken]
                score = sum(map(shipped.spoken.__getitem__, words))
                score += sum(map(shipped.gaps.__getitem__, tree.gaps))
                weighed = [reading.words[u] for u in words] + [reading.gaps[g] for g in tree.gaps]
                text = drafts(graph, tree, choices)[0].wording.text
                tastes = _total(map(open_to_taste, weighed))
                yield _Way(score, tastes, similarity(text, example.written))
        if not seen:  # the guards allow nothing so short
            return


def _leaning_to(kept: frozenset[Unit], shipped: Scores) -> Iterator[Scores]:
    """The nearest cut of all may leave room unused, which no taste could bring the solver to do."""
    for leaning in _LEANINGS:
        spoken = {
            unit: worth + leaning * count_words(unit.text) * (unit in kept)
            for unit, worth in shipped.spoken.items()
        }
        yield replace(shipped, spoken=spoken)


def _trial_weights(example: Example, shipped: Weights) -> Iterator[Weights]:
    """Random tastes turn up the cuts that a learned one might make, as runners-up would not."""
    dice = random.Random(example.mark)
    names = [name for name in TASTES if task_of(name) is Task.SHORTENING]
    for _ in range(_TRIAL_TASTES):
        yield HouseWeights(shipped.values, {n: dice.gauss(0, 2 * TASTES[n].spread) for n in names})


def _total(parts: Iterable[Features]) -> Features:
    total: Counter[str] = Counter()
    for part in parts:
        total.update(part)
    return total
