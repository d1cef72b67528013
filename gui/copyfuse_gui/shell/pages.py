"""Where the panes stand in the window, which are on show, and the sizes that the editor gave."""

from dataclasses import dataclass

from PySide6.QtCore import QByteArray, QSettings, Qt
from PySide6.QtWidgets import QSplitter, QWidget

from copyfuse_gui.sentence.canvas.pane import CanvasPane
from copyfuse_gui.sentence.result_pane import ResultPane
from copyfuse_gui.shell.shares import Shares, Use
from copyfuse_gui.shell.work_splitter import WorkSplitter
from copyfuse_gui.widgets import controls


@dataclass(frozen=True, kw_only=True)
class Panes:
    story: QWidget
    facts: QWidget
    edits: QWidget
    canvas: CanvasPane
    result: ResultPane
    inspector: QWidget
    welcome: QWidget
    remarks: QWidget
    changes: QWidget
    combined: QWidget
    board: QWidget


class PaneLayout:
    """On the left the story or a combined draft, and on the right what is being done to it."""

    def __init__(self, panes: Panes, settings: QSettings) -> None:
        self._panes, self._settings = panes, settings
        across, down = Qt.Orientation.Horizontal, Qt.Orientation.Vertical
        story = _splitter(down, {panes.story: 500, panes.facts: 250}, grows=panes.story)
        left = _splitter(down, {story: 660, panes.edits: 150}, grows=story)
        below = _splitter(across, {panes.result: 740, panes.inspector: 250}, grows=panes.result)
        self._work = WorkSplitter(
            panes.canvas,
            below,
            lambda: (panes.canvas.needed_height(), panes.result.needed_height()),
        )
        panes.canvas.graph.reshaped.connect(self._work.refit)
        panes.result.reshaped.connect(self._work.refit)
        self._right = _stack(panes.welcome, self._work, panes.remarks, panes.changes, panes.board)
        self._left = _stack(left, panes.combined)
        self.widget = _splitter(across, {self._left: 400, self._right: 960}, grows=self._right)
        self._shares = Shares(self.widget, settings)
        self._splitters = {
            "left": left,
            "story_and_facts": story,
            "below": below,
        }

    def turn(self, *, has_draft: bool, on_board: bool, has_story: bool, on_changes: bool) -> bool:
        """To the graph of the draft on show or, with none, to themes or remarks. True if moved."""
        self._left.setCurrentIndex(int(on_board))
        idle = self._panes.remarks if has_story else self._panes.welcome
        idle = self._panes.changes if on_changes else idle
        page = self._work if has_draft else self._panes.board if on_board else idle
        if page is self._right.currentWidget():
            return False
        use: Use = "graph" if has_draft else "board" if on_board else "review"
        self._work.forget_drag()
        self._right.setCurrentWidget(page)
        self._shares.use(use)
        return True

    def restore_sizes(self) -> None:
        for name, splitter in self._splitters.items():
            if isinstance(state := self._settings.value(name), QByteArray):
                splitter.restoreState(state)

    def save_sizes(self) -> None:
        for name, splitter in self._splitters.items():
            self._settings.setValue(name, splitter.saveState())


def _stack(*pages: QWidget) -> controls.Pages:
    stack = controls.Pages()
    for page in pages:
        stack.addWidget(page)
    return stack


def _splitter(way: Qt.Orientation, sizes: dict[QWidget, int], *, grows: QWidget) -> QSplitter:
    splitter = QSplitter(way, childrenCollapsible=False, handleWidth=1)
    for number, pane in enumerate(sizes):
        splitter.addWidget(pane)
        splitter.setStretchFactor(number, 3 if pane is grows else 1)
    splitter.setSizes(list(sizes.values()))
    return splitter
