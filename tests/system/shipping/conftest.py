import importlib
from pathlib import Path

import pytest


@pytest.fixture
def packaging_folder():
    return Path(__file__).parents[3] / "packaging"


@pytest.fixture
def script(packaging_folder, monkeypatch):
    """Imports one of the build's modules, which are in no package."""
    monkeypatch.syspath_prepend(packaging_folder)
    return importlib.import_module
