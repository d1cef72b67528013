"""One run of every command and the window, with no locale and an accent in every path."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from copyfuse.models.cache import cache_folder

pytestmark = pytest.mark.needs("strace")


def traced(command, log, **options):
    """The run, and each socket that it or any child of it opened."""
    strace = ["strace", "-f", "-qq", "--seccomp-bpf", "-e", "trace=socket", "-e", "signal=none"]
    ended = subprocess.run(
        [*strace, "-o", log, *command],
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=False,
        **options,
    )
    return ended, [line for line in log.read_text().splitlines() if "socket(" in line]


@pytest.fixture(scope="module")
def run(engine, tmp_path_factory):
    home = tmp_path_factory.mktemp("offline") / "Zoë Ørsted"
    shutil.copytree(cache_folder(), home / "modèles 1", copy_function=os.symlink)
    (folder := home / "mes écrits").mkdir()
    environment = {name: os.environ[name] for name in ("PATH", "PYTHONPATH") if name in os.environ}
    environment |= {"HOME": str(home), "COPYFUSE_CACHE": str(home / "modèles 1")}
    environment |= {"LANG": "C", "LC_ALL": "C", "QT_QPA_PLATFORM": "offscreen"}
    script = Path(__file__).with_name("offline.py")
    ended, sockets = traced([sys.executable, script], home / "log", cwd=folder, env=environment)
    assert ended.returncode == 0, ended.stderr
    return ended, sockets, folder


def test_with_the_models_cached_no_socket_is_opened(run):
    ended, sockets, _ = run
    assert [line for line in ended.stderr.splitlines() if "SOCKET" in line] == []
    assert sockets == []


def test_the_trace_sees_a_socket_that_python_does_not(tmp_path):
    script = "import ctypes; ctypes.CDLL(None).socket(2, 1, 0)"
    assert "AF_INET" in "".join(traced([sys.executable, "-c", script], tmp_path / "log")[1])


def test_paths_with_spaces_and_accents_work_without_a_locale(run):
    *_, folder = run
    written = ["café tight.docx", "café tight.docx.html", "café fire.md", "mês 1.jsonl"]
    written += ["règles 1.json", "pèse 1/themes.json", "café story.copyfuse"]
    assert all((folder / name).stat().st_size for name in written)
    assert "story.copyfuse" in (folder.parent / ".config/copyfuse/window.ini").read_text("utf-8")
