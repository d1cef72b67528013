"""The page that says what an archive holds, what was left out, and what to do next."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLabel

from copyfuse.text.messages import counted
from copyfuse_gui.house import forms
from copyfuse_gui.house.archive.queue import Queue
from copyfuse_gui.house.skipped import Skipped
from copyfuse_gui.widgets import controls
from copyfuse_gui.widgets.banner import Banner
from copyfuse_gui.widgets.theme import copy_font

_TILES = ("merge", "split", "shortening", "doubt")


class Summary(QFrame):
    def __init__(
        self,
        queue: Queue,
        *,
        review: Callable[[], object],
        train: Callable[[], object],
        mine: Callable[[], object],
        close: Callable[[], object],
    ) -> None:
        super().__init__()
        self._queue = queue
        self.title, self.saved = forms.title(), controls.label(look="muted", wrap=True)
        self.saved.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.figures = {key: controls.label() for key in _TILES}
        self._names = {key: controls.label(look="muted") for key in _TILES}
        self.advice = controls.label(wrap=True)
        self.problem = Banner("problem", try_again=queue.save)
        self.skipped = Skipped()
        self.review = forms.button("&Review doubtful sentences", review)
        self.train = forms.button("&Train a house profile…", train)
        tiles = controls.row(*(_tile(self.figures[key], self._names[key]) for key in _TILES))
        tiles.setSpacing(10)
        head = controls.column(self.title, self.saved, spacing=6)
        forms.lay_out(
            self,
            [head, tiles, self.advice, self.problem, self.skipped],
            forms.button("&Mine again…", mine),
            None,
            forms.button("Close", close),
            self.review,
            self.train,
        )
        forms.on_return(self, lambda: None)
        queue.changed.connect(self.refresh)

    def tell(self, title: str, skipped: Sequence[str] | None = None) -> None:
        self.title.setText(title)
        if skipped is not None:
            self.skipped.list_lines(skipped)
        self.refresh()

    def refresh(self) -> None:
        queue = self._queue
        if queue.review is None or queue.paths is None:
            return
        waiting, found = len(queue.review.waiting), sum(queue.tally.values())
        for key, label in self.figures.items():
            count = waiting if key == "doubt" else queue.tally.get(key, 0)
            label.setText(f"{count:,}")
            self._names[key].setText("in doubt" if key == "doubt" else key + "s" * (count != 1))
        self.saved.setText(f"The edits are saved in {queue.paths[0]}")
        self.problem.say(queue.problem)
        self.advice.setText(_advice(found, waiting))
        self.review.setEnabled(bool(queue.review.doubts))
        self.train.setEnabled(bool(found) and not queue.problem)
        first = self.review if waiting else self.train
        for button in (self.review, self.train):
            controls.restyle(button, "primary" if button is first else "")
        self.setFocusProxy(first)


def _advice(found: int, waiting: int) -> str:
    if waiting:
        return (
            f"Copyfuse is not sure where {counted(waiting, 'edited sentence')} came from. "
            "Each that you trace can add an example. Stop at any time, or train without them."
        )
    if found:
        return "A house profile learns from these edits how your desk joins and shortens."
    return "No sentence was merged, split or shortened, so there is nothing to learn from."


def _tile(figure: QLabel, name: QLabel) -> QFrame:
    figure.setFont(copy_font(2.2))
    return controls.frame(controls.column(figure, name, margins=(16, 12)), "tile")
