"""The two cores on which the models run."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

CORES = min(2, os.cpu_count() or 1)

_running: set[object] = set()


@contextmanager
def running() -> Iterator[int]:
    """While a model runs. Gives the number of cores that it has to itself, which is at least 1."""
    run, free = object(), max(1, CORES - len(_running))
    _running.add(run)
    try:
        yield free
    finally:
        _running.discard(run)
