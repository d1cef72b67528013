"""Divide the past facts of one field into cases, as each of the paper's three levels does."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise

import numpy as np
from sklearn.cluster import KMeans
from sklearn.tree import DecisionTreeClassifier

from copyfuse.selection.rules import Condition, Test, all_hold
from copyfuse.selection.values import number_in, plain_value

_CLUSTERS = 4
_MOST_CLASSES = 12
_LEAST_CASE = 4  # facts
_DEPTH = 3
_MIXED_DEPTH = 2  # a rule on three fields is hard to read
_LEAST_GAIN = 5.0  # bits that a split must save
_OTHER_FIELDS_GAIN = 0.03  # the share of the loss that other fields must save, to be worth reading
_STEPS = 100  # thresholds tried on one field
_OPPOSITES = {Test.AT_LEAST: Test.UNDER, Test.IS: Test.IS_NOT, Test.GIVEN: Test.NOT_GIVEN}

Conditions = tuple[Condition, ...]


@dataclass(frozen=True, slots=True)
class PastFact:
    """One fact of a past record, and how many of the record's stories state it."""

    record: int
    values: dict[str, str]
    stories: int
    exact: int
    reported: int  # exactly, or by a signalling phrase


@dataclass(frozen=True, slots=True)
class Case:
    """A node in a tree of conditions. The conditions of its `parts` begin with its own."""

    conditions: Conditions
    reported: int
    seen: int
    parts: tuple["Case", ...] = ()

    @property
    def share(self) -> float:
        return self.reported / self.seen if self.seen else 0

    def leaves(self) -> Iterator["Case"]:
        if not self.parts:
            yield self
        for part in self.parts:
            yield from part.leaves()


def exact_case(examples: Sequence[PastFact]) -> Case:
    return Case((), sum(e.exact for e in examples), sum(e.stories for e in examples))


def cluster_values(key: str, values: Sequence[str]) -> list[Conditions]:
    """Ranges of a figure, or the usual values of anything else. Each value fits just one."""
    if numbers := _figures(values):
        distinct, counts = np.unique(numbers, return_counts=True)
        if len(distinct) < 2:
            return [()]
        # Sales and populations span magnitudes, and the largest would each take a cluster.
        points = np.arcsinh(distinct / (np.median(np.abs(numbers)) or 1)).reshape(-1, 1)
        means = KMeans(min(_CLUSTERS, len(distinct)), n_init=1, random_state=0)
        labels = means.fit_predict(points, sample_weight=counts)
        cuts = [_round_between(*distinct[at : at + 2]) for at in np.flatnonzero(np.diff(labels))]
        return [
            tuple(Condition(key, test, cut) for test, cut in ends if cut)
            for low, high in pairwise(["", *cuts, ""])
            for ends in [((Test.AT_LEAST, low), (Test.UNDER, high))]
        ]
    usual = _usual(values)
    rest = tuple(Condition(key, Test.IS_NOT, value) for value in usual)
    return [*((Condition(key, Test.IS, value),) for value in usual), rest]


def class_cases(examples: Sequence[PastFact], clusters: Sequence[Conditions]) -> Case:
    parts = (
        _case(cluster, [e for e in examples if all_hold(cluster, e.values)]) for cluster in clusters
    )
    return _case((), examples, tuple(parts) if len(clusters) > 1 else ())


