"""Splitting, joining, adding and removing Word paragraphs, as tracked changes.

A paragraph's properties belong to the mark at its end: take that away and it runs into the next.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from copyfuse.formats.word.package import Element, W
from copyfuse.formats.word.reader import INSERTIONS, PICTURES, WordSource
from copyfuse.formats.word.revisions import (
    Revisions,
    contents,
    make,
    next_paragraph,
    parent_of,
    without_history,
)
from copyfuse.formats.word.styles import setting
from copyfuse.text.changes import Change
from copyfuse.text.document import Document, Kind
from copyfuse.text.editing import overlapping, removes_paragraphs

_INDIVISIBLE = (W + "sdtContent", W + "fldSimple")


def step_out(
    cursor: Element, revisions: Revisions, *, stay_in_link: bool, stay_in_control: bool
) -> None:
    """Moves `cursor` out of what new text should not be in, dividing that in two if need be."""
    while (holder := parent_of(cursor)).tag != W + "p":
        inside = contents(holder)
        before, after = inside[: inside.index(cursor)], inside[inside.index(cursor) + 1 :]
        whole = parent_of(holder) if holder.tag == W + "sdtContent" else holder
        in_others_insertion = next(cursor.iterancestors(*INSERTIONS), None) is not None
        if holder.tag == W + "hyperlink" and stay_in_link and not in_others_insertion:
            return
        if holder.tag in _INDIVISIBLE:
            words_before, words_after = _has_words(before), _has_words(after)
            if (words_before and words_after) or (stay_in_control and whole is not holder):
                return
            (whole.addnext if words_before else whole.addprevious)(cursor)
        elif not before:
            whole.addprevious(cursor)
        else:
            if after:
                whole.addnext(twin := revisions.twin(holder))
                twin.extend(after)
            whole.addnext(cursor)


def _has_words(elements: Sequence[Element]) -> bool:
    return any(text.text for element in elements for text in element.iter(W + "t"))


def split_paragraph(cursor: Element, revisions: Revisions) -> None:
    """What stands before `cursor` becomes a paragraph whose mark is new."""
    paragraph = parent_of(cursor)
    inside = contents(paragraph)
    first = make("p", without_history(paragraph.find(W + "pPr")), *inside[: inside.index(cursor)])
    revisions.mark_paragraph(first, "ins")
    paragraph.addprevious(first)


def add_paragraphs(
    read: WordSource,
    position: int,
    kinds: tuple[Kind | None, Kind | None],
    lines: Sequence[Element],
    revisions: Revisions,
) -> None:
    """Puts in a paragraph for each of `lines`, styled as the body text or list beside it."""
    before, after = _neighbours(read, position)
    if before is None and after is None:
        _fill_empty_document(read, lines, revisions)
        return
    is_series = kinds[0] is kinds[1] and kinds[0] not in (Kind.HEADING, Kind.TABLE)
    continues = kinds[0] is Kind.BODY or is_series
    if before is not None and kinds[0] is not Kind.TABLE and not _can_run_on(before):
        # With no paragraph to run into when rejected, the last must end in the old mark.
        _append_to(before, lines, revisions, restyle=not continues)
        return
    model = before if continues else after if kinds[1] is Kind.BODY else None
    properties = None if model is None or model in read.concealing else model.find(W + "pPr")
    paragraphs = [make("p", without_history(properties), line) for line in lines]
    for paragraph in reversed(paragraphs) if before is not None else paragraphs:
        revisions.mark_paragraph(paragraph, "ins")
        if before is not None:
            _outermost(before).addnext(paragraph)
        elif after is not None:
            _outermost(after).addprevious(paragraph)


def _fill_empty_document(read: WordSource, lines: Sequence[Element], revisions: Revisions) -> None:
    body = read.word_file.element.find(W + "body")
    if body.find(W + "p") is None:
        body.insert(len(body) - len(body.findall(W + "sectPr")), make("p"))
    last = body.findall(W + "p")[-1]
    last.extend(lines[:1])
    _append_to(last, lines[1:], revisions, restyle=False)


def _append_to(
    paragraph: Element, lines: Sequence[Element], revisions: Revisions, *, restyle: bool
) -> None:
    paragraph.append(cursor := make("r"))
    for number, line in enumerate(lines):
        split_paragraph(cursor, revisions)
        cursor.addprevious(line)
        old = paragraph.find(W + "pPr")
        if number == 0 and restyle and old is not None and old.find(W + "pPrChange") is None:
            style = [child for child in old if child.tag not in (W + "rPr", W + "sectPr")]
            old.append(revisions.mark("pPrChange", make("pPr", *style)))
    paragraph.remove(cursor)


def _neighbours(read: WordSource, position: int) -> tuple[Element | None, Element | None]:
    if pair := read.breaks.get(position) or read.breaks.get(position - 2):
        return pair
    transcript = read.transcript
    if not transcript:
        return None, None
    place = transcript.starts[max(position - 1, 0)]
    leaf = read.leaves[bisect_left(read.leaves, place + 1, key=lambda leaf: leaf.start) - 1]
    return (leaf.paragraph, None) if position else (None, leaf.paragraph)


def _outermost(paragraph: Element) -> Element:
    """The table that `paragraph` is in, or else itself."""
    return [paragraph, *paragraph.iterancestors(W + "tbl")][-1]


def delete_breaks(
    document: Document, read: WordSource, changes: Sequence[Change], revisions: Revisions
) -> None:
    places = list(read.breaks)
    for change in changes:
        cut = places[bisect_left(places, change.start) : bisect_left(places, change.end)]
        for paragraph in _losing_their_marks(document, read, change, cut) if cut else ():
            revisions.mark_paragraph(paragraph, "del")


def _losing_their_marks(
    document: Document, read: WordSource, change: Change, cut: Sequence[int]
) -> Iterator[Element]:
    pairs = [read.breaks[place] for place in cut]
    barred = [bool(overlapping(document.barriers, place, place + 1)) for place in cut]
    ends_paragraph = change.end == len(document.text) or change.end in read.breaks
    if ends_paragraph and removes_paragraphs(document.text, change):
        # Paragraphs cut with the break before them: the one that stays must keep its style.
        first, last = pairs[0][0], pairs[-1][1]
        same_style = setting(first, "pPr", "pStyle") == setting(last, "pPr", "pStyle")
        if _can_vanish(read, last) or any(barred) or not same_style:
            yield from (paragraph for _, paragraph in pairs if _can_vanish(read, paragraph))
            return
    for (paragraph, following), is_barred in zip(pairs, barred, strict=True):
        if is_barred:
            yield from [paragraph] * _can_vanish(read, paragraph)
            continue
        while paragraph is not following and (after := next_paragraph(paragraph)) is not None:
            yield paragraph
            paragraph = after


def _can_vanish(read: WordSource, paragraph: Element) -> bool:
    holds_more = next(paragraph.iter(W + "sectPr", *PICTURES), None) is not None
    # What is left in either paragraph would be shown or hidden by the other's style.
    restyles = paragraph in read.concealing or (
        next_paragraph(paragraph) in read.concealing and _has_unread_words(read, paragraph)
    )
    return not holds_more and not restyles and _can_run_on(paragraph)


def _has_unread_words(read: WordSource, paragraph: Element) -> bool:
    shown = {leaf.element for leaf in read.leaves if leaf.paragraph is paragraph and leaf.text}
    styled = paragraph.iterfind(f".//{W}rStyle/../../{W}t")
    return not shown.issuperset(styled)


def _can_run_on(paragraph: Element) -> bool:
    """Not into a picture: LibreOffice drops a floating one along with the mark before it."""
    following = next_paragraph(paragraph)
    if following is None:
        return False
    has_own_words = following.find(f"{W}r/{W}t") is not None
    return has_own_words or next(following.iter(*PICTURES), None) is None
