from functools import cache

import pytest

from copyfuse.editing.graph.units import build_forest


@pytest.fixture(scope="session")
def forest_of(parser):
    """Of sentences that are parted by " | "."""
    return cache(lambda sources: build_forest(parser.parse_all(sources.split(" | "))))
