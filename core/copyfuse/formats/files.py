"""Reading a file, and saving one without ever leaving half of it."""

import errno
import os
from contextlib import suppress
from pathlib import Path

from copyfuse.disk.replacing import replacing
from copyfuse.errors import CopyfuseError, explaining
from copyfuse.formats.decoding import decode


def read_bytes(path: str | Path) -> bytes:
    with explaining(f"{path} could not be opened"):
        return Path(path).read_bytes()


def read_at_most(path: Path, most: int, advice: str) -> bytes:
    """A file of more than `most` bytes is refused unread."""
    with suppress(OSError):  # reading it will name the cause
        if path.stat().st_size > most:
            raise CopyfuseError(f"{path.name} is over {most // 10**6} MB. {advice}")
    return read_bytes(path)


def read_text(source: str | Path | bytes, name: str = "The input") -> str:
    """The text of a file, or of the bytes of one called `name`. Line ends are kept."""
    if isinstance(source, bytes):
        return decode(source, name).text
    return decode(read_bytes(source), str(source)).text


def write_atomically(path: str | Path, data: bytes) -> None:
    """Afterwards the file holds either `data` or, on an error, just what it held before."""
    try:
        if Path(path).exists() and not Path(path).is_file():  # a pipe or device stays what it is
            Path(path).write_bytes(data)
            return
        with replacing(Path(os.path.realpath(path))) as new:  # through a link, not over it
            new.write_bytes(data)
    except OSError as error:
        raise CopyfuseError(f"{path} could not be saved: {_advice(error)}") from error


def _advice(error: OSError) -> str:
    match error.errno:
        case errno.ENOSPC | errno.EDQUOT:
            return "the disk is full. Free some space, or save it somewhere else."
        case errno.EACCES | errno.EPERM | errno.EROFS:
            return "it is read-only, or open in another program. Save it somewhere else."
        case errno.ENOENT | errno.ENOTDIR:
            return "its folder does not exist. Choose another."
        case errno.EISDIR:
            return "it is a folder. Give the name of a file."
    return f"{error.strerror or error}. Save it somewhere else."
