"""How likely two sentences are to report the same thing, after SimFinder (Hatzivassiloglou et al.
2001): shared words, pairs of words, names, figures and events, weighed by a log-linear model.

Every feature is a matrix over all the sentences, so that a hundred reports take seconds.
"""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from importlib.resources import files
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import expit

from copyfuse.language.likeness import Vectors, mean_the_same, near_words
from copyfuse.language.terms import is_event, term, terms
from copyfuse.reports.cancelling import CancelCheck, unstopped
from copyfuse.text.sentence import Sentence, Word

Matrix = NDArray[np.float32]

_NEIGHBOURS = 6  # for each word, how many of the nearest are looked up in WordNet
# Added to a sentence's length, so that two words in common do not make short sentences alike.
_DAMPING = 2.0


@cache
def shipped_weights() -> dict[str, float]:
    text = (files("copyfuse_resources") / "themes.json").read_text(encoding="utf-8")
    weights: dict[str, float] = json.loads(text)
    return weights


def similarity(
    reports: Sequence[Sequence[Sentence]],
    vectors: Vectors,
    weights: Mapping[str, float] | None = None,
    check_cancel: CancelCheck = unstopped,
) -> Matrix:
    """A probability for each pair of sentences, numbered through all the reports."""
    weights = weights or shipped_weights()
    size = sum(map(len, reports))
    odds = np.full((size, size), weights["bias"], dtype=np.float32)
    for name, values in features(reports, vectors, check_cancel):
        check_cancel()
        odds += weights.get(name, 0.0) * values
    expit(odds, out=odds)
    return odds


def features(
    reports: Sequence[Sequence[Sentence]], vectors: Vectors, check_cancel: CancelCheck = unstopped
) -> Iterator[tuple[str, Matrix]]:
    sentences = [sentence for report in reports for sentence in report]
    said = [terms(sentence) for sentence in sentences]
    columns = _numbered(said)
    words = _table(said, columns)
    alike = _paraphrases(columns, vectors, check_cancel)

    def only(wanted: Callable[[Word], bool]) -> sparse.csr_array:
        rows = [[term(w) for w in s.words if term(w) and wanted(w)] for s in sentences]
        return _table(rows, columns)

    rarity = np.log((1 + len(sentences)) / (1 + words.sum(axis=0))).astype(np.float32) + 1
    yield "rare words", _cosine(words * rarity)
    yield "words", _cosine(words)
    pairs = [[" ".join(pair) for pair in pairwise(row)] for row in said]
    yield "word pairs", _cosine(_table(pairs, _numbered(pairs)))
    yield "names", _cosine(only(lambda word: word.pos == "PROPN"))
    yield "figures", _cosine(only(lambda word: word.pos == "NUM"))

    heard = (words @ alike).minimum(1)  # each sentence's words and their paraphrases
    yield "paraphrase", _coverage(words, heard)
    events = only(is_event)
    yield "events", _coverage(events, heard)

    # An event that most reports tell is one event; one that few tell may be several.
    owners = np.repeat(np.arange(len(reports)), [len(report) for report in reports])
    by_report = _table([[str(o)] for o in owners], {str(n): n for n in range(len(reports))}).T
    spread = ((by_report @ words).minimum(1).sum(axis=0) / len(reports)).astype(np.float32)
    yield "main events", np.minimum(_coverage(events * spread, heard, 1.0) * 2, 1)
    news = words @ spread**2
    news = np.minimum(news / max(float(np.quantile(news, 0.95)), 1e-6), 1).astype(np.float32)
    yield "main news", np.minimum.outer(news, news)
    early = np.array([1 / (1 + depth) for r in reports for depth in _depths(r)], dtype=np.float32)
    yield "openings", np.minimum.outer(early, early)


def _depths(report: Sequence[Sentence]) -> Iterator[int]:
    """How many sentences come before each one. A headline is not a sentence."""
    depth = 0
    for sentence in report:
        yield depth
        depth += bool(sentence.words) and sentence.words[-1].is_mark


def _numbered(rows: Sequence[Sequence[str]]) -> dict[str, int]:
    return {word: n for n, word in enumerate(dict.fromkeys(w for row in rows for w in row))}


def _table(rows: Sequence[Sequence[str]], columns: Mapping[str, int]) -> sparse.csr_array:
    cells = [(n, columns[word]) for n, row in enumerate(rows) for word in dict.fromkeys(row)]
    places = np.array(cells, dtype=np.int32).reshape(-1, 2).T
    shape = len(rows), len(columns)
    return sparse.csr_array((np.ones(len(cells), np.float32), tuple(places)), shape=shape)


def _cosine(table: sparse.csr_array) -> Matrix:
    lengths = np.sqrt((table * table).sum(axis=1) + _DAMPING, dtype=np.float32)
    scaled = sparse.csr_array(table / lengths[:, None])
    return np.asarray((scaled @ scaled.T).toarray(), dtype=np.float32)


def _coverage(
    table: sparse.csr_array, heard: sparse.csr_array, damping: float = _DAMPING
) -> Matrix:
    """How much of each sentence's row the other sentence says, averaged over the two."""
    share = (table @ heard.T).toarray() / (table.sum(axis=1)[:, None] + damping)
    return np.asarray((share + share.T) / 2, dtype=np.float32)


def _paraphrases(
    columns: Mapping[str, int], vectors: Vectors, check_cancel: CancelCheck
) -> sparse.csr_array:
    """How nearly each word says each other word, from 0 to 1."""
    cells = {(n, n): 1.0 for n in columns.values()}
    for one, other, cosine in near_words(list(columns), vectors, _NEIGHBOURS):
        check_cancel()
        nearness = 0.9 if mean_the_same(one, other) else min(cosine, 0.8) - 0.4
        cells[columns[one], columns[other]] = cells[columns[other], columns[one]] = nearness
    places = np.array(list(cells), dtype=np.int32).reshape(-1, 2).T
    values = np.array(list(cells.values()), dtype=np.float32)
    return sparse.csr_array((values, tuple(places)), shape=(len(columns), len(columns)))
