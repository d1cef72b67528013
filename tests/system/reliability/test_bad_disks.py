import os
import subprocess
import sys
from pathlib import Path

import pytest

# The mount is the child's alone, and goes with it. Without those two powers root obeys file modes.
CONFINED = """
mount -t tmpfs -o size=2m tmpfs "$SMALL_DISK" || exit 77
exec setpriv --bounding-set=-dac_override,-dac_read_search "$@"
"""


@pytest.mark.needs("unshare", "setpriv", "mount")
def test_a_full_disk_and_a_read_only_folder_lose_nothing(engine, tmp_path):
    (disk := tmp_path / "disk").mkdir()
    tests = [Path(__file__).with_name("bad_disks.py"), f"--basetemp={tmp_path / 'tests'}"]
    pytest_command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *tests]
    ended = subprocess.run(
        ["unshare", "--map-root-user", "--mount", "sh", "-c", CONFINED, "sh", *pytest_command],
        env=os.environ | {"SMALL_DISK": str(disk), "QT_QPA_PLATFORM": "offscreen"},
        capture_output=True,
        text=True,
        check=False,
    )
    if ended.returncode == 77 or ended.stderr.startswith("unshare:"):
        pytest.xfail("this system allows no private mounts")
    assert ended.returncode == 0, ended.stdout + ended.stderr
