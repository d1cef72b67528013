"""Where new words go among a document's anchors, and whose formatting they take."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from copyfuse.text.changes import Change
from copyfuse.text.document import Document, Kind
from copyfuse.text.editing import SplicePlan, anchors_within
from copyfuse.text.formatting import models_for


@dataclass(frozen=True, slots=True)
class Insertion:
    position: int
    text: str
    origins: tuple[int | None, ...]
    models: tuple[int, ...]  # text that was not moved looks like the plainest of these characters
    tight: bool  # goes before, not after, any anchors at `position`
    anchors: dict[int, list[int]]  # by offset in `text`, the numbers of the anchors carried there
    is_paragraphs: bool = False  # whole new paragraphs between two old ones


def insertions(document: Document, plan: SplicePlan) -> Iterator[Insertion]:
    carried = {carry.anchor: carry for carry in plan.carries}
    arriving: dict[Change, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for number, anchor in enumerate(document.anchors):
        if carry := carried.get(anchor):
            arriving[carry.change][carry.offset].append(number)
    for change in plan.changes:
        start, end, text = change.start, change.end, change.text
        models = models_for(document.text, change)
        staying = [a for a in anchors_within(document, start, end) if a not in carried]
        whole = _adds_paragraphs(document.text, change)
        parts = [(end, 0, len(text), _replaces_words(document.text[start:end], text))]
        if staying and not whole:
            # A note mark follows the words that replace its own, or else their punctuation.
            place, first_line = staying[0].position, text.partition("\n")[0].rstrip()
            replaced = _replaces_words(document.text[start:place], text)
            head = len(first_line) - (0 if replaced else len(first_line.lstrip(".,;:!?\"'”’)")))
            parts = [(place, 0, head, True), (end, head, len(text), False)]
        for position, first, last, tight in parts:
            if first < last:
                anchors = {
                    at - first: n for at, n in arriving[change].items() if first < at <= last
                }
                origins = change.origins[first:last]
                yield Insertion(position, text[first:last], origins, models, tight, anchors, whole)


def kinds_around(document: Document, position: int) -> tuple[Kind | None, Kind | None]:
    """The kinds of the last block that starts before `position`, and of the one after that."""
    blocks = document.blocks
    index = bisect_right(blocks, position - 1, key=lambda block: block.start)
    before = blocks[index - 1].kind if index else None
    return before, blocks[index].kind if index < len(blocks) else None


def _adds_paragraphs(text: str, change: Change) -> bool:
    at = change.start
    return (
        at == change.end
        and bool(change.text.strip())
        and (
            (change.text[-1] == "\n" and (at == 0 or text[at - 2 : at] == "\n\n"))
            or (change.text[0] == "\n" and (at == len(text) or text[at : at + 2] == "\n\n"))
        )
    )


def _replaces_words(old: str, new: str) -> bool:
    return bool(re.search(r"\w", old) and re.search(r"\w", new))
