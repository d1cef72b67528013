"""What the critic reads: pieces of text, each with the part that it plays in the edit.

Telling it where the seams are, and which words were left out, spares it learning to compare. The
middle of a long copied run is given only in the edit, which saves a fifth of the time.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import TYPE_CHECKING

from copyfuse.text.runs import copied_runs, keys, plain, tokens

if TYPE_CHECKING:
    from tokenizers import Tokenizer

FAULTS = ("unprintable", "false", "garbled", "lost")
RELATIONS = ("apart", "unrelated", "overlap")
LINK_WIDTH = 64  # of the vectors by which a mention finds its antecedent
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

    def within(self, source: int, start: int, end: int) -> list[int]:
        return [
            at for at, (s, a, b) in enumerate(self.places) if s == source and a < end and start < b
        ]


def passage(tokenizer: "Tokenizer", sources: Sequence[str]) -> Passage:
    ids, places = [_START], [(-1, 0, 0)]
    for number, source in enumerate(sources):
        encoded = tokenizer.encode(f" {_encodable(source)}", add_special_tokens=False)
        ids += encoded.ids
        places += [(number, start - 1, end - 1) for start, end in encoded.offsets]
    return Passage([*ids, _BREAK], [Part.PASSAGE] * (len(ids) + 1), [*places, (-1, 0, 0)])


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
