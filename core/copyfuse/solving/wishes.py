"""The editor's pins, forbids, marks and limits, as constraints."""

from collections.abc import Callable

from copyfuse.graph.choices import ArcKey, Wish
from copyfuse.graph.model import Graph, Unit
from copyfuse.solving.program import Program
from copyfuse.text.span import Span
from copyfuse.text.wording import count_words


def fits(graph: Graph, wish: Wish) -> bool:
    """Whether the wish points at something in this graph."""
    if isinstance(wish.target, ArcKey):
        return wish.target in graph.arcs_by_key
    return isinstance(wish.target, int) or bool(graph.forest.units_in(wish.target))


def obey(program: Program, wish: Wish) -> None:
    model = program.model
    match wish:
        case Wish("pin", ArcKey() as key):
            model.add_bool_or(program.chosen(program.graph.arcs_by_key[key]))
        case Wish("forbid", ArcKey() as key):
            model.add_bool_and([~arc for arc in program.chosen(program.graph.arcs_by_key[key])])
        case Wish("keep", Span() as span):
            model.add_bool_and([program.spoken[unit] for unit in program.forest.units_in(span)])
        case Wish("cut", Span() as span):
            model.add_bool_and([~program.spoken[unit] for unit in program.forest.units_in(span)])
        case Wish("max_words", int(limit)):
            _limit(program, limit, word_count, lambda word: int(word[0].isalpha() or word == "—"))
        case Wish("max_chars", int(limit)):
            _limit(program, limit + 1, character_count, lambda word: len(word) + word[0].isalpha())


def _limit(
    program: Program, limit: int, size: Callable[[Unit], int], added: Callable[[str], int]
) -> None:
    """Punctuation is not counted here, so the wording is measured again once it is written."""
    spoken = sum(size(unit) * flag for unit, flag in program.spoken.items())
    joints = sum(sum(map(added, arc.adds)) * flag for arc, flag in program.arc.items() if arc.adds)
    program.model.add(spoken + joints <= limit)


def _is_glued(unit: Unit) -> bool:
    """ "n't", or a word after an unspaced dash, makes no new word."""
    before = unit.sentence.text[: unit.span.start]
    return bool(before) and not before[-1].isspace() and any(map(str.isalnum, before.split()[-1]))


def word_count(unit: Unit) -> int:
    return count_words(unit.text) - _is_glued(unit)


def character_count(unit: Unit) -> int:
    return len(" ".join(unit.text.split())) + (not _is_glued(unit))
