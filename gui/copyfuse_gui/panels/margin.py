"""The story's margin: a tag for each remark or lock, and the name of each block that is not body.

It is for the pointer. The Review pane's list offers the same to the keyboard and screen readers.
"""

from PySide6.QtCore import QEvent, QObject, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QMouseEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QApplication, QWidget

from copyfuse.session.locks import locks
from copyfuse.session.remarks import Remark, RemarkKind
from copyfuse.session.story import Extent, Place
from copyfuse_gui import icons
from copyfuse_gui.desk import Desk
from copyfuse_gui.panels.story_box import StoryBox
from copyfuse_gui.review import Review
from copyfuse_gui.structure import KIND_NAMES, Structure
from copyfuse_gui.theme import colours

_ROOMY = 520  # pixels of story, below which the tags shrink to dots
_NARROW = 16


class Margin(QWidget):
    def __init__(self, box: StoryBox, desk: Desk, review: Review, structure: Structure) -> None:
        super().__init__(box)
        self.tags: list[tuple[QRect, Remark]] = []  # as last painted
        self._box, self._desk, self._review, self._structure = box, desk, review, structure
        self.setFont(QApplication.font())
        self.setMouseTracking(True)
        box.installEventFilter(self)
        box.viewport().installEventFilter(self)
        box.verticalScrollBar().valueChanged.connect(lambda: self.update())

    def eventFilter(self, _watched: QObject, event: QEvent, /) -> bool:
        if event.type() is QEvent.Type.Resize:
            box, roomy = self._box, self.fontMetrics().horizontalAdvance("Shorten −88") + 30
            width = roomy if box.width() > _ROOMY else _NARROW
            if box.viewportMargins().right() != width:
                box.setViewportMargins(0, 0, width, 0)
            text = box.viewport().geometry()
            self.setGeometry(text.right() + 1, text.top(), width, text.height())
        return False

    def paintEvent(self, _event: QPaintEvent, /) -> None:
        painter = QPainter(self)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillRect(self.rect(), QColor(colours().paper))
        lines, roomy = self._box.visible_lines, self.width() > _NARROW
        kinds, height = self._structure.kinds, self.fontMetrics().height() + 4
        painter.setPen(QColor(colours().muted))
        for line in lines if roomy else ():
            if line < len(kinds) and (line == 0 or kinds[line - 1] is not kinds[line]):
                area = QRect(8, self._top_of(Place(line, 0)), self.width(), height)
                painter.drawText(
                    area, Qt.AlignmentFlag.AlignVCenter, KIND_NAMES.get(kinds[line], "")
                )
        self.tags, floor = [], -self.height()
        near = (remark for remark in self._review.shown if remark.home.start.line in lines)
        tagged: list[tuple[Place, Remark | None]] = [(r.home.start, r) for r in near]
        tagged += [(at, None) for at, _ in locks(self._desk.session) if at.line in lines]
        for place, remark in sorted(tagged, key=lambda pair: pair[0]):
            top = max(self._top_of(place), floor)
            floor = top + height + 2
            if remark is None:
                icons.icon("lock", colours().graft).paint(painter, QRect(0, top, 13, height))
                continue
            width = self.fontMetrics().horizontalAdvance(label_of(remark)) + 16
            self.tags.append((QRect(0, top, width if roomy else _NARROW, height), remark))
            self._paint_tag(painter, *self.tags[-1])
        painter.end()

    def mouseMoveEvent(self, event: QMouseEvent, /) -> None:
        shapes = Qt.CursorShape
        self.setCursor(shapes.PointingHandCursor if self._under(event) else shapes.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent, /) -> None:
        if remark := self._under(event):
            self._review.go_to(remark)

    def _under(self, event: QMouseEvent) -> Remark | None:
        point = event.position().toPoint()
        found = (remark for area, remark in self.tags if area.contains(point))
        return next((remark for remark in found if remark in self._review.shown), None)

    def _top_of(self, place: Place) -> int:
        """Of a tag that is level with the line at `place`."""
        line = self._box.cursorRect(self._box.cursor_over(Extent(place, place)))
        return line.center().y() - self.fontMetrics().height() // 2 - 1

    def _paint_tag(self, painter: QPainter, area: QRect, remark: Remark) -> None:
        ink, wash = inks(remark.kind)
        if self._review.is_new(remark):
            ink, wash = colours().ink, colours().glow
        if self.width() <= _NARROW:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(ink))
            painter.drawEllipse(QRectF(2, area.center().y() - 3, 8, 8))
            return
        if remark == self._review.current:
            ink, wash = colours().on_accent, ink
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(wash))
        painter.drawRoundedRect(area, 5, 5)
        painter.setPen(QColor(ink))
        painter.drawText(area, Qt.AlignmentFlag.AlignCenter, label_of(remark))


def label_of(remark: Remark) -> str:
    if remark.suggestion is None:
        return "Check" if remark.kind is RemarkKind.FINDING else "Flow"
    saved = remark.suggestion.saved
    return f"{remark.title} −{saved}" if saved > 0 else remark.title


def inks(kind: str) -> tuple[str, str]:
    """The colour of a kind of remark, and its wash."""
    palette = colours()
    if kind == RemarkKind.SUGGESTION:
        return palette.join, palette.join_wash
    if kind == RemarkKind.FINDING:
        return palette.cut, palette.cut_wash
    return palette.muted, palette.window


def dot(kind: str) -> QIcon:
    picture = QPixmap(32, 32)
    picture.fill(Qt.GlobalColor.transparent)
    painter = QPainter(picture)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(inks(kind)[0]))
    painter.drawEllipse(8, 8, 16, 16)
    painter.end()
    return QIcon(picture)
