"""Writing comments and replies into a Word document, once its edits are in it."""

import datetime
import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from operator import attrgetter

from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.oxml.parser import parse_xml
from lxml import etree

from copyfuse.formats.word.comments import MARKERS, THREADING, W14, W15, paragraph_id, related_part
from copyfuse.formats.word.package import MC, Element, W, listing_parts, replace_parts
from copyfuse.formats.word.paragraphs import step_out
from copyfuse.formats.word.reader import WordSource
from copyfuse.formats.word.revisions import Revisions, contents, make, parent_of, set_text
from copyfuse.formats.word.writer import split_leaves
from copyfuse.text.changes import find_changes
from copyfuse.text.comments import Comment, Thread, on_words
from copyfuse.text.editing import follow_threads

_THREADING_TYPE = CONTENT_TYPE.WML_COMMENTS.replace("comments", "commentsExtended")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
_UNDIVIDED = (W + "hyperlink", W + "sdt", W + "fldSimple", MC + "AlternateContent")


def write_comments(
    data: bytes, read: WordSource, story: str, threads: Sequence[Thread], *, tracked: bool
) -> bytes:
    """`threads` are placed in `story`, which is the document's text but for any refused edits.

    The file's own comments stay as they are, unless a clean export has moved all their words.
    """
    text = read.transcript.text
    writer = _CommentWriter(read, text)
    writer.write(list(follow_threads(threads, find_changes(story, text))), may_move=not tracked)
    return replace_parts(data, writer.parts(data)) if writer.has_written else data


