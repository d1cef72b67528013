"""The graph that the solver chooses a tree from (Elsner and Santhanam 2011)."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Literal, Self

from copyfuse.editing.graph.choices import ArcKey, ArcKind, Run
from copyfuse.editing.graph.labels import SPLICES
from copyfuse.text.sentence import Sentence, Word
from copyfuse.text.span import Span
from copyfuse.text.style_sheet import AS_THE_SOURCES, JointStyle
from copyfuse.weights import Features


class UnitKind(StrEnum):
    WORD = "word"
    NAME = "name"
    FIGURE = "figure"
    DATE = "date"
    QUOTATION = "quotation"


@dataclass(frozen=True, eq=False, repr=False)
class Unit:
    """Words that are kept or cut together. Units of one graph compare by identity."""

    index: int  # in reading order, through all the sentences
    span: Span
    kind: UnitKind
    sentence: Sentence
    words: tuple[Word, ...]
    head: Word  # the word by which the unit hangs from the rest of its sentence

    @cached_property
    def source(self) -> int:
        return self.span.source

    @property
    def text(self) -> str:
        return self.sentence.text[self.span.start : self.span.end]

    @cached_property
    def label(self) -> str:
        return self.head.label

    def follows(self, other: "Unit") -> bool:
        """Straight after it, in the same sentence."""
        return self.source == other.source and self.index == other.index + 1

    def __repr__(self) -> str:
        return f"<{self.source}:{self.text}>"


@dataclass(frozen=True, eq=False)
class Arc:
    """A candidate edge of the tree, or a merge. Arcs that differ only in detail share a key."""

    kind: ArcKind
    head: Unit | None  # None for a root arc
    dependent: Unit
    label: str
    # The joining words and marks written where the dependent's phrase begins.
    adds: tuple[str, ...] = ()

    @cached_property
    def key(self) -> ArcKey:
        if self.kind is ArcKind.MERGE and self.head:
            return ArcKey.merge(self.head.span, self.dependent.span)
        head = self.head.span if self.head else None
        return ArcKey(self.kind, head, self.dependent.span, str(self.label))  # as it is saved


@dataclass(frozen=True, eq=False)
class Forest:
    """The source sentences as trees of units."""

    sentences: tuple[Sentence, ...]
    units: tuple[Unit, ...]
    parents: Mapping[Unit, Unit]  # a sentence's top unit has none
    style: JointStyle = AS_THE_SOURCES

    @cached_property
    def tops(self) -> tuple[Unit, ...]:
        """The top unit of each sentence."""
        return tuple(unit for unit in self.units if unit not in self.parents)

    @cached_property
    def _children(self) -> dict[Unit, list[Unit]]:
        children: dict[Unit, list[Unit]] = {unit: [] for unit in self.units}
        for unit in self.units:
            if unit in self.parents:
                children[self.parents[unit]].append(unit)
        return children

    def children(self, unit: Unit, *labels: str) -> list[Unit]:
        return [c for c in self._children[unit] if not labels or c.label in labels]

    def child(self, unit: Unit, *labels: str) -> Unit | None:
        return next((c for c in self._children[unit] if c.label in labels), None)

    def ancestors(self, unit: Unit) -> list[Unit]:
        """Nearest first."""
        found = []
        while unit in self.parents:
            unit = self.parents[unit]
            found.append(unit)
        return found

    @cached_property
    def _phrases(self) -> dict[Unit, list[Unit]]:
        phrases: dict[Unit, list[Unit]] = {unit: [] for unit in self.units}
        for unit in self.units:
            for holder in (unit, *self.ancestors(unit)):
                phrases[holder].append(unit)
        return phrases

    def phrase(self, unit: Unit) -> list[Unit]:
        """`unit` and all that hangs from it, in reading order."""
        return self._phrases[unit]

    def whole_sentence(self, source: int) -> list[Unit]:
        return self._phrases[self.tops[source]]

    @cached_property
    def _holders(self) -> dict[tuple[int, int], Unit]:
        return {(unit.source, word.index): unit for unit in self.units for word in unit.words}

    def unit_of(self, source: int, word: int) -> Unit | None:
        """The unit that holds word number `word`; None for punctuation."""
        return self._holders.get((source, word))

    def units_in(self, span: Span) -> list[Unit]:
        return [unit for unit in self.units if unit.span.overlaps(span)]


@dataclass(frozen=True, slots=True)
class Disagreement:
    kind: Literal["figures", "dates", "facts"]
    one: Unit
    other: Unit


@dataclass(frozen=True, slots=True)
class Ordering:
    """Units in the order in which they are written, with the words and marks of the joints.

    Two units that were neighbours keep the marks between them, unless a joint parts them. That
    joint may be "".
    """

    items: tuple[Unit | str, ...]
    inflected: tuple[tuple[Unit, str], ...] = ()  # "said" as "saying"

    @classmethod
    def of(cls, forest: Forest, runs: Sequence[Run]) -> Self | None:
        """None if the runs do not fit the forest's units, as after a correction of the parse."""
        items: list[Unit | str] = []
        inflected = []
        for run in runs:
            units = forest.units_in(run.words)
            if not units or not all(run.words.covers(unit.span) for unit in units):
                return None
            items += (*run.joint, *units)
            inflected += [(units[0], run.form)] * bool(run.form)
        return cls(tuple(items), tuple(inflected)) if items else None

    @property
    def runs(self) -> tuple[Run, ...]:
        """The same order in characters, as it is pinned and saved."""
        found: list[Run] = []
        forms, left = dict(self.inflected), None
        for joint, unit in self.seams:
            if left and unit.follows(left) and not joint and unit not in forms:
                words = replace(found[-1].words, end=unit.span.end)
                found[-1] = replace(found[-1], words=words)
            else:
                found.append(Run(unit.span, joint, forms.get(unit, "")))
            left = unit
        return tuple(found)

    @property
    def units(self) -> list[Unit]:
        return [item for item in self.items if isinstance(item, Unit)]

    @property
    def seams(self) -> list[tuple[tuple[str, ...], Unit]]:
        """Each unit, after the joint that leads to it."""
        found, joint = [], list[str]()
        for item in self.items:
            if isinstance(item, Unit):
                found.append((tuple(joint), item))
                joint.clear()
            else:
                joint.append(item)
        return found


