"""How a draft's sentence differs from its sources, as phrases to show the editor."""

from collections.abc import Callable
from itertools import groupby

from copyfuse.session.draft import Draft
from copyfuse.text.sentence import Word
from copyfuse.text.span import Coverage, Span
from copyfuse.text.tokens import has_words
from copyfuse.text.wording import FUNCTION_WORDS, Piece, Wording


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
    return [text.strip(" ,;") for text in texts if has_words(text)]


def is_the_editors(draft: Draft, piece: Piece) -> bool:
    """Whether it is a word that they typed, or a connective that they chose."""
    if piece.source or not has_words(piece.text):
        return False
    if draft.choices.order and piece.text.lower() in draft.choices.order.connectives:
        return True
    own = draft.option.wording.pieces if draft.option else ()
    return draft.by_hand and all(p.source or p.text.lower() != piece.text.lower() for p in own)


def left_out(draft: Draft) -> list[str]:
    """What the sources said and the sentence no longer does."""
    return list(map(draft.excerpt, lost(draft)))


def lost(draft: Draft) -> list[Span]:
    """By the engine's account, and whatever says something among the words typed away."""
    if draft.option is None:
        return []
    found = list(draft.option.left_out)
    if draft.by_hand:
        said = draft.option.wording.coverage
        typed = {piece.text.lower() for piece in draft.wording.pieces} | FUNCTION_WORDS
        found += (
            span
            for span in _missing(draft, said.overlaps)
            if any(word.text.lower() not in typed for word in _words_in(draft, span))
        )
    gone = Coverage(found)
    return _missing(draft, gone.overlaps) if found else []


def cut(draft: Draft) -> list[str]:
    """The other words that are gone, such as repeats."""
    gone = Coverage(lost(draft))
    return list(map(draft.excerpt, _missing(draft, lambda span: not gone.overlaps(span))))


def struck(draft: Draft) -> list[Span]:
    """Every run of source words that is gone."""
    return _missing(draft, lambda _span: True)


def _follows(last: Span | None, this: Span | None) -> bool:
    if last is None or this is None:
        return last is this
    return last.source == this.source and 0 <= this.start - last.end <= 1


def _words_in(draft: Draft, span: Span) -> list[Word]:
    return [w for w in draft.sentences[span.source].bare_words if span.start <= w.start < span.end]


def _missing(draft: Draft, wanted: Callable[[Span], bool]) -> list[Span]:
    used = draft.wording.coverage
    phrases = []
    for number, sentence in enumerate(draft.sentences if draft.text else ()):
        spans = [Span(number, word.start, word.end) for word in sentence.bare_words]
        for gone, run in groupby(spans, lambda span: not used.overlaps(span) and wanted(span)):
            if gone:
                words = list(run)
                phrases.append(Span(number, words[0].start, words[-1].end))
    return phrases