class Questions:
    """Every condition worth asking of a field's examples, and the answers."""

    def __init__(self, key: str, examples: Sequence[PastFact], names: set[str]) -> None:
        self.examples = examples
        self.conditions: list[Condition] = []
        # Where a field has just two values, "is yes" reads better than "is not no".
        self._others: dict[Condition, Condition] = {}
        columns = [np.zeros(len(examples), dtype=bool)]  # a tree needs at least one
        for field in sorted({field for e in examples for field in e.values} - (names - {key})):
            values = [example.values.get(field, "") for example in examples]
            given = list(filter(None, values))
            if numbers := _figures(given):
                cuts = _cuts(numbers)
                asked = [Condition(field, Test.AT_LEAST, cut) for cut in cuts]
                column = np.array([number_in(value) for value in values], dtype=float)
                columns += [column >= float(cut) for cut in cuts]
            else:
                asked = [Condition(field, Test.IS, value) for value in _usual(given)]
                folded = np.array([value.casefold() for value in values], dtype=object)
                columns += [folded == condition.value.casefold() for condition in asked]
                if len(asked) == len(set(folded)) == 2:
                    self._others.update(zip(asked, reversed(asked), strict=True))
            if len(given) < len(values):
                asked.append(Condition(field, Test.GIVEN))
                columns.append(np.array(list(map(bool, values))))
            self.conditions += asked
        self._answers = np.column_stack(columns)
        self._own = [0, *(at for at, c in enumerate(self.conditions, 1) if c.field == key)]

    def cases(self, rows: Sequence[int]) -> Case:
        """A field's own value makes the plainest rule, so others must do clearly better."""
        own = self._grow(rows, self._own, _DEPTH)
        if self._answers.shape[1] == len(self._own):
            return own
        any_field = self._grow(rows, list(range(self._answers.shape[1])), _MIXED_DEPTH)
        # Among many questions, one will always seem to help: a split pays for being picked out.
        toll = max(_LEAST_GAIN, math.log2(self._answers.shape[1]))
        price = toll * (len(list(any_field.leaves())) - len(list(own.leaves())))
        to_beat = (1 - _OTHER_FIELDS_GAIN) * _loss(own)
        is_better = _loss(any_field) + max(toll, price) < to_beat
        return any_field if is_better else own

    def _grow(self, rows: Sequence[int], columns: list[int], depth: int) -> Case:
        examples = [self.examples[row] for row in rows]
        whole = _case((), examples)
        if whole.reported in {0, whole.seen}:
            return whole
        answers = self._answers[np.ix_(rows, columns)]
        # Each fact counts once, however many stories were written from its record.
        shares = np.array([example.reported / example.stories for example in examples])
        learner = DecisionTreeClassifier(
            criterion="entropy",
            max_depth=depth,
            min_weight_fraction_leaf=min(0.5, max(0.02, _LEAST_CASE / len(rows))),
            min_impurity_decrease=_LEAST_GAIN / len(rows),
            random_state=0,
        )
        labels = np.repeat([1, 0], len(rows))
        learner.fit(np.vstack([answers, answers]), labels, np.concatenate([shares, 1 - shares]))
        tree = learner.tree_

        def node(at: int, conditions: Conditions, members: list[int]) -> Case:
            parts: tuple[Case, ...] = ()
            if tree.children_left[at] >= 0:
                column = tree.feature[at]
                asked = self.conditions[columns[column] - 1]
                denied = Condition(asked.field, _OPPOSITES[asked.test], asked.value)
                denied = self._others.get(asked, denied)
                yes = [member for member in members if answers[member, column]]
                no = [member for member in members if not answers[member, column]]
                parts = (
                    node(tree.children_left[at], (*conditions, denied), no),
                    node(tree.children_right[at], (*conditions, asked), yes),
                )
            return _case(conditions, [examples[member] for member in members], parts)

        return node(0, (), list(range(len(rows))))


def _case(
    conditions: Conditions, members: Sequence[PastFact], parts: tuple[Case, ...] = ()
) -> Case:
    reported, seen = sum(e.reported for e in members), sum(e.stories for e in members)
    return Case(conditions, reported, seen, parts)


def _loss(case: Case) -> float:
    return -sum(
        count * math.log2(count / leaf.seen)
        for leaf in case.leaves()
        for count in (leaf.reported, leaf.seen - leaf.reported)
        if count
    )


def _figures(values: Sequence[str]) -> list[float]:
    """The numbers of a column that is mostly numbers."""
    numbers = [number for value in values if (number := number_in(value)) is not None]
    return numbers if len(numbers) >= 0.8 * len(values) else []


def _usual(values: Sequence[str]) -> list[str]:
    """None, if the values are names or otherwise too many to class."""
    # A row typed in capitals does not decide how a rule spells the value.
    best_last = sorted(values, key=lambda v: (not v.isupper(), not v.islower(), v))
    spellings = {value.casefold(): value for value in best_last}
    counts = Counter(sorted(map(str.casefold, values)))
    usual = [(v, count) for v, count in counts.most_common(_MOST_CLASSES) if count >= _LEAST_CASE]
    covers = sum(count for _, count in usual) >= 0.75 * len(values)
    return [spellings[value] for value, _ in usual] if covers else []


def _cuts(numbers: Sequence[float]) -> list[str]:
    distinct = np.unique(numbers)
    places = np.arange(1, len(distinct))
    if len(distinct) > _STEPS:
        marks = np.quantile(numbers, np.linspace(0, 1, _STEPS), method="higher")
        places = np.setdiff1d(np.searchsorted(distinct, marks), [0])
    return [_round_between(distinct[at - 1], distinct[at]) for at in places]


def _round_between(low: float, high: float) -> str:
    """The roundest number above `low` and up to `high`."""
    under, over = Decimal(repr(float(low))), Decimal(repr(float(high)))
    for power in range(over.copy_abs().max(under.copy_abs()).adjusted() + 1, -20, -1):
        for step in (Decimal(10) ** power, Decimal(10) ** power / 2):
            if (cut := math.floor(over / step) * step) > under:
                return plain_value(float(cut))
    return plain_value(float(high))
