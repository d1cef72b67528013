"""Group the sentences that report the same thing, as far as the editor has not done so."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import log

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from copyfuse.language.likeness import Vectors, sense
from copyfuse.language.speakers import main_verb
from copyfuse.language.terms import subject_terms, terms
from copyfuse.reports.arrangement import Arrangement, Group
from copyfuse.reports.cancelling import CancelCheck, unstopped
from copyfuse.reports.excerpts import Excerpt, Excerpts
from copyfuse.reports.report import ReportPlace
from copyfuse.reports.similarity import Matrix, similarity
from copyfuse.text.sentence import Sentence

_FEWEST_SHARED = 2  # words
_FEWEST_LINKED = 0.5  # of the pairs of sentences between two parts of a theme
_SURELY_SAME = 0.5
_SAME_THEME = 0.35  # the least mean similarity at which two clusters join


def cluster(alike: Matrix, least: float = _SAME_THEME) -> list[int]:
    """A cluster number for each row, by average linkage."""
    if len(alike) < 2:
        return [0] * len(alike)
    tree = linkage(squareform(1 - alike, checks=False), "average")
    return [int(label) for label in fcluster(tree, 1 - least, "distance")]


@dataclass(frozen=True)
class _News:
    words: frozenset[str]
    predicate: frozenset[str]  # those that are said of its subject
    verb: str  # even one as light as "take", which is not among its words

    @classmethod
    def of(cls, sentence: Sentence) -> "_News":
        topic = set(map(sense, subject_terms(sentence)))
        words = frozenset(map(sense, terms(sentence)))
        return cls(words, words - topic or words, main_verb(sentence).lemma)

    def meets(self, other: "_News") -> bool:
        """Whether they share more than one word, and more than the subject of either."""
        shared = self.words & other.words
        if len(shared) < min(_FEWEST_SHARED, len(self.words), len(other.words)):
            return False
        if self.verb == other.verb and self.verb not in {"be", "have"}:
            return True
        return bool(shared & self.predicate and shared & other.predicate)


def find_themes(
    alike: Matrix, sentences: Sequence[Sentence], check_cancel: CancelCheck = unstopped
) -> list[int]:
    """Clusters, parted where their sentences share only a topic. "The fire began in a kitchen" is
    near "A fire killed two", and would never be told if it stayed there: a theme is told once."""
    members = defaultdict(list)
    for row, label in enumerate(cluster(alike)):
        members[label].append(row)
    labels = [0] * len(sentences)
    firsts: dict[tuple[int, int], int] = {}
    for label, rows in members.items():
        check_cancel()
        news = [_News.of(sentences[row]) for row in rows]
        links = np.array([[one.meets(other) for other in news] for one in news], float)
        for row, part in zip(rows, cluster(links, _FEWEST_LINKED), strict=True):
            labels[row] = firsts.setdefault((label, part), row)
    return labels


def one_from_each(labels: Sequence[int], alike: Matrix, reports: Sequence[str]) -> list[int]:
    """The themes parted again, so that none has two sentences of one report: a reporter who comes
    back to a point has something to add. The most central stay, and the rest form new themes."""
    members = defaultdict(list)
    for row, label in enumerate(labels):
        members[label].append(row)
    parted, waiting = list(labels), list(members.values())
    while waiting:
        rows = waiting.pop()
        centrality = alike[np.ix_(rows, rows)].sum(axis=1)
        central = {reports[rows[n]]: rows[n] for n in np.argsort(-centrality, kind="stable")[::-1]}
        for row in central.values():
            parted[row] = min(central.values())
        rest, parts = [row for row in rows if central[reports[row]] != row], defaultdict(list)
        for row, part in zip(rest, cluster(alike[np.ix_(rest, rest)], _SURELY_SAME), strict=True):
            parts[part].append(row)
        waiting += parts.values()
    return parted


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

    def __init__(
        self,
        reports: Mapping[str, Excerpts],
        vectors: Vectors,
        check_cancel: CancelCheck = unstopped,
    ) -> None:
        self.reports = reports
        self.excerpts = [excerpt for report in reports.values() for excerpt in report]
        self.at = {excerpt.place: excerpt for excerpt in self.excerpts}
        self._rows = {excerpt: row for row, excerpt in enumerate(self.excerpts)}
        sentences = [[excerpt.sentence for excerpt in report] for report in reports.values()]
        self._alike = similarity(sentences, vectors, check_cancel=check_cancel)
        labels = find_themes(
            self._alike, [excerpt.sentence for excerpt in self.excerpts], check_cancel
        )
        labels = one_from_each(labels, self._alike, [excerpt.report for excerpt in self.excerpts])
        self._labels = dict(zip(self.excerpts, labels, strict=True))
        self._found = defaultdict(list)
        for excerpt, label in self._labels.items():
            self._found[label].append(excerpt)
        uses = Counter(term for excerpt in self.excerpts for term in excerpt.terms)
        self.rarity = {term: log(1 + len(self.excerpts) / n) for term, n in uses.items()}
        tellers = Counter(
            term
            for report in reports.values()
            for term in sorted({t for e in report for t in e.terms})
        )
        # For each word, the share of the other reports that use it too.
        self.spread = {t: (n - 1) / max(1, len(reports) - 1) for t, n in tellers.items()}

    def alike(self, one: Excerpt, other: Excerpt) -> float:
        return float(self._alike[self._rows[one], self._rows[other]])

    def kinship(self, one: Excerpt, other: Excerpt) -> float:
        """Sentences about one thing may share little but a rare name, and tell different events."""
        shared = sum(self.rarity[term] for term in sorted(one.terms & other.terms))
        least = min(sum(self.rarity[term] for term in sorted(e.terms)) for e in (one, other))
        return self.alike(one, other) + shared / (least + 1)

    def theme_of(self, excerpt: Excerpt) -> list[Excerpt]:
        """The sentences that were found to report the same thing, whatever the editor has done."""
        return self._found[self._labels[excerpt]]

    def holder(self, place: ReportPlace) -> Excerpt:
        return next(e for e in self.reports[place.report] if e.place.covers(place))

    def neighbours(self, excerpt: Excerpt, least: float) -> list[Excerpt]:
        return [self.excerpts[n] for n in np.flatnonzero(self._alike[self._rows[excerpt]] >= least)]

    def nearest(self, excerpt: Excerpt, most: int) -> list[Excerpt]:
        order = np.argsort(-self._alike[self._rows[excerpt]], kind="stable")
        return [self.excerpts[n] for n in order[:most]]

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
        return group.without({p for p in (*group.sentences, *group.sources) if p not in self.at})

    def _centred(self, group: Group, excerpts: Sequence[Excerpt]) -> Cluster:
        if len(excerpts) > 1:
            rows = sorted(self._rows[excerpt] for excerpt in excerpts)
            centrality = self._alike[np.ix_(rows, rows)].sum(axis=1)
            excerpts = [self.excerpts[rows[n]] for n in np.argsort(-centrality, kind="stable")]
        return Cluster(replace(group, sentences=tuple(e.place for e in excerpts)), tuple(excerpts))
