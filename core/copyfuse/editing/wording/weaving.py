"""Write units of several sentences in the order that their plans give."""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import replace
from itertools import takewhile

from copyfuse.editing.graph.labels import COORDINATING, SHARING
from copyfuse.editing.graph.model import Forest, Ordering, Plan, Solution, Unit
from copyfuse.editing.graph.run_on import RunOn
from copyfuse.editing.wording.mending import conjunction_for
from copyfuse.editing.wording.polish import polish
from copyfuse.editing.wording.punctuation import survives
from copyfuse.editing.wording.tokens import Quote, Token, copied, unit_tokens
from copyfuse.text.sentence import Word
from copyfuse.text.wording import Wording

_OPENERS, _CLOSERS = "([{", ")]}"
_OBJECT_PRONOUNS = {"him", "her", "it", "them"}


def write_ordering(forest: Forest, ordering: Ordering) -> Wording:
    return _written(forest, ordering, frozenset(), {})


def write_fusion(forest: Forest, solution: Solution) -> Wording:
    ordering, parents = composed(forest, solution), composed_tree(forest, solution)
    return _written(forest, ordering, frozenset(ordering.units) - solution.spoken, parents)


def composed_tree(forest: Forest, solution: Solution) -> dict[Unit, Unit]:
    """Each unit's head in the finished sentence."""
    parents = dict(forest.parents)
    for plan in solution.plans:
        parents |= plan.parents
        for root in set(plan.ordering.units) - plan.parents.keys():
            if not plan.only_inserts:
                parents.pop(root, None)
    return parents


def composed(forest: Forest, solution: Solution) -> Ordering:
    """One plan or one sentence, and then what each other plan adds to it."""
    base = next((plan.ordering for plan in solution.plans if not plan.only_inserts), None)
    first = min(unit.source for unit in solution.spoken)
    items: list[Unit | str] = list(base.items if base else forest.whole_sentence(first))
    adding = sorted((p for p in solution.plans if p.only_inserts), key=lambda p: p.sources[1])
    was_listed = False
    for number, plan in enumerate(adding):
        for anchor, added in insertions(plan):
            goes_on = plan.joins[0].label in COORDINATING
            is_last = anchor is forest.whole_sentence(plan.sources[0])[-1]
            at = len(items) if goes_on and is_last else items.index(anchor) + 1 if anchor else 0
            listed = _lists_a_verb(plan) and any(
                map(_lists_a_verb, adding[number + 1 : number + 2])
            )
            if was_listed and not listed and forest.style.serial_comma is not None:
                added = [","] * forest.style.serial_comma + added[added.index("and") :]
            was_listed = listed
            items[at:at] = [",", *added[added.index("and") + 1 :]] if listed else added
    return Ordering(tuple(items), tuple(i for p in solution.plans for i in p.ordering.inflected))


def _lists_a_verb(plan: Plan) -> bool:
    """Two such plans in a row make "ate, drank and slept"."""
    join = plan.joins[0]
    return join.label in SHARING and join.adds[-1:] == ("and",) and len(insertions(plan)) == 1


def insertions(plan: Plan) -> list[tuple[Unit | None, list[Unit | str]]]:
    found: dict[Unit | None, list[Unit | str]] = {}
    anchor = None
    for item in plan.ordering.items:
        if isinstance(item, Unit) and item.source == plan.sources[0]:
            anchor = item
        else:
            found.setdefault(anchor, []).append(item)
    return list(found.items())


