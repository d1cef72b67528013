from functools import cache

import pytest

from copyfuse.checks.checker import Checker


@pytest.fixture(scope="session")
def checker(engine):
    return Checker(engine.parser, engine.language_model, critic=engine.critic)


@pytest.fixture(scope="session")
def styled(checker, engine):
    """Gives a checker that follows a style sheet."""
    models = checker.parses, engine.language_model
    return cache(lambda sheet: Checker(*models, critic=engine.critic, style=sheet))
