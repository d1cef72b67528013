"""Sentences with the words that an editor deleted from them, to learn shortening from."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from copyfuse.editing.graph.choices import Choices
from copyfuse.editing.graph.model import Unit
from copyfuse.editing.proposals.passage import build_passage
from copyfuse.editing.scoring.cutting import CutFeatures
from copyfuse.engine import Engine
from copyfuse.text.diff import matches
from copyfuse.text.sentence import Sentence
from copyfuse.text.splitting import sentence_texts
from copyfuse.text.tokens import plain_words
from copyfuse.text.wording import count_words


@dataclass(frozen=True, eq=False)
class Deletion:
    reading: CutFeatures  # its limit is the length of the editor's version
    kept: frozenset[Unit]


def deletions(pairs: Iterable[tuple[str, str]], engine: Engine) -> Iterator[Deletion]:
    for source, shortened in pairs:
        limit = count_words(shortened)
        if 0 < limit < count_words(source):
            sentences = engine.parser.parse_all(sentence_texts(source))
            yield deletion(sentences, shortened, Choices(max_words=limit), engine)


def deletion(
    sentences: Sequence[Sentence], shortened: str, choices: Choices, engine: Engine
) -> Deletion:
    """The drafter is not asked, as an archive has thousands of these."""
    graph = build_passage(replace(engine, drafter=None), sentences, choices.reattachments)
    reading = CutFeatures.of(engine, graph, choices)
    return Deletion(reading, _kept(reading, shortened))


def _kept(reading: CutFeatures, shortened: str) -> frozenset[Unit]:
    """The units of which at least half the words are in the shortened text."""
    words = [(u, word) for u in reading.graph.units for word in plain_words(u.text)]
    shared = matches([word for _, word in words], plain_words(shortened))
    found = {at for start, _, size in shared for at in range(start, start + size)}
    balance = dict.fromkeys(reading.graph.units, 0)
    for at, (unit, _) in enumerate(words):
        balance[unit] += 1 if at in found else -1
    return frozenset(unit for unit, count in balance.items() if count >= 0)
