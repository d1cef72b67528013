"""Bytes to text, and saving without ever leaving half a file."""

import codecs
import errno
import os
import secrets
import shutil
from contextlib import suppress
from pathlib import Path

from bs4.dammit import UnicodeDammit

from copyfuse.errors import CopyfuseError

# What English copy is saved in, tried in this order unless a byte-order mark says otherwise.
_ENCODINGS = ["utf-8", "windows-1252"]


def read_bytes(path: str | Path) -> bytes:
    try:
        return Path(path).read_bytes()
    except OSError as error:
        raise CopyfuseError(f"{path} could not be opened: {error.strerror or error}.") from error


def read_text(source: str | Path | bytes) -> str:
    """The text of a file or of its bytes, without a byte-order mark. Line ends are kept."""
    data = source if isinstance(source, bytes) else read_bytes(source)
    if data in {
        b"",
        codecs.BOM_UTF16_LE,
        codecs.BOM_UTF16_BE,
    }:  # an empty file, as Notepad saves one
        return ""
    text = UnicodeDammit(data, user_encodings=_ENCODINGS).unicode_markup
    if text is None or "\0" in text:
        name = "The input" if isinstance(source, bytes) else source
        raise CopyfuseError(f"{name} does not read as text. Save it as UTF-8 text and try again.")
    return text.removeprefix("\ufeff")


def write_atomically(path: str | Path, data: bytes) -> None:
    """Afterwards the file holds either `data` or, on an error, just what it held before."""
    target = Path(os.path.realpath(path))  # write through a link, not over it
    draft = target.parent / f".copyfuse-{secrets.token_hex(6)}.tmp"
    try:
        if Path(path).exists() and not Path(path).is_file():  # a pipe or device stays what it is
            Path(path).write_bytes(data)
            return
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, "It is read-only")
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise CopyfuseError(f"{path} could not be saved: {_advice(error)}") from error
    finally:
        with suppress(OSError):
            draft.unlink()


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
