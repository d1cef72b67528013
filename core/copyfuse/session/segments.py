"""The result as it is set out to be steered: its words, its joints, and what is cut from it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from copyfuse.session import changes
from copyfuse.session.draft import Draft, DraftKind
from copyfuse.text.span import Span
from copyfuse.text.tokens import has_words
from copyfuse.text.wording import Piece, Wording


class SegmentKind(Enum):
    COPIED = auto()
    JOINT = auto()  # written by Copyfuse
    OWN = auto()  # typed or chosen by the editor
    CUT = auto()  # no part of the sentence, and shown so that it can be restored


@dataclass(frozen=True, slots=True)
class Segment:
    """A word, a mark or a cut phrase, with the space before it."""

    kind: SegmentKind
    text: str
    before: str
    source: Span | None = None


def segments_with_cuts(draft: Draft) -> list[Segment]:
    segments = list(segments_of(draft, draft.wording))
    for span in changes.struck(draft) if draft.kind is DraftKind.SHORTENING else _cuts(draft):
        at = _place_for(segments, span)
        segments.insert(at, Segment(SegmentKind.CUT, draft.excerpt(span), " " * bool(at), span))
        if at == 0 and segments[1:]:
            segments[1] = replace(segments[1], before=" ")
    return segments


def segments_of(draft: Draft, wording: Wording) -> Iterator[Segment]:
    def kind(piece: Piece) -> SegmentKind:
        if piece.source:
            return SegmentKind.COPIED
        return SegmentKind.OWN if changes.is_the_editors(draft, piece) else SegmentKind.JOINT

    return (
        Segment(kind(piece), piece.text, piece.before, piece.source) for piece in wording.pieces
    )


def _cuts(draft: Draft) -> list[Span]:
    """Of a fusion, only what it no longer says: its repeats have not been cut, but merged."""
    gone = [*changes.lost(draft), *draft.choices.cut]
    return [span for span in changes.struck(draft) if any(map(span.overlaps, gone))]


def _place_for(segments: Sequence[Segment], span: Span) -> int:
    """After the word that it followed or, if none is left, before the rest of its sentence."""
    own = [
        (segment.source, at)
        for at, segment in enumerate(segments)
        if segment.source and segment.source.source == span.source and has_words(segment.text)
    ]
    if earlier := [pair for pair in own if pair[0] < span]:
        return max(earlier)[1] + 1
    if own:
        return min(own)[1]
    later = (at for at, s in enumerate(segments) if s.source and s.source.source > span.source)
    return next(later, len(segments))
