"""What each gesture on a draft asks of the engine, as the `Choices` that it would leave."""

from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, takewhile

from copyfuse.editing.graph import clauses
from copyfuse.editing.graph.bonds.required import is_close_knit, is_required
from copyfuse.editing.graph.choices import ArcKey, ArcKind, Choices, Mode, Rearrangement
from copyfuse.editing.graph.describe import brief, phrase_of
from copyfuse.editing.graph.model import Forest, Ordering, Plan, Unit
from copyfuse.editing.graph.vocabulary import HEDGES, LIMITERS
from copyfuse.editing.proposals import moves
from copyfuse.editing.proposals.joints import joint_choices
from copyfuse.editing.proposals.seams import ordering_of, seams_of, without
from copyfuse.editing.result import Result
from copyfuse.editing.wording.weaving import write_ordering
from copyfuse.session.diagram import ArcState, ShownArc
from copyfuse.session.draft import Draft, DraftKind
from copyfuse.session.phrases import head_of, phrases
from copyfuse.text.sentence import AUXILIARIES
from copyfuse.text.span import Span
from copyfuse.text.wording import Wording


@dataclass(frozen=True, slots=True)
class Gesture:
    name: str  # completes "Undo …"
    choices: Choices
    sketch: Wording | None = None  # what it is likely to give, known without solving


