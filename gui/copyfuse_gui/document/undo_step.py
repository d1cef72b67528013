"""Every change to a session is one kind of undo step: an `Edit` swapped for its inverse."""

from collections.abc import Callable

from PySide6.QtGui import QUndoCommand

from copyfuse.session.state import Edit


class Step(QUndoCommand):
    """Steps in a row with the same `run`, such as the letters of a word, are undone as one."""

    def __init__(self, apply: Callable[[Edit], Edit], edit: Edit, label: str, run: object) -> None:
        super().__init__(label)
        self._apply, self._edits, self._run = apply, [edit], run

    def redo(self) -> None:
        self._edits = [self._apply(edit) for edit in reversed(self._edits)]

    def undo(self) -> None:
        self.redo()

    def id(self) -> int:
        return -1 if self._run is None else 1

    def mergeWith(self, other: QUndoCommand, /) -> bool:
        if not isinstance(other, Step) or other._run != self._run:
            return False
        self._edits += other._edits
        return True
