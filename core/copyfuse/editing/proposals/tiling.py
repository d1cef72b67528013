"""Read a drafted sentence as source units and joining words, or refuse it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from operator import itemgetter

from copyfuse.editing.graph import clauses
from copyfuse.editing.graph.model import Forest, Ordering, Unit, UnitKind
from copyfuse.language import lexicon
from copyfuse.text.runs import keys
from copyfuse.text.stems import stem
from copyfuse.text.wording import FUNCTION_WORDS

_SEPARATORS = {",", ";", ":", "—"}
_UNSPOKEN = set(".,;:!?\"'()[]{}-—…/")
_SILENCED = dict.fromkeys(map(ord, _UNSPOKEN))
_UNITS_REMEMBERED = 512
_NEARBY = 6  # words
_BEAM = 4
_SHORTER_RUNS = 8  # a run is also tried without its last few units, which the next may need
_JOINT, _STRAY = 0.9, 5.0  # what a word outside any run costs, where a run costs 1

_Run = tuple[int, Sequence[Unit]]  # the word before which it ends, and its units
_Tiling = tuple[
    float, int, tuple[tuple[int, _Run], ...]
]  # cost, a bit for each unit used, and runs


def tile(forest: Forest, draft: str) -> Ordering | None:
    """None if a word is left over that is neither a source's nor a joining word."""
    words, marks = _words_and_marks(draft)
    starts = [0, *accumulate(len(_letters(word)) for word in words)]
    runs = _fewest_runs(words, _possible_runs(forest, "".join(map(_letters, words)), starts))
    placed = {unit: at for at, (_, units) in runs.items() for unit in units}
    marks_at = dict(zip(starts, marks, strict=True))
    items: list[Unit | str] = []
    inflected: list[tuple[Unit, str]] = []
    at = 0
    while at < len(words):
        joint = [mark for mark in marks[at] if mark in _SEPARATORS] if items else []
        word, (end, units) = words[at], runs.get(at, (at + 1, []))
        if not units and (unit := _lone_unit(forest, word, at, placed)):
            placed[unit], units = at, [unit]
            inflected += [(unit, word)] * (_letters(word) != _key(unit))
        if not units and word not in FUNCTION_WORDS:
            return None
        items += [*joint, *(_with_marks(units, starts[at], marks_at) if units else [word])]
        at = end
    ordering = without_needless_joints(Ordering(tuple(items), tuple(inflected)))
    abut = any(
        isinstance(a, Unit) and isinstance(b, Unit) and a.kind is b.kind is UnitKind.QUOTATION
        for a, b in pairwise(items)
    )
    return ordering if placed and not abut and isinstance(items[-1], Unit) else None


def _with_marks(
    run: Sequence[Unit], start: int, marks_at: Mapping[int, Sequence[str]]
) -> Iterator[Unit | str]:
    """A draft may put a comma inside a run, as when "The mayor said" follows "Lee,"."""
    for unit in run:
        if unit is not run[0]:
            yield from marks_at.get(start, ())[-1:]
        yield unit
        start += len(_key(unit))


def without_needless_joints(ordering: Ordering) -> Ordering:
    """Neighbours in a source keep their own marks, so that equal sentences are equal orderings."""
    items: list[Unit | str] = []
    left: Unit | None = None
    for joint, unit in ordering.seams:
        neighbours = left and left.source == unit.source and left.index + 1 == unit.index
        if not (neighbours and _SEPARATORS.issuperset(joint) and marks_before(unit)):
            items += joint
        items.append(left := unit)
    return Ordering(tuple(items), ordering.inflected)


@lru_cache(_UNITS_REMEMBERED)
def marks_before(unit: Unit) -> tuple[str, ...]:
    """The separators between the unit and the word before it, even inside a closing quote."""
    return tuple(_words_and_marks(unit.sentence.text[: unit.span.start])[1][-1][-1:])


def _words_and_marks(text: str) -> tuple[list[str], list[list[str]]]:
    """The words, and the separators before each and after the last."""
    words: list[str] = []
    marks: list[list[str]] = [[]]
    for key in keys(text.replace(" - ", " — ")):
        if key not in _UNSPOKEN:
            words.append(key)
            marks.append([])
        elif key in _SEPARATORS:
            marks[-1].append(key)
    return words, marks


