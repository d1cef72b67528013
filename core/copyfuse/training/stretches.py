"""What a row's marked stretches teach: when each word goes, which gaps are sound, and cuts."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from copyfuse.models.critic_input import TURNS, Passage
from copyfuse.training.rows import PADDING, TRAP, MarkedEdit, Row, Stretch

_TAKEN = 0.8  # of the stretches whose turn has come


def word_turns(stretches: Sequence[Stretch], pieces: Passage) -> list[list[bool]]:
    """For each word: whether it has gone by each turn, and whether it is a trap."""
    found = []
    for at in pieces.words:
        round_it = [s for s in stretches if s.start < pieces.places[at][2] <= s.end]
        turn = min((s.turn for s in round_it if s.turn != TRAP), default=TURNS + 1)
        innermost = min(round_it, key=lambda s: s.end - s.start, default=None)
        is_a_trap = innermost is not None and innermost.turn == TRAP
        found.append([*(turn <= each for each in range(1, TURNS + 1)), is_a_trap])
    return found


def padding(stretches: Sequence[Stretch], pieces: Passage) -> list[bool]:
    empty = [stretch for stretch in stretches if stretch.turn == PADDING]
    return [any(s.start < pieces.places[at][2] <= s.end for s in empty) for at in pieces.words]


def sound_gaps(stretches: Sequence[Stretch], pieces: Passage) -> set[tuple[int, int]]:
    """The first and last word of each stretch, and of each run of stretches side by side."""
    ends = [pieces.places[at][2] for at in pieces.words]
    inside = (
        [n for n, end in enumerate(ends) if s.start < end <= s.end]
        for s in stretches
        if s.turn != TRAP
    )
    gaps: set[tuple[int, int]] = set()
    for first, last in sorted((words[0], words[-1]) for words in inside if words):
        gaps |= {(first, last), *((start, last) for start, end in gaps if end + 1 == first)}
    return gaps


def without(source: str, stretches: Sequence[Stretch]) -> str:
    gone = {at for stretch in stretches for at in range(stretch.start, stretch.end)}
    text = " ".join("".join(c for at, c in enumerate(source) if at not in gone).split())
    text = re.sub(r",(?=[,.;:])|^[,;:] ", "", re.sub(r" (?=[,.;:](?!\w))", "", text))
    text = re.sub(r',(["”’]?)$', r".\1", text)
    return re.sub(r"^\W*\w", lambda opening: opening[0].upper(), text)


def cuts_by_turn(source: str, stretches: Sequence[Stretch]) -> Iterator[str]:
    """The sentence after each turn that shortens it."""
    for turn in sorted({stretch.turn for stretch in stretches} - {TRAP}):
        yield without(source, [s for s in stretches if TRAP < s.turn <= turn])


def with_marks(row: Row) -> Row:
    """For the critic: one of the row's right cuts, and the same with a trap cut too."""
    (source,), chance = row.sources, random.Random(row.id)
    turn = chance.randint(PADDING, TURNS)
    gone = [s for s in row.stretches if TRAP < s.turn <= turn and chance.random() < _TAKEN]
    traps = [
        trap
        for trap in row.stretches
        if trap.turn == TRAP and not any(s.start <= trap.start and trap.end <= s.end for s in gone)
    ]
    if not traps or not gone:
        return row
    false = without(source, [*gone, chance.choice(traps)])
    return replace(row, marks=(MarkedEdit(without(source, gone), 4, ""), MarkedEdit(false, 2, "F")))
