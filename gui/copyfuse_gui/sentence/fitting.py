"""Make room for Keep marks when they leave a shortening no way to meet its limit."""

from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from copyfuse.editing.graph.choices import Choices
from copyfuse.session.draft import Draft, DraftKind
from copyfuse_gui.document.desk import Desk
from copyfuse_gui.tasks.loader import Loader
from copyfuse_gui.tasks.worker import Worker


def is_crowded(draft: Draft) -> bool:
    conflict = draft.outcome.conflict if draft.outcome and draft.settled else None
    kinds = {wish.kind for wish in conflict.wishes} if conflict else set()
    return "keep" in kinds and not kinds.isdisjoint({"max_words", "max_chars"})


class Fitting(QObject):
    """A limit that the editor set is raised only if they ask."""

    said = Signal(str)

    def __init__(self, desk: Desk, loader: Loader) -> None:
        super().__init__(desk)
        self.worker = Worker(self, newest_only=True)
        self._desk, self._loader = desk, loader
        self._fresh: tuple[Draft, object] | None = None
        desk.drafts_changed.connect(self._follow)

    def watch(self, run: object) -> None:
        """The new draft's limit is only Copyfuse's guess, so it is raised within the step `run`."""
        self._fresh = (self._desk.draft, run) if self._desk.draft else None

    def fit(self, run: object = None) -> None:
        draft, engine = self._desk.draft, self._loader.engine
        if not (draft and engine and draft.kind is DraftKind.SHORTENING):
            return

        def find() -> Choices | None:
            from copyfuse.session.fitting import fitted

            return fitted(engine, draft)

        def take(choices: Choices | None) -> None:
            if self._desk.draft is not draft:
                return
            if choices is None:
                self.said.emit("No length fits these choices. Release one.")
                return
            self._desk.revise(replace(draft, choices=choices), "Limit", run=run)
            self.said.emit("That is as short as it can be with the words marked Keep.")

        self.worker.submit(find, take, self.said.emit)

    def _follow(self) -> None:
        if self._fresh is None:
            return
        (first, run), draft = self._fresh, self._desk.draft
        if not draft or (draft.sources, draft.choices) != (first.sources, first.choices):
            self._fresh = None
        elif draft.settled:
            self._fresh = None
            if is_crowded(draft):
                self.fit(run)
