"""The banner that offers back the work which a window left unsaved when it died."""

from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from PySide6.QtWidgets import QMessageBox

from copyfuse.errors import CopyfuseError
from copyfuse.text.messages import counted
from copyfuse_gui.document.tabs import Tabs
from copyfuse_gui.widgets import dialogs
from copyfuse_gui.widgets.banner import Banner


class Recovery(Banner):
    def __init__(self, tabs: Tabs, open_session: Callable[[Path], None]) -> None:
        super().__init__(
            "note", recover=lambda: self._for_each(open_session), discard=lambda: self._discard()
        )
        self._tabs = tabs
        self._abandoned: list[Path] = []

    def offer(self, abandoned: list[Path]) -> None:
        self._abandoned = [path for path in abandoned if path.exists()]
        text = ""
        if self._abandoned:
            when = datetime.fromtimestamp(self._abandoned[0].stat().st_mtime)
            text = f"Copyfuse closed on {when:%d %B at %H:%M} with unsaved work on {self._lost}."
        self.say(text)

    def withdraw(self, path: Path) -> None:
        self.offer([other for other in self._abandoned if other != path])

    @property
    def _lost(self) -> str:
        return counted(len(self._abandoned), "story", "stories")

    def _discard(self) -> None:
        answers = QMessageBox.StandardButton
        box = dialogs.message_box(self.window(), f"Discard the work on {self._lost} for good?")
        box.setStandardButtons(answers.Discard | answers.Cancel)
        box.setDefaultButton(answers.Cancel)
        if box.exec() == answers.Discard:
            self._for_each(self._tabs.current.autosave.discard_abandoned)
            self.offer([])

    def _for_each(self, act: Callable[[Path], None]) -> None:
        """The newest last. One that fails does not stop the others."""
        problems = []
        for path in self._abandoned[::-1]:
            try:
                act(path)
            except CopyfuseError as error:
                problems.append(str(error))
        if problems:
            dialogs.tell(self.window(), "\n\n".join(problems))
