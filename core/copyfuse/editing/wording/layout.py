"""Stretches of source text, and what is slotted into them."""

from collections import defaultdict
from collections.abc import Callable, Set
from dataclasses import dataclass
from itertools import takewhile

from copyfuse.editing.graph.choices import ArcKind
from copyfuse.editing.graph.model import Arc, Graph, Solution, Unit, UnitKind
from copyfuse.editing.wording.punctuation import extent, setting_off, survives
from copyfuse.editing.wording.tokens import Token, copied, unit_tokens

Writer = Callable[[], list[Token]]
_CLOSED_BY_A_MARK = {"appos", "relcl", "acl", "advcl", "prep", "npadvmod", "parataxis", "amod"}


@dataclass(frozen=True, slots=True)
class _Insertion:
    anchor: Unit
    order: float
    write: Writer
    after: bool
    beside: Unit | None


class Layout:
    """A tree as stretches. Each is copied in its source's order, and can sit inside another.

    Where a tree can be laid out in two ways the code asks `wants`, so `offered` ends up naming
    the options worth trying.
    """

    def __init__(self, graph: Graph, solution: Solution, options: Set[str]) -> None:
        self.graph, self.forest, self.solution = graph, graph.forest, solution
        self.incoming = {arc.dependent: arc for arc in solution.arcs}
        self._adopted = self.arcs(ArcKind.NOVEL)
        self.offered: list[str] = []
        self._options = options
        self._lifted: set[Unit] = set()
        self._insertions: list[_Insertion] = []

    def arcs(self, kind: ArcKind) -> list[Arc]:
        return sorted(
            (arc for arc in self.solution.arcs if arc.kind is kind),
            key=lambda arc: arc.dependent.index,
        )

    def wants(self, option: str) -> bool:
        if option not in self.offered:
            self.offered.append(option)
        return option in self._options

    def lift(self, head: Unit) -> None:
        """Take a phrase out of its place, to be inserted somewhere else."""
        self._lifted.add(head)

    def children(self, head: Unit, *labels: str) -> list[Unit]:
        """The dependents that are still in their place."""
        return [
            child
            for child in self.forest.children(head, *labels)
            if child in self.incoming
            and self.incoming[child].kind is ArcKind.SOURCE
            and child not in self._lifted
        ] + [
            a.dependent
            for a in self._adopted
            if a.head is head and a.label in (labels or [a.label])
        ]

    def phrase(self, head: Unit) -> list[Unit]:
        below = (unit for child in self.children(head) for unit in self.phrase(child))
        return sorted([head, *below], key=lambda unit: unit.index)

    def after(
        self, anchor: Unit, write: Writer, order: float = 0, beside: Unit | None = None
    ) -> None:
        """Insert after the phrase of `anchor`, or after just the unit `beside`."""
        self._insertions.append(_Insertion(anchor, order, write, True, beside))

    def before(
        self, anchor: Unit, write: Writer, order: float = 0, beside: Unit | None = None
    ) -> None:
        self._insertions.append(_Insertion(anchor, order, write, False, beside))

    def is_opened(self, verb: Unit) -> bool:
        """Whether a phrase has been put in front of the verb's clause."""
        return any(i.anchor is verb and not i.after and not i.beside for i in self._insertions)

    def stretch(self, top: Unit) -> list[Token]:
        forest, source, sentence = self.forest, top.source, top.sentence
        units = self.phrase(top)
        kept = {unit for unit in units if unit in self.solution.spoken}
        slots = self._slots(units)
        start, end = extent(units[0], units[-1])
        if is_whole := self.incoming[top].kind is ArcKind.ROOT:
            start, end = 0, len(sentence.words) - 1
        starts = {unit.words[0].index: unit for unit in forest.phrase(forest.tops[source])}
        tokens: list[Token] = []
        index = start
        while index <= end:
            tokens += (token for insertion in slots[index, False] for token in insertion.write())
            if unit := starts.get(index):
                if unit in kept:
                    tokens += unit_tokens(unit)
                index = unit.words[-1].index
            elif survives(forest, source, sentence.words[index], kept):
                tokens.append(copied(source, sentence, sentence.words[index]))
            tokens += (token for insertion in slots[index, True] for token in insertion.write())
            index += 1
        return tokens if is_whole else tokens + self._closing_mark(top, units[-1])

    def _slots(self, units: list[Unit]) -> dict[tuple[int, bool], list[_Insertion]]:
        """Where two insertions meet, the one on the inner phrase stays inside."""
        slots: dict[tuple[int, bool], list[_Insertion]] = defaultdict(list)
        own = [insertion for insertion in self._insertions if insertion.anchor in units]
        for insertion in sorted(
            own,
            key=lambda i: (len(self.forest.ancestors(i.anchor)) * (-1 if i.after else 1), i.order),
        ):
            phrase = self.phrase(insertion.anchor)
            if insertion.after:
                place = extent(phrase[0], insertion.beside or phrase[-1])[1]
            else:
                place = extent(insertion.beside or phrase[0], phrase[-1])[0]
            slots[place, insertion.after].append(insertion)
        return slots

    def _closing_mark(self, top: Unit, last: Unit) -> list[Token]:
        """ "Lee, a welder" needs a second comma as soon as anything follows it."""
        if last.kind in {UnitKind.NAME, UnitKind.DATE} and any(
            word.norm == "," for word in last.words
        ):
            return [Token(",")]
        line = [last, *self.forest.ancestors(last)]
        for unit in takewhile(lambda unit: unit is not top, line):
            mark = setting_off(self.forest, unit)
            if (
                mark
                and unit.label in _CLOSED_BY_A_MARK
                and unit.index > self.forest.parents[unit].index
            ):
                paired = sum(word.norm == mark.norm for word in top.sentence.words) % 2 == 0
                return [
                    Token(",")
                    if mark.norm == "," or paired
                    else copied(top.source, top.sentence, mark)
                ]
        return []
