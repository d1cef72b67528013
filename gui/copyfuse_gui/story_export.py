"""Handing the story back: as Word, Markdown or text, or as a report of what changed."""

import getpass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QSettings, Signal
from PySide6.QtWidgets import QWidget

from copyfuse.session.story import Grid
from copyfuse_gui import dialogs
from copyfuse_gui.actions import Actions
from copyfuse_gui.desk import Desk
from copyfuse_gui.exports import Exports
from copyfuse_gui.panels import widgets

if TYPE_CHECKING:
    from copyfuse.formats.export import Export

_MOST_NAMED = 8


class StoryExport(QObject):
    pointed = Signal(object)  # at the Extent of an edit that was refused

    def __init__(
        self,
        window: QWidget,
        desk: Desk,
        exports: Exports,
        actions: Actions,
        settings: QSettings,
    ) -> None:
        super().__init__(window)
        self._window, self._desk, self._exports = window, desk, exports
        self._settings = settings
        for action, command in {
            actions.export_tracked: partial(self._story, "tracked.docx", "Word", tracked=True),
            actions.export_clean: partial(self._story, "edited.docx", "Word"),
            actions.export_markdown: partial(self._story, "edited.md", "Markdown"),
            actions.export_story: partial(self._story, "edited.txt", "Text"),
            actions.export_report: self._report,
            actions.author: self._ask_author,
        }.items():
            action.triggered.connect(lambda _checked=False, command=command: command())

    def _ask_author(self) -> str | None:
        known = str(self._settings.value("author", "")) or getpass.getuser()
        name = dialogs.ask_text(self._window, "Author", "Sign tracked changes as:", known)
        if name is not None:
            self._settings.setValue("author", name := name.strip() or "Copyfuse")
        return name

    def _report(self) -> None:
        from copyfuse.formats.sessions import Handover

        report = partial(Handover.of(self._desk.session).report, self._exports.name)
        self._exports.export("report.html", "Web page", report)

    def _story(self, ending: str, kind: str, *, tracked: bool = False) -> None:
        from copyfuse.formats.documents import SUFFIXES
        from copyfuse.formats.export import render_document
        from copyfuse.formats.sessions import Handover

        author: str | None = str(self._settings.value("author", ""))
        if tracked and not (author := author or self._ask_author()):
            return
        if (path := self._exports.ask_where(ending, kind)) is None:
            return
        if (file_format := SUFFIXES.get(path.suffix.lower())) is None:
            dialogs.tell(self._window, "End the name in .docx, .md or .txt.")
            return
        story = Handover.of(self._desk.session)

        def render() -> "Export":
            return render_document(
                *story.versions(), file_format, tracked=tracked, author=author or ""
            )

        self._exports.done.emit(f"Exporting {path.name}…")
        failed = partial(dialogs.tell, self._window)
        self._exports.worker.submit(render, partial(self._write, path, story.text), failed)

    def _write(self, path: Path, text: str, export: "Export") -> None:
        if refusals := export.refusals:
            named = [f"• {refusal.message}" for refusal in refusals[:_MOST_NAMED]]
            named += [f"…and {len(refusals) - _MOST_NAMED} more."] * (len(refusals) > _MOST_NAMED)
            count = widgets.counted(len(refusals), "edit")
            question = f"{count} cannot be written safely.\n\n" + "\n\n".join(named)
            if not dialogs.confirm(self._window, question, "Export the Rest", "Go to the Edit"):
                self._exports.done.emit("Nothing was exported.")
                session = self._desk.session
                if text == session.story.text and session.original:
                    self.pointed.emit(Grid(text).extent(refusals[0].start, refusals[0].end))
                return
        self._exports.write(path, lambda: export.data)