def _letters(text: str) -> str:
    return text.translate(_SILENCED)


@lru_cache(_UNITS_REMEMBERED)
def _key(unit: Unit) -> str:
    return _letters("".join(keys(unit.text)))


def _possible_runs(forest: Forest, letters: str, starts: Sequence[int]) -> list[list[_Run]]:
    """For each word, the runs of units that could begin there.

    Letters are compared, not words: the parser and the drafter divide "didn't" differently.
    """
    word_at = {start: at for at, start in enumerate(starts)}
    found: list[list[_Run]] = [[] for _ in starts[1:]]
    spelled = [(unit, _key(unit)) for unit in forest.units]
    opening: dict[str, list[Unit]] = {}
    for at, start in enumerate(starts[:-1]):
        if (letter := letters[start : start + 1]) not in opening:
            opening[letter] = [unit for unit, key in spelled if key[:1] in (letter, "")]
        for first in opening[letter]:
            end, runs = start, []
            for last, key in spelled[first.index :]:
                if last.source != first.source or not letters.startswith(key, end):
                    break
                end += len(key)
                if (
                    end in word_at
                    and end > start
                    and (last is not first or clauses.is_content(first))
                ):
                    runs.append((word_at[end], forest.units[first.index : last.index + 1]))
            found[at] += runs[-_SHORTER_RUNS:]
    return found


def _fewest_runs(words: Sequence[str], possible: Sequence[Sequence[_Run]]) -> dict[int, _Run]:
    """By the word at which each begins. A beam search, since no unit may be used twice."""
    beams: list[list[_Tiling]] = [[(0.0, 0, ())], *([] for _ in words)]
    for at, word in enumerate(words):
        for cost, used, runs in sorted(beams[at], key=itemgetter(0))[:_BEAM]:
            beams[at + 1].append(
                (cost + (_JOINT if word in FUNCTION_WORDS else _STRAY), used, runs)
            )
            reached = {units[0].source: units[-1].index for _, (_, units) in runs}
            for end, units in possible[at]:
                first = units[0]
                bits = (1 << len(units)) - 1 << first.index
                if not used & bits:
                    detour = abs(first.index - reached.get(first.source, first.index)) / 1000
                    beams[end].append((cost + 1 + detour, used | bits, (*runs, (at, (end, units)))))
    return dict(min(beams[-1], key=itemgetter(0))[2])


def _lone_unit(forest: Forest, word: str, at: int, placed: dict[Unit, int]) -> Unit | None:
    """A verb in another form, or a small word that has stayed near its own phrase."""
    for unit in forest.units:
        if unit in placed or len(unit.words) > 1:
            continue
        if clauses.is_verb(unit) and _is_a_form_of(word, unit):
            family = [forest.parents.get(unit), *forest.children(unit)]
            if any(relative in placed for relative in family) and (
                word not in FUNCTION_WORDS or _is_near(forest, unit, at, placed)
            ):
                return unit
        elif _key(unit) == _letters(word) and _is_near(forest, unit, at, placed):
            return unit
    return None


def _is_a_form_of(word: str, verb: Unit) -> bool:
    """As "killing" is of "killed", and the other way round."""
    if word == lexicon.present_participle(verb.head.lemma):
        return True
    return verb.head.tag == "VBG" and word.endswith("ed") and stem(word) == stem(verb.head.norm)


def _is_near(forest: Forest, unit: Unit, at: int, placed: dict[Unit, int]) -> bool:
    """Whether a run that it led into in its source comes soon after it."""
    leads_to = [u for u in forest.units[unit.index + 1 : unit.index + 4] if u.source == unit.source]
    family = {forest.parents.get(unit), *forest.children(unit)}
    soon = [u for u in leads_to if 0 < placed.get(u, -1) - at <= _NEARBY]
    is_joint = unit.head.pos in {"CCONJ", "SCONJ"} or unit.head.tag in {"WP", "WDT"}
    return not is_joint and not family.isdisjoint(soon)
