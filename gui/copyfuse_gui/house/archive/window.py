"""The Archive window, which turns between the form, the summary and the review queue."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QWidget

from copyfuse_gui.house.actions import QUEUE_KEYS
from copyfuse_gui.house.archive.form import MiningForm
from copyfuse_gui.house.archive.queue import Queue
from copyfuse_gui.house.archive.summary import Summary
from copyfuse_gui.house.forms import PagedWindow, on_keys
from copyfuse_gui.tasks.job import Job

if TYPE_CHECKING:
    from copyfuse_gui.house.archive.queue_page import QueuePage


class ArchiveWindow(PagedWindow):
    def __init__(
        self,
        parent: QWidget,
        job: Job,
        queue: Queue,
        settings: QSettings,
        train: Callable[[], object],
    ) -> None:
        super().__init__(parent, "Archive")
        self._queue = queue
        self.form = MiningForm(job, settings, self.reject)
        self.summary = Summary(
            queue,
            review=self.review,
            train=train,
            mine=lambda: self.turn_to(self.form),
            close=self.reject,
        )
        self.add(self.form, self.summary)
        on_keys(self.summary, QUEUE_KEYS["back"][1:], self._go_back)

    @cached_property
    def queue_page(self) -> "QueuePage":
        """Made only once a queue has been read, which imports what it needs off this thread."""
        from copyfuse_gui.house.archive.queue_page import QueuePage

        page = QueuePage(self._queue)
        page.ended.connect(self.sum_up)
        self.add(page)
        return page

    def review(self) -> None:
        if self._queue.review and self._queue.review.doubts:
            self.queue_page.start()
            self.bring_up(self.queue_page)
        else:
            self.sum_up()

    def sum_up(self) -> None:
        review = self._queue.review
        waiting, total = (len(review.waiting), len(review.doubts)) if review else (0, 0)
        title = f"{total - waiting:,} of {total:,} answered"
        self.summary.tell(title if waiting else "No sentence is left in doubt")
        self.bring_up(self.summary)

    def _go_back(self) -> None:
        """To the sentence that was last on show, whose answer may have been a slip."""
        if self._queue.review and (count := len(self._queue.review.doubts)):
            self.queue_page.show_doubt(min(self.queue_page.index, count - 1))
            self.turn_to(self.queue_page)

    def recolour(self) -> None:
        if self.pages.count() > 2:
            self.queue_page.recolour()
