"""The word-level changes that turn one text into another, and where moved words came from.

A diff aligns paragraphs, then sentences. What is left is paired longest phrase first (Wise's
greedy string tiling), because a plain diff would pair a moved phrase's "the" with any other.
"""

import heapq
import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from copyfuse.text.diff import Match, most_matches
from copyfuse.text.tokens import WRITTEN_WORD
from copyfuse.text.wording import FUNCTION_WORDS

_TOKEN = re.compile(rf"{WRITTEN_WORD.pattern}|\n+|\S")
_LEVELS = (
    re.compile(r"[^\n]+\n*|\n+"),
    re.compile(r"[^\n]+?(?:[.!?][\"'”’)]*(?=\s)|(?=\n)|\Z)|\n+"),
)
_SMALL_WORDS = FUNCTION_WORDS | {"to", "on", "at", "for", "or"}
_STOPS = frozenset(".!?\n")
_TILED_CHARACTERS = 2000  # tiling is quadratic, so longer stretches are narrowed down first
_FAR_MOVE = 4  # tokens that must agree before a move between stretches is believed

# How much it is worth, counted in words, to leave characters `start` up to `end` where they are.
Weight = tuple[int, int, int]


@dataclass(frozen=True, slots=True)
class Change:
    """`start` up to `end` of the old text becomes `text`.

    `origins` has, for each character of `text`, its place in the old text if it was moved.
    """

    start: int
    end: int
    text: str
    origins: tuple[int | None, ...]


class _Stretch(NamedTuple):
    start: int
    end: int
    new_start: int
    new_end: int


class _Tokens:
    def __init__(self, text: str, start: int, end: int) -> None:
        self.spans = [match.span() for match in _TOKEN.finditer(text, start, end)]
        self.words = ["\n" if text[a] == "\n" else text[a:b] for a, b in self.spans]
        self.keys = [word.lower() for word in self.words]


def find_changes(old: str, new: str, weights: Iterable[Weight] = ()) -> list[Change]:
    """The changes in reading order. Of two phrases that swap places, the heavier stays put."""
    lightest_first = sorted(weights, key=lambda weight: weight[2])
    heavy = {place: worth for start, end, worth in lightest_first for place in range(start, end)}
    origins: dict[int, int] = {}
    gaps = [
        gap
        for stretch in _narrow(old, new, _Stretch(0, len(old), 0, len(new)), 0)
        for gap in _compare(old, new, stretch, heavy, origins)
    ]
    _trace_far_moves(old, new, gaps, origins)
    return [
        Change(start, end, new[a:b], tuple(map(origins.get, range(a, b))))
        for start, end, a, b in gaps
    ]


def apply_changes(old: str, changes: Sequence[Change]) -> str:
    parts, done = [], 0
    for change in changes:
        parts += [old[done : change.start], change.text]
        done = change.end
    return "".join(parts) + old[done:]


class PositionMap:
    """Where places in the old text are after some changes."""

    def __init__(self, changes: Sequence[Change]) -> None:
        self._changes = changes
        self._ends = [change.end for change in changes]
        self._shifts = [0, *accumulate(len(c.text) - (c.end - c.start) for c in changes)]

    def start(self, position: int) -> int:
        """For the start of a range: what is inserted at that very place stays outside."""
        return self._shifted(position, bisect_right(self._ends, position))

    def end(self, position: int) -> int:
        """For the end of a range: what is inserted at that very place stays outside."""
        passed = bisect_left(self._ends, position)
        if passed < len(self._ends) and self._changes[passed].start < position:
            return self._ends[passed] + self._shifts[passed + 1]
        return self._shifted(position, passed)

    def _shifted(self, position: int, passed: int) -> int:
        if passed < len(self._changes):
            position = min(position, self._changes[passed].start)
        return position + self._shifts[passed]


def _narrow(old: str, new: str, stretch: _Stretch, level: int) -> Iterator[_Stretch]:
    """The parts of `stretch` that differ."""
    start, end, new_start, new_end = stretch
    if old[start:end] == new[new_start:new_end]:
        return
    if level == len(_LEVELS) or (level and _is_short(stretch)):
        yield stretch
        return
    before = _LEVELS[level].findall(old, start, end)
    after = _LEVELS[level].findall(new, new_start, new_end)
    places = list(accumulate(map(len, before), initial=start))
    new_places = list(accumulate(map(len, after), initial=new_start))
    i = j = 0
    for tile in most_matches(before, after):
        if tile.size and not "".join(before[tile.old : tile.old + tile.size]).strip():
            continue
        part = _Stretch(places[i], places[tile.old], new_places[j], new_places[tile.new])
        yield from _narrow(old, new, part, level + 1)
        i, j = tile.old + tile.size, tile.new + tile.size


