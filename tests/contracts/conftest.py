from dataclasses import replace

import pytest


@pytest.fixture(scope="session")
def by_grammar(engine):
    """For the tests to which the drafter makes no difference but time."""
    return replace(engine, drafter=None)
