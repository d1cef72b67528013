"""The editor's own words: a text file with one a line, beside the profiles."""

from collections.abc import Iterable
from pathlib import Path

from filelock import FileLock, Timeout

from copyfuse.errors import CopyfuseError
from copyfuse.formats.files import read_at_most, read_text, write_atomically
from copyfuse.text.tokens import tidied

MOST_BYTES = 4_000_000
_SECONDS_TO_WAIT = 10


def read_words(path: Path) -> list[str]:
    data = read_at_most(path, MOST_BYTES, "That is too large for a dictionary.")
    return _words([read_text(data, str(path))])


class PersonalDictionary:
    """Each change starts from the file, so that two windows lose none of each other's words."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def words(self) -> list[str]:
        return read_words(self.path) if self.path.exists() else []

    def change(self, add: Iterable[str] = (), remove: Iterable[str] = ()) -> None:
        gone = {word.lower() for word in _words(remove)}
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self.path.with_name(f".{self.path.name}.lock"), _SECONDS_TO_WAIT):
                kept = (word for word in self.words() if word.lower() not in gone)
                lines = "".join(f"{word}\n" for word in _words([*kept, *add]))
                write_atomically(self.path, lines.encode(errors="replace"))
        except Timeout as error:
            raise CopyfuseError(f"{self.path} is being changed elsewhere. Try again.") from error
        except OSError as error:
            raise CopyfuseError(f"{self.path} could not be saved: {error.strerror}.") from error


def _words(texts: Iterable[str]) -> list[str]:
    words = {word for text in texts for word in tidied(text).split()}
    return sorted(words, key=lambda word: (word.lower(), word))
