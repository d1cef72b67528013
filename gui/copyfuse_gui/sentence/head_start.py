"""Fuse the sentences at the cursor while the editor reads, in case that is what they ask for."""

from functools import partial

from PySide6.QtCore import QObject

from copyfuse.editing.graph.choices import Choices
from copyfuse.errors import CopyfuseError
from copyfuse.session import edits, locks
from copyfuse.session.draft import Draft, DraftKind
from copyfuse_gui.document.desk import Desk
from copyfuse_gui.document.solver import Solver
from copyfuse_gui.house.selection.facts import Facts
from copyfuse_gui.story.pane import StoryPane
from copyfuse_gui.tasks.loader import Loader
from copyfuse_gui.tasks.worker import Worker

_READING_MS, _TYPING_MS = 350, 1500  # for which the cursor must rest
_MOST_SENTENCES = 4  # more would keep the models from a request for something else


class HeadStart(QObject):
    def __init__(
        self, desk: Desk, loader: Loader, solver: Solver, story: StoryPane, facts: Facts
    ) -> None:
        super().__init__(desk)
        self.worker = Worker(self, newest_only=True)
        self._desk, self._loader, self._solver = desk, loader, solver
        self._story, self._facts = story, facts
        self._is_typing = False
        desk.spliced.connect(self._typed)
        for moved in (story.box.cursorPositionChanged, story.box.selectionChanged):
            moved.connect(self._moved)
        for ready in (loader.loaded, desk.replaced):
            ready.connect(self._moved)

    def _typed(self) -> None:
        self._is_typing = True
        self._moved()

    def _moved(self) -> None:
        self.worker.after(_TYPING_MS if self._is_typing else _READING_MS, self._start)

    def _start(self) -> None:
        self._is_typing, engine, session = False, self._loader.engine, self._desk.session
        if engine is None or self._solver.busy or not self._story.box.hasFocus():
            return
        try:
            sentences = self._story.sentences_to_fuse()
        except CopyfuseError:
            return
        if len(sentences) <= _MOST_SENTENCES:
            keep = self._facts.marks(sentences, DraftKind.FUSION)
            choices = Choices(keep=keep | locks.keep_marks(session, sentences))
            draft = Draft(0, edits.sources_at(session, sentences), choices=choices)
            # If it fails, so will Fuse, and the editor is told then.
            self.worker.submit(partial(self._solver.answers.to, engine, draft))
