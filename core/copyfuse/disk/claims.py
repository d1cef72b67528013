"""Locks by name, shared by all of a user's Copyfuse programs. The system frees a dead one's."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import platformdirs
from filelock import FileLock, Timeout


class TakenError(Exception):
    """A program that is still running has the claim."""


def claims_folder() -> Path:
    return platformdirs.user_state_path("copyfuse", appauthor=False) / "claims"


@contextmanager
def claim(name: str, *, patience: float = 0) -> Iterator[None]:
    """With no room for a lock nothing is claimed: that must never stop work being saved."""
    path = claims_folder() / f"{name}.lock"
    with ExitStack() as held:
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            held.enter_context(FileLock(path, timeout=patience, thread_local=False))
            held.callback(remove_quietly, path)
        except Timeout as error:
            raise TakenError(name) from error
        except OSError:
            pass
        yield


def remove_quietly(path: Path) -> None:
    with suppress(OSError):
        path.unlink()
