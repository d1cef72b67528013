"""Writing edits into a Word document as tracked changes."""

import datetime
import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from copy import deepcopy
from dataclasses import replace
from itertools import groupby, pairwise
from typing import NamedTuple

from copyfuse.formats.placing import Insertion, insertions, kinds_around
from copyfuse.formats.scripts import Script
from copyfuse.formats.word.notes import separate_notes
from copyfuse.formats.word.package import Element, W, relations_used, replace_parts, without_links
from copyfuse.formats.word.paragraphs import (
    add_paragraphs,
    delete_breaks,
    split_paragraph,
    step_out,
)
from copyfuse.formats.word.reader import Leaf, WordSource
from copyfuse.formats.word.revisions import Revisions, make, parent_of, set_text, without_history
from copyfuse.text.changes import Change
from copyfuse.text.document import Document, Kind
from copyfuse.text.editing import SplicePlan


class _Run(NamedTuple):
    element: Element
    link: str | None


def write_word(
    document: Document,
    read: WordSource,
    plan: SplicePlan,
    *,
    tracked: bool,
    author: str,
    date: datetime.datetime,
) -> bytes:
    changes = tuple(c for c in plan.changes if not _is_blank_lines(document.text, c))
    if not changes:
        return document.original
    root = read.word_file.element
    revisions, used = Revisions(root, author, date), relations_used(root)
    copied_anchors = _Writer(document, read, revisions).write(replace(plan, changes=changes))
    parts = {str(read.word_file.part.partname): root}
    if tracked:
        parts |= separate_notes(read.word_file, copied_anchors, revisions)
    else:
        revisions.accept()
        parts |= without_links(read.word_file, used - relations_used(root))
    return replace_parts(document.original, parts)


def _is_blank_lines(text: str, change: Change) -> bool:
    """Word has paragraphs, not blank lines, so more or fewer of those change nothing."""
    around = "\n" if change.start == 0 else text[change.start - 1]
    around += text[change.start : change.end] + (text[change.end : change.end + 1] or "\n")
    only_space = not (text[change.start : change.end] + change.text).strip()
    return only_space and "\n" in change.text and "\n" in around


def split_leaves(whole: list[Leaf], places: set[int]) -> list[Leaf]:
    """So that a leaf starts at each of these places in the source. The XML is split too."""
    offsets = defaultdict(list)
    for place in sorted(places):
        index = bisect_left(whole, place, key=lambda leaf: leaf.start) - 1
        if index >= 0 and place < (leaf := whole[index]).start + len(leaf.text):
            offsets[index].append(place - leaf.start)
    leaves = []
    for index, leaf in enumerate(whole):
        if index not in offsets:
            leaves.append(leaf)
            continue
        element = leaf.element
        for start, end in pairwise([0, *offsets[index], len(leaf.text)]):
            if start:
                element.addnext(element := make("t"))
            set_text(element, text := leaf.text[start:end])
            leaves.append(replace(leaf, start=leaf.start + start, text=text, element=element))
    return leaves


