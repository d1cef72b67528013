from dataclasses import replace

import pytest

from copyfuse.formats.documents import document_from_text
from stand_ins import ScriptedCritic
from storm_story import FUSED

# What becomes of a suggestion is tested on these wordings. The real critic judges all others.
APPROVED = {
    FUSED: 9.0,
    "Police arrested Carl Dunn at the harbour on Monday for theft.": 9.0,
    "The council has closed the north pier to walkers because of storm damage.": 9.0,
}


@pytest.fixture(scope="session")
def engine():
    from copyfuse.engine import load_engine

    shipped = load_engine()
    return replace(shipped, critic=ScriptedCritic(shipped.critic, APPROVED.get))


@pytest.fixture(scope="session")
def analyser(engine):
    from copyfuse.suggestions.analyser import Analyser

    return Analyser(engine)


@pytest.fixture
def suggest(analyser):
    return lambda text, name="story.txt": analyser.suggestions(document_from_text(text, name))
