"""What these formats have in common: paragraphs of formatted runs."""

import datetime
import re
from dataclasses import dataclass, field, replace
from itertools import groupby, islice
from typing import NamedTuple

from copyfuse.formats.scripts import Script
from copyfuse.formats.text_source import ListItem, Markup, TextSource
from copyfuse.formats.transcript import plain
from copyfuse.text.comments import Comment, Thread
from copyfuse.text.document import Anchor, Kind, Mark

UNREADABLE = "□"  # stands for an equation, so that its sentence is seen to lack something
_CHARACTER = re.compile(r"\S")


class Look(NamedTuple):
    bold: bool = False
    italic: bool = False
    struck: bool = False
    hidden: bool = False
    script: Script = Script.BASELINE
    address: str = ""
    white: bool = False  # on white


class CommentMark(NamedTuple):
    """Where a comment starts or, without `comment`, where the one of that name ends."""

    name: str
    comment: Comment | None = None
    answers: str = ""  # the name of the comment that it is a reply to
    is_resolved: bool = False


class StyledRun(NamedTuple):
    text: str
    look: Look = Look()
    note: "list[Paragraph] | None" = None  # a footnote's text, if this is its mark


@dataclass
class Paragraph:
    """A row of a table is one, with tabs between its cells."""

    kind: Kind = Kind.BODY
    level: int = 0  # of a heading
    item: ListItem | None = None
    runs: list[StyledRun] = field(default_factory=list)
    # Each after so many characters that are not spaces.
    marks: list[tuple[int, CommentMark]] = field(default_factory=list)

    def add(self, text: str, look: Look, *, collapse: bool = False) -> None:
        """With `collapse`, a stretch of white space counts as one space, as in HTML."""
        if collapse:
            text = re.sub(r"[ \t\r\n\f]+", " ", text)
            if not self.runs or self.runs[-1].text[-1:] in (" ", "\n", "\t"):
                text = text.lstrip(" ")
        if look.white and text.strip() and not look.hidden:  # unlike hidden words, it takes room
            self.runs.append(StyledRun(" " * (text != text.strip()), Look(hidden=True)))
        elif text:
            self.runs.append(StyledRun("" if look.hidden else text, look))

    def add_note(self, note: "list[Paragraph]", look: Look) -> None:
        if not (look.hidden or look.struck):
            self.runs.append(StyledRun("", note=note))

    def add_mark(self, mark: CommentMark) -> None:
        """It is no run, so that it makes no difference to how the words are read."""
        self.marks.append((self._size(), mark))

    def extend(self, other: "Paragraph") -> None:
        self.marks += [(self._size() + passed, mark) for passed, mark in other.marks]
        self.runs += other.runs

    def _size(self) -> int:
        shown = plain("".join(run.text for run in self.runs if not run.look.struck))
        return len("".join(shown.split()))

    def end_cell(self) -> None:
        if self.runs and (last := self.runs[-1]).text.endswith(" "):
            self.runs[-1] = StyledRun(last.text.rstrip(" "), last.look)
        self.runs.append(StyledRun("\t"))

    def joined_runs(self) -> list[StyledRun]:
        """Neighbours that look the same as one run, without the space that ends the paragraph."""
        joined: list[StyledRun] = []
        for (look, is_text), group in groupby(self.runs, lambda run: (run.look, run.note is None)):
            runs = list(group)
            joined += [StyledRun("".join(run.text for run in runs), look)] if is_text else runs
        while joined and joined[-1].note is None:
            last = joined.pop()
            if text := last.text.rstrip():
                return [*joined, StyledRun(text, last.look)]
        return joined


def transcribe(paragraphs: list[Paragraph], date: datetime.date | None = None) -> TextSource:
    """Headings and notes are marked in the source as in Markdown, and the notes come last."""
    writer, marks = _Writer(), []
    for paragraph in paragraphs:
        marks += [(len(writer.read.transcript), *each) for each in paragraph.marks]
        writer.write(paragraph, "#" * min(paragraph.level, 9))
    writer.read.transcript.threads += _threads(writer.read.transcript.text, marks)
    for number, note in enumerate(writer.notes, 1):
        lead = f"[^{number}]"
        for paragraph in note:
            if writer.write(Paragraph(Kind.NOTE, runs=paragraph.runs), lead):
                lead = ""
    writer.read.source, writer.read.date = "".join(writer.source), date
    return writer.read


def _threads(text: str, marks: list[tuple[int, int, CommentMark]]) -> list[Thread]:
    """Each mark is so many characters, not counting spaces, on from a place in the text."""
    threads: dict[str, Thread] = {}
    for start, passed, mark in marks:
        last = (
            next(islice(_CHARACTER.finditer(text, start), passed - 1, None), None)
            if passed
            else None
        )
        at = last.end() if last else start
        if mark.comment and (thread := threads.get(mark.answers)):
            threads[mark.answers] = replace(thread, comments=(*thread.comments, mark.comment))
        elif mark.comment:
            threads[mark.name] = Thread(at, at, (mark.comment,), mark.is_resolved)
        elif thread := threads.get(mark.name):
            threads[mark.name] = replace(thread, end=max(at, thread.start))
    return list(threads.values())


class _Writer:
    def __init__(self) -> None:
        self.read = TextSource("", has_marks=True)
        self.source: list[str] = []
        self.notes: list[list[Paragraph]] = []
        self._place = 0

    def write(self, paragraph: Paragraph, lead: str) -> bool:
        """Returns whether it has anything to show."""
        runs, transcript = paragraph.joined_runs(), self.read.transcript
        if not (shows := any(run.text.strip() and not run.look.struck for run in runs)):
            runs = [run for run in runs if run.look.struck or run.note is not None]
        elif transcript:
            transcript.write("\n\n", transcript.ends[-1], transcript.ends[-1])
        self._append("\n\n" + lead)
        if shows:
            transcript.begin(paragraph.kind)
            if paragraph.item:
                self.read.items[len(transcript)] = paragraph.item
        for run in runs:
            self._run(run, paragraph.kind)
        return shows

    def _run(self, run: StyledRun, kind: Kind) -> None:
        transcript, look, place = self.read.transcript, run.look, self._place
        if run.note is not None:
            self.notes.append(run.note)
            self._append(f"[^{len(self.notes)}]")
            transcript.anchors.append(Anchor(len(transcript), "a footnote"))
            self.read.anchors.append((place, self._place))
        elif look.hidden:
            self._append(run.text)
            transcript.leave_out(run.text)
        elif look.struck:
            self._append(run.text.replace("\n", " ") + " ")  # the last may be needed as a space
            transcript.leave_out(run.text)
            self.read.struck.append((place, look.script.spell(run.text)))
        else:
            first, text = len(transcript), look.script.spell(run.text)
            if transcript.last == "\n" and kind is not Kind.CODE:
                text = text.lstrip(" ")
            self._append(text)
            self.read.markup += [(place, _markup(look)), (self._place, ())]
            transcript.copy(text, place)
            transcript.note_script(first, look.script, run.text)
            if look.address:
                transcript.attached.append(Mark(first, len(transcript), "a link"))

    def _append(self, text: str) -> None:
        self.source.append(text)
        self._place += len(text)


def _markup(look: Look) -> tuple[Markup, ...]:
    tags = {"Strong": look.bold, "Emphasis": look.italic, "Link": bool(look.address)}
    return tuple(Markup(tag, address=look.address) for tag, is_on in tags.items() if is_on)