class _CommentWriter:
    def __init__(self, read: WordSource, text: str) -> None:
        self.has_written = False
        self._read, self._text, self._root = read, text, read.word_file.element
        self._leaves = read.leaves
        self._revisions = Revisions(self._root, "", datetime.datetime.min)  # only to divide runs
        self._new_parts: dict[str, tuple[str, str]] = {}
        self._comments = self._part(
            RELATIONSHIP_TYPE.COMMENTS,
            CONTENT_TYPE.WML_COMMENTS,
            "comments",
            f'w:comments xmlns:w="{W[1:-1]}"',
        )
        self._threading = self._part(
            THREADING,
            _THREADING_TYPE,
            "commentsExtended",
            f'w15:commentsEx xmlns:w15="{W15[1:-1]}"',
        )
        self._known = {each.get(W + "id"): each for each in self._comments[1].iter(W + "comment")}
        self._entries = {each.get(W15 + "paraId"): each for each in self._threading[1]}
        self._markers: dict[str | None, list[Element]] = defaultdict(list)
        for marker in self._root.iter(*MARKERS):
            self._markers[marker.get(W + "id")].append(marker)
        everything = [e for root in (self._root, self._comments[1]) for e in root.iter(W + "*")]
        numbers = {element.get(W + "id") for element in everything}
        keys = {element.get(W14 + "paraId", "").upper() for element in everything}
        self._numbers = (str(n) for n in count(1000) if str(n) not in numbers)
        self._keys = (key for n in count(0x1CF00001) if (key := f"{n:08X}") not in keys)

    def write(self, threads: Sequence[Thread], *, may_move: bool) -> None:
        ranges = {t: self._range_of(t) for t in threads if self._needs_a_place(t, may_move)}
        self._leaves = split_leaves(self._leaves, {at for own in ranges.values() for at in own})
        for thread in threads:
            numbers = [self._number_of(comment) for comment in thread.comments]
            if thread in ranges:
                self._mark(numbers, *ranges[thread])
            else:
                self._mark_replies(numbers)
            self._thread(numbers, thread.is_resolved)

    def parts(self, data: bytes) -> dict[str, Element]:
        (comments_name, comments), (threading_name, threading) = self._comments, self._threading
        parts = {str(self._read.word_file.part.partname): self._root, comments_name: comments}
        if len(threading):
            _declare_ignorable(comments, "w14", W14)
            parts[threading_name] = threading
        new = {name: listed for name, listed in self._new_parts.items() if name in parts}
        return parts | listing_parts(data, self._read.word_file, new)

    def _part(self, relation: str, content_type: str, stem: str, tag: str) -> tuple[str, Element]:
        if found := related_part(self._read.word_file, relation):
            return found
        name = f"{self._read.word_file.part.partname.baseURI.rstrip('/')}/{stem}.xml"
        self._new_parts[name] = relation, content_type
        return name, parse_xml(f"<{tag}/>")

    def _needs_a_place(self, thread: Thread, may_move: bool) -> bool:
        number = thread.comments[0].id_in_file
        if number not in self._known or not (places := self._read.comment_places.get(number)):
            return True
        start, end = on_words(self._text, min(places), max(places))
        return (
            may_move and thread.start < thread.end and (end <= thread.start or thread.end <= start)
        )

    def _range_of(self, thread: Thread) -> tuple[int, ...]:
        """In the source. There is none in a document without words."""
        start, end = on_words(self._text, thread.start, thread.end)
        transcript = self._read.transcript
        return (transcript.starts[start], transcript.ends[end - 1]) if start < end else ()

    def _number_of(self, comment: Comment) -> str:
        if comment.id_in_file in self._known:
            return comment.id_in_file
        author, number = _NOT_IN_XML.sub("", comment.by.author), next(self._numbers)
        initials = "".join(name[0] for name in author.split()[:3]).upper()
        element = make("comment", id=number, author=author, initials=initials)
        with suppress(ValueError):  # Word shows the time as it is written, so this is local time
            moment = datetime.datetime.fromisoformat(comment.by.date)
            element.set(W + "date", f"{moment.replace(tzinfo=None).isoformat('T', 'seconds')}Z")
        for line in _NOT_IN_XML.sub("", comment.text).split("\n"):
            opening = None if len(element) else make("r", make("annotationRef"))
            element.append(make("p", opening, make("r", set_text(make("t"), line))))
        self._comments[1].append(element)
        self._known[number], self.has_written = element, True
        return number

    def _mark(self, numbers: Sequence[str], *places: int) -> None:
        self.has_written = True
        for marker in (marker for number in numbers for marker in self._markers.pop(number, ())):
            (holder := parent_of(marker)).remove(marker)
            if holder.tag == W + "r" and not contents(holder):
                parent_of(holder).remove(holder)
        if places:
            starts = attrgetter("start")
            first = self._leaves[bisect_right(self._leaves, places[0], key=starts) - 1]
            last = self._leaves[bisect_left(self._leaves, places[1], key=starts) - 1]
            opening, closing = (
                self._beside(first.element, after=False),
                self._beside(last.element, after=True),
            )
        else:
            self._last_paragraph().extend([opening := make("r"), closing := make("r")])
        for number in numbers:
            opening.addprevious(make("commentRangeStart", id=number))
            closing.addprevious(make("commentRangeEnd", id=number))
            closing.addprevious(make("r", make("commentReference", id=number)))
        for cursor in (opening, closing):
            parent_of(cursor).remove(cursor)

    def _beside(self, element: Element, *, after: bool) -> Element:
        """A cursor outside any tracked change, so that rejecting one cannot take the comment."""
        run = self._revisions.isolate(element)
        for holder in list(run.iterancestors()):
            if holder.tag == W + "p":
                break
            run = holder if holder.tag in _UNDIVIDED else run
        (run.addnext if after else run.addprevious)(cursor := make("r"))
        step_out(cursor, self._revisions, stay_in_link=False, stay_in_control=False)
        return cursor

    def _last_paragraph(self) -> Element:
        body = self._root.find(W + "body")
        if body.find(W + "p") is None:
            body.insert(len(body) - len(body.findall(W + "sectPr")), make("p"))
        last: Element = body.findall(W + "p")[-1]
        return last

    def _mark_replies(self, numbers: Sequence[str]) -> None:
        """Each new one has its markers just after those of the comment before it."""
        earlier: list[Element] = []
        for number in numbers:
            if not self._markers[number]:
                self._markers[number] = self._markers_after(earlier, number)
            earlier = self._markers[number] or earlier

    def _markers_after(self, earlier: Sequence[Element], number: str) -> list[Element]:
        markers = [make(etree.QName(each).localname, id=number) for each in earlier]
        reference = next((each for each in earlier if each.tag == W + "commentReference"), None)
        for old, new in zip(earlier, markers, strict=True):
            if old is reference:
                self._revisions.isolate(old).addnext(make("r", new))
            else:
                old.addnext(new)
        return markers

    def _thread(self, numbers: Sequence[str], is_resolved: bool) -> None:
        first = self._entries.get(paragraph_id(self._known[numbers[0]]) or "")
        was_resolved = first is not None and first.get(W15 + "done") in ("1", "true", "on")
        if len(numbers) == 1 and is_resolved == was_resolved:
            return
        keys = [self._key_of(self._known[number]) for number in numbers]
        for key in keys:
            if is_new := key not in self._entries:
                entry = etree.SubElement(
                    self._threading[1], W15 + "commentEx", {W15 + "paraId": key}
                )
                self._entries[key] = entry
                if key != keys[0]:
                    entry.set(W15 + "paraIdParent", keys[0])
            if is_new or is_resolved != was_resolved:
                self._entries[key].set(W15 + "done", str(int(is_resolved)))
                self.has_written = True

    def _key_of(self, comment: Element) -> str:
        if (key := paragraph_id(comment)) is None:
            if comment.find(f".//{W}p") is None:
                comment.append(make("p"))
            comment.findall(f".//{W}p")[-1].set(W14 + "paraId", key := next(self._keys))
        return key


def _declare_ignorable(root: Element, prefix: str, namespace: str) -> None:
    """So that a reader from before the extension skips it."""
    declared = {name: uri for name, uri in root.nsmap.items() if name}
    prefix = next((name for name, uri in declared.items() if uri == namespace[1:-1]), prefix)
    wanted = {prefix: namespace[1:-1], "mc": MC[1:-1]}
    etree.cleanup_namespaces(root, top_nsmap=wanted, keep_ns_prefixes=[*declared, *wanted])
    ignorable = dict.fromkeys([*root.get(MC + "Ignorable", "").split(), prefix])
    root.set(MC + "Ignorable", " ".join(ignorable))
