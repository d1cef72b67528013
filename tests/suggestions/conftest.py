import pytest

from copyfuse.formats.documents import document_from_text


@pytest.fixture(scope="session")
def analyser(engine):
    from copyfuse.suggestions.analyser import Analyser

    return Analyser(engine)


@pytest.fixture
def suggest(analyser):
    return lambda text, name="story.txt": analyser.suggestions(document_from_text(text, name))