@dataclass(frozen=True, eq=False)
class Gestures:
    """For a draft as it is on show. One that would change nothing is None."""

    draft: Draft
    result: Result

    @property
    def forest(self) -> Forest:
        return self.result.graph.forest

    @cached_property
    def arranged(self) -> moves.Arranged | None:
        """None unless a fusion is on show whose order the editor can change."""
        draft = self.draft
        if draft.kind is not DraftKind.FUSION or draft.choices.mode is Mode.COMMON:
            return None
        shown = draft.option and draft.option.wording
        found = (version for version in self.result.versions if version.wording == shown)
        return next((moves.Arranged(self.result.graph, v.solution) for v in found), None)

    def click(self, link: ShownArc) -> Gesture:
        """The one change to an arc that gives a different sentence."""
        choices, key = self.draft.choices, link.target
        if link.state not in (ArcState.CANDIDATE, ArcState.CHOSEN):
            return Gesture("Release", choices.release(key))
        if not link.in_parse or key.kind is ArcKind.ROOT:
            choices = choices.with_only(())
        if link.state is ArcState.CHOSEN:
            return Gesture("Forbid", choices.forbid(key))
        choices = _without_rival_joins(choices, key, self.result.graph.plans).pin(key)
        if link.plan is None or choices.cut or choices.leaves_out:
            return Gesture("Pin", choices)
        in_use = self.arranged.solution.plans if self.arranged else ()
        way = moves.around(self.result.graph, link.plan, in_use)
        return Gesture("Pin", choices, write_ordering(self.forest, way) if way else None)

    def move(self, head: Unit, after: Unit | None) -> Gesture | None:
        """After a word that the sentence does without, it goes after the nearest before that.

        A phrase that the editor had cut is thereby restored.
        """
        if self.arranged is None:
            return None
        if after and after not in (placed := self.arranged.ordering.units):
            earlier = self.forest.whole_sentence(after.source)
            earlier = [unit for unit in earlier if unit.index < after.index and unit in placed]
            if not earlier:
                return None
            after = earlier[-1]
        ways = moves.moved(self.arranged, head, after)
        what = f"“{phrase_of(head)}”" if head in self.forest.parents else _named(head.source)
        where = f"after “{brief(after.text)}”" if after else "to the start"
        restored = self.phrase(head) if head in self._cut else ()
        return self._rearranged(
            "Move", f"Move {what} {where}", ways, cut=self._cut.difference(restored)
        )

    def move_before(self, head: Unit, before: Unit) -> Gesture | None:
        if self.arranged is None:
            return None
        placed, own = self.arranged.ordering.units, {u for _, u in self.arranged.phrase(head)}
        later = (u for u in self.forest.whole_sentence(before.source) if u.index >= before.index)
        if (right := next((unit for unit in later if unit in placed), None)) is None:
            return self.move(head, before)
        others = [unit for unit in placed[: placed.index(right)] if unit not in own]
        return None if right in own else self.move(head, others[-1] if others else None)

    def lead(self, source: int) -> Gesture | None:
        ways = moves.led_by(self.arranged, source) if self.arranged else []
        said, top = f"Lead with {_named(source)}", self.forest.tops[source]
        restored = self.forest.phrase(top) if top in self._cut else ()
        return self._rearranged("Lead", said, ways, cut=self._cut.difference(restored))

    def frame(self, source: int) -> Gesture | None:
        """That report stays whole and takes the other's news. The rest of the other is cut."""
        ways = self.result.graph.frames.get(source)
        if not (ways and self.arranged):
            return None
        # It is built from the sources, and so takes the place of every earlier order.
        afresh = replace(self, draft=replace(self.draft, choices=self.draft.choices.with_only(())))
        on_show = self._cut.intersection(self.arranged.ordering.units)
        cut = {unit for unit in on_show if unit.source == source and unit not in self.forest.tops}
        cut |= set(self.forest.whole_sentence(1 - source)).difference(*(w.units for w in ways))
        return afresh._rearranged("Frame", f"Use {_named(source)} as the frame", ways, cut=cut)

    def pronoun(self, unit: Unit) -> Gesture | None:
        """For the smallest noun phrase round the unit that names a thing for the second time."""
        forest, shown, pronouns = self.forest, self.arranged, self.result.graph.pronouns
        nouns = (noun for noun in (unit, *forest.ancestors(unit)) if noun in pronouns)
        if not (shown and (noun := next(nouns, None)) in self._spoken):
            return None
        said = f"Say “{pronouns[noun].word}” for “{phrase_of(noun)}”"
        cut = self._cut.union(forest.phrase(noun))
        return self._rearranged("Pronoun", said, moves.with_a_pronoun(shown, noun), cut=cut)

    def may_be_the_same(self, word: Unit, other: Unit) -> bool:
        alike = any(kind(word) and kind(other) for kind in (clauses.is_noun, clauses.is_verb))
        alike &= {word.label, other.label}.isdisjoint(AUXILIARIES)
        return alike and word.source != other.source and self.draft.kind is DraftKind.FUSION

    def same(self, word: Unit, other: Unit) -> Gesture:
        """If the sentence has `other` and does without `word`, it is to have `word` instead."""
        key, choices = ArcKey.merge(word.span, other.span), self.draft.choices
        # A join that was pinned on other terms would clash with it.
        choices = replace(choices, pins=choices.pins_on_words)
        ways = moves.replaced(self.arranged, other, word) if self.arranged else []
        said = f"Say “{brief(word.text)}” for “{brief(other.text)}”"
        placed = self.arranged.ordering.units if self.arranged else ()
        new = (unit for way in ways for unit in way.units if unit not in placed)
        return self._rearranged("Same As", said, ways, cut=self._cut.difference(new)) or Gesture(
            "Same As", choices.with_only(()).pin(key)
        )

    def joints(self, right: Unit) -> Iterator[tuple[str, bool, Gesture]]:
        """For the joint before `right`: each other one, and whether no source gives it."""
        if not (self.arranged and right in self.arranged.ordering.units):
            return
        for choice in joint_choices(self.arranged, right):
            text = " ".join(choice.joint)
            said = f"Join with “{text}”" if text else f"No mark before “{brief(right.text)}”"
            if found := self._rearranged("Joint", said, [choice.ordering], choice.connective):
                yield text, bool(choice.connective), found

    def hold(self) -> Gesture | None:
        """Pin the version on show, so that no better one takes its place."""
        ways = [self.arranged.ordering] if self.arranged else []
        return self._rearranged("Keep Wording", "Keep this wording", ways)

    def cuttable(self, unit: Unit) -> list[Unit]:
        """The smallest phrase round the unit that the sentence could do without, if any."""
        forest = self.forest
        phrase = next(units for units in phrases(forest) if unit in units)
        # "Little outrage" is not outrage, nor an "alleged thief" a thief.
        goes_alone = unit.label in {"amod", "advmod"} and unit.head.norm not in LIMITERS | HEDGES
        head = unit if goes_alone else head_of(forest, phrase)
        while head in forest.parents and (is_required(forest, head) or is_close_knit(forest, head)):
            head = forest.parents[head]
        units = self.phrase(head)
        return units if head in forest.parents or len(units) < len(self._spoken) else []

    def phrase(self, head: Unit) -> list[Unit]:
        """The words of its own sentence that still hang from `head`."""
        if self.arranged is None:
            return self.forest.phrase(head)
        return [unit for _, unit in self.arranged.phrase(head) if unit.source == head.source]

    def cut(self, units: Sequence[Unit]) -> Gesture:
        is_held = self.draft.choices.order or self._would_lose_its_order(units)
        choices = self._held if is_held else self.draft.choices
        for span in _spans(units):
            choices = _unmarked(choices, span).mark_cut(span)
        return Gesture("Cut Words", choices)

    def keep(self, units: Sequence[Unit]) -> Gesture:
        choices = self.draft.choices if self.draft.settled else self._held
        for span in _spans(units):
            choices = _unmarked(choices, span).mark_keep(span)
        return Gesture("Keep", choices)

    def restore(self, span: Span) -> Gesture:
        """Take back the editor's cut or, if a limit made it, insist on the words."""
        choices = self._before_dropping(span)
        severed = (
            key
            for key in choices.forbids
            if key.kind is ArcKind.SOURCE and key.dependent.overlaps(span)
        )
        eased = _unmarked(replace(choices, forbids=choices.forbids - {*severed}), span)
        is_eased = eased != self.draft.choices
        return Gesture("Restore", eased if is_eased else choices.mark_keep(span))

    def _before_dropping(self, span: Span) -> Choices:
        """Without the order that left these cut words no place to come back to."""
        choices = self.draft.choices
        cuts = list(filter(span.overlaps, choices.dropped))
        earlier = takewhile(
            lambda order: not any(own.overlaps(cut) for own in order.cuts for cut in cuts),
            choices.rearrangements,
        )
        return choices.with_only(tuple(earlier))

    @cached_property
    def _spoken(self) -> list[Unit]:
        said = self.draft.wording.coverage
        return [unit for unit in self.forest.units if said.overlaps(unit.span)]

    @property
    def _held(self) -> Choices:
        """With the version on show pinned. Of an order's ways, only that one is left."""
        choices = self.draft.choices
        if not (choices.order and self.arranged):
            held = self.hold()
            return held.choices if held else choices
        shown = self._without(self.arranged.ordering, self._cut)
        ways = tuple(
            runs
            for runs in choices.order.ways
            if (way := Ordering.of(self.forest, runs)) and self._without(way, self._cut) == shown
        )
        narrowed = replace(choices.order, ways=ways or choices.order.ways)
        return replace(choices, rearrangements=(*choices.rearrangements[:-1], narrowed))

    def _would_lose_its_order(self, cut: Sequence[Unit]) -> bool:
        """As a version may that is not final or first, or has phrases of a sentence being cut."""
        draft, first = self.draft, [version.wording for version in self.result.versions[:1]]
        if (draft.outcome and draft.outcome.rough) or (
            draft.option and draft.option.wording not in first
        ):
            return True
        sources = {unit.source for unit in cut if unit in self.forest.tops}
        return any(unit.source in sources and unit not in cut for unit in self._spoken)

    @cached_property
    def _cut(self) -> set[Unit]:
        return {unit for span in self.draft.choices.cut for unit in self.forest.units_in(span)}

    def _without(self, ordering: Ordering, cut: Set[Unit]) -> Ordering:
        return ordering_of(without(self.forest, seams_of(ordering), cut), ordering.inflected)

    def _rearranged(
        self,
        name: str,
        description: str,
        ways: Sequence[Ordering],
        connective: str = "",
        cut: Set[Unit] | None = None,
    ) -> Gesture | None:
        choices, cut = self.draft.choices, self._cut if cut is None else cut
        if cut != self._cut:
            choices = replace(choices, cut=frozenset(_spans(cut)))
        if not ways or cut >= set(ways[0].units):
            return None
        earlier = choices.order.connectives if choices.order else frozenset()
        own = frozenset(w for w in (*earlier, connective) if w and any(w in o.items for o in ways))
        made = frozenset(_spans(cut - self._cut))
        order = Rearrangement(description, tuple(way.runs for way in ways), own, made)
        sketch = write_ordering(self.forest, self._without(ways[0], cut))
        return Gesture(name, choices.rearrange(order), sketch)


