"""How a draft's sentence differs from its sources, as phrases to show the editor."""

from collections.abc import Callable
from itertools import groupby

from copyfuse.session.draft import Draft
from copyfuse.text.span import Span
from copyfuse.text.wording import Piece, Wording


def stretches(wording: Wording) -> list[list[Piece]]:
    """The pieces in runs, each either written at a joint or copied from one place."""
    runs: list[list[Piece]] = []
    for piece in wording.pieces:
        if runs and _follows(runs[-1][-1].source, piece.source):
            runs[-1].append(piece)
        else:
            runs.append([piece])
    return runs


def added(draft: Draft) -> list[str]:
    """The words with no source: written at a joint, or typed by the editor."""
    runs = groupby(draft.wording.pieces, key=lambda piece: piece.source is None)
    texts = ("".join(p.before + p.text for p in pieces) for written, pieces in runs if written)
    return [text.strip(" ,;") for text in texts if any(map(str.isalnum, text))]


def left_out(draft: Draft) -> list[str]:
    """What the sources said and the sentence no longer does."""
    return list(map(draft.excerpt, _missing(draft, lambda span: _is_lost(draft, span))))


def cut(draft: Draft) -> list[str]:
    """The other words that are gone, such as repeats."""
    return list(map(draft.excerpt, _missing(draft, lambda span: not _is_lost(draft, span))))


def struck(draft: Draft) -> list[Span]:
    """Every run of source words that is gone."""
    return _missing(draft, lambda _span: True)


def _follows(last: Span | None, this: Span | None) -> bool:
    if last is None or this is None:
        return last is this
    return last.source == this.source and 0 <= this.start - last.end <= 1


def _is_lost(draft: Draft, span: Span) -> bool:
    return draft.option is not None and any(map(span.overlaps, draft.option.left_out))


def _missing(draft: Draft, wanted: Callable[[Span], bool]) -> list[Span]:
    used = draft.wording.coverage
    phrases = []
    for number, sentence in enumerate(draft.sentences if draft.text else ()):
        spans = [Span(number, word.start, word.end) for word in sentence.words if not word.is_mark]
        for gone, run in groupby(spans, lambda span: not used.overlaps(span) and wanted(span)):
            if gone:
                words = list(run)
                phrases.append(Span(number, words[0].start, words[-1].end))
    return phrases
