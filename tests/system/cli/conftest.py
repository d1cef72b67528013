from dataclasses import dataclass

import pytest


@dataclass
class Outcome:
    status: int
    out: str
    err: str


@pytest.fixture
def copyfuse(monkeypatch, capsys):
    """Runs the command line in this process, where the models are already loaded."""
    from copyfuse.cli import main

    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["copyfuse", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return Outcome(stopped.value.code or 0, *capsys.readouterr())

    return run
