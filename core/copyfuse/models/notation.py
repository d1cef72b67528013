"""How the drafter is asked, and how it answers.

An answer is one letter that names its construction, and then the sentence with the middle of each
copied run skipped: "E Dale Rusk, who has * in 2019, vetoed the * on Monday." Skipping halves the
time to write it. The letter lets one search ask for several constructions.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby

from copyfuse.text.runs import CopiedRun, copied_runs, keys, plain, tokens
from copyfuse.text.span import Span

SKIP = "*"
_KEPT_AT_EACH_END = (2, 3, 5)  # words; more only where fewer would be ambiguous
_RELATIVES = {"who", "whom", "whose", "which", "where", "when", "that"}
_STOPS, _CONJUNCTIONS = {";", ":", "—"}, {"and", "but", "so", "while"}


class Task(StrEnum):
    JOIN = "join"
    COMMON = "common"
    CUT = "cut"
    SPLIT = "split"


@dataclass(frozen=True, slots=True)
class Request:
    prompt: str
    sources: tuple[str, ...]  # in the prompt's order


def request(task: Task, sources: Sequence[str], share: float | None = None) -> Request:
    """`share` is the part of the sources' words that the answer may use."""
    length = f" to {5 * round(20 * share)}%" if share else ""
    return Request(f"{task}{length}: {' | '.join(map(plain, sources))}", tuple(sources))


def merging_request(frame: str, donor: str, new: Sequence[Span]) -> Request:
    """For two reports: set into `frame` the words of `donor` that are in square brackets."""
    marked, end, is_open = "", 0, False
    for word in re.finditer(r"\S+", donor):
        is_new = any(span.start < word.end() and word.start() < span.end for span in new)
        joint = donor[end : word.start()]
        marked += f"{']' * (is_open > is_new)}{joint}{'[' * (is_new > is_open)}{word[0]}"
        end, is_open = word.end(), is_new
    return Request(f"merge: {plain(frame)} | {plain(marked)}{']' * is_open}", (frame, donor))


def answer(edit: str, sources: Sequence[str]) -> str:
    """What the drafter is taught to write for `edit`."""
    text = plain(edit)
    runs = copied_runs(keys(text), [keys(source) for source in sources])
    skipping = (_skipped(text, runs, kept) for kept in _KEPT_AT_EACH_END)
    short = next((s for s in skipping if keys(expand(s, sources) or "") == keys(text)), text)
    return f"{_construction(keys(text), runs)} {short}"


def sentence(written: str, sources: Sequence[str]) -> str | None:
    """The sentence that an answer stands for; None if it skips what no source has."""
    return expand(written.strip().partition(" ")[2], sources)


def expand(text: str, sources: Sequence[str]) -> str | None:
    done, *parts = text.split(f" {SKIP} ")
    for part in parts:
        before, after = keys(done), keys(part)
        fills = [fill for source in sources for fill in _fills(before, after, plain(source))]
        if not fills:
            return None
        done += max(fills, key=lambda fill: fill[0])[1] + part
    return done


def _fills(before: list[str], after: list[str], source: str) -> list[tuple[tuple[int, ...], str]]:
    """Each stretch of `source` that could lie between the two, with how well it fits."""
    found = tokens(source)
    own = [token[0].lower() for token in found]
    lefts = [(at, _agreement(before[::-1], own[at::-1])) for at in range(len(own))]
    rights = [(at, _agreement(after, own[at:])) for at in range(len(own))]
    return [
        (
            (min(left, 2) + min(right, 2), left + right, start - end),
            source[found[start].end() : found[end].start()],
        )
        for start, left in lefts
        if left
        for end, right in rights[start + 1 :]
        if right and left + right > 2
    ]


def _agreement(one: Sequence[str], other: Sequence[str]) -> int:
    pairs = list(zip(one, other, strict=False))
    return next((at for at, (a, b) in enumerate(pairs) if a != b), len(pairs))


def _skipped(text: str, runs: Sequence[CopiedRun], kept: int) -> str:
    found = tokens(text)
    for run in reversed(runs):
        start, end = found[run.start].start(), found[run.end - 1].end()
        # A mark that opens the run, such as the comma before an aside, counts for no word.
        spaces = [at for at in range(start + 2, end) if text[at] == " "]
        if len(spaces) > 2 * kept:
            text = f"{text[: spaces[kept - 1]]} {SKIP}{text[spaces[-kept] :]}"
    return text


def _construction(edit: Sequence[str], runs: Sequence[CopiedRun]) -> str:
    """By which sentence opens, how often the source changes, and the words where it first does."""
    telling = [r for r in runs if sum(len(key) for key in edit[r.start : r.end]) > 5]
    stretches = [list(group) for _, group in groupby(telling, key=lambda run: run.source)]
    if not stretches:
        return "H"
    if stretches[0][0].source:
        return "LIJK"[min(len(stretches), 4) - 1]
    if len(stretches) == 1 or len(stretches) > 3:
        return "H" if len(stretches) == 1 else "G"
    joint = set(edit[stretches[0][-1].end - 1 : stretches[1][0].start + 1])
    if len(stretches) == 3:
        return "E" if joint & _RELATIVES else "F"
    inside = set(edit[stretches[0][0].end : stretches[0][-1].start])
    classes = {"M": inside & _RELATIVES, "A": joint & _STOPS, "B": joint & _CONJUNCTIONS}
    return next((name for name, words in classes.items() if words), "DC"[bool(joint & _RELATIVES)])
