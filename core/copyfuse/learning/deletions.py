"""Sentences with the words that an editor deleted from them, to learn shortening from."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path

from copyfuse.engine import Engine
from copyfuse.graph.choices import Choices
from copyfuse.graph.gaps import Gap
from copyfuse.graph.model import Features, Unit
from copyfuse.learning.corpora import read_rows
from copyfuse.scoring.cut_scores import path_features
from copyfuse.scoring.cutting import Reading
from copyfuse.shortening.pipeline import read
from copyfuse.text.sentence import Sentence
from copyfuse.text.splitting import split_sentences
from copyfuse.text.wording import count_words

_WORD = re.compile(r"\w+")
_LEAST_SHARE = 0.4  # a smaller part of a sentence is a piece of it, not a shortening


@dataclass(frozen=True, eq=False)
class Deletion:
    reading: Reading  # its limit is the length of the editor's version
    kept: frozenset[Unit]
    path: Mapping[Gap, Features]


def compression_pairs(path: Path) -> list[tuple[str, str]]:
    return [(row["source"], row["references"][0]) for row in read_rows(path)]


def pairs_from_splits(path: Path) -> Iterator[tuple[str, str]]:
    """Where a sentence was split in two, the first half is often the sentence with words cut."""
    for row in read_rows(path):
        whole, first = row["references"][0], row["sources"][0]
        words, wanted = _WORD.findall(whole.lower()), _WORD.findall(first.lower())
        remaining = iter(words)
        if _LEAST_SHARE * len(words) <= len(wanted) < len(words) and all(
            w in remaining for w in wanted
        ):
            yield whole, first


def deletions(pairs: Iterable[tuple[str, str]], engine: Engine) -> Iterator[Deletion]:
    for source, shortened in pairs:
        limit = count_words(shortened)
        if 0 < limit < count_words(source):
            texts = [source[start:end] for start, end in split_sentences(source)]
            sentences = engine.parser.parse_all(texts)
            yield deletion(sentences, shortened, Choices(max_words=limit), engine)


def deletion(
    sentences: Sequence[Sentence], shortened: str, choices: Choices, engine: Engine
) -> Deletion:
    reading = read(engine, sentences, choices)
    return Deletion(reading, _kept(reading, shortened), path_features(reading))


def _kept(reading: Reading, shortened: str) -> frozenset[Unit]:
    """The units of which at least half the words are in the shortened text."""
    words = [(u, word) for u in reading.graph.units for word in _WORD.findall(u.text.lower())]
    matcher = SequenceMatcher(None, [w for _, w in words], _WORD.findall(shortened.lower()), False)
    found = {
        at for start, _, size in matcher.get_matching_blocks() for at in range(start, start + size)
    }
    balance = dict.fromkeys(reading.graph.units, 0)
    for at, (unit, _) in enumerate(words):
        balance[unit] += 1 if at in found else -1
    return frozenset(unit for unit, count in balance.items() if count >= 0)
