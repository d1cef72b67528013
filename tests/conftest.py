"""The real models, loaded once for the whole run and downloaded first if need be."""

import pytest


@pytest.fixture(scope="session")
def parser():
    from copyfuse.models.download import parser_location
    from copyfuse.parsing.parser import Parser

    return Parser(parser_location())


@pytest.fixture(scope="session")
def language_model():
    from copyfuse.models.download import language_model_location
    from copyfuse.models.language_model import LanguageModel

    return LanguageModel(language_model_location())


@pytest.fixture(scope="session")
def engine():
    from copyfuse.engine import load_engine

    return load_engine()
