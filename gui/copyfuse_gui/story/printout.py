"""The story set for paper: clean, or with every change marked and the comments at the end."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from PySide6.QtGui import QFont, QTextBlockFormat, QTextCharFormat, QTextCursor, QTextDocument

from copyfuse.session.marks import StoryThread
from copyfuse.session.presentation import NO_MARKS, LineMarks, Presentation
from copyfuse.text.document import Kind
from copyfuse.text.formatting import OWN, FormatKind, Formatting, Omission, OmissionKind, Signature
from copyfuse_gui.story.looks import Looks, words_of
from copyfuse_gui.widgets.theme import LIGHT

_PARAGRAPH_GAP = 11  # pixels of a screen, which Qt scales to the page
_LINE_HEIGHT = 120  # per cent
_HEADLINE_SCALE, _NOTES_SCALE = 1.5, 0.85

_Run = tuple[str, QTextCharFormat]


def clean_copy(presentation: Presentation, font: QFont) -> QTextDocument:
    page = _Page(presentation, font)
    page.set_story(
        {
            line: LineMarks(tuple(each for each in marks.formatting if each.by is None))
            for line, marks in presentation.marks.items()
        }
    )
    return page.document


def marked_copy(
    presentation: Presentation, font: QFont, threads: Sequence[StoryThread], editor: str
) -> QTextDocument:
    page, marks = _Page(presentation, font), defaultdict(LineMarks, presentation.marks)
    for number, thread in enumerate(threads, 1):
        line, column = thread.extent.end
        reference = Omission(column, f"[{number}]", OmissionKind.OBJECT)
        marks[line] = replace(marks[line], omissions=(reference, *marks[line].omissions))
    page.set_story(marks)
    authors = {name: Signature(name) for name in presentation.colleagues}
    own = [(editor or "the editor", OWN)] * any(c.by.is_own for c in presentation.changes)
    page.set_key([*own, *authors.items()])
    page.set_comments(threads)
    return page.document


class _Page:
    def __init__(self, presentation: Presentation, font: QFont) -> None:
        self.document = QTextDocument(undoRedoEnabled=False, defaultFont=font)
        self._presentation, self._size = presentation, font.pointSizeF()
        self._looks = Looks(LIGHT, tuple(presentation.colleagues))
        self._cursor = QTextCursor(self.document)

    def set_story(self, marks: dict[int, LineMarks]) -> None:
        is_apart = False
        for line, text in enumerate(self._presentation.document.text.split("\n")):
            kind = self._presentation.kinds[line]
            runs = list(self._runs(text, kind, marks.get(line, NO_MARKS)))
            if runs:
                is_headline = kind is Kind.HEADING and self.document.isEmpty()
                gap = is_apart or not text
                self._paragraph(runs, _HEADLINE_SCALE if is_headline else 1, gap)
            is_apart = not text

    def set_key(self, authors: Sequence[tuple[str, Signature]]) -> None:
        runs: list[_Run] = []
        for name, by in authors:
            look = self._looks.of_words(Kind.BODY, [Formatting(0, 0, FormatKind.INSERTED, by=by)])
            runs += [(", " if runs else "Changes by ", QTextCharFormat()), (name, look)]
        if runs:
            self._paragraph(runs, _NOTES_SCALE, 3)

    def set_comments(self, threads: Sequence[StoryThread]) -> None:
        bold = self._looks.of_words(Kind.HEADING, ())
        for number, thread in enumerate(threads, 1):
            for at, comment in enumerate(thread.comments):
                lead = "↳" if at else f"[{number}]" + " Resolved." * thread.is_resolved
                runs = [(f"{lead} {comment.by.author}: ", bold), (comment.text, QTextCharFormat())]
                self._paragraph(runs, _NOTES_SCALE, not at)

    def _runs(self, text: str, kind: Kind, marks: LineMarks) -> Iterator[_Run]:
        def omitted(column: int) -> Iterator[_Run]:
            for each in marks.omissions:
                if each.position == column:
                    is_reference = each.kind is OmissionKind.OBJECT and each.text[0] == "["
                    words = each.text if is_reference else words_of(each)
                    yield words, self._looks.of_omission(each)

        for start, end, formatting in marks.stretches(len(text)):
            yield from omitted(start)
            yield text[start:end], self._looks.of_words(kind, formatting)
        yield from omitted(len(text))

    def _paragraph(self, runs: Sequence[_Run], scale: float, gaps: int) -> None:
        shape = QTextBlockFormat()
        shape.setLineHeight(_LINE_HEIGHT, shape.LineHeightTypes.ProportionalHeight.value)
        if self.document.isEmpty():
            self._cursor.setBlockFormat(shape)
        else:
            shape.setTopMargin(gaps * _PARAGRAPH_GAP)
            self._cursor.insertBlock(shape)
        for text, look in runs:
            look.setFontPointSize(self._size * scale)
            self._cursor.insertText(text.replace("\n", "\u2028"), look)
