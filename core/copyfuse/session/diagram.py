"""A draft's graph as the editor sees it: plain data for the window and the pictures to draw."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from copyfuse.editing.graph.choices import ArcKey, ArcKind, Choices
from copyfuse.editing.graph.describe import arc_label, describe_arc
from copyfuse.editing.graph.model import Arc, Plan, Unit
from copyfuse.editing.result import Result
from copyfuse.session.draft import Draft, Option
from copyfuse.session.link_names import link_names
from copyfuse.text.span import Coverage, Span

Target = Span | ArcKey

# Merges and grafts, of which one plan may have a dozen.
_DETAILS = {ArcKind.MERGE, ArcKind.GRAFT}
_MOST_DETAILS_OFFERED = 3
_FAR_BEHIND = 4.0  # in log-odds, from the best plan for the same sentences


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
    arc: Arc  # of the arcs that share its key, the one in use or else the best
    label: str
    state: ArcState
    score: float
    in_parse: bool  # part of a source sentence's own tree, and not a link proposed on top
    plan: Plan | None = None  # the one that `arc` and `score` come from
    objection: str = ""  # why that plan is not offered unasked
    can_be_pinned: bool = True  # as far as can be told without solving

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
        """The arcs beyond the parses: those in play, then the candidates by their plan's score."""
        return sorted(
            (arc for arc in self.arcs if not arc.in_parse and arc.arc.head),
            key=lambda link: (
                link.state is ArcState.CANDIDATE,
                not link.can_be_pinned,
                -link.score,
                link.target.kind in _DETAILS,
            ),
        )


def worth_offering(links: Iterable[ShownArc]) -> list[ShownArc]:
    """The candidates to draw, of some of `Diagram.links`. The rest are only listed.

    A plan is offered by one join. If it has none on offer it gets one merge or graft, provided
    that it is a good plan or waits only for the editor to say who is who.
    """
    sound = [link for link in links if link.can_be_pinned]
    best = max((link.score for link in sound), default=0.0)
    offers: dict[Plan | ArcKey, ShownArc] = {}
    details = 0
    for link in sound:
        stands_for = link.plan or link.target
        if link.state is not ArcState.CANDIDATE or stands_for in offers:
            continue
        if link.target.kind in _DETAILS:
            settles_a_doubt = link.objection and link.target.kind is ArcKind.MERGE
            is_good = link.score > best - _FAR_BEHIND
            if details == _MOST_DETAILS_OFFERED or not (is_good or settles_a_doubt):
                continue
            details += 1
        offers[stands_for] = link
    return list(offers.values())


def diagram_of(draft: Draft, result: Result) -> Diagram:
    """The graph of `result`, marked with the draft's choices and the wording on show."""
    graph, option, choices = result.graph, draft.option, draft.choices
    plans = {arc: plan for plan in graph.plans for arc in plan.arcs}
    on_show = (v for v in result.versions if option and v.wording == option.wording)
    in_use = {arc for version in on_show for arc in version.solution.arcs}
    parse = {
        arc
        for arc in graph.arcs
        if arc.kind in (ArcKind.SOURCE, ArcKind.ROOT)
        and graph.forest.parents.get(arc.dependent) is arc.head
        and arc not in plans
    }

    def merit(arc: Arc) -> tuple[bool, bool, bool, float]:
        pinnable = _can_be_pinned(arc.key, plans.get(arc), choices)
        return arc in parse, arc in in_use, pinnable, result.scores[arc]

    best = [max(twins, key=merit) for twins in graph.arcs_by_key.values()]
    names = link_names(arc for arc in best if arc not in parse)
    arcs = (
        ShownArc(
            arc,
            names.get(arc) or arc_label(arc),
            _arc_state(arc.key, choices, option),
            result.scores[arc],
            arc in parse,
            plans.get(arc),
            _objection(plans.get(arc), choices),
            _can_be_pinned(arc.key, plans.get(arc), choices),
        )
        for arc in best
    )
    said = option.wording.coverage if option else Coverage(unit.span for unit in graph.units)
    words = (ShownWord(unit, _word_state(unit.span, draft, said)) for unit in graph.units)
    return Diagram(tuple(words), tuple(arcs))


def _objection(plan: Plan | None, choices: Choices) -> str:
    standing = plan.standing(choices.pins) if plan else []
    return standing[0].reason if standing else ""


def _can_be_pinned(key: ArcKey, plan: Plan | None, choices: Choices) -> bool:
    pinned = choices.pin(key)
    return not plan or (plan.keys.isdisjoint(pinned.forbids) and not plan.standing(pinned.pins))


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