def _is_short(stretch: _Stretch) -> bool:
    longer = max(stretch.end - stretch.start, stretch.new_end - stretch.new_start)
    return longer <= _TILED_CHARACTERS


def _compare(
    old: str, new: str, stretch: _Stretch, heavy: dict[int, int], origins: dict[int, int]
) -> Iterator[_Stretch]:
    """The gaps between the words that stay. Moved words are entered in `origins`."""
    a = _Tokens(old, stretch.start, stretch.end)
    b = _Tokens(new, stretch.new_start, stretch.new_end)
    worth = [1 + max(heavy.get(start, 0), heavy.get(end - 1, 0)) for start, end in a.spans]
    kept: list[Match] = []
    for olds, news, common in _windows(a, b, _is_short(stretch)):
        tiles = _tile(a, b, olds, news)
        kept += _fill(a, b, olds, news, tiles, worth)
        kept.append(common)
        for tile in tiles:
            _trace(old, new, a.spans, b.spans, tile, origins)
    done, new_done = stretch.start, stretch.new_start
    for tile in kept:
        for i, j in enumerate(range(tile.new, tile.new + tile.size), tile.old):
            if a.words[i] != b.words[j]:
                continue
            (start, end), (new_start, new_end) = a.spans[i], b.spans[j]
            yield from _trimmed(old, new, _Stretch(done, start, new_done, new_start))
            if end - start != new_end - new_start:  # more or fewer blank lines
                yield _Stretch(start, end, new_start, new_end)
            done, new_done = end, new_end
    yield from _trimmed(old, new, _Stretch(done, stretch.end, new_done, stretch.new_end))


def _windows(a: _Tokens, b: _Tokens, short: bool) -> Iterator[tuple[range, range, Match]]:
    """Token ranges small enough to tile, each with the run of common tokens that follows it."""
    last = Match(len(a.words), len(b.words), 0)
    i = j = 0
    for tile in [last] if short else most_matches(a.words, b.words):
        if tile.size == 0 or max(tile.old - i, tile.new - j) > (60 if tile.size > 5 else 200):
            yield range(i, tile.old), range(j, tile.new), tile
            i, j = tile.old + tile.size, tile.new + tile.size


def _tile(a: _Tokens, b: _Tokens, olds: range, news: range) -> list[Match]:
    """Phrases common to both sides, longest first, wherever they stand."""
    if len(olds) * len(news) > _TILED_CHARACTERS**2 // 4:
        return []
    places = defaultdict(list)
    for i in olds:
        places[a.keys[i]].append(i)
    queue: list[tuple[int, float, Match]] = []

    def offer(tile: Match) -> None:
        if any(_is_content(key) for key in a.keys[tile.old : tile.old + tile.size]):
            drift = (tile.old - olds.start) / len(olds) - (tile.new - news.start) / len(news)
            heapq.heappush(queue, (-tile.size, abs(drift), tile))

    def continues(i: int, j: int) -> bool:
        # A phrase ends with its sentence, so that a full stop stays with its own words.
        return (
            i + 1 in olds
            and j + 1 in news
            and a.keys[i + 1] == b.keys[j + 1]
            and (a.keys[i] not in _STOPS or not a.keys[i + 1][0].isalnum())
        )

    for j in news:
        for i in places.get(b.keys[j], ()):
            inside = i - 1 in olds and j - 1 in news and a.keys[i - 1] == b.keys[j - 1]
            if not (inside and continues(i - 1, j - 1)):
                size = 1
                while continues(i + size - 1, j + size - 1):
                    size += 1
                offer(Match(i, j, size))
    tiles: list[Match] = []
    taken_old: set[int] = set()
    taken_new: set[int] = set()
    while queue:
        i, j, size = tile = heapq.heappop(queue)[2]
        taken = [k for k in range(size) if i + k in taken_old or j + k in taken_new]
        if taken:
            for first, last in zip([0, *(k + 1 for k in taken)], [*taken, size], strict=True):
                offer(Match(i + first, j + first, last - first))
        else:
            tiles.append(tile)
            taken_old.update(range(i, i + size))
            taken_new.update(range(j, j + size))
    return sorted(tiles)


