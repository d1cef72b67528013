"""The sample story and reports, on which the tutorial is done."""

from pathlib import Path

from PySide6.QtCore import QObject

import copyfuse_resources
from copyfuse.session.story import Extent, Place
from copyfuse_gui.combine.combining import Combining
from copyfuse_gui.document.files import Files
from copyfuse_gui.story.story_box import StoryBox
from copyfuse_gui.widgets.actions import Actions

_FOLDER = Path(copyfuse_resources.__file__).with_name("examples")
_UNDER_THE_HEADLINE = Place(2, 0)


class Examples(QObject):
    """Each has a tab of its own, so that none is mixed with the editor's own work."""

    def __init__(self, files: Files, box: StoryBox, combining: Combining, actions: Actions) -> None:
        super().__init__(files)
        self._files, self._box, self._combining, self._actions = files, box, combining, actions
        actions.example.triggered.connect(self._fuse_the_story)
        actions.example_reports.triggered.connect(self._combine_the_reports)

    def _fuse_the_story(self) -> None:
        self._files.start((_FOLDER / "story.txt").read_text("utf-8"))
        self._box.reveal(Extent(_UNDER_THE_HEADLINE, _UNDER_THE_HEADLINE))
        self._actions.fuse.trigger()

    def _combine_the_reports(self) -> None:
        self._files.start("")
        self._combining.add(sorted(_FOLDER.glob("reports/*.txt")))
