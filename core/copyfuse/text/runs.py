"""Find the runs of words that an edit has copied from its sources."""

import re
import unicodedata
from collections.abc import Sequence, Set
from dataclasses import dataclass
from itertools import groupby

# The shipped adapters were taught on these very tokens.
_TOKEN = re.compile(r"'s\b|\w+(?:[.,]\d+)*|\S")
_PLAIN = str.maketrans("“”„«»‘’‐‑–―", '"""""\'\'--——', "\u00ad\u200b\u2060\ufeff")


@dataclass(frozen=True, slots=True)
class CopiedRun:
    """`length` items, at `start` of the edit and at `origin` of source number `source`."""

    start: int
    source: int
    origin: int
    length: int

    @property
    def end(self) -> int:
        return self.start + self.length


def plain(text: str) -> str:
    """With straight quotation marks, one kind of dash and single spaces."""
    composed = unicodedata.normalize("NFC", text.encode(errors="replace").decode())
    return " ".join(composed.translate(_PLAIN).replace("--", "—").split())


def tokens(plain_text: str) -> list[re.Match[str]]:
    return list(_TOKEN.finditer(plain_text))


def keys(text: str) -> list[str]:
    """The words and marks of a text, in the form in which they are compared."""
    return [token[0].lower() for token in tokens(plain(text))]


def word_keys(text: str) -> list[str]:
    return [key for key in keys(text) if key[-1].isalnum()]


def copied_runs(edit: Sequence[str], sources: Sequence[Sequence[str]]) -> list[CopiedRun]:
    """Greedy string tiling (Wise 1993): longest first, and nothing is used twice.

    Of two equal runs, the one wins that carries on in order from a run already found.
    """
    free = [True] * len(edit)
    unused = [[True] * len(source) for source in sources]
    pairs = [
        (at, number, origin)
        for at, key in enumerate(edit)
        for number, source in enumerate(sources)
        for origin, other in enumerate(source)
        if key == other
    ]
    runs: list[CopiedRun] = []
    while pairs := [(a, n, o) for a, n, o in pairs if free[a] and unused[n][o]]:
        lengths: dict[tuple[int, int, int], int] = {}
        for at, number, origin in reversed(pairs):
            lengths[at, number, origin] = 1 + lengths.get((at + 1, number, origin + 1), 0)
        longest = max(lengths.values())
        rivals = [CopiedRun(*pair, longest) for pair in pairs if lengths[pair] == longest]
        run = min(rivals, key=lambda rival: _detour(rival, runs))
        runs.append(run)
        free[run.start : run.end] = [False] * longest
        unused[run.source][run.origin : run.origin + longest] = [False] * longest
    return sorted(runs, key=lambda run: run.start)


def without_repeats(edit: str, sources: Sequence[str], joining: Set[str]) -> str:
    """Less each stretch that only copies again what the edit has copied already."""
    text = plain(edit)
    found, known = tokens(text), {key for source in sources for key in word_keys(source)}
    runs = copied_runs(keys(text), [keys(source) for source in sources])
    copied = {at for run in runs if run.length > 1 for at in range(run.start, run.end)}
    said = {found[at][0].lower() for at in copied}
    for is_copied, places in groupby(reversed(range(len(found))), copied.__contains__):
        own = [found[at] for at in places][::-1]
        words = {token[0].lower() for token in own if token[0][-1].isalnum()} - joining
        if not is_copied and words and words <= said & known:
            text = f"{text[: own[0].start()].rstrip()}{text[own[-1].end() :]}"
    return text


def _detour(run: CopiedRun, found: Sequence[CopiedRun]) -> float:
    """How far the run lies, in the edit and in its source, from the nearest one of that source."""
    return min(
        (
            abs(edit_gap) + abs(source_gap)
            for other in found
            if other.source == run.source
            for first, second in [sorted((run, other), key=lambda each: each.start)]
            for edit_gap in [second.start - first.end]
            for source_gap in [second.origin - first.origin - first.length]
        ),
        default=float("inf"),
    )
