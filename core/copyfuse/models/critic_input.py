"""What the critic reads: pieces of text, each with the part that it plays in the edit.

Telling it where the seams are, and which words were left out, spares it learning to compare. The
middle of a long copied run is given only in the edit, which saves a fifth of the time.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from copyfuse.text.runs import copied_runs, keys, plain, tokens
from copyfuse.text.span import Span

if TYPE_CHECKING:
    from tokenizers import Tokenizer

FAULTS = ("unprintable", "false", "garbled", "lost")
RELATIONS = ("apart", "unrelated", "overlap")
TIES = ("leans on", "answers", "repeats", "retells", "overtaken by")
TURNS = 3  # a word is cut first, next, last or never
LINK_WIDTH = 64  # of the vectors by which a mention finds its antecedent
ODDS_OF_ANY_GAP = -4.0  # that a stretch picked blindly can be cut
ODDS_OF_ANY_TIE = -9.0  # between two pieces of different sentences
ODDS_OF_ANY_WORD = -4.0  # that it is out of date, or needs what came before it
USUAL_NEWS = 2.7
FURTHEST = 4  # sentences further apart than this are all alike
_KEPT_AT_EACH_END = 4  # words and marks
_START, _BREAK = 0, 2  # RoBERTa's <s> and </s>


class Part(IntEnum):
    PASSAGE = 0  # read alone, for its references
    KEPT = 1
    KEPT_AT_A_SEAM = 2
    LEFT_OUT = 3
    FROM_THE_FIRST = 4
    FROM_ANOTHER = 5
    AFTER_A_SEAM = 6
    ADDED = 7
    JOIN = 8  # these two open the sequence, and say what was asked for
    CUT = 9


JUDGED = (Part.LEFT_OUT, Part.AFTER_A_SEAM, Part.ADDED, Part.JOIN, Part.CUT)


@dataclass(frozen=True, slots=True)
class Pieces:
    ids: list[int]
    parts: list[int]


@dataclass(frozen=True, slots=True)
class Passage(Pieces):
    places: list[tuple[int, int, int]]  # each piece's sentence, start and end
    words: list[int]  # the pieces that are not only marks

    def within(self, source: int, start: int, end: int) -> list[int]:
        return [
            at for at, (s, a, b) in enumerate(self.places) if s == source and a < end and start < b
        ]

    def by_sentence(self) -> list[list[int]]:
        sources = [source for source, _, _ in self.places]
        return [[at for at, s in enumerate(sources) if s == n] for n in range(max(sources) + 1)]

    def spelling(self, word: Span) -> list[int]:
        """Its pieces, without its marks unless it has nothing else."""
        own = self.within(word.source, word.start, word.end)
        return [at for at in own if at in self.words] or own or [0]


def passage(tokenizer: "Tokenizer", sources: Sequence[str]) -> Passage:
    ids, places = [_START], [(-1, 0, 0)]
    for number, source in enumerate(sources):
        encoded = tokenizer.encode(f" {_encodable(source)}", add_special_tokens=False)
        ids += encoded.ids
        places += [(number, start - 1, end - 1) for start, end in encoded.offsets]
    words = [
        at
        for at, (number, start, end) in enumerate(places)
        if any(map(str.isalnum, sources[number][max(0, start) : end]))
    ]
    return Passage([*ids, _BREAK], [Part.PASSAGE] * (len(ids) + 1), [*places, (-1, 0, 0)], words)


def distances(count: int) -> NDArray[np.float32]:
    """For each two of `count` sentences, one flag for how far the second lies after the first."""
    offsets = np.clip(np.arange(count) - np.arange(count)[:, None], -FURTHEST, FURTHEST)
    return np.asarray(np.eye(2 * FURTHEST + 1, dtype=np.float32)[offsets + FURTHEST])


def edit_beside_sources(
    tokenizer: "Tokenizer", sources: Sequence[str], edit: str, *, shortened: bool
) -> Pieces:
    source_keys, edit_keys = [keys(source) for source in sources], keys(edit)
    before = [[Part.LEFT_OUT] * len(own) for own in source_keys]
    after = [Part.ADDED] * len(edit_keys)
    skipped: list[list[range]] = [[] for _ in sources]
    for run in copied_runs(edit_keys, source_keys):
        if run.length == 1 and len(edit_keys[run.start]) < 4:
            continue  # a lone comma or "the" is a coincidence
        copied = Part.FROM_ANOTHER if run.source else Part.FROM_THE_FIRST
        after[run.start : run.end] = [Part.AFTER_A_SEAM, *[copied] * (run.length - 1)]
        kept = [Part.KEPT_AT_A_SEAM, *[Part.KEPT] * (run.length - 1)]
        before[run.source][run.origin : run.origin + run.length] = kept
        if run.length > 2 * _KEPT_AT_EACH_END + 2:
            middle = range(
                run.origin + _KEPT_AT_EACH_END, run.origin + run.length - _KEPT_AT_EACH_END
            )
            skipped[run.source].append(middle)
    ids, parts = [_START], [int(Part.CUT if shortened else Part.JOIN)]
    for text, own, middles in zip([*sources, edit], [*before, after], [*skipped, []], strict=True):
        shown, by_character = _abridged(plain(text), own, middles)
        encoded = tokenizer.encode(f" {shown}", add_special_tokens=False)
        ids += [*encoded.ids, _BREAK]
        parts += [*(by_character[max(0, end - 2)] for _, end in encoded.offsets), Part.KEPT]
    return Pieces(ids, parts)


def _abridged(text: str, parts: Sequence[Part], middles: Sequence[range]) -> tuple[str, list[Part]]:
    """The text with "..." for each middle, and the part of each of its characters."""
    shown, by_character, end = "", list[Part](), 0
    for at, (token, part) in enumerate(zip(tokens(text), parts, strict=True)):
        middle = next((middle for middle in middles if at in middle), None)
        piece = text[end : token.end()] if middle is None else " ..." * (at == middle.start)
        shown, end = shown + piece, token.end()
        by_character += [part] * len(piece)
    return shown, [*by_character, Part.KEPT]


def _encodable(text: str) -> str:
    """As long as the text, so that places in it still hold."""
    straight = text.translate(str.maketrans("“”‘’\n\r\t\u00a0", "\"\"''    "))
    return straight.encode(errors="replace").decode()
