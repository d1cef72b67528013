"""Icons from the Lucide set, in any colour and sharp at any scale."""

from functools import cache

from lucide import lucide_icon
from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from copyfuse_gui.widgets.theme import colours

_SIZES = (13, 16, 20, 24, 26, 32, 48)  # in the screen's own pixels


def icon(name: str, colour: str) -> QIcon:
    return _icon(name, colour, colours().faint)


@cache
def _icon(name: str, colour: str, disabled: str) -> QIcon:
    made = QIcon()
    for mode, ink in ((QIcon.Mode.Normal, colour), (QIcon.Mode.Disabled, disabled)):
        renderer = QSvgRenderer(QByteArray(lucide_icon(name).replace("currentColor", ink).encode()))
        for size in _SIZES:
            picture = QPixmap(size, size)
            picture.fill(Qt.GlobalColor.transparent)
            with QPainter(picture) as painter:
                renderer.render(painter)
            made.addPixmap(picture, mode)
    return made