def _is_content(key: str) -> bool:
    return key[0].isalnum() and key not in _SMALL_WORDS


def _heaviest_in_order(tiles: Sequence[Match], worth: Sequence[int]) -> list[Match]:
    chains: list[tuple[int, list[Match]]] = [(0, [])]
    for tile in tiles:
        open_chains = (c for c in chains if not c[1] or c[1][-1].new < tile.new)
        total, chain = max(open_chains, key=lambda c: c[0])
        chains.append((total + sum(worth[tile.old : tile.old + tile.size]), [*chain, tile]))
    return max(chains, key=lambda c: c[0])[1]


def _fill(
    a: _Tokens, b: _Tokens, olds: range, news: range, tiles: list[Match], worth: Sequence[int]
) -> Iterator[Match]:
    """The phrases that stay, and between them the small words and marks that can stay too."""
    pairs = {t.new + k: t.old + k for t in tiles for k in range(t.size)}
    moved = {new: old for new, old in pairs.items() if b.keys[new][0].isalnum()}
    taken = set(moved.values())
    i, j = olds.start, news.start
    for tile in [*_heaviest_in_order(tiles, worth), Match(olds.stop, news.stop, 0)]:
        if i < tile.old and j < tile.new:
            # A full stop that bears a footnote must not end up after another sentence's words.
            arrivals = [moved[k] for k in range(j, tile.new) if k in moved]
            if worth[i] > 1 and any(_STOPS & {*a.keys[min(i, k) : max(i, k)]} for k in arrivals):
                taken.add(i)
            before = ["<old>" if k in taken else a.words[k] for k in range(i, tile.old)]
            after = ["<new>" if k in moved else b.words[k] for k in range(j, tile.new)]
            yield from (Match(i + t.old, j + t.new, t.size) for t in most_matches(before, after))
        yield tile
        i, j = tile.old + tile.size, tile.new + tile.size


def _trimmed(old: str, new: str, gap: _Stretch) -> Iterator[_Stretch]:
    start, end, a, b = gap
    while start < end and a < b and old[end - 1] == new[b - 1] and old[end - 1] in " \t":
        end, b = end - 1, b - 1
    while start < end and a < b and old[start] == new[a] and old[start] in " \t":
        start, a = start + 1, a + 1
    if old[start:end] != new[a:b]:
        yield _Stretch(start, end, a, b)


def _trace(
    old: str,
    new: str,
    spans: Sequence[tuple[int, int]],
    new_spans: Sequence[tuple[int, int]],
    tile: Match,
    origins: dict[int, int],
) -> None:
    for k in range(tile.size):
        (start, end), (a, b) = spans[tile.old + k], new_spans[tile.new + k]
        if k and old[spans[tile.old + k - 1][1] : start] == new[new_spans[tile.new + k - 1][1] : a]:
            start, a = spans[tile.old + k - 1][1], new_spans[tile.new + k - 1][1]
        if end - start == b - a:
            origins.update(zip(range(a, b), range(start, end), strict=True))


def _trace_far_moves(old: str, new: str, gaps: Sequence[_Stretch], origins: dict[int, int]) -> None:
    """Finds text that was cut in one part of the story and pasted in another."""
    used = {origins[place] for gap in gaps for place in range(*gap[2:]) if place in origins}
    cut: dict[tuple[str, ...], tuple[_Tokens, int]] = {}
    for gap in gaps:
        a = _Tokens(old, gap.start, gap.end)
        for i in range(len(a.keys) - _FAR_MOVE + 1):
            if a.spans[i][0] not in used:
                cut.setdefault(tuple(a.keys[i : i + _FAR_MOVE]), (a, i))
    for gap in gaps if cut else ():
        b, j = _Tokens(new, gap.new_start, gap.new_end), 0
        while j < len(b.keys):
            size = 1
            found = cut.pop(tuple(b.keys[j : j + _FAR_MOVE]), None)
            if found and b.spans[j][0] not in origins:
                a, i = found
                while a.keys[i + size : i + size + 1] == b.keys[j + size : j + size + 1] != []:
                    size += 1
                _trace(old, new, a.spans, b.spans, Match(i, j, size), origins)
            j += size
