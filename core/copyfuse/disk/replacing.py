"""Replace a file in one step, and clear away what a killed program left half written.

The new file grows beside the old one. A note says where, for as long as it might be there.
"""

import errno
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from copyfuse.disk.claims import TakenError, claim, claims_folder, remove_quietly


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """An empty file to fill. It takes the place of `target` unless there is an error."""
    clear_unfinished()
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, "It is read-only")
    note = claims_folder() / f"{secrets.token_hex(8)}.writing"
    folder = target.absolute().parent
    unfinished = _unfinished(folder, note)
    with claim(note.stem):
        with suppress(OSError):
            note.write_bytes(os.fsencode(folder))
        try:
            unfinished.touch(exist_ok=False)
            if target.exists():
                shutil.copymode(target, unfinished)
            yield unfinished
            _flush(unfinished, os.O_RDWR)
            unfinished.replace(target)
            with suppress(OSError):  # Windows and some network disks cannot flush a folder
                _flush(folder, os.O_RDONLY)
        finally:
            remove_quietly(unfinished)
            remove_quietly(note)


def clear_unfinished() -> None:
    with suppress(OSError):
        for note in claims_folder().glob("*.writing"):
            with suppress(TakenError, OSError), claim(note.stem):
                folder = Path(os.fsdecode(note.read_bytes()))
                if folder.is_dir():  # or else its disk may be plugged in again
                    _unfinished(folder, note).unlink(missing_ok=True)
                    note.unlink()


def _unfinished(folder: Path, note: Path) -> Path:
    return folder / f".copyfuse-{note.stem}.tmp"


def _flush(path: Path, mode: int) -> None:
    descriptor = os.open(path, mode)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
