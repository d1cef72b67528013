import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="forks, to start windows quickly")

KILLS = 80  # the script itself takes any number


def kill_windows(*arguments):
    script = Path(__file__).with_name("killed_windows.py")
    command = [sys.executable, script, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_a_window_killed_at_any_moment_loses_at_most_a_second(tmp_path):
    ended = kill_windows(tmp_path, KILLS)
    assert ended.returncode == 0, ended.stderr
    seen = json.loads(ended.stdout)
    assert seen["kills"] == KILLS
    assert all(seen[what] for what in ("half-written files", "new exports", "recoveries"))


def test_so_does_one_killed_in_a_solve(tmp_path):
    ended = kill_windows(tmp_path, 3, "models")
    assert ended.returncode == 0, ended.stderr
    assert json.loads(ended.stdout)["kills in a solve"]


def test_the_same_kills_show_up_a_window_that_does_not_autosave(tmp_path):
    assert "more than a second's work was lost" in kill_windows(tmp_path, 6, "broken").stderr
