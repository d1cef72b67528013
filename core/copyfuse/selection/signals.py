"""Does the wording of the stories change with a field's value, and which phrases show it?

This is the paper's statistical selector. It finds facts that are never stated word for word, such
as "MD" in "born in Maryland".
"""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import xlogy
from sklearn.feature_extraction.text import CountVectorizer

from copyfuse.selection.matching import MatchedPassage
from copyfuse.selection.tokens import STOP_FORMS, forms_of

_LONGEST = 3  # words in a phrase
_LEAST_RECORDS = 3
_SHUFFLES = 20  # beating them all is significant at 1 in 21
_LEAST_EVIDENCE = 6  # of the log-likelihood ratio G, beyond what the number of phrases explains
_SURE = 0.85  # how often a signal must come with its value
_RIVAL = 1.1  # the benefit of the doubt, for a fact that is there word for word
_MOST_SIGNALS = 25

Flags = NDArray[np.bool_]
Numbers = NDArray[np.float64]


def phrases_in(passages: Sequence[MatchedPassage]) -> set[str]:
    """The n-grams of the words that no exact match explains."""
    phrases = set()
    for passage in passages:
        runs: list[list[str]] = [[]]
        for at, token in enumerate(passage.tokens):
            if at in passage.taken or token.text in {",", ";"}:
                runs.append([])
            elif token.is_word:
                runs[-1].append(token.form)
        phrases |= {
            " ".join(run[start:end])
            for run in runs
            for start in range(len(run))
            for end in range(start + 1, min(len(run), start + _LONGEST) + 1)
            if run[start] not in STOP_FORMS and run[end - 1] not in STOP_FORMS
        }
    return phrases


class Phrasing:
    """What was written about each item of a group: a row for each item and story."""

    def __init__(self, phrases: Sequence[set[str]], items: Sequence[int], records: Sequence[int]):
        self._records = np.array(records)
        self._items = np.unique(items, return_inverse=True)[1]
        counter = CountVectorizer(analyzer=lambda own: [*own, ""], dtype=np.float64)
        table = sparse.csr_array(counter.fit_transform(phrases))
        common = np.flatnonzero(table.sum(axis=0) >= min(_LEAST_RECORDS, len(phrases)))
        self._table, self._phrases = table[:, common], counter.get_feature_names_out()[common]

    def changes_with(self, clusters: Sequence[int]) -> bool:
        """Whether a model of each cluster's texts has less cross-entropy on them than it has when
        the items are dealt into clusters at random. -1 is an item without the field."""
        own = np.array(clusters)
        by_item = np.zeros(self._items.max() + 1, dtype=int)
        by_item[self._items] = own
        chance = np.random.default_rng(0)
        observed = self._cross_entropy(own)
        return len(set(clusters)) > 1 and all(
            observed < self._cross_entropy(chance.permutation(by_item)[self._items]) - 1e-9
            for _ in range(_SHUFFLES)
        )

    def _cross_entropy(self, clusters: NDArray[np.int_]) -> float:
        rows = np.arange(len(clusters))
        membership = sparse.csr_array((np.ones(len(rows)), (clusters + 1, rows)))
        counts = (membership @ self._table).toarray()
        shares = counts / np.maximum(1, counts.sum(axis=1, keepdims=True))
        return float(-xlogy(counts, shares).sum())

    def signals(
        self, columns: dict[str, list[str]], stated: Sequence[set[str]]
    ) -> dict[str, dict[str, tuple[str, ...]]]:
        """For each field and value, the phrases that come with it and seldom without. A phrase
        goes to the one field that explains it best. `columns` has "" for no value, and `stated`
        has the fields that each row gives word for word."""
        best: dict[int, tuple[float, str, tuple[str, ...]]] = {}
        # "Employs" comes with the number of staff, even if only banks have theirs reported.
        for key in set().union(*stated):
            given = np.array([key in own for own in stated])
            for phrase, evidence in self._evidence(given, np.zeros_like(given)):
                best[phrase] = max(best.get(phrase, (0, "", ())), (_RIVAL * evidence, key, ()))
        words = {k: {w for v in set(own) for w in forms_of(v)} for k, own in columns.items()}
        for key, column in sorted(columns.items()):
            others = set().union(*words.values()) - words[key] - STOP_FORMS
            values, exact = np.array(column), np.array([key in own for own in stated])
            choices: list[tuple[str, ...]] = [(value,) for value in sorted(set(column) - {""})]
            if {"yes", "no"} == set(column) - {""}:
                choices.append(("no", "yes"))  # the same words, with or without a "not"
            for choice in choices:
                for phrase, evidence in self._evidence(np.isin(values, choice), exact):
                    is_free = others.isdisjoint(self._phrases[phrase].split())
                    if is_free and evidence > best.get(phrase, (0,))[0]:
                        best[phrase] = (evidence, key, choice)
        found: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        for phrase, (_, key, choice) in sorted(best.items(), key=lambda entry: -entry[1][0]):
            for value in choice:
                found[key][value].append(str(self._phrases[phrase]))
        return {
            key: {value: tuple(phrases[:_MOST_SIGNALS]) for value, phrases in own.items()}
            for key, own in found.items()
        }

    def _evidence(self, chosen: Flags, exact: Flags) -> list[tuple[int, float]]:
        """Each phrase's part in the difference of cross-entropy, where it is large and sure."""
        if chosen.all() or len(set(self._records[chosen])) < _LEAST_RECORDS:
            return []
        rows = self._table[np.flatnonzero(chosen)]
        inside, everywhere = rows.sum(axis=0), self._table.sum(axis=0)
        size, rest = int(chosen.sum()), int((~chosen).sum())
        outside = everywhere - inside
        evidence = 2 * (_fit(inside, size) + _fit(outside, rest) - _fit(everywhere, size + rest))
        is_sure = (inside >= _SURE * everywhere) & (inside / size > 5 * outside / rest)
        # A signal stands in for the value. What comes beside the value is about something else.
        beside = self._table[np.flatnonzero(chosen & exact)].sum(axis=0)
        quoted = int((chosen & exact).sum())
        is_sure &= (inside - beside) / max(1, size - quoted) > 3 * beside / max(1, quoted)
        least = _LEAST_EVIDENCE + 2 * np.log(len(self._phrases))  # many phrases, many flukes
        records, by_phrase = self._records[chosen], rows.tocsc()
        return [
            (int(phrase), float(evidence[phrase]))
            for phrase in np.flatnonzero(is_sure & (evidence >= least))
            if len(set(records[by_phrase[:, [phrase]].indices])) >= _LEAST_RECORDS
        ]


def _fit(count: Numbers, size: int) -> Numbers:
    return np.asarray(xlogy(count, count / size) + xlogy(size - count, 1 - count / size))
