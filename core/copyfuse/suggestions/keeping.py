"""Words of a story that no edit may lose, such as those that state what the desk reports."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from copyfuse.text.span import Span
from copyfuse.text.wording import Wording

# For each fact, the places in an edit's sources that state it.
Marks = dict[str, list[Span]]


@dataclass(frozen=True, slots=True, order=True)
class Kept:
    """Code points `start` up to `end` of the story. Those with one `fact` say the same thing."""

    start: int
    end: int
    fact: str


def marks_in(
    story: str, ranges: Sequence[tuple[int, int]], sources: Sequence[str], kept: Iterable[Kept]
) -> Marks:
    """`sources` are the sentences at `ranges`, each on one line."""
    marks: Marks = {}
    for words in kept:
        for number, (start, end) in enumerate(ranges):
            if words.start < end and start < words.end:
                # Unwrapping changed only spaces, so count the other characters.
                at = [n for n, character in enumerate(sources[number]) if not character.isspace()]
                edges = (words.start, min(end, words.end))
                first, last = (len("".join(story[start:edge].split())) for edge in edges)
                span = Span(number, at[first], at[last - 1] + 1)
                marks.setdefault(words.fact, []).append(span)
    return marks


def every_mark(marks: Marks) -> frozenset[Span]:
    """For sentences that stay apart, each of which must still say whom it is about."""
    return frozenset(span for spans in marks.values() for span in spans)


def one_mark_each(marks: Marks) -> frozenset[Span]:
    """For sentences that become one, which says a name only once, and in its fullest form."""
    return frozenset(max(spans, key=lambda s: s.end - s.start) for spans in marks.values())


def spoken_marks(marks: Marks, sources: Sequence[str], wording: Wording) -> frozenset[Span] | None:
    """A mark for each fact, among those that `wording` has whole. None if it loses a fact."""
    spoken = {
        fact: [span for span in spans if is_spoken(span, sources, wording)]
        for fact, spans in marks.items()
    }
    return one_mark_each(spoken) if all(spoken.values()) else None


def is_spoken(span: Span, sources: Sequence[str], wording: Wording) -> bool:
    used = [piece.source for piece in wording.pieces if piece.source]
    letters = (n for n in range(span.start, span.end) if sources[span.source][n].isalnum())
    return all(any(own.covers(Span(span.source, n, n + 1)) for own in used) for n in letters)
