"""Set the story's lines as they come into view, so that a long one opens as fast as a short one."""

import re
from itertools import accumulate

from PySide6.QtGui import QTextBlock, QTextCharFormat, QTextCursor

from copyfuse.session.presentation import NO_MARKS, LineMarks
from copyfuse.text.document import Kind
from copyfuse_gui.document.structure import Structure
from copyfuse_gui.story import ghosts
from copyfuse_gui.story.looks import Looks, words_of
from copyfuse_gui.story.story_box import StoryBox
from copyfuse_gui.widgets.theme import colours

_GHOST = re.compile(r" ?\S{1,24} *| +")
_MOST_GHOSTS = 400  # in one place, past which the middle of a deletion is only counted


class Typesetter:
    """A line keeps its looks as it is typed in, until the structure has caught up."""

    def __init__(self, box: StoryBox, structure: Structure) -> None:
        self._box, self._structure = box, structure
        self._painter = ghosts.GhostPainter(box.document())

    def set(self, lines: range) -> bool:
        """Whether anything changed, in which case other lines may have come into view."""
        if (presentation := self._structure.presentation) is None:
            return False
        looks, has_changed = Looks(colours(), self._structure.colleagues), False
        edition = hash(looks)
        for line in lines:
            block = self._box.document().findBlockByNumber(line)
            kind, marks = presentation.kinds[line], presentation.marks.get(line, NO_MARKS)
            if block.userState() != (state := hash((edition, kind, marks)) % 2**31):
                with self._box.dressing() as cursor:
                    self._set_line(cursor, block, kind, marks, looks)
                block.setUserState(state)
                has_changed = True
        return has_changed

    def _set_line(
        self, cursor: QTextCursor, block: QTextBlock, kind: Kind, marks: LineMarks, looks: Looks
    ) -> None:
        first, keep = block.position(), QTextCursor.MoveMode.KeepAnchor
        for at in reversed(ghosts.ghosts_in(block)):
            cursor.setPosition(first + at)
            cursor.setPosition(first + at + 1, keep)
            cursor.removeSelectedText()
        text = block.text()
        places = list(accumulate((1 + (letter > "\uffff") for letter in text), initial=first))
        cursor.setPosition(first)
        cursor.setBlockCharFormat(QTextCharFormat())
        for start, end, formatting in marks.stretches(len(text)):
            cursor.setPosition(places[start])
            cursor.setPosition(places[end], keep)
            cursor.setCharFormat(looks.of_words(kind, formatting))
        for omission in reversed(marks.omissions):
            cursor.setPosition(places[omission.position])
            look, words = looks.of_omission(omission), _GHOST.findall(words_of(omission))
            if (more := len(words) - _MOST_GHOSTS) > 1:
                words[_MOST_GHOSTS // 2 : -_MOST_GHOSTS // 2] = [f"[… {more:,} more words …] "]
            for word in words:
                cursor.insertText(ghosts.PLACEHOLDER, ghosts.ghost_format(word, look))
