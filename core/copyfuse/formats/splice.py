"""Writing edits into a text or Markdown file, all the rest of which stays as it is."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import groupby

from copyfuse.formats.escaping import escapes
from copyfuse.formats.placing import Insertion, insertions, kinds_around
from copyfuse.formats.text_source import Markup, TextSource
from copyfuse.text.changes import Change
from copyfuse.text.document import Document, Kind
from copyfuse.text.editing import SplicePlan, removes_paragraphs

_Styled = tuple[str, tuple[Markup, ...]]

_NEWLINE = re.compile(r"\r*\n|\r")
_BLOCK_MARKS = re.compile(r"(?:[ \t>]|#+ |[-*+] |\d+[.)] |\[[ xX]\] |\[\^[^\]]+\]: )*")
_REST_OF_LINE = re.compile(r"[^\r\n]*")
_UNDERLINE = re.compile(r"(?:\r\n|\r|\n) {0,3}(?:=+|-+)[ \t]*(?=[\r\n]|\Z)")
_FENCE = re.compile(r"\s*[\r\n][ >]*(?:```|~~~)[`~]*(?=\s*[\r\n]|\s*\Z)")
_BLANK_LINES = re.compile(r"(?:[ \t>]*(?:\r\n|\r|\n))*")


def splice(document: Document, read: TextSource, plan: SplicePlan) -> str:
    return _Splicer(document, read).write(plan)


class _Splicer:
    def __init__(self, document: Document, read: TextSource) -> None:
        self._document, self._read = document, read
        self._text, self._source = document.text, read.source
        self._starts, self._ends = read.transcript.starts, read.transcript.ends
        first = _NEWLINE.search(read.source)
        self._newline = first[0] if first else "\n"

    def write(self, plan: SplicePlan) -> str:
        added = list(insertions(self._document, plan))
        carried = {self._read.anchors[n] for i in added for ns in i.anchors.values() for n in ns}
        steps: list[tuple[int, int, list[_Styled]]] = [self._insert(i) for i in added]
        steps += [(*cut, []) for change in plan.changes for cut in self._cuts(change)]
        steps += [(*anchor, []) for anchor in carried]
        pieces: list[_Styled] = []
        done = 0
        for start, end, new in sorted(steps, key=lambda step: step[:2]):
            pieces += [*self._kept(done, start), *new]
            done = max(done, end)
        return _render([*pieces, *self._kept(done, len(self._source))])

    def _kept(self, start: int, end: int) -> Iterator[_Styled]:
        markup = self._read.markup
        index = max(bisect_left(markup, start, key=lambda entry: entry[0]) - 1, 0)
        while index < len(markup) and markup[index][0] < end:
            place, in_force = markup[index]
            index += 1
            stop = min(markup[index][0], end) if index < len(markup) else end
            if in_force is not None and max(place, start) < stop:
                yield self._source[max(place, start) : stop], in_force

    def _cuts(self, change: Change) -> Iterator[tuple[int, int]]:
        start, end = change.start, change.end
        if start == end:
            return
        cut = self._text[start:end]
        if self._read.has_marks and "\n\n" in cut and removes_paragraphs(self._text, change):
            for line in re.finditer(r"[^\n]+", cut):
                yield self._whole_line(start + line.start(), start + line.end())
            return
        first, last = self._starts[start], self._ends[end - 1]
        if self._read.has_marks and cut[0] == "\n" and start:
            first = self._ends[start - 1]
        if self._read.has_marks and cut[-1] == "\n" and end < len(self._text):
            last = max(last, self._read.line_start(self._starts[end]))
        anchors = self._read.anchors
        for anchor in anchors[bisect_left(anchors, (first,)) : bisect_left(anchors, (last,))]:
            yield first, anchor[0]
            first = anchor[1]
        yield first, last

    def _whole_line(self, start: int, end: int) -> tuple[int, int]:
        """A paragraph with its marks and the blank lines that set it off."""
        first = self._read.line_start(self._starts[start])
        lead = "".join(text for text, _ in self._kept(first, self._starts[start]))
        if not _BLOCK_MARKS.fullmatch(lead):  # a picture or a table's rule opens the line
            return self._starts[start], self._ends[end - 1]
        last = self._end_of_line(end, fence=False)
        above = self._source[self._read.line_start(max(first - 2, 0)) : first]
        follows_text = bool(above.strip(" \t>\r\n")) and not re.search(r"\n\n$|\r\r$", above)
        gap = (_NEWLINE if follows_text else _BLANK_LINES).match(self._source, last)
        return first, gap.end() if gap else last

    def _end_of_line(self, position: int, *, fence: bool) -> int:
        place = self._ends[position - 1]
        kind = kinds_around(self._document, position)[0]
        closers = [_REST_OF_LINE, *[_UNDERLINE] * (kind is Kind.HEADING)]
        for closer in closers + [_FENCE] * (fence and kind is Kind.CODE):
            place = match.end() if (match := closer.match(self._source, place)) else place
        return place

    def _insert(self, insertion: Insertion) -> tuple[int, int, list[_Styled]]:
        position, is_markdown = insertion.position, self._read.has_marks
        before, after = kinds_around(self._document, position)
        if is_markdown and insertion.is_paragraphs and self._text:
            return self._insert_paragraphs(insertion, before, after)
        opens_line = position == 0 or self._text[position - 1] == "\n"
        if not is_markdown or not opens_line:
            place = self._ends[position - 1] if position else 0
        elif position < len(self._text):
            place = self._starts[position]
        else:
            place = len(self._source)
        while not insertion.tight and not opens_line and (end := self._next_anchor(place)):
            place = end
        line_break = self._newline
        if is_markdown and "\n" in insertion.text:
            kind = after if opens_line else before
            line_break = self._line_break(min(position - (not opens_line), len(self._text)), kind)
        literal = not is_markdown or (after if opens_line else before) is Kind.CODE
        return place, place, list(self._styled(insertion, line_break, literal, opens_line))

    def _next_anchor(self, place: int) -> int | None:
        """The end of the anchor at `place`, or just beyond the marks that close there."""
        anchors = self._read.anchors
        index = bisect_left(anchors, (place,))
        if index < len(anchors) and not any(self._kept(place, anchors[index][0])):
            return anchors[index][1]
        return None

    def _line_break(self, position: int, kind: Kind | None) -> str:
        """What starts another block like the one around `position`."""
        if kind not in (Kind.LIST, Kind.QUOTE, Kind.CODE):
            return self._newline * 2
        lead = self._read.lead(self._text.rfind("\n", 0, position) + 1)
        marks = match[0] if (match := _BLOCK_MARKS.match(lead)) else ""
        blank = self._newline + marks.rstrip() if kind is Kind.QUOTE else ""
        return blank + self._newline + marks

    def _insert_paragraphs(
        self, insertion: Insertion, before: Kind | None, after: Kind | None
    ) -> tuple[int, int, list[_Styled]]:
        end = len(self._text[: insertion.position].rstrip("\n"))
        continues = before is after and before in (Kind.LIST, Kind.QUOTE)
        line_break = self._line_break(end - 1, before if continues else None)
        pieces = list(self._styled(insertion, line_break, False, True))
        pieces = pieces[insertion.text[0] == "\n" : len(pieces) - (insertion.text[-1] == "\n")]
        if before is None:
            place = self._read.line_start(self._starts[0])
            return place, place, [*pieces, (line_break, ())]
        place = self._end_of_line(end, fence=True)
        ending = [] if continues or after is None else self._blank_line_if_missing(place)
        return place, place, [(line_break, ()), *pieces, *ending]

    def _blank_line_if_missing(self, place: int) -> list[_Styled]:
        gap = _BLANK_LINES.match(self._source, place)
        return [] if gap and len(_NEWLINE.findall(gap[0])) > 1 else [(self._newline, ())]

    def _styled(
        self, insertion: Insertion, line_break: str, literal: bool, opens_line: bool
    ) -> Iterator[_Styled]:
        text, markup_at = insertion.text, self._read.markup_at
        models = () if insertion.is_paragraphs else insertion.models
        plain = min((markup_at(self._starts[at]) for at in models), key=len, default=())
        before = self._text[max(insertion.position - 500, 0) : insertion.position]
        marks = {} if literal else escapes(text, starts_line=opens_line, before=before)
        for offset, (character, origin) in enumerate(zip(text, insertion.origins, strict=True)):
            if character == "\n":
                if literal or text[offset - 1 : offset] != "\n":
                    yield line_break, ()
                continue
            written = marks.get(offset, character)
            if origin is not None and self._text[origin] == character and offset not in marks:
                saved = self._source[self._starts[origin] : self._ends[origin]]
                written = written if _NEWLINE.search(saved) or not saved else saved
            yield written, plain if origin is None else markup_at(self._starts[origin])
            for number in insertion.anchors.get(offset + 1, ()):
                yield self._source[slice(*self._read.anchors[number])], ()


def _render(pieces: Sequence[_Styled]) -> str:
    written: list[str] = []
    opened: tuple[Markup, ...] = ()
    for text, markup in [*_spaces_outside(pieces), ("", ())]:
        shared = 0
        while shared < min(len(opened), len(markup)) and opened[shared] is markup[shared]:
            shared += 1
        written += [m.closing for m in reversed(opened[shared:])]
        written += [*(m.opening for m in markup[shared:]), text]
        opened = markup
    return "".join(written)


def _spaces_outside(pieces: Sequence[_Styled]) -> Iterator[_Styled]:
    """Emphasis may neither start nor end with a space, and a link needs words."""
    parts: list[_Styled] = []
    for markup, group in groupby(pieces, key=lambda piece: piece[1]):
        text = "".join(text for text, _ in group)
        lead, core = len(text) - len(text.lstrip()), text.strip()
        three = (text[:lead], core, text[lead + len(core) :]) if markup else (text,)
        parts += [(part, markup) for part in three if part]
    runs = [list(run) for _, run in groupby(parts, key=lambda part: part[0].isspace())]
    for index, run in enumerate(runs):
        left = runs[index - 1][-1][1] if index else ()
        right = runs[index + 1][0][1] if index + 1 < len(runs) else ()
        for text, markup in run:
            if text.isspace():
                holds = (all if m.tag != "Link" else any for m in markup)
                kept = (m for m, h in zip(markup, holds, strict=True) if h((m in left, m in right)))
                markup = tuple(kept)
            yield text, markup
