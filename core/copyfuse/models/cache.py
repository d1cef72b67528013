"""The folder that holds the models. A model is either all there or not there at all."""

import errno
import os
import re
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_cache_path

from copyfuse.errors import CopyfuseError
from copyfuse.progress import Progress

_CONTENTS = "contents.txt"


def is_packaged() -> bool:
    """Whether this is the packaged program, whose models came with it and are only ever read."""
    return bool(getattr(sys, "frozen", False))


def remedy_for_damage() -> str:
    if is_packaged():
        return "Install Copyfuse again to mend it. Your work is not affected."
    return "Run “copyfuse models --again” to fetch a new copy."


def cache_folder() -> Path:
    if is_packaged():
        return Path(sys.prefix) / "models"  # PyInstaller makes its own folder the prefix
    chosen = os.environ.get("COPYFUSE_CACHE")
    return Path(chosen).expanduser() if chosen else user_cache_path("copyfuse", appauthor=False)


def is_cached(name: str) -> bool:
    """False too if a disk cleaner has since removed or cut short one of its files."""
    folder = cache_folder() / name
    try:
        listed = (folder / _CONTENTS).read_text(encoding="utf-8").splitlines()
        sizes = (line.split(" ", 1) for line in listed)
        return bool(listed) and all((folder / path).stat().st_size == int(n) for n, path in sizes)
    except (OSError, ValueError):
        return False


def cached(name: str, build: Callable[[Path], Path], progress: Progress) -> Path:
    """The folder `name`. If need be, `build` makes it inside a scratch folder and returns it."""
    cache = cache_folder()
    folder, scratch = cache / name, cache / f"{name}.partial"
    if is_cached(name):
        return folder
    if is_packaged():
        raise CopyfuseError(f"The model in {folder} is missing or damaged. {remedy_for_damage()}")
    try:
        cache.mkdir(parents=True, exist_ok=True)
        with _turn(cache / f"{name}.lock", progress):
            if is_cached(name):  # whoever we waited for has fetched it
                return folder
            for leftover in (scratch, folder):
                shutil.rmtree(leftover, ignore_errors=True)
            scratch.mkdir()
            try:
                built = build(scratch)
                _list_contents(built)
                built.rename(folder)
            finally:
                shutil.rmtree(scratch, ignore_errors=True)
    except OSError as error:
        full = error.errno in {errno.ENOSPC, errno.EDQUOT}
        remedy = "Free 3 GB on that disk" if full else "Make that folder writable"
        raise CopyfuseError(
            f"The models could not be saved in {cache}: {error.strerror or error}. "
            f"{remedy}, or set COPYFUSE_CACHE to another folder, and try again."
        ) from error
    return folder


def forget(name: str) -> None:
    """Have the next use fetch `name` afresh."""
    if is_packaged():
        raise CopyfuseError(
            "This Copyfuse came with its models, and downloads none. "
            "If they are damaged, install it again."
        )
    shutil.rmtree(cache_folder() / name, ignore_errors=True)


def made_here(pattern: str) -> list[str]:
    """The names that match, of the folders that `cached` made. The cache may hold others' too."""
    return sorted(
        listing.parent.name
        for listing in cache_folder().glob(f"*/{_CONTENTS}")
        if re.fullmatch(pattern, listing.parent.name)
    )


def _list_contents(folder: Path) -> None:
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    lines = [f"{path.stat().st_size} {path.relative_to(folder).as_posix()}\n" for path in files]
    (folder / _CONTENTS).write_text("".join(lines), encoding="utf-8")


@contextmanager
def _turn(path: Path, progress: Progress) -> Iterator[None]:
    """The system frees the lock when its holder dies, so a crash blocks nobody."""
    lock = FileLock(path)
    while not lock.is_locked:
        try:
            lock.acquire(timeout=0.25)
        except Timeout:
            progress("Waiting for another Copyfuse to finish its download", 0, 0)
    try:
        yield
    finally:
        lock.release()
