"""How slow work reports on itself."""

from collections.abc import Callable

# (what, done, total). A total of 0 means unknown. Raising from the callback cancels the work.
Progress = Callable[[str, int, int], None]


def unreported(what: str, done: int, total: int) -> None:
    """The progress callback for when nobody is watching."""
