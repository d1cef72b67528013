from dataclasses import replace

import pytest

from copyfuse.engine import load_engine
from stand_ins import ScriptedCritic


@pytest.fixture(scope="session")
def engine():
    """Grammar proposes every style that is taught here, and this critic doubts none of them."""
    shipped = load_engine()
    return replace(shipped, drafter=None, critic=ScriptedCritic(shipped.critic, lambda edit: 2.0))
