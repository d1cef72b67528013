"""Group the sentences that report the same thing, as far as the editor has not done so."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from copyfuse.graph.choices import NO_CHOICES
from copyfuse.graph.likeness import Vectors
from copyfuse.reports.arrangement import Arrangement, Group
from copyfuse.reports.excerpts import Excerpt, Excerpts
from copyfuse.reports.similarity import Matrix, similarity

_FEWEST_SHARED = 2  # words
SAME_THEME = 0.35  # the least mean similarity at which two clusters join


def cluster(alike: Matrix, least: float = SAME_THEME) -> list[int]:
    """A cluster number for each row, by average linkage."""
    if len(alike) < 2:
        return [0] * len(alike)
    tree = linkage(squareform(1 - alike, checks=False), "average")
    return [int(label) for label in fcluster(tree, 1 - least, "distance")]


def find_themes(alike: Matrix, words: Sequence[frozenset[str]]) -> list[int]:
    """Clusters, less the sentences that share only a subject with theirs: "The ferry was built in
    1974" is near "The ferry sank", and would never be told if it stayed there."""
    labels = cluster(alike)
    members = defaultdict(list)
    for row, label in enumerate(labels):
        members[label].append(row)
    for row, own in enumerate(words):
        others = (other for other in members[labels[row]] if other != row)
        if not any(len(own & words[other]) >= min(_FEWEST_SHARED, len(own)) for other in others):
            labels[row] = -1 - row
    return labels


@dataclass(frozen=True, eq=False)
class Cluster:
    group: Group
    members: Excerpts  # the most central first

    @cached_property
    def positions(self) -> dict[str, int]:
        """Where each report first tells the theme."""
        latest_first = sorted(self.members, key=lambda member: -member.number)
        return {member.report: member.number for member in latest_first}


class Pool:
    """All the sentences of the reports, and how alike they are."""

    def __init__(self, reports: Mapping[str, Excerpts], vectors: Vectors) -> None:
        self.reports = reports
        self.excerpts = [excerpt for report in reports.values() for excerpt in report]
        self.at = {excerpt.place: excerpt for excerpt in self.excerpts}
        self._rows = {excerpt: row for row, excerpt in enumerate(self.excerpts)}
        self._alike = similarity([[e.sentence for e in r] for r in reports.values()], vectors)
        labels = find_themes(self._alike, [excerpt.terms for excerpt in self.excerpts])
        self._labels = dict(zip(self.excerpts, labels, strict=True))
        tellers = Counter(
            term
            for report in reports.values()
            for term in sorted({t for e in report for t in e.terms})
        )
        # For each word, the share of the other reports that use it too.
        self.spread = {t: (n - 1) / max(1, len(reports) - 1) for t, n in tellers.items()}

    def alike(self, one: Excerpt, other: Excerpt) -> float:
        return float(self._alike[self._rows[one], self._rows[other]])

    def neighbours(self, excerpt: Excerpt, least: float) -> list[Excerpt]:
        return [self.excerpts[n] for n in np.flatnonzero(self._alike[self._rows[excerpt]] >= least)]

    def clusters(self, arrangement: Arrangement) -> list[Cluster]:
        """The editor's groups, then what is left of the clusters found."""
        groups = [self._still_there(group) for group in arrangement.groups]
        members = [[self.at[place] for place in group.sentences] for group in groups]
        homes: defaultdict[int, Counter[int]] = defaultdict(Counter)
        for number, excerpts in enumerate(members):
            for excerpt in excerpts:
                homes[self._labels[excerpt]][number] += 1
        grouped = {excerpt for excerpts in members for excerpt in excerpts}
        free = defaultdict(list)
        for excerpt, label in self._labels.items():
            if excerpt in grouped:
                continue
            if label in homes:  # a sentence of a report added since goes where its like went
                members[homes[label].most_common(1)[0][0]].append(excerpt)
            else:
                free[label].append(excerpt)
        pairs = [*zip(groups, members, strict=True), *((Group(()), m) for m in free.values())]
        return [self._centred(group, excerpts) for group, excerpts in pairs if excerpts]

    def _still_there(self, group: Group) -> Group:
        if not all(place in self.at for place in group.sources):
            group = replace(group, sources=(), choices=NO_CHOICES, wording=None)
        return replace(group, sentences=tuple(p for p in group.sentences if p in self.at))

    def _centred(self, group: Group, excerpts: Sequence[Excerpt]) -> Cluster:
        if len(excerpts) > 1:
            rows = sorted(self._rows[excerpt] for excerpt in excerpts)
            centrality = self._alike[np.ix_(rows, rows)].sum(axis=1)
            excerpts = [self.excerpts[rows[n]] for n in np.argsort(-centrality, kind="stable")]
        return Cluster(replace(group, sentences=tuple(e.place for e in excerpts)), tuple(excerpts))
