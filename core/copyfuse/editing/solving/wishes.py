"""The editor's pins, forbids, marks and limits, as constraints."""

from collections.abc import Callable
from itertools import pairwise

from ortools.sat.python.cp_model import LinearExpr

from copyfuse.editing.graph.choices import ArcKey, Rearrangement, Wish
from copyfuse.editing.graph.model import Graph, Ordering, Unit
from copyfuse.editing.solving.program import Program
from copyfuse.text.span import Span
from copyfuse.text.wording import count_words


def fits(graph: Graph, wish: Wish) -> bool:
    """Whether the wish points at something in this graph."""
    if isinstance(wish.target, ArcKey):
        return wish.target in graph.arcs_by_key
    if isinstance(wish.target, Rearrangement):
        return bool(graph.plans) and any(Ordering.of(graph.forest, w) for w in wish.target.ways)
    return isinstance(wish.target, int) or bool(graph.forest.units_in(wish.target))


def obey(program: Program, wish: Wish) -> None:
    model = program.model
    match wish:
        case Wish("pin", ArcKey() as key):
            model.add_bool_or(program.chosen(program.graph.arcs_by_key[key]))
        case Wish("forbid", ArcKey() as key):
            model.add_bool_and([~arc for arc in program.chosen(program.graph.arcs_by_key[key])])
        case Wish("keep", Span() as span):
            model.add_bool_and([program.present[unit] for unit in program.forest.units_in(span)])
        case Wish("cut", Span() as span):
            model.add_bool_and([~program.present[unit] for unit in program.forest.units_in(span)])
        case Wish("order"):
            model.add_bool_or(program.planned(plan for plan in program.plan if plan.is_asked_for))
        case Wish("max_words", int(limit)):
            room = limit - _marks(program, lambda between: count_words(f"a{between}a") - 2)
            _limit(program, room, word_count, lambda word: int(word[:1].isalpha() or word == "—"))
        case Wish("max_chars", int(limit)):
            room = limit + 1 - _marks(program, lambda between: len("".join(between.split())))
            room -= _full_stops(program)
            _limit(program, room, character_count, lambda word: len(word) + word[:1].isalpha())


def _limit(
    program: Program, limit: LinearExpr, size: Callable[[Unit], int], added: Callable[[str], int]
) -> None:
    """The marks at the joints are not known here, so the wording is measured again once written."""
    spoken = sum(size(unit) * flag for unit, flag in program.present.items())
    joints = sum(sum(map(added, arc.adds)) * flag for arc, flag in program.arc.items() if arc.adds)
    program.model.add(spoken + joints <= limit)


def _marks(program: Program, size: Callable[[str], int]) -> LinearExpr:
    """The marks between two neighbours that both stay. A spaced dash counts as a word."""
    total = LinearExpr.constant(0)
    for left, right in pairwise(program.graph.units):
        between = left.sentence.text[left.span.end : right.span.start]
        if left.source == right.source and size(between) > 0:
            both = program.flag()
            program.model.add_bool_or([~program.present[left], ~program.present[right], both])
            total += size(between) * both
    return total


def _full_stops(program: Program) -> LinearExpr:
    """A quotation or an abbreviation may hold its sentence's stop, and is counted with it."""
    forest = program.forest
    if not program.graph.apart:
        return LinearExpr.constant(0)
    stops = [
        flag
        for top in forest.tops
        if top.sentence.words[-1].is_mark
        and not any("." in u.text[-2:] for u in forest.phrase(top))
        if forest.phrase(top)[-1].span.end < top.sentence.words[-1].end
        for flag in program.roots(top.source)
    ]
    return LinearExpr.sum(stops)


def _is_glued(unit: Unit) -> bool:
    """ "n't", or a word after an unspaced dash, makes no new word."""
    before = unit.sentence.text[: unit.span.start]
    return bool(before) and not before[-1].isspace() and any(map(str.isalnum, before.split()[-1]))


def word_count(unit: Unit) -> int:
    return count_words(unit.text) - _is_glued(unit)


def character_count(unit: Unit) -> int:
    return len(" ".join(unit.text.split())) + (not _is_glued(unit))
