"""The story's text, kept in step with the session one splice at a time."""

from itertools import pairwise

from PySide6.QtCore import QMimeData, Qt, Signal
from PySide6.QtGui import QMouseEvent

from copyfuse.session.state import Edit
from copyfuse.session.story import Extent, Place, Splice
from copyfuse.text.blocks import find_paragraphs
from copyfuse_gui.actions import Actions
from copyfuse_gui.desk import Desk
from copyfuse_gui.panels.text_box import TextBox


class StoryBox(TextBox):
    clicked = Signal(object)  # at a Place, selecting nothing
    gathered = Signal(object)  # Ctrl+click

    def __init__(self, desk: Desk, actions: Actions) -> None:
        super().__init__("Story", actions)
        self.setProperty("look", "page")
        self.setPlaceholderText("Type or paste your story here.")
        self.document().setDocumentMargin(16)
        self.menu_groups[:0] = [
            [actions.fuse, actions.shorten, actions.gather],
            [actions.lock, actions.split, actions.unsplit],
        ]
        self._desk = desk
        self._in_step = False  # the change under way is in both the widget and the session
        self._runs = 0
        self._last: Splice | None = None
        self.document().contentsChange.connect(self._typed)
        desk.spliced.connect(self._follow)
        desk.replaced.connect(self._reload)

    @property
    def visible_lines(self) -> range:
        last = self.cursorForPosition(self.viewport().rect().bottomRight()).blockNumber()
        first = self.firstVisibleBlock().blockNumber()
        return range(first, max(first, last) + 1)

    def reveal(self, extent: Extent) -> None:
        """Put the cursor at its start, and scroll only if some of it is out of sight."""
        start, end = (self.cursor_over(Extent(place, place)) for place in extent)
        in_sight = all(self.viewport().rect().contains(self.cursorRect(c)) for c in (start, end))
        self.setTextCursor(start)
        if not in_sight:
            self.centerCursor()

    def pasted_text(self, source: QMimeData) -> str:
        # What is copied within a Qt text box is exact as plain text.
        if source.hasHtml() and 'name="qrichtext"' not in source.html():
            from copyfuse.formats.pasted import text_from_html

            clean, plain = text_from_html(source.html()), source.text()
            if "\n" in clean:
                return clean
            if clean:  # a few words, which need the spaces that were copied with them
                return " " * plain.startswith(" ") + clean + " " * plain.endswith(" ")
        text = source.text()
        # In an opened file each line is a paragraph, so wrapped lines are joined up.
        return _unwrapped(text) if self._desk.session.original else text

    def mousePressEvent(self, event: QMouseEvent, /) -> None:
        if _gathers(event):
            self.gathered.emit(self.place_at(event.position().toPoint()))
        else:
            super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent, /) -> None:
        if _gathers(event):
            return
        super().mouseReleaseEvent(event)
        if event.button() is Qt.MouseButton.LeftButton and not self.textCursor().hasSelection():
            self.clicked.emit(self.selection.start)

    def _reload(self) -> None:
        self._in_step = True
        self.document().blockSignals(True)  # or the highlighter would visit every line
        self.setPlainText(self._desk.session.story.text)
        self.document().blockSignals(False)
        self._in_step = False

    def _follow(self, splice: Splice) -> None:
        if not self._in_step:
            self._in_step, self._last = True, None
            cursor = self.cursor_over(splice.old)
            cursor.insertText(splice.text)
            self._in_step = False
            self.setTextCursor(cursor)

    def _typed(self, position: int, _removed: int, added: int) -> None:
        if self._in_step or (splice := self._difference(position, added)) is None:
            return
        if not _continues(self._last, splice):
            self._runs += 1
        self._in_step, self._last = True, splice
        try:
            self._desk.do(Edit((splice,)), "Typing", run=("typing", self._runs))
        finally:
            self._in_step = False

    def _difference(self, position: int, added: int) -> Splice | None:
        """Qt may report more than changed, so compare the lines that it names."""
        document, lines = self.document(), self._desk.session.story.lines
        end = document.characterCount() - 1
        first, column = self.place_of(min(position, end))
        last = document.findBlock(min(position + added, end)).blockNumber()
        new = "\n".join(document.findBlockByNumber(n).text() for n in range(first, last + 1))
        old = "\n".join(lines[first : last + 1 + len(lines) - document.blockCount()])
        # Text that repeats could have changed in several places; the cursor says which.
        head = _shared(old[:column], new[:column])
        tail = _shared(old[head:][::-1], new[head:][::-1])
        old, new = old[: len(old) - tail], new[: len(new) - tail]
        head = _shared(old, new)
        start = Place(first, 0).after(old[:head])
        return None if old == new else Splice(Extent(start, start.after(old[head:])), new[head:])


def _unwrapped(text: str) -> str:
    parts, done = [], 0
    for lines, _ in find_paragraphs(text):
        for (_, end), (start, _) in pairwise(lines):
            parts += [text[done:end], " "]
            done = start
    return "".join([*parts, text[done:]])


def _shared(one: str, other: str) -> int:
    """How many characters the two start with in common."""
    differences = (n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differences, min(len(one), len(other)))


def _gathers(event: QMouseEvent) -> bool:
    held = event.modifiers() & Qt.KeyboardModifier.ControlModifier
    return bool(held) and event.button() is Qt.MouseButton.LeftButton


def _continues(last: Splice | None, splice: Splice) -> bool:
    """Whether `splice` is the next key in typing one word, or in one run of deletions."""
    if last is None or len(last.text) > 1:
        return False
    if not splice.text:
        return not last.text and last.old.start in splice.old
    follows = splice.old == (last.new.end, last.new.end) and len(splice.text) == 1
    return follows and bool(last.text) and (splice.text.isspace() or not last.text.isspace())
