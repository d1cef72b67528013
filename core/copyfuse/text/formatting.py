"""How a story's words look in its file, and what the file shows that is no part of the story."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import groupby

from copyfuse.text.changes import Change, PositionMap
from copyfuse.text.tokens import plain_words
from copyfuse.text.wording import FUNCTION_WORDS


@dataclass(frozen=True, slots=True)
class Signature:
    author: str
    date: str = ""  # ISO 8601, by the author's own clock
    is_own: bool = False


OWN = Signature("You", is_own=True)


class FormatKind(StrEnum):
    BOLD = "bold"
    ITALIC = "italic"
    UNDERLINE = "underline"
    RAISED = "raised"  # only words: raised figures are characters of their own
    LOWERED = "lowered"
    LINK = "link"
    INSERTED = "inserted"  # as a tracked change


class OmissionKind(StrEnum):
    STRUCK = "struck"
    DELETED = "deleted"  # as a tracked change
    OBJECT = "object"  # a footnote or a picture, of which the text is the name


_SCRIPTS = (FormatKind.RAISED, FormatKind.LOWERED)


@dataclass(frozen=True, slots=True)
class Formatting:
    start: int
    end: int
    kind: FormatKind
    address: str = ""
    by: Signature | None = None


@dataclass(frozen=True, slots=True)
class Omission:
    """Whole paragraphs have a line end at the side where they met the rest."""

    position: int
    text: str
    kind: OmissionKind = OmissionKind.STRUCK
    by: Signature | None = None


def models_for(text: str, change: Change) -> tuple[int, ...]:
    """New text looks like the plainest of the characters at these places.

    A word typed over another looks like it. A joint does not turn bold or into a link.
    """
    start, end = change.start, change.end
    replaced = [start + letter.start() for letter in re.finditer(r"\w", text[start:end])]
    own = "".join(c for c, at in zip(change.text, change.origins, strict=True) if at is None)
    if replaced and not set(plain_words(own)) <= FUNCTION_WORDS:
        return tuple(replaced)
    beside = [at for at in range(max(start - 1, 0), min(end + 1, len(text))) if text[at] != "\n"]
    return tuple(beside)


def follow_formatting(
    text: str, formatting: Sequence[Formatting], changes: Sequence[Change]
) -> tuple[Formatting, ...]:
    """As an export has it after the `changes` to `text`: words that move keep their looks."""
    if not formatting:
        return ()
    moved = PositionMap(changes)
    kept = (
        replace(each, start=moved.start(start), end=moved.end(end))
        for each in formatting
        for start, end in _unchanged(each, changes)
    )
    new = _of_new_text(text, formatting, changes, moved)
    return tuple(sorted((*kept, *new), key=lambda each: each.start))


def _unchanged(formatting: Formatting, changes: Sequence[Change]) -> Iterator[tuple[int, int]]:
    start, end = formatting.start, formatting.end
    first = bisect_right(changes, start, key=lambda change: change.end)
    for change in changes[first : bisect_left(changes, end, key=lambda change: change.start)]:
        if start < change.start:
            yield start, change.start
        start = change.end
    if start < end:
        yield start, end


def _of_new_text(
    text: str, formatting: Sequence[Formatting], changes: Sequence[Change], moved: PositionMap
) -> Iterator[Formatting]:
    models = {change: models_for(text, change) for change in changes if change.text}
    places = sorted(
        {at for c, own in models.items() for at in (*own, *c.origins) if at is not None}
    )
    looks: dict[int, list[tuple[FormatKind, str]]] = defaultdict(list)
    for each in formatting:
        if each.kind is not FormatKind.INSERTED:  # what the editor writes is the editor's
            for at in places[bisect_left(places, each.start) : bisect_left(places, each.end)]:
                looks[at].append((each.kind, each.address))
    for change, own in models.items():
        plainest = min((looks[at] for at in own), key=len, default=[]) * ("\n" not in change.text)
        plainest = [look for look in plainest if look[0] not in _SCRIPTS]
        start = moved.start(change.end) - len(change.text)
        for look, run in groupby(plainest if at is None else looks[at] for at in change.origins):
            end = start + len(list(run))
            yield from (Formatting(start, end, *each) for each in look)
            start = end
