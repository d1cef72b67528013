"""Run Copyfuse from a checkout, first installing what it needs into .venv.

    python main.py [FILE]            open the window
    python main.py --test [OPTIONS]  run the tests, passing OPTIONS to pytest
    python main.py --install         only install

This file uses the standard library alone, since nothing else may be there yet.
"""

from __future__ import annotations

import os
import re
import subprocess
import sys
from pathlib import Path

OLDEST_PYTHON, NEWEST_PYTHON = (3, 11), (3, 14)
ROOT = Path(__file__).resolve().parent
SOURCES = [str(ROOT / name) for name in ("core", "gui", "resources")]
VENV = ROOT / ".venv"
VENV_PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
INSTALLED = VENV / "copyfuse-installed.txt"  # what the last finished install was asked for
UNFINISHED = VENV / "copyfuse-unfinished"  # there for as long as an install is under way
IN_PARALLEL = ["--numprocesses=2", "--dist=loadfile"]  # each process loads its own models


def main(arguments: list[str]) -> int:
    check_python(sys.version_info[:2])
    if arguments[:1] in (["-h"], ["--help"]):
        print(__doc__.rsplit("\n\n", 1)[0])
        return 0
    testing = arguments[:1] == ["--test"]
    needed = requirements(testing)
    if arguments == ["--install"]:
        install(needed, testing)
        print(f"Copyfuse is installed. Its commands are in {VENV_PYTHON.parent}.")
        return 0
    python = Path(sys.executable) if is_usable_here(needed) else install(needed, testing)
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [*SOURCES, os.getenv("PYTHONPATH")]))
    if testing:
        options = [*without_the_window_if_need_be(python), *(arguments[1:] or IN_PARALLEL)]
        os.chdir(ROOT)
        return become(python, "-m", "pytest", *options)
    start = "import sys; from copyfuse_gui.app import main; sys.exit(main())"
    return become(python, "-P", "-c", start, *arguments)


def check_python(version: tuple[int, int]) -> None:
    if not OLDEST_PYTHON <= version <= NEWEST_PYTHON:
        oldest, newest, this = (f"{a}.{b}" for a, b in (OLDEST_PYTHON, NEWEST_PYTHON, version))
        sys.exit(
            f"Copyfuse needs Python {oldest} to {newest}, and this is {this}. "
            f"Install Python {newest} and run main.py with it."
        )


def requirements(testing: bool) -> list[str]:
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return [*project["dependencies"], *(project["optional-dependencies"]["dev"] if testing else [])]


def is_usable_here(needed: list[str]) -> bool:
    """Whether this Python already has every library, as a packager's or developer's may."""
    from importlib.metadata import Distribution

    if Path(sys.prefix).resolve() == VENV and (UNFINISHED.exists() or INSTALLED.exists()):
        return False  # our own records know better
    names = (re.split(r"[^\w.-]", requirement)[0] for requirement in needed)
    return all(list(Distribution.discover(name=name)) for name in names)


def install(needed: list[str], testing: bool) -> Path:
    """Bring .venv up to date, and return its Python."""
    record = [str(ROOT), *needed]  # an editable install does not survive a move
    interrupted = UNFINISHED.exists()
    done = INSTALLED.read_text(encoding="utf-8").splitlines() if INSTALLED.exists() else []
    if set(record) <= set(done) and VENV_PYTHON.exists() and not interrupted:
        return VENV_PYTHON

    print(f"Installing Copyfuse into {VENV}. This takes a few minutes, once.", file=sys.stderr)
    try:
        VENV.mkdir(exist_ok=True)
        UNFINISHED.touch()
    except OSError as error:
        sys.exit(f"Cannot write to {VENV}: {error.strerror}. Clone Copyfuse to a folder you own.")
    if not succeeds(VENV_PYTHON, "-m", "pip", "--version"):
        make_environment()
    # After an interruption a library can look installed and not be whole.
    afresh = ["--ignore-installed"] if interrupted else []
    pip = [str(VENV_PYTHON), "-m", "pip", "install", "--disable-pip-version-check", *afresh]
    if subprocess.call([*pip, "--editable", ".[dev]" if testing else "."], cwd=ROOT):
        sys.exit(
            "The installation failed; pip says why above. It needs the internet and 2 GB of disk. "
            "Run the same command to try again."
        )
    INSTALLED.write_text("\n".join(record), encoding="utf-8")
    UNFINISHED.unlink()
    return VENV_PYTHON


def make_environment() -> None:
    for link in VENV_PYTHON.parent.glob("python*"):
        if not link.exists():  # it led to a Python that has since been removed
            link.unlink()
    if subprocess.call([sys.executable, "-m", "venv", str(VENV)]):
        sys.exit(
            "Python could not make a virtual environment. On Debian or Ubuntu, run "
            "`sudo apt install python3-venv`. Then run the same command again."
        )


def without_the_window_if_need_be(python: Path) -> list[str]:
    """Options for pytest, which cannot even start where Qt's system libraries are missing."""
    if os.getenv("CI") == "true" or succeeds(python, "-c", "import PySide6.QtWidgets"):
        return []
    print("Skipping the window's tests: Qt cannot load here. See docs/install.md.", file=sys.stderr)
    return ["-p", "no:pytest-qt", "--ignore", "tests/gui"]


def succeeds(python: Path, *arguments: str) -> bool:
    return (
        python.exists() and not subprocess.run([python, *arguments], capture_output=True).returncode
    )


def become(python: Path, *arguments: str) -> int:
    if os.name == "posix":
        os.execv(python, [str(python), *arguments])
    return subprocess.call([python, *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit("\nStopped. Run the same command to carry on.")
