"""The story's margin: tags for remarks, locks, comments and tracked changes, and blocks' names.

It is for the pointer. The panes' lists offer the same to the keyboard and screen readers.
"""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QEvent, QObject, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QMouseEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QApplication, QWidget

from copyfuse.session.locks import locks
from copyfuse.session.marks import StoryThread
from copyfuse.session.remarks import Remark, RemarkKind
from copyfuse.session.story import Extent, Place
from copyfuse.text.formatting import Signature
from copyfuse_gui.document.desk import Desk
from copyfuse_gui.document.structure import KIND_NAMES, Structure
from copyfuse_gui.story.changes import Changes
from copyfuse_gui.story.comments import Comments
from copyfuse_gui.story.counts import Counts
from copyfuse_gui.story.looks import Looks
from copyfuse_gui.story.remarks import Review
from copyfuse_gui.story.story_box import StoryBox
from copyfuse_gui.widgets import icons
from copyfuse_gui.widgets.theme import colours

_ROOMY = 480  # pixels of story, below which the tags shrink to dots
_NARROW = 16

_Paint = Callable[[QPainter, QRect], None]


class Margin(QWidget):
    def __init__(
        self,
        box: StoryBox,
        desk: Desk,
        review: Review,
        structure: Structure,
        changes: Changes,
        comments: Comments,
        counts: Counts,
    ) -> None:
        super().__init__(box)
        self.tags: list[tuple[QRect, Remark]] = []  # as last painted
        self.signatures: list[tuple[QRect, Extent, Signature]] = []
        self._box, self._desk, self._review, self._structure = box, desk, review, structure
        self._changes, self._comments, self._counts = changes, comments, counts
        self._bubbles: list[tuple[QRect, int]] = []
        self._beyond = 0  # the room that is left for the comments' cards
        self.setFont(QApplication.font())
        self.setMouseTracking(True)
        box.installEventFilter(self)
        box.viewport().installEventFilter(self)
        box.verticalScrollBar().valueChanged.connect(lambda: self.update())

    @property
    def _is_roomy(self) -> bool:
        return self.width() > _NARROW

    def leave_room(self, width: int) -> None:
        self._beyond = width
        self._fit()

    def eventFilter(self, _watched: QObject, event: QEvent, /) -> bool:
        if event.type() is QEvent.Type.Resize:
            self._fit()
        return False

    def paintEvent(self, _event: QPaintEvent, /) -> None:
        lines, height = self._box.visible_lines, self.fontMetrics().height() + 4
        self.tags, self.signatures, self._bubbles, floor = [], [], [], -self.height()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(self.rect(), QColor(colours().paper))
            self._paint_overset(painter, lines)
            for place, paint in sorted(self._entries(lines), key=lambda entry: entry[0]):
                top = max(self._top_of(place), floor)
                floor = top + height + 2
                paint(painter, QRect(0, top, self.width(), height))

    def mouseMoveEvent(self, event: QMouseEvent, /) -> None:
        shapes = Qt.CursorShape
        self.setCursor(shapes.PointingHandCursor if self._under(event) else shapes.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent, /) -> None:
        if go := self._under(event):
            go()

    def _fit(self) -> None:
        box, roomy = self._box, self.fontMetrics().horizontalAdvance("Shorten −88") + 30
        width = roomy if box.width() - self._beyond > _ROOMY else _NARROW
        if box.viewportMargins().right() != width + self._beyond:
            box.setViewportMargins(0, 0, width + self._beyond, 0)
        text = box.viewport().geometry()
        self.setGeometry(text.right() + 1, text.top(), width, text.height())

    def _entries(self, lines: range) -> Iterator[tuple[Place, _Paint]]:
        kinds = self._structure.kinds
        for line in lines if self._is_roomy else ():
            is_first = line < len(kinds) and (line == 0 or kinds[line - 1] is not kinds[line])
            if is_first and (name := KIND_NAMES.get(kinds[line])):
                yield Place(line, 0), partial(self._paint_name, name, colours().muted)
        if (overset := self._counts.overset) and overset.line in lines and self._is_roomy:
            yield overset, partial(self._paint_name, "overset", colours().cut)
        for remark in self._review.shown:
            if remark.home.start.line in lines:
                yield remark.home.start, partial(self._paint_tag, remark)
        for start, _ in locks(self._desk.session):
            if start.line in lines:
                yield start, self._paint_lock
        for thread in () if self._beyond else self._comments.threads:
            if thread.extent.start.line in lines:
                yield thread.extent.start, partial(self._paint_bubble, thread)
        signed = set()  # one tag is enough for all that an author did to a line on the screen
        for extent, by in self._changes.signed:
            if (
                extent.start.line in lines
                and (row := (self._top_of(extent.start), by.author)) not in signed
            ):
                signed.add(row)
                yield extent.start, partial(self._paint_signature, extent, by)

    def _under(self, event: QMouseEvent) -> Callable[[], None] | None:
        point = event.position().toPoint()
        for area, remark in self.tags:
            if area.contains(point) and remark in self._review.shown:
                return partial(self._review.go_to, remark)
        for area, extent, by in self.signatures:
            if area.contains(point) and (extent, by) in self._changes.signed:
                return partial(self._changes.list_at, extent)
        for area, number in self._bubbles:
            if area.contains(point):
                return partial(self._comments.go_to, number)
        return None

    def _top_of(self, place: Place) -> int:
        """Of a tag that is level with the line at `place`."""
        line = self._box.cursorRect(self._box.cursor_over(Extent(place, place)))
        return line.center().y() - self.fontMetrics().height() // 2 - 1

    def _paint_overset(self, painter: QPainter, lines: range) -> None:
        """A band beside all that there is no room for."""
        if (start := self._counts.overset) and start.line < lines.stop:
            end = self._desk.session.story.end
            top = self._top_of(start) if start.line in lines else 0
            bottom = (
                self._top_of(end) + self.fontMetrics().height() + 4
                if end.line in lines
                else self.height()
            )
            painter.fillRect(QRect(0, top, 2, bottom - top), QColor(colours().cut))

    def _paint_name(self, name: str, ink: str, painter: QPainter, area: QRect) -> None:
        painter.setPen(QColor(ink))
        painter.drawText(area.adjusted(8, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, name)

    def _paint_lock(self, painter: QPainter, area: QRect) -> None:
        icons.icon("lock", colours().graft).paint(painter, QRect(0, area.y(), 13, area.height()))

    def _paint_bubble(self, thread: StoryThread, painter: QPainter, area: QRect) -> None:
        self._bubbles.append((area, thread.id))
        bubble = icons.icon(
            "message-square", colours().faint if thread.is_resolved else colours().note
        )
        bubble.paint(painter, QRect(0, area.y(), 13, area.height()))

    def _paint_signature(
        self, extent: Extent, by: Signature, painter: QPainter, area: QRect
    ) -> None:
        self.signatures.append((area, extent, by))
        ink = QColor(Looks(colours(), self._structure.colleagues).ink_of(by))
        painter.fillRect(QRect(1, area.y(), 3, area.height()), ink)
        if self._is_roomy:
            room = area.adjusted(8, 0, -2, 0)
            name = self.fontMetrics().elidedText(
                by.author, Qt.TextElideMode.ElideRight, room.width()
            )
            painter.setPen(ink)
            painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, name)

    def _paint_tag(self, remark: Remark, painter: QPainter, area: QRect) -> None:
        if self._is_roomy:
            area.setWidth(self.fontMetrics().horizontalAdvance(label_of(remark)) + 16)
        self.tags.append((area, remark))
        ink, wash = inks(remark.kind)
        if self._review.is_new(remark):
            ink, wash = colours().ink, colours().glow
        if not self._is_roomy:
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
        return "Check"
    saved = remark.suggestion.saved
    return f"{remark.title} −{saved}" if saved > 0 else remark.title


def inks(kind: str) -> tuple[str, str]:
    """The colour of a kind of remark, and its wash."""
    palette = colours()
    if kind == RemarkKind.SUGGESTION:
        return palette.join, palette.join_wash
    return palette.cut, palette.cut_wash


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