class _Writer:
    def __init__(self, document: Document, read: WordSource, revisions: Revisions) -> None:
        self._document, self._read, self._revisions = document, read, revisions
        self._starts, self._ends = read.transcript.starts, read.transcript.ends
        self._leaves = read.leaves
        self._copied_anchors: list[Element] = []
        self._added_in_links: list[int] = []  # places in the source

    def write(self, plan: SplicePlan) -> list[Element]:
        added = list(insertions(self._document, plan))
        cuts = [
            (self._starts[c.start], self._ends[c.end - 1]) for c in plan.changes if c.start < c.end
        ]
        joints = {self._ends[insertion.position - 1] for insertion in added if insertion.position}
        self._leaves = split_leaves(self._leaves, joints.union(*cuts))
        delete_breaks(self._document, self._read, plan.changes, self._revisions)
        for insertion in added:
            self._insert(insertion)
        carried = [self._read.anchors[n] for i in added for ns in i.anchors.values() for n in ns]
        deleted = [
            leaf
            for start, end in cuts
            for leaf in self._leaves[self._index(start) : self._index(end)]
            if leaf.text
        ]
        gone = sorted([*deleted, *carried], key=lambda leaf: leaf.start)
        for leaf in gone:
            self._revisions.delete(leaf.element)
        self._delete_emptied_links({leaf.element for leaf in gone})
        return self._copied_anchors

    def _delete_emptied_links(self, gone: set[Element]) -> None:
        """Otherwise the address would stay in the file, with nothing to show for it."""
        anchors = {leaf.element for leaf in self._read.anchors}
        for link in self._read.link_fields:
            leaves = self._leaves[self._index(link.places.start) : self._index(link.places.stop)]
            held = {leaf.element for leaf in leaves if leaf.text or leaf.element in anchors}
            if held and held <= gone and not any(at in link.places for at in self._added_in_links):
                for part in link.parts:
                    self._revisions.delete(part)

    def _index(self, place: int) -> int:
        """The first leaf that starts at `place` or later."""
        return bisect_left(self._leaves, place, key=lambda leaf: leaf.start)

    def _leaf_of(self, position: int) -> Leaf:
        place = self._starts[position]
        return self._leaves[bisect_right(self._leaves, place, key=lambda leaf: leaf.start) - 1]

    def _is_break(self, position: int) -> bool:
        return (
            self._starts[position] == self._ends[position]
            and self._document.text[position] in "\n\t"
        )

    def _insert(self, insertion: Insertion) -> None:
        lines = self._lines(insertion)
        position, text = insertion.position, self._document.text
        if insertion.is_paragraphs or not text:
            marked = [self._tracked(line, own_links=True) for line in lines if line]
            around = kinds_around(self._document, position)
            add_paragraphs(self._read, position, around, marked, self._revisions)
            return
        cursor = make("r")
        stays_in_link = False
        if position and not self._is_break(position - 1):
            index = self._index(self._ends[position - 1]) - 1
            stays_in_link = len(lines) == 1 and self._belongs_in_link(lines[0], index, position)
            self._added_in_links += [self._leaves[index].start] * stays_in_link
            last = self._last_to_pass(index, insertion.tight, stays_in_link)
            self._revisions.isolate(last.element).addnext(cursor)
        elif position < len(text) and not self._is_break(position):
            first = self._first_to_precede(self._index(self._starts[position]))
            self._revisions.isolate(first.element).addprevious(cursor)
            for marker in () if insertion.tight else list(cursor.itersiblings(preceding=True)):
                if marker.tag != W + "commentRangeStart":
                    break
                marker.addprevious(cursor)  # what goes before commented words is not commented on
        else:
            self._revisions.isolate(
                self._leaves[self._index(self._ends[position - 1]) - 1].element
            ).addnext(cursor)
        in_control = len(lines) == 1 and insertion.tight
        step_out(cursor, self._revisions, stay_in_link=stays_in_link, stay_in_control=in_control)
        for number, line in enumerate(lines):
            if number:
                split_paragraph(cursor, self._revisions)
            if line:
                cursor.addprevious(self._tracked(line, own_links=not stays_in_link))
        parent_of(cursor).remove(cursor)

    def _belongs_in_link(self, runs: list[_Run], index: int, position: int) -> bool:
        link, links = self._leaves[index].link, {run.link for run in runs}
        goes_on = position < len(self._starts) and not self._is_break(position)
        in_middle = goes_on and self._leaf_of(position).link == link
        return link is not None and links <= ({link, None} if in_middle else {link})

    def _last_to_pass(self, index: int, tight: bool, stays_in_link: bool) -> Leaf:
        """New text goes after the end of a field and, unless `tight`, after anchors."""
        last = word = self._leaves[index]
        depth = 0
        for ahead in range(index + 1, index + 1 if stays_in_link else len(self._leaves)):
            leaf = self._leaves[ahead]
            stage = leaf.element.get(W + "fldCharType")
            has_words = leaf.text or leaf.is_struck
            if has_words or leaf.paragraph is not word.paragraph or (tight and stage != "end"):
                break
            depth = depth + 1 if stage == "begin" else max(depth - (stage == "end"), 0)
            last = last if depth else leaf
        return last

    def _first_to_precede(self, index: int) -> Leaf:
        first = word = self._leaves[index]
        for behind in range(index - 1, -1, -1):
            leaf = self._leaves[behind]
            if leaf.text or leaf.paragraph is not word.paragraph:
                break
            if leaf.element.get(W + "fldCharType") == "begin":
                first = leaf
        return first

    def _lines(self, insertion: Insertion) -> list[list[_Run]]:
        """The new runs, a list for each paragraph that they reach into."""
        models = insertion.models
        if insertion.is_paragraphs:
            models = tuple(self._nearest_body(insertion.position))
        candidates = (self._model_at(at) for at in models if not self._is_break(at))
        plainest = min(filter(None, candidates), key=_decoration, default=None)
        lines: list[list[_Run]] = []
        for line in re.finditer(r"(?:^|\n+)([^\n]*)", "\0" + insertion.text):
            offsets = range(max(line.start(1) - 1, 0), line.end() - 1)
            lines.append(list(self._runs(insertion, offsets, plainest)))
        return lines

    def _model_at(self, position: int) -> Leaf | None:
        """The nearest words that are neither raised nor struck out, as what is typed is not."""
        index = self._index(self._starts[position] + 1) - 1
        for step in (-1, 1):
            for at in range(index, -1 if step < 0 else len(self._leaves), step):
                leaf = self._leaves[at]
                if leaf.paragraph is not self._leaves[index].paragraph:
                    break
                if leaf.text and leaf.script is Script.BASELINE:
                    return leaf
        return None

    def _nearest_body(self, position: int) -> Iterator[int]:
        blocks = self._document.blocks
        index = bisect_left(blocks, position, key=lambda block: block.start)
        for block in blocks[max(index - 1, 0) : index + 1]:
            if block.kind is Kind.BODY:
                yield from range(block.start, min(block.end, block.start + 200))

    def _runs(self, insertion: Insertion, offsets: range, plainest: Leaf | None) -> Iterator[_Run]:
        characters: list[tuple[Leaf | None, str | None]] = []
        for offset in offsets:
            character, origin = insertion.text[offset], insertion.origins[offset]
            leaf = plainest
            if origin is not None and not self._is_break(origin) and self._leaf_of(origin).text:
                leaf = self._leaf_of(origin)
                if self._document.text[origin] == character:  # as it was saved: NBSP and all
                    start, end = self._starts[origin] - leaf.start, self._ends[origin] - leaf.start
                    is_hyphen = leaf.element.tag == W + "noBreakHyphen"
                    character = "\u2011" if is_hyphen else leaf.text[start:end]
            characters.append((leaf, character))
            characters += [
                (self._read.anchors[n], None) for n in insertion.anchors.get(offset + 1, ())
            ]
        for _, group in groupby(characters, key=lambda pair: id(pair[0])):
            pairs = list(group)
            leaf = pairs[0][0]
            run = make("r", without_history(_properties(leaf)) if leaf else None)
            if leaf and pairs[0][1] is None:
                run.append(anchor := deepcopy(leaf.element))
                self._copied_anchors.append(anchor)
            for part in re.findall(r"[\t\u2011]|[^\t\u2011]+", "".join(c or "" for _, c in pairs)):
                name = {"\t": "tab", "\u2011": "noBreakHyphen"}.get(part)
                run.append(make(name) if name else set_text(make("t"), part))
            yield _Run(run, leaf.link if leaf else None)

    def _tracked(self, runs: Iterable[_Run], *, own_links: bool) -> Element:
        # An insertion cannot hold a hyperlink element. Word too writes the link as a field there.
        inserted = self._revisions.mark("ins")
        for link, group in groupby(runs, key=lambda run: run.link if own_links else None):
            if link:
                inserted.append(make("r", make("fldChar", fldCharType="begin")))
                inserted.append(make("r", set_text(make("instrText"), link)))
                inserted.append(make("r", make("fldChar", fldCharType="separate")))
            inserted.extend(run.element for run in group)
            if link:
                inserted.append(make("r", make("fldChar", fldCharType="end")))
        return inserted


def _properties(leaf: Leaf) -> Element | None:
    return parent_of(leaf.element).find(W + "rPr")


def _decoration(leaf: Leaf) -> tuple[bool, int]:
    properties = _properties(leaf)
    return leaf.link is not None, 0 if properties is None else len(properties)
