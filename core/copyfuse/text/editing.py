"""What an edited text means for its document: its blocks, and which edits can be written."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from textwrap import shorten

from copyfuse.text.blocks import LINE, goes_on, guess_kind
from copyfuse.text.changes import Change, PositionMap, Weight, apply_changes, find_changes
from copyfuse.text.comments import Thread
from copyfuse.text.document import Anchor, Block, Document, Format, Kind, Mark
from copyfuse.text.formatting import follow_formatting
from copyfuse.text.tokens import WORD

# Errs towards seeing no end ("Gen. Lee"): edits that are refused together cannot garble each other.
_SURE_SENTENCE_END = re.compile(r"(?<=[a-z]{3})(?<![A-Z][a-z]{3})[.!?][\"'”’)]*\s|\n")
_SENTENCE_END = re.compile(r"(?:[a-z]{3}|[\d)”\"])[.!?][\"'”’)]*(?=\s)|\n")
_UNWRITABLE = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
_REACH = 1000  # characters searched on either side of an anchor for its sentence


@dataclass(frozen=True, slots=True)
class Refusal:
    """An edit that cannot be written. `start` and `end` place it in the edited text."""

    start: int
    end: int
    before: str
    after: str
    reason: str

    @property
    def message(self) -> str:
        before, after = (shorten(t[:400], 90, placeholder="…") for t in (self.before, self.after))
        return f"Changing “{before}” to “{after}” {self.reason}."


@dataclass(frozen=True, slots=True)
class Carry:
    """`anchor` follows its word to `offset` in the text of `change`."""

    anchor: Anchor
    change: Change
    offset: int


@dataclass(frozen=True, slots=True)
class SplicePlan:
    changes: tuple[Change, ...]  # those that can be written
    carries: tuple[Carry, ...]
    refusals: tuple[Refusal, ...]


def follow_edits(document: Document, edited: str) -> Document:
    """`document` with `edited` as its text and its blocks and marks moved to suit.

    It may be followed again as the editor types on. Exports always compare with the original.
    """
    return follow_changes(document, edited, changes_to(document, edited))


def changes_to(document: Document, edited: str) -> list[Change]:
    """Those that an export would track."""
    if edited == document.text:
        return []
    return find_changes(document.text, edited, _weights(document, 0, len(document.text)))


def follow_changes(document: Document, edited: str, changes: Sequence[Change]) -> Document:
    if not changes:
        return document
    moved = PositionMap(changes)
    carried = {
        carry.anchor: moved.end(carry.change.start) + carry.offset
        for carry in _carries(document, changes)
    }

    def follow(marks: Sequence[Mark]) -> tuple[Mark, ...]:
        followed = (Mark(moved.start(m.start), moved.end(m.end), m.name) for m in marks)
        return tuple(mark for mark in followed if mark.start < mark.end)

    anchors = (replace(a, position=carried.get(a, moved.end(a.position))) for a in document.anchors)
    return replace(
        document,
        text=edited,
        is_edited=True,
        blocks=tuple(_follow_blocks(document, edited, changes, moved)),
        protected=follow(document.protected),
        anchors=tuple(sorted(anchors)),
        attached=follow(document.attached),
        unbreakable=follow(document.unbreakable),
        barriers=follow(document.barriers),
        formatting=follow_formatting(document.text, document.formatting, changes),
        omissions=tuple(replace(o, position=moved.end(o.position)) for o in document.omissions),
        threads=tuple(follow_threads(document.threads, changes)),
    )


def follow_threads(threads: Sequence[Thread], changes: Sequence[Change]) -> Iterator[Thread]:
    """One whose words are gone stays, on no words, at their place."""
    moved = PositionMap(changes)
    for thread in threads:
        start = moved.start(thread.start)
        yield replace(thread, start=start, end=max(start, moved.end(thread.end)))


def why_unwritable(document: Document, start: int, end: int, replacement: str) -> str | None:
    """Why `replacement` could not be exported in place of `start` up to `end`; None if it can.

    The reason completes "This edit …". The time taken does not grow with the document.
    """
    weights = [(a - start, b - start, worth) for a, b, worth in _weights(document, start, end)]
    changes = [
        Change(
            change.start + start,
            change.end + start,
            change.text,
            tuple(None if origin is None else origin + start for origin in change.origins),
        )
        for change in find_changes(document.text[start:end], replacement, weights)
    ]
    return next(iter(_objections(document, changes).values()), None)


def plan_edits(
    document: Document, edited: str, vetoes: Mapping[Change, str] | None = None
) -> SplicePlan:
    """Sorts the changes into those to write and those to refuse, along with any `vetoes`.

    A sentence is never half changed, and moved words are never cut without being pasted.
    """
    changes = changes_to(document, edited)
    objections = {**_objections(document, changes), **(vetoes or {})}
    moved = PositionMap(changes)
    refusals: list[Refusal] = []
    refused: set[Change] = set()

    def in_one_sentence(one: Change, other: Change) -> bool:
        return not _SURE_SENTENCE_END.search(document.text, one.end, other.start)

    for edit in grouped(changes, in_one_sentence) if objections else ():
        if reason := next((objections[change] for change in edit if change in objections), None):
            refused.update(edit)
            refusals.append(_refusal(document.text, edited, edit, moved, reason))
    written = [change for change in changes if change not in refused]
    return SplicePlan(tuple(written), tuple(_carries(document, written)), tuple(refusals))


def overlapping(marks: Sequence[Mark], start: int, end: int) -> Sequence[Mark]:
    """The marks that share a character with the range or, if it is empty, surround it."""
    first = bisect_right(marks, start, key=lambda mark: mark.end)
    return marks[first : bisect_left(marks, end, key=lambda mark: mark.start)]


def anchors_within(document: Document, start: int, end: int) -> Sequence[Anchor]:
    """Both ends count."""
    first = bisect_left(document.anchors, start, key=lambda anchor: anchor.position)
    last = bisect_right(document.anchors, end, key=lambda anchor: anchor.position)
    return document.anchors[first:last]


def removes_paragraphs(text: str, change: Change) -> bool:
    """Whether `change` takes out whole paragraphs and joins none."""
    start, end = change.start, change.end
    return not change.text and (
        (text[end - 1] == "\n" and (start == 0 or text[start - 1] == "\n"))
        or (text[start] == "\n" and (end == len(text) or text[end] == "\n"))
    )


def _weights(document: Document, start: int, end: int) -> Iterator[Weight]:
    for marks, worth in ((document.attached, 10), (document.protected, 10_000)):
        for mark in overlapping(marks, start, end):
            yield max(mark.start, start), min(mark.end, end), worth
    for anchor in anchors_within(document, start, end):
        if host := _host(document.text, anchor):
            yield host - 1, host, 100
            yield host, anchor.position, 1


def _host(text: str, anchor: Anchor) -> int | None:
    """The end of the word that `anchor` belongs to."""
    for end in range(anchor.position, max(anchor.position - 8, 0), -1):
        if text[end - 1] == "\n":
            break
        if text[end - 1].isalnum():
            return end
    return None


def _covering(changes: Sequence[Change], position: int) -> Change | None:
    """The change that takes out the character at `position`."""
    index = bisect_right(changes, position, key=lambda change: change.end)
    return changes[index] if index < len(changes) and changes[index].start <= position else None


def _carries(document: Document, changes: Sequence[Change]) -> Iterator[Carry]:
    if not changes or not (
        anchors := anchors_within(document, changes[0].start, changes[-1].end + 8)
    ):
        return
    pasted = {
        origin: (change, offset + 1)
        for change in changes
        for offset, origin in enumerate(change.origins)
        if origin is not None
    }
    for anchor in anchors:
        host = _host(document.text, anchor)
        if host is None or host - 1 not in pasted or _covering(changes, host - 1) is None:
            continue
        change, offset = pasted[host - 1]
        if host < anchor.position:
            # After a full stop it belongs to the sentence, and stays if most of that does.
            words = _sentence_words(document.text, host)
            staying = sum(_covering(changes, word) is None for word in words)
            if _covering(changes, anchor.position - 1) is None and staying * 2 > len(words):
                continue
            while change.text[offset : offset + 1] in set(".,;:!?\"'”’)"):
                offset += 1
        if not change.start < host <= change.end or change.text[offset:].strip():
            yield Carry(anchor, change, offset)


def _sentence_words(text: str, position: int) -> list[int]:
    """Where each word starts in the sentence that has a word ending at `position`."""
    start, end = max(position - _REACH, 0), position + _REACH
    for match in _SENTENCE_END.finditer(text, start, end):
        if match.end() > position:
            end = match.end()
            break
        start = match.end()
    return [word.start() for word in WORD.finditer(text, start, end)]


def _objections(document: Document, changes: Sequence[Change]) -> dict[Change, str]:
    objections = {c: reason for c in changes if (reason := _objection(document, c))}
    carries = {carry.anchor: carry for carry in _carries(document, changes)}
    for change in changes:
        for anchor in anchors_within(document, change.start + 1, change.end + 8):
            host = _host(document.text, anchor)
            if host is None or not change.start < host <= change.end:
                continue
            if anchor in carries:
                if not anchor.movable:
                    objections.setdefault(change, f"would move {anchor.name}")
                continue
            cuts = [_covering(changes, word) for word in _sentence_words(document.text, host)]
            if all(cut and not WORD.search(cut.text) for cut in cuts):
                objections.setdefault(change, f"would leave {anchor.name} without its sentence")
    return objections


def _objection(document: Document, change: Change) -> str | None:
    start, end, text = change.start, change.end, change.text
    if _UNWRITABLE.search(text):
        return "adds a control character"
    try:
        text.encode(document.encoding)
    except UnicodeEncodeError as error:
        return f"adds “{text[error.start]}”, which the file's encoding ({document.encoding}) lacks"
    if touched := overlapping(document.protected, start, end):
        return f"would alter {touched[0].name}"
    if "\n" in text and (split := overlapping(document.unbreakable, end, end)):
        return f"would start a paragraph inside {split[0].name}"
    crossed = overlapping(document.barriers, start, end)
    only_blank_lines = text and not (document.text[start:end] + text).strip("\n")
    if crossed and not only_blank_lines and not removes_paragraphs(document.text, change):
        return f"would join paragraphs across {crossed[0].name}"
    return None


def grouped(
    changes: Sequence[Change], go_together: Callable[[Change, Change], bool]
) -> list[list[Change]]:
    """Neighbours that `go_together` are in one group, and so are the two ends of a move."""
    edits: dict[Change, list[Change]] = {}
    edit: list[Change] = []
    for change in changes:
        if edit and not go_together(edit[-1], change):
            edit = []
        edit.append(change)
        edits[change] = edit
    for change in changes:
        for source in {_covering(changes, at) for at in change.origins if at is not None}:
            if source is not None and edits[source] is not edits[change]:
                smaller, larger = sorted((edits[source], edits[change]), key=len)
                larger += smaller
                edits.update(dict.fromkeys(smaller, larger))
    distinct = {id(edit): edit for edit in edits.values()}.values()
    return [sorted(edit, key=lambda change: (change.start, change.end)) for edit in distinct]


def _refusal(old: str, new: str, edit: list[Change], moved: PositionMap, reason: str) -> Refusal:
    # A few words on either side help the editor to find the place.
    lead = re.search(r"(?:\S+ ?){0,3}\Z", old[max(edit[0].start - 30, 0) : edit[0].start])
    tail = re.match(r"(?: ?\S+){0,3}", old[edit[-1].end : edit[-1].end + 30])
    start = edit[0].start - (len(lead[0]) if lead else 0)
    end = edit[-1].end + (len(tail[0]) if tail else 0)
    local = [replace(c, start=c.start - start, end=c.end - start) for c in edit]
    after = apply_changes(old[start:end], local)
    first, last = moved.end(edit[0].start), min(moved.start(edit[-1].end), len(new))
    return Refusal(first, last, old[start:end], after, reason)


def _follow_blocks(
    document: Document, edited: str, changes: Sequence[Change], moved: PositionMap
) -> Iterator[Block]:
    """A line is of the kind of the first block that has words left in it."""
    survivors = []
    for block in document.blocks:
        first, last = _covering(changes, block.start), _covering(changes, block.end - 1)
        if first is None or first is not last or first.text.strip():
            survivors.append((moved.start(block.start), moved.end(block.end), block))
    index = 0
    for number, line in enumerate(LINE.finditer(edited)):
        while index < len(survivors) and survivors[index][1] <= line.start():
            index += 1
        kind = None
        if index < len(survivors) and survivors[index][0] < line.end():
            block = survivors[index][2]
            was = document.text[block.start : block.end]
            guessed = document.format is Format.TEXT and block.kind is not Kind.CODE
            if was == line[0] or not (guessed or block.kind in (Kind.BODY, guess_kind(was))):
                kind = block.kind
        is_top = number == 0 and goes_on(edited, line.end())
        yield Block(line.start(), line.end(), kind or guess_kind(line[0], is_top=is_top))
