"""Bullets and numbers for the lists of a new Word document."""

from docx.document import Document as WordFile

from copyfuse.formats.text_source import ListItem
from copyfuse.formats.word.package import Element
from copyfuse.formats.word.revisions import make
from copyfuse.formats.word.styles import setting

_LEVELS = ("", "2", "3")  # as the names of the template's list styles end


class Lists:
    """Word counts on through all the paragraphs of a style unless a list has its own numbering."""

    def __init__(self, word_file: WordFile) -> None:
        self._styles = word_file.styles.element
        self._numbering = word_file.part.numbering_part.element
        self._open: dict[int, tuple[int, int]] = {}  # by depth: the numbering and its next number

    def end(self) -> None:
        self._open.clear()

    def properties(self, item: ListItem) -> Element:
        level = _LEVELS[min(item.depth, len(_LEVELS) - 1)]
        identifier, expected = self._open.get(item.depth, (0, None))
        self._open = {depth: state for depth, state in self._open.items() if depth < item.depth}
        if item.number is None:
            return make("pPr", make("pStyle", val=f"ListBullet{level}"))
        style = f"ListNumber{level}"
        if item.number != expected:
            identifier = self._start(style, item.number)
        self._open[item.depth] = identifier, item.number + 1
        numbering = make("numPr", make("ilvl", val="0"), make("numId", val=str(identifier)))
        return make("pPr", make("pStyle", val=style), numbering)

    def _start(self, style: str, first: int) -> int:
        usual = setting(self._styles.get_by_id(style), "pPr", "numPr", "numId")
        pattern = self._numbering.num_having_numId(int(usual or 0)).abstractNumId.val
        numbering = self._numbering.add_num(pattern)
        numbering.add_lvlOverride(0).add_startOverride(first)
        return int(numbering.numId)