def _written(
    forest: Forest, ordering: Ordering, cut: Set[Unit], parents: Mapping[Unit, Unit]
) -> Wording:
    units, inflected = ordering.units, dict(ordering.inflected)
    kept = frozenset(forest.units) - cut
    enclosed = RunOn.among(forest.sentences).enclosed
    tokens: list[Token] = []

    def copy(unit: Unit, marks: Sequence[Word]) -> Iterator[Token]:
        for mark in marks:
            if not cut or survives(forest, unit.source, mark, kept):
                yield copied(unit.source, unit.sentence, mark)

    for at, (joint, unit) in enumerate(ordering.seams):
        left = units[at - 1] if at else None
        if left and not joint and left.source == unit.source and left.index + 1 == unit.index:
            tokens += copy(unit, _marks_after(forest, left))
        else:
            tokens += copy(left, _closing_marks(forest, left)) if left else ()
            if not cut or _joint_is_needed(units, at, cut, parents):
                tokens += (Token(word) for word in joint if word)
            elif left and left not in cut:
                tokens += map(Token, object_of(forest, left, joint, units))
            tokens += copy(unit, _opening_marks(unit))
        if unit in cut:
            continue
        own = unit_tokens(unit)
        if unit in inflected:
            own = [own[0].respelled(inflected[unit])]
        if cut and (conjunction := conjunction_for(forest, unit, kept)):
            tokens += unit_tokens(conjunction)
        if left and not joint and left.source != unit.source and _are_quotations(tokens, own):
            tokens, own = _one_quotation(tokens), own[1:]
        tokens += own
    tokens += copy(units[-1], _closing_marks(forest, units[-1]))
    tokens = [
        replace(t, quote=Quote.INSIDE) if t.origin and t.origin.source in enclosed else t
        for t in tokens
    ]
    return polish(tokens, forest.sentences, forest.style)


def object_of(
    forest: Forest, left: Unit, joint: Sequence[str], spoken: Sequence[Unit]
) -> tuple[str, ...]:
    """The "them" of "some of them in a barn" is written at a joint, but stays with the "of"."""
    needs_one = any(u not in spoken for u in forest.children(left, "dobj", "pobj", "dative"))
    return tuple(word for word in joint[:1] if needs_one and word in _OBJECT_PRONOUNS)


def _joint_is_needed(
    units: Sequence[Unit], at: int, cut: Set[Unit], parents: Mapping[Unit, Unit]
) -> bool:
    """A joint goes with the phrase that it brings in, or the aside that it closes."""

    def line(unit: Unit) -> list[Unit]:
        return [unit, *line(parents[unit])] if unit in parents else [unit]

    right, left = line(units[at]), line(units[at - 1]) if at else []
    opened = [unit for unit in right if unit not in left][-1:]
    closed = [unit for unit in left if unit not in right][-1:]
    moved = [u for u in (*opened, *closed) if u in parents and parents[u].source != u.source]
    return any(unit not in cut for unit in moved or opened or right[:1])


def _marks_after(forest: Forest, unit: Unit) -> list[Word]:
    following = unit.sentence.words[unit.words[-1].index + 1 :]
    ends = [u.span.start for u in forest.units[unit.index + 1 :][:1] if u.source == unit.source]
    return [word for word in following if not ends or word.start < ends[0]]


def _closing_marks(forest: Forest, unit: Unit) -> list[Word]:
    """Those that follow the unit wherever it goes. `polish` takes out a stop that is in the way."""
    marks = _marks_after(forest, unit)
    if unit is forest.whole_sentence(unit.source)[-1]:
        return marks
    return [m for m in marks if m.is_citation or m.norm in {*_CLOSERS, "."}]


def _opening_marks(unit: Unit) -> list[Word]:
    before = unit.sentence.words[: unit.words[0].index]
    if all(word.is_mark for word in before):
        return list(before)
    return list(takewhile(lambda word: word.norm in _OPENERS, reversed(before)))[::-1]


def _are_quotations(before: Sequence[Token], after: Sequence[Token]) -> bool:
    closed = [token for token in before[-2:] if token.quote is Quote.CLOSES]
    return bool(closed) and after[0].quote is Quote.OPENS and before[-1].is_mark


def _one_quotation(tokens: list[Token]) -> list[Token]:
    """Take off a quotation's closing mark, and end its sentence inside."""
    while tokens[-1].quote is not Quote.INSIDE or tokens[-1].text == ",":
        tokens = tokens[:-1]
    return tokens if tokens[-1].is_stop else [*tokens, Token(".", quote=Quote.INSIDE)]
