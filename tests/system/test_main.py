"""The installer's decisions. CI runs the real installation."""

import importlib.util
import tomllib
from pathlib import Path

import pytest


@pytest.fixture
def installer(tmp_path, monkeypatch):
    """main.py in an empty folder, with a pip that only records what it is asked."""
    script = tmp_path / "main.py"
    script.write_bytes((Path(__file__).parents[2] / "main.py").read_bytes())
    spec = importlib.util.spec_from_file_location("installer", script)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.VENV_PYTHON.parent.mkdir(parents=True)
    module.VENV_PYTHON.touch()
    module.calls, module.pip_status = [], 0
    monkeypatch.setattr(module, "succeeds", lambda *_: True)
    monkeypatch.setattr(
        "subprocess.call", lambda command, **_: module.calls.append(command) or module.pip_status
    )
    return module


def test_it_installs_once_and_again_only_for_new_requirements(installer):
    for needed in (["a"], ["a"], ["a", "b"], ["a"]):
        installer.install(needed, testing="b" in needed)
    assert [call[-1] for call in installer.calls] == [".", ".[dev]"]


def test_an_unfinished_install_is_not_trusted(installer):
    installer.install(["a"], testing=False)
    installer.pip_status = 1
    with pytest.raises(SystemExit, match="try again"):
        installer.install(["a", "b"], testing=True)
    installer.pip_status = 0
    installer.install(["a"], testing=False)
    assert ["--ignore-installed" in call for call in installer.calls] == [False, False, True]


def test_this_python_serves_only_if_it_has_every_library(installer):
    assert installer.is_usable_here(["click>=8", "PySide6-Essentials>=6"])
    assert not installer.is_usable_here(["click>=8", "not-a-library>=1"])


def test_it_names_the_range_of_pythons_that_the_project_declares(installer):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    assert project["project"]["requires-python"] == ">=3.11,<3.15"
    for version in [(3, 11), (3, 14)]:
        installer.check_python(version)
    for version in [(3, 10), (3, 15), (4, 0)]:
        with pytest.raises(SystemExit, match=r"Python 3\.11 to 3\.14, and this is"):
            installer.check_python(version)