def _named(source: int) -> str:
    return f"sentence {source + 1}"


def _spans(units: Iterable[Unit]) -> Iterator[Span]:
    """One for each run of neighbours."""
    in_order = enumerate(sorted(units, key=lambda unit: unit.index))
    for _, run in groupby(in_order, lambda pair: (pair[1].source, pair[1].index - pair[0])):
        spans = [unit.span for _, unit in run]
        yield replace(spans[0], end=spans[-1].end)


def _unmarked(choices: Choices, span: Span) -> Choices:
    """A mark may take in more words than these, and goes whole."""
    keep, cut = (
        frozenset(mark for mark in marks if not mark.overlaps(span))
        for marks in (choices.keep, choices.cut)
    )
    return replace(choices, keep=keep, cut=cut)


def _without_rival_joins(choices: Choices, arc: ArcKey, plans: Sequence[Plan]) -> Choices:
    """Two sentences are joined in one way, so trying another should not end in a clash."""

    def joined(key: ArcKey) -> set[int] | None:
        if key.kind not in {ArcKind.JOIN, ArcKind.GRAFT} or key.head is None:
            return None
        ends = {key.head.source, key.dependent.source}
        if len(ends) > 1:
            return ends
        # An arc within one sentence is there for the sake of its plan.
        return min((set(plan.sources) for plan in plans if key in plan.keys), key=len, default=ends)

    sound = (plan for plan in plans if arc in plan.keys and not plan.standing(choices.pins | {arc}))
    together = {key for plan in sound for key in plan.keys}
    rivals = {pin for pin in choices.pins - together if joined(pin) and joined(pin) == joined(arc)}
    return replace(choices, pins=choices.pins - rivals)
