"""A draft's graph as the editor sees it: plain data for the window and the pictures to draw."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import Self

from copyfuse.editing.graph.choices import ArcKey, ArcKind, Choices
from copyfuse.editing.graph.describe import brief, describe_arc, role_of
from copyfuse.editing.graph.model import Arc, Forest, Plan, Unit
from copyfuse.editing.result import Result
from copyfuse.session import changes
from copyfuse.session.draft import Draft, Option
from copyfuse.session.link_names import link_names
from copyfuse.session.phrases import head_of, phrases, with_marks
from copyfuse.text.span import Coverage, Span

Target = Span | ArcKey

# Merges and grafts, of which one plan may have a dozen.
_DETAILS = {ArcKind.MERGE, ArcKind.GRAFT}
_MOST_DETAILS_OFFERED = 3
_NONE_TRIED: Mapping[ArcKey, bool] = {}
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
    text: str  # with its punctuation, and any space after it

    @property
    def target(self) -> Span:
        return self.unit.span

    @property
    def description(self) -> str:
        return f"“{self.unit.text}”"


@dataclass(frozen=True, slots=True)
class ShownPhrase:
    """What is drawn as one chip: a folded phrase, or a single word."""

    words: tuple[ShownWord, ...]
    unit: Unit  # its head

    @property
    def target(self) -> Span:
        return replace(self.words[0].target, end=self.words[-1].target.end)

    @property
    def text(self) -> str:
        return " ".join("".join(word.text for word in self.words).split())

    @property
    def state(self) -> WordState:
        states = {word.state for word in self.words}
        return states.pop() if len(states) == 1 else WordState.SPOKEN

    @property
    def description(self) -> str:
        return f"“{brief(self.unit.sentence.text[self.target.start : self.target.end])}”"


@dataclass(frozen=True, slots=True)
class ShownArc:
    arc: Arc  # of the arcs that share its key, the one in use or else the best
    label: str
    state: ArcState
    score: float
    in_parse: bool  # part of a source sentence's own tree, and not a link proposed on top
    plan: Plan | None = None  # the one that `arc` and `score` come from
    objection: str = ""  # why that plan is not offered unasked
    can_be_pinned: bool = True  # as far as is known
    is_tried: bool = True  # so that much is known: the critic has read its plan

    @property
    def target(self) -> ArcKey:
        return self.arc.key

    @property
    def description(self) -> str:
        return describe_arc(self.arc)

    @property
    def is_a_detail(self) -> bool:
        return self.arc.kind in _DETAILS

    @property
    def ends(self) -> tuple[Span, ...]:
        key = self.arc.key
        return (key.head, key.dependent) if key.head else (key.dependent,)


@dataclass(frozen=True)
class Diagram:
    forest: Forest
    words: tuple[ShownWord, ...]
    arcs: tuple[ShownArc, ...]  # one for each key
    opened: frozenset[Span] = frozenset()  # the phrases that these touch are shown word by word
    is_a_fusion: bool = True
    leader: int | None = None  # the sentence that a fusion has its main verb from
    is_stopgap: bool = False  # the full answer is still to come

    def opening(self, spans: Iterable[Span]) -> Self:
        return replace(self, opened=frozenset(spans))

    @cached_property
    def folded(self) -> tuple[ShownPhrase, ...]:
        """Every phrase, whether it is open or not."""
        return tuple(
            ShownPhrase(tuple(self.words[u.index] for u in units), head_of(self.forest, units))
            for units in phrases(self.forest)
        )

    @cached_property
    def chips(self) -> tuple[ShownPhrase, ...]:
        def drawn(phrase: ShownPhrase) -> Iterator[ShownPhrase]:
            if any(map(phrase.target.overlaps, self.opened)):
                yield from (ShownPhrase((word,), word.unit) for word in phrase.words)
            else:
                yield phrase

        return tuple(chip for phrase in self.folded for chip in drawn(phrase))

    @cached_property
    def chip_of(self) -> Mapping[Span, ShownPhrase]:
        return {word.target: chip for chip in self.chips for word in chip.words}

    @cached_property
    def unit_at(self) -> Mapping[tuple[int, int], Unit]:
        """By the sentence and the first character of any of its words."""
        return {(u.source, word.start): u for u in self.forest.units for word in u.words}

    @cached_property
    def branches(self) -> list[ShownArc]:
        """The arcs of the parses that lead to a chip. The rest are folded away."""
        heads = {chip.unit for chip in self.chips}
        return [arc for arc in self.arcs if arc.in_parse and arc.arc.dependent in heads]

    @cached_property
    def is_open(self) -> bool:
        return len(self.chips) == len(self.words)

    @cached_property
    def parts(self) -> Mapping[Target, "Part"]:
        everything: list[Part] = [*self.folded, *self.words, *self.arcs]
        return {part.target: part for part in everything}

    @cached_property
    def links(self) -> list[ShownArc]:
        """The arcs beyond the parses: those in play, then the candidates, sound ones first."""
        return sorted(
            (arc for arc in self.arcs if not arc.in_parse and arc.arc.head),
            key=lambda link: (
                link.state is ArcState.CANDIDATE,
                not link.can_be_pinned,
                bool(link.objection or (link.plan and not link.plan.is_judged)),
                -link.score,
                link.is_a_detail,
            ),
        )


Part = ShownPhrase | ShownWord | ShownArc


def worth_offering(links: Iterable[ShownArc]) -> list[ShownArc]:
    """The candidates to draw, of some of `Diagram.links`. The rest are only listed."""
    offers: dict[str, ShownArc] = {}  # the editor could not tell two of one label apart
    for link in worth_trying(links):
        if link.is_tried:
            offers.setdefault(link.label, link)
    return list(offers.values())


def worth_trying(links: Iterable[ShownArc]) -> list[ShownArc]:
    """The best candidates, whether or not they are known to lead to a sentence.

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
        if link.is_a_detail:
            settles_a_doubt = link.objection and link.target.kind is ArcKind.MERGE
            is_good = link.score > best - _FAR_BEHIND
            if details == _MOST_DETAILS_OFFERED or not (is_good or settles_a_doubt):
                continue
            details += 1
        offers[stands_for] = link
    return list(offers.values())


