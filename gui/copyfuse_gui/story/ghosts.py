"""Words that are drawn in the story but are no part of it, such as struck and deleted ones.

Each is one inline object, so that lines wrap between them and nothing can be typed into one.
"""

from itertools import pairwise

from PySide6.QtCore import QRect, QRectF, QSizeF
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QPainter,
    QPyTextObject,
    QTextBlock,
    QTextCharFormat,
    QTextDocument,
    QTextFormat,
)

PLACEHOLDER = "\ufffc"

_GHOST = QTextFormat.ObjectTypes.UserObject.value + 1
# Text typed after a ghost inherits its format, so a ghost's looks are in properties of its own.
_WORDS, _INK, _IS_STRUCK = (QTextFormat.Property.UserProperty.value + n for n in (1, 2, 3))


def ghost_format(words: str, look: QTextCharFormat) -> QTextCharFormat:
    ghost = QTextCharFormat()
    ghost.setObjectType(_GHOST)
    ghost.setProperty(_WORDS, words)
    ghost.setProperty(_INK, look.foreground().color().name())
    ghost.setProperty(_IS_STRUCK, look.fontStrikeOut())
    ghost.setToolTip(look.toolTip())
    return ghost


def ghosts_in(block: QTextBlock) -> dict[int, str]:
    """By their places in the block, in Qt's positions."""
    if PLACEHOLDER not in block.text():
        return {}
    return {
        at: run.format.stringProperty(_WORDS)
        for run in block.textFormats()
        if run.format.objectType() == _GHOST
        for at in range(run.start, run.start + run.length)
    }


def past_ghosts(document: QTextDocument, position: int, step: int) -> int:
    block = document.findBlock(position)
    ghosts = ghosts_in(block)
    while position - block.position() + min(step, 0) in ghosts:
        position += step
    return position


def offset_among_ghosts(block: QTextBlock, column: int) -> int:
    """Qt's position in the block for that column of the story's line."""
    offset = len(_units(without_ghosts(block)[:column])) // 2
    for at in ghosts_in(block):
        offset += at < offset
    return offset


def _units(text: str) -> bytes:
    return text.encode("utf-16-le", "surrogatepass")


def without_ghosts(block: QTextBlock) -> str:
    if not (ghosts := ghosts_in(block)):
        return block.text()
    units, edges = _units(block.text()), (-1, *ghosts, block.length())
    kept = (units[2 * (one + 1) : 2 * other] for one, other in pairwise(edges))
    return b"".join(kept).decode("utf-16-le", "surrogatepass")


class GhostPainter(QPyTextObject):
    def __init__(self, document: QTextDocument) -> None:
        super().__init__(document)
        document.documentLayout().registerHandler(_GHOST, self)

    def intrinsicSize(self, document: QTextDocument, _at: int, ghost: QTextFormat, /) -> QSizeF:
        metrics = QFontMetricsF(document.defaultFont())
        return QSizeF(metrics.horizontalAdvance(ghost.stringProperty(_WORDS)), metrics.ascent() - 1)

    def drawObject(
        self,
        painter: QPainter,
        area: QRectF | QRect,
        document: QTextDocument,
        _at: int,
        ghost: QTextFormat,
        /,
    ) -> None:
        font = QFont(document.defaultFont())
        font.setStrikeOut(ghost.boolProperty(_IS_STRUCK))
        painter.setFont(font)
        painter.setPen(QColor(ghost.stringProperty(_INK)))
        painter.drawText(area.bottomLeft(), ghost.stringProperty(_WORDS))
