"""How the long steps of combining stay open to being cancelled."""

import time
from collections.abc import Callable

# Called often during long work, which it can stop by raising.
CancelCheck = Callable[[], None]
_SECONDS_APART = 0.05


def unstopped() -> None:
    """For work that nobody can cancel."""


def now_and_then(check_cancel: CancelCheck) -> CancelCheck:
    due = 0.0

    def spaced() -> None:
        nonlocal due
        if (now := time.monotonic()) >= due:
            due = now + _SECONDS_APART
            check_cancel()

    return spaced
