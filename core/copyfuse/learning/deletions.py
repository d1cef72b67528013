"""Sentences with the words that an editor deleted from them, to learn shortening from."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import groupby

from copyfuse.editing.graph.choices import Choices
from copyfuse.editing.graph.gaps import Gap
from copyfuse.editing.graph.model import Solution, Unit
from copyfuse.editing.scoring.cut_scores import path_features
from copyfuse.editing.scoring.cutting import Reading
from copyfuse.editing.shorten import read
from copyfuse.engine import Engine
from copyfuse.learning.resemblance import plain_words
from copyfuse.text.sentence import Sentence
from copyfuse.text.splitting import sentence_texts
from copyfuse.text.wording import count_words
from copyfuse.weights import Features


@dataclass(frozen=True, eq=False)
class Deletion:
    reading: Reading  # its limit is the length of the editor's version
    kept: frozenset[Unit]
    path: Mapping[Gap, Features]


def deletions(pairs: Iterable[tuple[str, str]], engine: Engine) -> Iterator[Deletion]:
    for source, shortened in pairs:
        limit = count_words(shortened)
        if 0 < limit < count_words(source):
            sentences = engine.parser.parse_all(sentence_texts(source))
            yield deletion(sentences, shortened, Choices(max_words=limit), engine)


def deletion(
    sentences: Sequence[Sentence], shortened: str, choices: Choices, engine: Engine
) -> Deletion:
    reading = read(engine, sentences, choices)
    return Deletion(reading, _kept(reading, shortened), path_features(reading))


def _kept(reading: Reading, shortened: str) -> frozenset[Unit]:
    """The units of which at least half the words are in the shortened text."""
    words = [(u, word) for u in reading.graph.units for word in plain_words(u.text)]
    matcher = SequenceMatcher(None, [w for _, w in words], plain_words(shortened), False)
    found = {
        at for start, _, size in matcher.get_matching_blocks() for at in range(start, start + size)
    }
    balance = dict.fromkeys(reading.graph.units, 0)
    for at, (unit, _) in enumerate(words):
        balance[unit] += 1 if at in found else -1
    return frozenset(unit for unit, count in balance.items() if count >= 0)


@dataclass(frozen=True, slots=True)
class CutParts:
    """What a shortening is scored on, besides its arcs."""

    words: list[Unit]  # kept
    ties: list[Unit]  # the heads of the phrases that were cut
    gaps: list[Gap]


def cut_parts(example: Deletion, solution: Solution) -> CutParts:
    reading, units = example.reading, example.reading.graph.units
    present = {arc.dependent for arc in solution.arcs} | solution.spoken
    held = present | {unit for arc in solution.arcs for unit in arc.excludes}
    runs = (
        list(run)
        for (_, stays), run in groupby(units, lambda u: (u.source, u in present))
        if not stays
    )
    return CutParts(
        [unit for unit in units if unit in solution.spoken],
        [u for u in reading.ties if u not in held and reading.forest.parents[u] in present],
        [gap for run in runs if (gap := (run[0], run[-1])) in example.path],
    )
