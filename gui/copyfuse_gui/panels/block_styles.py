"""Set headings, lists, tables and the like apart from the body text."""

from PySide6.QtGui import QColor, QFont, QFontDatabase, QSyntaxHighlighter, QTextCharFormat
from PySide6.QtWidgets import QPlainTextEdit

from copyfuse.text.document import Kind
from copyfuse_gui.structure import Structure
from copyfuse_gui.theme import colours

_KINDS = list(Kind)


class BlockStyles(QSyntaxHighlighter):
    """Styles lines as they come into view, so that a long story opens as fast as a short one."""

    def __init__(self, box: QPlainTextEdit, structure: Structure) -> None:
        super().__init__(box.document())
        self._box, self._structure = box, structure
        self._theme = colours()

    def restyle(self, lines: range) -> None:
        kinds, document = self._structure.kinds, self._box.document()
        if self._theme is not colours():
            self._theme = colours()
            self.rehighlight()
        for line in lines[: max(0, len(kinds) - lines.start)]:
            block, state = document.findBlockByNumber(line), _KINDS.index(kinds[line])
            if max(block.userState(), 0) != state:
                block.setUserState(state)
                self.rehighlightBlock(block)

    def highlightBlock(self, _text: str, /) -> None:
        if (state := self.currentBlockState()) > 0:
            self.setFormat(0, self.currentBlock().length(), _style(_KINDS[state]))


def _style(kind: Kind) -> QTextCharFormat:
    style = QTextCharFormat()
    if kind is Kind.HEADING:
        style.setFontWeight(QFont.Weight.Bold)
        return style
    style.setForeground(QColor(colours().muted))
    style.setFontItalic(kind in (Kind.CAPTION, Kind.QUOTE))
    if kind is Kind.CODE:
        style.setFontFamilies(
            QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).families()
        )
    return style
