"""The row of tabs, which is there once more than one story is open."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QFrame, QPushButton, QTabBar

from copyfuse_gui.document.tabs import Tab, Tabs
from copyfuse_gui.widgets import controls, icons
from copyfuse_gui.widgets.actions import Actions
from copyfuse_gui.widgets.theme import colours

_WIDEST_TITLE = 190  # pixels
_RIGHT = QTabBar.ButtonPosition.RightSide


class TabStrip(QFrame):
    def __init__(self, tabs: Tabs, close: Callable[[Tab], object], actions: Actions) -> None:
        super().__init__()
        self._tabs, self._close, self._actions = tabs, close, actions
        self._shown: object = None
        self.bar = QTabBar(movable=True, expanding=False, drawBase=False)
        self.bar.setAccessibleName("Open stories")
        self.bar.setProperty("look", "stories")
        self.bar.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.bar.currentChanged.connect(lambda at: tabs.show(tabs.all[at]))
        self.bar.tabMoved.connect(tabs.move)
        self._new = controls.action_button(actions.new, "", "icon")
        layout = controls.row(self.bar, self._new, None)
        layout.setContentsMargins(8, 0, 8, 0)
        self.setLayout(layout)
        self.setProperty("look", "header")
        tabs.changed.connect(self.refresh)
        actions.next_story.triggered.connect(lambda: tabs.step(1))
        actions.previous_story.triggered.connect(lambda: tabs.step(-1))
        self.refresh()

    def mouseReleaseEvent(self, event: QMouseEvent, /) -> None:
        at = self.bar.tabAt(self.bar.mapFrom(self, event.position().toPoint()))
        if event.button() is Qt.MouseButton.MiddleButton and at >= 0:
            self._close(self._tabs.all[at])

    def refresh(self) -> None:
        tabs, bar = self._tabs, self.bar
        rows = [(tab.title, tab.path, tab.is_unsaved, tab.autosave.problem) for tab in tabs.all]
        if (shown := (rows, tabs.current, colours())) == self._shown:
            return
        self._shown = shown
        with QSignalBlocker(bar):
            while bar.count() > len(rows):
                bar.removeTab(bar.count() - 1)
            while bar.count() < len(rows):
                bar.setTabButton(bar.addTab(""), _RIGHT, self._closer())
            for at, (title, path, is_unsaved, problem) in enumerate(rows):
                short = bar.fontMetrics().elidedText(
                    title, Qt.TextElideMode.ElideRight, _WIDEST_TITLE
                )
                sign = " ⚠" if problem else " •" * is_unsaved
                bar.setTabText(at, short.replace("&", "&&") + sign)
                bar.setAccessibleTabName(at, title + ", not saved" * is_unsaved)
                bar.setTabToolTip(at, controls.tip(*filter(None, (str(path or title), problem))))
                if isinstance(closer := bar.tabButton(at, _RIGHT), QPushButton):
                    closer.setIcon(icons.icon("x", colours().muted))
            bar.setCurrentIndex(tabs.all.index(tabs.current))
        self._new.setIcon(icons.icon("plus", colours().ink))
        for action in (self._actions.next_story, self._actions.previous_story):
            action.setEnabled(len(rows) > 1)
        self.setVisible(len(rows) > 1)

    def _closer(self) -> QPushButton:
        def close() -> None:
            self._close(self._tabs.all[self.bar.tabAt(button.geometry().center())])

        button = controls.button("", close, "icon")
        button.setAccessibleName("Close")
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        button.setIconSize(QSize(13, 13))
        button.setFixedSize(21, 21)
        return button
