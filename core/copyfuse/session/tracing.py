"""Find the sources of the words in a sentence that the editor has typed in."""

import re
from collections.abc import Sequence
from functools import lru_cache

from copyfuse.text.diff import matches
from copyfuse.text.runs import copied_runs
from copyfuse.text.span import Span
from copyfuse.text.tokens import WORD_OR_MARK
from copyfuse.text.wording import FUNCTION_WORDS, Piece, Wording

_TOKEN = re.compile(rf"(\s*)({WORD_OR_MARK.pattern})")
_TEXTS_REMEMBERED = 16

# By the number of its first token: the number of its last, and the piece.
_Found = dict[int, tuple[int, Piece]]


@lru_cache(_TEXTS_REMEMBERED)
def traced(text: str, model: Wording, sources: tuple[str, ...]) -> Wording:
    """Words that are still as in `model` keep their source. Others are looked for in `sources`."""
    tokens = list(_TOKEN.finditer(text))
    found = _still_in_place(text, tokens, model)
    found |= _copied(tokens, found, sources)
    pieces, at = [], 0
    while at < len(tokens):
        last, piece = found.get(at, (at, Piece(tokens[at][2], None, tokens[at][1])))
        pieces.append(piece)
        at = last + 1
    return Wording(tuple(pieces))


def _still_in_place(text: str, tokens: Sequence[re.Match[str]], model: Wording) -> _Found:
    known = [(n, word) for n, p in enumerate(model.pieces) for _, word in _TOKEN.findall(p.text)]
    shared = matches([word.lower() for _, word in known], [t[2].lower() for t in tokens])
    runs: dict[int, list[int]] = {}
    for old, new, size in shared:
        for step in range(size):
            runs.setdefault(known[old + step][0], []).append(new + step)
    whole = {}
    for number, run in runs.items():
        typed, piece = text[tokens[run[0]].start(2) : tokens[run[-1]].end()], model.pieces[number]
        if typed.lower() == piece.text.lower():
            whole[run[0]] = (run[-1], Piece(typed, piece.source, tokens[run[0]][1]))
    return whole


def _copied(tokens: Sequence[re.Match[str]], found: _Found, sources: Sequence[str]) -> _Found:
    """Words moved or put back, the longest runs first. No source word serves twice."""
    used = Wording(tuple(piece for _, piece in found.values())).coverage
    taken = {at for first, (last, _) in found.items() for at in range(first, last + 1)}
    spans = [[Span(n, *t.span(2)) for t in _TOKEN.finditer(text)] for n, text in enumerate(sources)]
    # Neither filler is like any token, or the other, so a run stops there.
    ours = ["" if at in taken else token[2].lower() for at, token in enumerate(tokens)]
    theirs = [
        [" " if used.overlaps(span) else text[span.start : span.end].lower() for span in own]
        for text, own in zip(sources, spans, strict=True)
    ]
    return {
        at: (at, Piece(tokens[at][2], span, tokens[at][1]))
        for run in copied_runs(ours, theirs)
        if any(word.isalnum() and word not in FUNCTION_WORDS for word in ours[run.start : run.end])
        for at, span in enumerate(spans[run.source][run.origin :][: run.length], run.start)
    }
