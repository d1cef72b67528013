"""Handing the story back: as Word, Markdown or text, or as a report of what changed."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QSettings, Signal
from PySide6.QtWidgets import QWidget

from copyfuse.formats import suffixes
from copyfuse.session.story import Grid
from copyfuse.text.document import Format
from copyfuse.text.messages import counted
from copyfuse_gui.document.desk import Desk
from copyfuse_gui.document.exports import Exports
from copyfuse_gui.widgets import dialogs
from copyfuse_gui.widgets.actions import Actions
from copyfuse_gui.widgets.author import known_name, name_to_sign

if TYPE_CHECKING:
    from copyfuse.formats.export import Export
    from copyfuse.text.editing import Refusal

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
        }.items():
            action.triggered.connect(lambda _checked=False, command=command: command())

    def _report(self) -> None:
        from copyfuse.formats.sessions import Handover

        report = partial(Handover.of(self._desk.session).report, self._exports.name)
        self._exports.export("report.html", "Web page", report)

    def _story(self, ending: str, kind: str, *, tracked: bool = False) -> None:
        from copyfuse.formats.sessions import Handover

        self._desk.finishing.emit()
        author = (
            name_to_sign(self._window, self._settings) if tracked else known_name(self._settings)
        )
        if author is None:
            return
        if (target := self._exports.ask_where(ending, kind)) is None:
            return
        if (file_format := suffixes.WRITTEN.get(target.path.suffix.lower())) is None:
            dialogs.tell(self._window, "End the name in .docx, .md or .txt.")
            return
        story, exports = Handover.of(self._desk.session), self._exports
        failed, loses_comments = (
            exports.fail,
            bool(story.threads) and file_format is not Format.DOCX,
        )

        def write(data: bytes) -> str:
            return target.write(data) + " Only a Word file holds the comments." * loses_comments

        def export() -> "Export | str":
            """It writes at once if it can, so that quitting meanwhile does not lose the file."""
            made = story.render(file_format, tracked=tracked, author=author)
            return made if made.refusals else write(made.data)

        def finish(made: "Export | str") -> None:
            if isinstance(made, str):
                exports.done.emit(made)
            elif self._may_leave_out(made.refusals, story.text):
                exports.worker.submit(partial(write, made.data), exports.done.emit, failed)
            else:
                exports.done.emit("Nothing was exported.")

        exports.done.emit(f"Exporting {target.path.name}…")
        exports.worker.submit(export, finish, failed)

    def _may_leave_out(self, refusals: Sequence["Refusal"], text: str) -> bool:
        named = [f"• {refusal.message}" for refusal in refusals[:_MOST_NAMED]]
        named += [f"…and {len(refusals) - _MOST_NAMED} more."] * (len(refusals) > _MOST_NAMED)
        count = counted(len(refusals), "edit")
        question = "\n\n".join([f"{count} cannot be written safely.", *named])
        if dialogs.confirm(self._window, question, "Export the Rest", "Go to the Edit"):
            return True
        session = self._desk.session
        if text == session.story.text and session.original:
            self.pointed.emit(Grid(text).extent(refusals[0].start, refusals[0].end))
        return False
