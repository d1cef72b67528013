"""The one kind of error that is meant for the editor's eyes."""

from collections.abc import Iterator
from contextlib import contextmanager


class CopyfuseError(Exception):
    """Says what happened and what to try next, in an editor's words."""


@contextmanager
def explaining(failure: str) -> Iterator[None]:
    """Gives the system's reason after `failure`, such as "notes.txt could not be opened"."""
    try:
        yield
    except OSError as error:
        raise CopyfuseError(f"{failure}: {error.strerror or error}.") from error
