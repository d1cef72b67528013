"""Taking work out: to the clipboard, as text, as JSON, and the graph as a picture."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from copyfuse.formats.provenance import wording_as_json
from copyfuse.store.places import SUFFIX
from copyfuse_gui import dialogs
from copyfuse_gui.actions import Actions
from copyfuse_gui.desk import Desk
from copyfuse_gui.files import Files
from copyfuse_gui.solver import Solver
from copyfuse_gui.source_file import SourceFile, keep_copy
from copyfuse_gui.worker import Worker


class Exports(QObject):
    done = Signal(str)

    def __init__(
        self, window: QWidget, desk: Desk, solver: Solver, files: Files, actions: Actions
    ) -> None:
        super().__init__(window)
        self.worker = Worker(self)
        self.source = SourceFile(desk)
        self._window, self._desk, self._solver = window, desk, solver
        self._files, self._actions = files, actions
        actions.copy_sentence.triggered.connect(self._copy_sentence)
        actions.copy_story.triggered.connect(self._copy_story)
        actions.export_sentence.triggered.connect(self._sentence)
        actions.export_json.triggered.connect(self._json)
        for file_format, action in actions.export_graph.items():
            action.triggered.connect(partial(self._graph, file_format))
        solver.changed.connect(self._enable)
        self._enable()

    @property
    def name(self) -> str:
        return self._files.path.stem

    def export(self, ending: str, kind: str, content: Callable[[], bytes]) -> None:
        if path := self.ask_where(ending, kind):
            write = self.writer(path)
            failed = partial(dialogs.tell, self._window)
            self.worker.submit(lambda: write(content()), self.done.emit, failed)

    def ask_where(self, ending: str, kind: str) -> Path | None:
        suggestion = self._files.path.with_name(f"{self.name}-{ending}")
        path = dialogs.ask_to_save(self._window, "Export", suggestion, kind)
        if path and path.suffix.lower() == SUFFIX:
            dialogs.tell(self._window, f"Only sessions may end in {SUFFIX}. Choose another name.")
            return None
        if path and self.source.is_at(path):
            question = f"“{path.name}” is the original story. Replace it with the export?"
            if self.source.has_news(path):
                question += "\n\nIt has changed since it was opened, so a copy will be kept."
            return path if dialogs.confirm(self._window, question, "Replace Original") else None
        return path

    def writer(self, path: Path) -> Callable[[bytes], str]:
        """For the worker to write where `ask_where` said. It gives back what to tell the editor."""
        from copyfuse.formats.files import write_atomically

        source, is_source = self.source, self.source.is_at(path)

        def write(data: bytes) -> str:
            note = ""
            if is_source:
                if source.has_news(path):
                    note = f" What it held is now in {keep_copy(path).name}."
                source.expect(data)
            write_atomically(path, data)
            return f"Exported {path.name}.{note}"

        return write

    def _enable(self) -> None:
        actions, draft = self._actions, self._desk.draft
        for action in (actions.copy_sentence, actions.export_sentence, actions.export_json):
            action.setEnabled(bool(draft and draft.text and (draft.settled or draft.by_hand)))
        for action in actions.export_graph.values():
            action.setEnabled(self._solver.diagram is not None)

    def _copy_sentence(self) -> None:
        if draft := self._desk.draft:
            QGuiApplication.clipboard().setText(draft.text)
            self.done.emit("Copied the sentence.")

    def _copy_story(self) -> None:
        QGuiApplication.clipboard().setText(self._desk.session.story.text)
        self.done.emit("Copied the story.")

    def _sentence(self) -> None:
        if draft := self._desk.draft:
            self.export("sentence.txt", "Text", f"{draft.text}\n".encode)

    def _json(self) -> None:
        if draft := self._desk.draft:
            record = wording_as_json(draft.sources, draft.wording)
            record["by_hand"] = draft.by_hand
            record["warnings"] = draft.option.warnings if draft.option else []
            text = json.dumps(record, ensure_ascii=False, indent=2) + "\n"
            self.export("sentence.json", "JSON", text.encode)

    def _graph(self, file_format: str) -> None:
        from copyfuse.formats.pictures import picture

        if diagram := self._solver.diagram:
            draw = partial(picture, diagram, file_format)
            self.export(f"graph.{file_format}", file_format.upper(), draw)