@dataclass(frozen=True, slots=True)
class Objection:
    """Why a plan is not offered. The editor overrules it by pinning one of `unless`."""

    reason: str
    unless: frozenset[ArcKey] = frozenset()


@dataclass(frozen=True, slots=True)
class Risks:
    """The critic's chance of each fault in a plan's sentence."""

    unprintable: float
    false: float
    garbled: float
    lost: float


@dataclass(frozen=True, eq=False)
class Plan:
    """One way to put sentences together: arcs that stand or fall as one, and their order."""

    sources: tuple[int, ...]
    ordering: Ordering
    text: str  # with nothing cut
    arcs: tuple[Arc, ...]  # those that no source has
    parents: Mapping[Unit, Unit]  # the whole tree
    # Each unit that falls silent, with those that say it instead.
    retold: Mapping[Unit, tuple[Unit, ...]]
    # Whether it only adds to its first sentence, so that other plans can add to that too.
    only_inserts: bool
    reworded: tuple[Unit, ...] = ()  # silent, and said by the other report in other words
    features: Features = field(default_factory=dict)  # only ever weighed: nothing branches on one
    objections: tuple[Objection, ...] = ()
    reference: float = 1.0  # the chance of the least sure merge that says who did what
    unsaid_news: float = 1.0  # for two reports, the chance that a word left unsaid is news
    aside_length: int = 0  # in units, of the longest that it sets inside the sentence
    risks: Risks | None = None  # until the critic has read it
    is_safe: bool = False  # it claims nothing, and so is always on offer
    is_asked_for: bool = False  # it is a way to write the order that the editor has pinned

    @property
    def is_judged(self) -> bool:
        """Until it is, the solver may not choose it."""
        return self.is_safe or self.risks is not None

    @property
    def is_splice(self) -> bool:
        return bool(self.joins) and all(join.label in SPLICES for join in self.joins)

    @cached_property
    def keys(self) -> frozenset[ArcKey]:
        return frozenset(arc.key for arc in self.arcs)

    @cached_property
    def joins(self) -> tuple[Arc, ...]:
        return tuple(arc for arc in self.arcs if arc.kind is ArcKind.JOIN)

    def standing(self, pins: Set[ArcKey]) -> list[Objection]:
        """The objections that the editor has not overruled."""
        return [objection for objection in self.objections if objection.unless.isdisjoint(pins)]

    def barring(self, pins: Set[ArcKey]) -> list[Objection]:
        """Those that keep it from the solver. To pin its order is to pin each join and graft."""
        standing = self.standing(pins)
        if not self.is_asked_for:
            return standing
        return [o for o in standing if all(key.kind is ArcKind.MERGE for key in o.unless)]


@dataclass(frozen=True, eq=False)
class Gap:
    """A stretch of one sentence that may be cut whole."""

    units: tuple[Unit, ...]
    chance: float  # that the sentence is sound and true without it
    arcs: tuple[Arc, ...] = ()  # short cuts, for the words that hung from it
    # What the parse takes to be required and the critic does not, as the "that" of "said that".
    spared: tuple[Unit, ...] = ()
    is_drafted: bool = False


@dataclass(frozen=True, slots=True)
class Pronoun:
    word: str
    stands_for: tuple[Unit, ...]  # one of which must come before it


@dataclass(frozen=True, eq=False)
class Graph:
    forest: Forest
    arcs: tuple[Arc, ...]
    # Every unit that states a fact, with the units of other sentences that say the same.
    aligned_units: Mapping[Unit, tuple[Unit, ...]]
    plans: tuple[Plan, ...] = ()
    disagreements: tuple[Disagreement, ...] = ()
    common: frozenset[Unit] = frozenset()  # the facts that every sentence has
    # What each pronoun most likely stands for.
    antecedents: Mapping[Unit, tuple[Unit, ...]] = field(default_factory=dict)
    # For the editor's gestures: what a noun could give way to, and the ways to build on a report.
    pronouns: Mapping[Unit, Pronoun] = field(default_factory=dict)
    frames: Mapping[int, tuple[Ordering, ...]] = field(default_factory=dict)
    # Whether the sentences stay apart, each with a root of its own, as in shortening.
    apart: bool = False
    gaps: tuple[Gap, ...] = ()  # of sentences that stay apart

    @property
    def units(self) -> tuple[Unit, ...]:
        return self.forest.units

    @cached_property
    def arcs_by_key(self) -> dict[ArcKey, list[Arc]]:
        """One entry for each arc that the editor sees."""
        found: dict[ArcKey, list[Arc]] = {}
        for arc in self.arcs:
            found.setdefault(arc.key, []).append(arc)
        return found


@dataclass(frozen=True, eq=False)
class Solution:
    """A tree, and the merges that it assumes."""

    arcs: tuple[Arc, ...]
    spoken: frozenset[Unit]
    lost: frozenset[Unit]  # content that nothing in the tree says
    score: float
    proven_best: bool = True
    plans: tuple[Plan, ...] = ()
    gaps: tuple[Gap, ...] = ()

    @cached_property
    def keys(self) -> frozenset[ArcKey]:
        return frozenset(arc.key for arc in self.arcs)
