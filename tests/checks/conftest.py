import pytest

from copyfuse.checks.checker import Checker


@pytest.fixture(scope="session")
def checker(parser, language_model):
    return Checker(parser, language_model)
