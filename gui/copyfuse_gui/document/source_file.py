"""The file that the story came from: notice when it changes, and never lose what it holds."""

from itertools import count
from pathlib import Path
from weakref import WeakKeyDictionary

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer

from copyfuse.session.state import Original, Session
from copyfuse_gui.document.desk import Desk
from copyfuse_gui.tasks.worker import Worker
from copyfuse_gui.widgets.banner import Banner

_NEWS = (
    "“{}” has changed on disk since it was opened. Your edits and exports go by the version you "
    "opened, and do not have those changes."
)


class SourceFile:
    """It may be large or far away, so only the worker that exports should read it."""

    def __init__(self, original: Original | None) -> None:
        self.path = Path(original.path) if original and original.path else None
        self._original = original
        self._exported: bytes | None = None  # what this window last wrote over it

    def is_at(self, path: Path) -> bool:
        """Also if it has been moved there."""
        original, source = self._original, self.path
        if original is None or not is_file(path):
            return False
        if source and is_file(source) and path.samefile(source):
            return True
        return path.name == original.name and _holds(path, original.data)

    def has_news(self, path: Path) -> bool:
        """Whether the file holds something that the session does not."""
        known = (self._original.data if self._original else None, self._exported)
        return is_file(path) and not any(_holds(path, data) for data in known)

    def expect(self, data: bytes) -> None:
        self._exported = data


class SourceWatcher(QObject):
    def __init__(self, desk: Desk, worker: Worker) -> None:
        super().__init__(desk)
        self.banner: Banner = Banner("note", dismiss=lambda: self.banner.say(""))
        self._desk, self._worker = desk, worker
        self._files: WeakKeyDictionary[Session, SourceFile] = WeakKeyDictionary()
        self._watcher = QFileSystemWatcher(self)
        self._soon = QTimer(self, singleShot=True, interval=400)  # a save can take several steps
        self._soon.timeout.connect(self._look)
        self._watcher.fileChanged.connect(lambda: self._soon.start())
        desk.replaced.connect(self._watch)

    @property
    def file(self) -> SourceFile:
        """That of the story on show."""
        session = self._desk.session
        return self._files.setdefault(session, SourceFile(session.original))

    def _watch(self) -> None:
        if watched := self._watcher.files():
            self._watcher.removePaths(watched)
        self.banner.say("")
        self._look()

    def _look(self) -> None:
        file = self.file
        if not (path := file.path):
            return

        def tell(has_news: bool) -> None:
            if file is self.file:
                self.banner.say(_NEWS.format(path.name) if has_news else "")

        if is_file(path) and not self._watcher.files():  # saving by renaming ends the watch
            self._watcher.addPath(str(path))
        self._worker.submit(lambda: file.has_news(path), tell, self.banner.say)


def keep_copy(path: Path) -> Path:
    from copyfuse.formats.files import read_bytes, write_atomically

    names = (path.with_stem(f"{path.stem} (replaced {number})") for number in count(1))
    copy = next(name for name in names if not name.exists())
    write_atomically(copy, read_bytes(path))
    return copy


def is_file(path: Path) -> bool:
    """A session from a colleague may name a folder that this editor may not look into."""
    try:
        return path.is_file()
    except OSError:
        return False


def _holds(path: Path, data: bytes | None) -> bool:
    try:
        return data is not None and path.stat().st_size == len(data) and path.read_bytes() == data
    except OSError:
        return False
