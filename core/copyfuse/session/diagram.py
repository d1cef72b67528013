"""A draft's graph as the editor sees it: plain data for the window and the pictures to draw."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from copyfuse.editing.graph.choices import ArcKey, ArcKind, Choices
from copyfuse.editing.graph.describe import arc_label, describe_arc
from copyfuse.editing.graph.model import Arc, Unit
from copyfuse.editing.result import Result
from copyfuse.session.draft import Draft, Option
from copyfuse.session.link_names import link_names
from copyfuse.text.span import Coverage, Span

Target = Span | ArcKey


class ArcState(StrEnum):
    PINNED = "pinned"
    FORBIDDEN = "forbidden"
    CHOSEN = "in use"
    CANDIDATE = "not in use"


class WordState(StrEnum):
    KEEP = "marked Keep"
    CUT = "marked Cut"
    SPOKEN = "in the sentence"
    SILENT = "not needed"
    LOST = "left out"


@dataclass(frozen=True, slots=True)
class ShownWord:
    unit: Unit
    state: WordState

    @property
    def target(self) -> Span:
        return self.unit.span

    @property
    def description(self) -> str:
        return f"“{self.unit.text}”"


@dataclass(frozen=True, slots=True)
class ShownArc:
    arc: Arc  # the best of the arcs that share its key
    label: str
    state: ArcState
    score: float
    in_parse: bool  # part of a source sentence's own tree, and not a link proposed on top

    @property
    def target(self) -> ArcKey:
        return self.arc.key

    @property
    def description(self) -> str:
        return describe_arc(self.arc)

    @property
    def ends(self) -> tuple[Span, ...]:
        key = self.arc.key
        return (key.head, key.dependent) if key.head else (key.dependent,)


@dataclass(frozen=True)
class Diagram:
    words: tuple[ShownWord, ...]
    arcs: tuple[ShownArc, ...]  # one for each key

    @cached_property
    def parts(self) -> Mapping[Target, ShownWord | ShownArc]:
        return {w.target: w for w in self.words} | {a.target: a for a in self.arcs}

    @cached_property
    def links(self) -> list[ShownArc]:
        """The arcs beyond the parses: those in play, then the best candidates.

        Second-best ways to link the same two words come after every best one.
        """
        best_first = sorted(
            (arc for arc in self.arcs if not arc.in_parse and arc.arc.head), key=lambda a: -a.score
        )
        seen: dict[tuple[ArcKind, frozenset[Span]], int] = {}
        rank = {}
        for link in best_first:
            pair = (link.target.kind, frozenset(link.ends))
            seen[pair] = seen.get(pair, -1) + 1
            idle = link.state is ArcState.CANDIDATE
            rank[link.target] = (idle, link.target.kind is ArcKind.SOURCE, seen[pair] // 2)
        return sorted(best_first, key=lambda link: rank[link.target])


def diagram_of(draft: Draft, result: Result) -> Diagram:
    """The graph of `result`, marked with the draft's choices and the wording on show."""
    graph, option = result.graph, draft.option
    best = [max(twins, key=result.scores.__getitem__) for twins in graph.arcs_by_key.values()]
    parse = {
        arc
        for arc in best
        if arc.kind in (ArcKind.SOURCE, ArcKind.ROOT)
        and graph.forest.parents.get(arc.dependent) is arc.head
    }
    names = link_names(arc for arc in best if arc not in parse)
    arcs = (
        ShownArc(
            arc,
            names.get(arc) or arc_label(arc),
            _arc_state(arc.key, draft.choices, option),
            result.scores[arc],
            arc in parse,
        )
        for arc in best
    )
    said = option.wording.coverage if option else Coverage(unit.span for unit in graph.units)
    words = (ShownWord(unit, _word_state(unit.span, draft, said)) for unit in graph.units)
    return Diagram(tuple(words), tuple(arcs))


def _arc_state(key: ArcKey, choices: Choices, option: Option | None) -> ArcState:
    if key in choices.pins:
        return ArcState.PINNED
    if key in choices.forbids:
        return ArcState.FORBIDDEN
    return ArcState.CHOSEN if option and key in option.arcs else ArcState.CANDIDATE


def _word_state(span: Span, draft: Draft, said: Coverage) -> WordState:
    choices, option = draft.choices, draft.option
    if any(span.overlaps(mark) for mark in choices.keep):
        return WordState.KEEP
    if any(span.overlaps(mark) for mark in choices.cut):
        return WordState.CUT
    if option is None or said.overlaps(span):
        return WordState.SPOKEN
    lost = any(span.overlaps(gone) for gone in option.left_out)
    return WordState.LOST if lost else WordState.SILENT
