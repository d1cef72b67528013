"""How the window's width is shared: the story is wide to review it, and narrow beside a graph."""

from typing import Literal

from PySide6.QtCore import QObject, QSettings
from PySide6.QtWidgets import QSplitter

Use = Literal["review", "graph", "board"]

_STORY_SHARE: dict[Use, float] = {"review": 0.58, "graph": 0.26, "board": 0.36}


class Shares(QObject):
    def __init__(self, splitter: QSplitter, settings: QSettings) -> None:
        super().__init__(splitter)
        self._splitter, self._settings = splitter, settings
        for side in range(2):
            splitter.setStretchFactor(side, 0)  # so that they keep their shares
        splitter.splitterMoved.connect(self._remember)
        self.use("review")

    def use(self, use: Use) -> None:
        self._key = f"story_share_{use}"
        share = self._settings.value(self._key, _STORY_SHARE[use], float)
        if not isinstance(share, float) or not 0 < share < 1:
            share = _STORY_SHARE[use]
        if beside := self._splitter.widget(1):
            beside.updateGeometry()
        # Sizes that add up to more than there is are scaled to fit.
        self._splitter.setSizes([round(share * 100_000), round((1 - share) * 100_000)])

    def _remember(self) -> None:
        sizes = self._splitter.sizes()
        self._settings.setValue(self._key, sizes[0] / sum(sizes))
