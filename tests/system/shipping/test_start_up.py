"""The hook that runs first in the packaged program."""

import json
import os
import runpy
import subprocess
import sys

import pytest

from copyfuse.formats import pictures


def test_the_hook_answers_the_call_for_graphviz_without_qt(packaging_folder, tmp_path, monkeypatch):
    program = tmp_path / "copyfuse-gui"
    hook = packaging_folder / "runtime_hook.py"
    program.write_text(
        "import runpy, sys\n"
        "sys.modules['PySide6'] = None\n"
        f"runpy.run_path({str(hook)!r})\n"
        "sys.exit('went on to the window')\n",
        encoding="utf-8",
    )
    run = subprocess.run
    monkeypatch.setattr(
        subprocess, "run", lambda words, **rest: run([words[0], program, *words[1:]], **rest)
    )
    drawn = json.loads(pictures._draw("digraph { é -> b }".encode(), "json0"))
    assert [node["name"] for node in drawn["objects"]] == ["é", "b"]


@pytest.mark.skipif(sys.platform != "linux", reason="is about the Linux loader")
@pytest.mark.parametrize("users_own", [None, "/users/own"])
def test_programs_that_we_start_do_not_get_our_libraries(packaging_folder, monkeypatch, users_own):
    environment = {"LD_LIBRARY_PATH": "/opt/copyfuse/_internal"}
    if users_own:
        environment["LD_LIBRARY_PATH_ORIG"] = users_own
    monkeypatch.setattr(os, "environ", environment)
    runpy.run_path(str(packaging_folder / "runtime_hook.py"))
    assert environment.get("LD_LIBRARY_PATH") == users_own
