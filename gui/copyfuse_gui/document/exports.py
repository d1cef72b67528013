"""Taking work out: to the clipboard, as text, as JSON, and the graph as a picture."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from copyfuse.formats.provenance import wording_as_json
from copyfuse.session.diagram import Diagram
from copyfuse.store.places import SUFFIX
from copyfuse_gui.document.desk import Desk
from copyfuse_gui.document.files import Files
from copyfuse_gui.document.solver import Solver
from copyfuse_gui.document.source_file import SourceFile, SourceWatcher, is_file, keep_copy
from copyfuse_gui.tasks.waiting import wait_for
from copyfuse_gui.tasks.worker import Worker
from copyfuse_gui.widgets import dialogs
from copyfuse_gui.widgets.actions import Actions


@dataclass(frozen=True)
class ExportTarget:
    path: Path
    source: SourceFile | None = None  # if the export replaces it

    def write(self, data: bytes) -> str:
        """For the worker. It gives back what to tell the editor."""
        from copyfuse.formats.files import write_atomically

        note = ""
        if self.source and self.source.has_news(self.path):
            note = f" What it held is now in {keep_copy(self.path).name}."
        write_atomically(self.path, data)
        if self.source:
            self.source.expect(data)
        return f"Exported {self.path.name}.{note}"


class Exports(QObject):
    done = Signal(str)

    def __init__(
        self, window: QWidget, desk: Desk, solver: Solver, files: Files, actions: Actions
    ) -> None:
        super().__init__(window)
        self.worker = Worker(self, writes=True)
        self.source = SourceWatcher(desk, self.worker)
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
        if target := self.ask_where(ending, kind):
            self.worker.submit(lambda: target.write(content()), self.done.emit, self.fail)

    def fail(self, message: str) -> None:
        self.done.emit("Nothing was exported.")
        dialogs.tell(self._window, message)

    def ask_where(self, ending: str, kind: str) -> ExportTarget | None:
        suggestion = self._files.path.with_name(f"{self.name}-{ending}")
        if (path := dialogs.ask_to_save(self._window, "Export", suggestion, kind)) is None:
            return None
        if path.suffix.lower() == SUFFIX:
            dialogs.tell(self._window, f"Only sessions may end in {SUFFIX}. Choose another name.")
            return None
        source, doing = self.source.file, f"Exporting {path.name}…"
        if not (is_file(path) and wait_for(self.worker, lambda: source.is_at(path), doing)):
            return ExportTarget(path)
        question = f"“{path.name}” is the original story. Replace it with the export?"
        if wait_for(self.worker, lambda: source.has_news(path), doing):
            question += "\n\nIt has changed since it was opened, so a copy will be kept."
        agreed = dialogs.confirm(self._window, question, "Replace Original")
        return ExportTarget(path, source) if agreed else None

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
        if diagram := self._solver.diagram:
            draw = partial(_picture, diagram, file_format)
            self.export(f"graph.{file_format}", file_format.upper(), draw)


def _picture(diagram: Diagram, file_format: str) -> bytes:
    from copyfuse.formats.pictures import picture

    return picture(diagram, file_format)
