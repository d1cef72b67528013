"""The graph above the result, each with the height that its contents need."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSplitter, QWidget

_LEAST_SHARE = 0.4  # of the height, that a graph may have however long the result is
_MOST_SPARE = 110  # pixels of air for the graph. The rest goes to the wordings


class WorkSplitter(QSplitter):
    """Once the editor has dragged it, it stays as they left it for that edit."""

    def __init__(
        self, above: QWidget, below: QWidget, needs: Callable[[], tuple[int, int]]
    ) -> None:
        super().__init__(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=1)
        self._needs, self._is_dragged = needs, False
        self.addWidget(above)
        self.addWidget(below)
        self.splitterMoved.connect(self._note_drag)

    def forget_drag(self) -> None:
        self._is_dragged = False

    def refit(self) -> None:
        if self._is_dragged:
            return
        (graph, result), total = self._needs(), self.height()
        spare = total - graph - result
        if spare >= 0:
            graph += min(spare // 2, _MOST_SPARE)
        else:
            graph = min(graph, max(total - result, round(_LEAST_SHARE * total)))
        self.setSizes([graph, total - graph])

    def resizeEvent(self, event: QResizeEvent, /) -> None:
        super().resizeEvent(event)
        self.refit()

    def _note_drag(self) -> None:
        self._is_dragged = True
