"""The type and colour of each part of the story, on the screen and on paper."""

import datetime
import re
from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtGui import QColor, QFont, QFontDatabase, QTextCharFormat

from copyfuse.text.document import Kind
from copyfuse.text.formatting import FormatKind, Formatting, Omission, OmissionKind, Signature
from copyfuse.text.messages import day_in_words
from copyfuse_gui.widgets import controls
from copyfuse_gui.widgets.theme import Colours

_Alignment = QTextCharFormat.VerticalAlignment


@dataclass(frozen=True)
class Looks:
    palette: Colours
    colleagues: tuple[str, ...]

    def ink_of(self, by: Signature) -> str:
        palette = self.palette
        if by.is_own:
            return palette.merge
        inks = (palette.sources[3][0], palette.sources[1][0], palette.graft, palette.sources[0][0])
        return inks[(*self.colleagues, by.author).index(by.author) % len(inks)]

    def of_words(self, kind: Kind, formatting: Sequence[Formatting]) -> QTextCharFormat:
        look, tips = self._of_block(kind), []
        for each in sorted(formatting, key=lambda each: each.by is not None):
            match each.kind:
                case FormatKind.BOLD:
                    look.setFontWeight(QFont.Weight.Bold)
                case FormatKind.ITALIC:
                    look.setFontItalic(True)
                case FormatKind.RAISED:
                    look.setVerticalAlignment(_Alignment.AlignSuperScript)
                case FormatKind.LOWERED:
                    look.setVerticalAlignment(_Alignment.AlignSubScript)
                case _:
                    look.setFontUnderline(True)
            if each.kind is FormatKind.LINK:
                look.setForeground(QColor(self.palette.join))
                tips.append(f"Link to {each.address}")
            elif each.by:
                look.setForeground(QColor(self.ink_of(each.by)))
                tips.append(done_by("Inserted", each.by))
        if tips:
            look.setToolTip(controls.tip(*tips))
        return look

    def of_omission(self, omission: Omission) -> QTextCharFormat:
        look, ink, tip = QTextCharFormat(), self.palette.muted, "Struck out in the file."
        if by := omission.by:
            ink, tip = self.palette.cut if by.is_own else self.ink_of(by), done_by("Deleted", by)
        elif omission.kind is OmissionKind.OBJECT:
            tip = f"The file has {omission.text} here."
        look.setForeground(QColor(ink))
        look.setFontStrikeOut(omission.kind is not OmissionKind.OBJECT)
        look.setToolTip(controls.tip(tip))
        return look

    def _of_block(self, kind: Kind) -> QTextCharFormat:
        look = QTextCharFormat()
        if kind is Kind.HEADING:
            look.setFontWeight(QFont.Weight.Bold)
        elif kind is not Kind.BODY:
            look.setForeground(QColor(self.palette.muted))
            look.setFontItalic(kind in (Kind.CAPTION, Kind.QUOTE))
        if kind is Kind.CODE:
            fixed = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
            look.setFontFamilies(fixed.families())
        return look


def words_of(omission: Omission) -> str:
    """On one line."""
    if omission.kind is OmissionKind.OBJECT:
        return "[picture]" if omission.text == "a picture" else "†"
    return with_pilcrows(omission.text)


def with_pilcrows(text: str) -> str:
    return re.sub(r"\n+", " ¶ ", text).replace("\t", " ")


def done_by(verb: str, by: Signature) -> str:
    if by.is_own:
        return f"{verb} by you"
    return ", ".join(filter(None, (f"{verb} by {by.author}", when(by.date))))


def when(date: str) -> str:
    try:
        moment = datetime.datetime.fromisoformat(date)
    except ValueError:
        return ""
    if moment.date() == datetime.date.today():
        return f"today at {moment:%H:%M}"
    return day_in_words(moment)