def diagram_of(draft: Draft, result: Result, tried: Mapping[ArcKey, bool] = _NONE_TRIED) -> Diagram:
    """The graph of `result`, marked with the draft's choices and the wording on show.

    `tried` says, of the links that have been solved for, whether each gave a sentence.
    """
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
    names = link_names(graph.forest, {arc: plans.get(arc) for arc in best if arc not in parse})
    arcs = (
        ShownArc(
            arc,
            names.get(arc) or role_of(arc.dependent),
            _arc_state(arc.key, choices, option),
            result.scores[arc],
            arc in parse,
            plans.get(arc),
            _objection(plans.get(arc), choices),
            _can_be_pinned(arc.key, plans.get(arc), choices) and tried.get(arc.key, True),
            arc not in plans or plans[arc].is_judged or arc.key in tried,
        )
        for arc in best
    )
    said = draft.wording.coverage if draft.text else Coverage(unit.span for unit in graph.units)
    lost = Coverage(changes.lost(draft))
    words = (
        ShownWord(unit, _word_state(unit.span, choices, said, lost), unit.sentence.text[start:end])
        for unit, (start, end) in with_marks(graph.forest).items()
    )
    roots = (key for key in option.arcs if key.kind is ArcKind.ROOT) if option else iter(())
    leader = None if graph.apart else next((key.dependent.source for key in roots), None)
    return Diagram(
        graph.forest,
        tuple(words),
        tuple(arcs),
        is_a_fusion=not graph.apart,
        leader=leader,
        is_stopgap=bool(draft.outcome and draft.outcome.rough),
    )


def _objection(plan: Plan | None, choices: Choices) -> str:
    standing = plan.standing(choices.pins) if plan else []
    return standing[0].reason if standing else ""


def _can_be_pinned(key: ArcKey, plan: Plan | None, choices: Choices) -> bool:
    if plan is None:
        return True
    # One that reworks later sentences must lead, which leaves the first no way in.
    if plan.sources[0] and not (plan.only_inserts or choices.cut or choices.leaves_out):
        return False
    pinned = choices.pin(key)
    return plan.keys.isdisjoint(pinned.forbids) and not plan.standing(pinned.pins)


def _arc_state(key: ArcKey, choices: Choices, option: Option | None) -> ArcState:
    if key in choices.pins:
        return ArcState.PINNED
    if key in choices.forbids:
        return ArcState.FORBIDDEN
    return ArcState.CHOSEN if option and key in option.arcs else ArcState.CANDIDATE


def _word_state(span: Span, choices: Choices, said: Coverage, lost: Coverage) -> WordState:
    if any(span.overlaps(mark) for mark in choices.cut):
        return WordState.CUT
    if lost.overlaps(span):
        return WordState.LOST
    if any(span.overlaps(mark) for mark in choices.keep):
        return WordState.KEEP
    return WordState.SPOKEN if said.overlaps(span) else WordState.SILENT
