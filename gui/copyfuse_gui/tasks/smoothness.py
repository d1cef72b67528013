"""Keep Python itself from holding up the window."""

import ctypes
import gc
import os
import sys
import time
from importlib import import_module
from importlib.util import find_spec

_SLOW_COLLECTION = 0.02  # seconds


def before_starting() -> None:
    # Every Qt call gives up the GIL, and would wait 5 ms for it while another thread works.
    sys.setswitchinterval(0.0002)
    # Importing makes many objects and no rubbish, and each collection would visit them all.
    gc.disable()


def import_pipelines() -> None:
    """For a worker's thread."""
    solver = find_spec("ortools.sat.python.cp_model_helper")
    if os.name == "posix" and solver and solver.origin:
        # An import would hold the GIL while the system links this large library; ctypes does not.
        ctypes.CDLL(None).dlopen(os.fsencode(solver.origin), os.RTLD_NOW)
    for name in ("editing.fuse", "editing.shorten", "session.reviewer", "formats.sessions"):
        import_module(f"copyfuse.{name}")


def after_importing() -> None:
    """Spare the collector what lives long, as a long story's parses do: it holds the GIL.

    Counting references still frees what is frozen, unless it is in a cycle.
    """
    began = 0.0

    def freeze_if_slow(phase: str, _details: dict[str, int]) -> None:
        nonlocal began
        if phase == "start":
            began = time.thread_time()
        elif time.thread_time() - began > _SLOW_COLLECTION:
            gc.freeze()

    gc.freeze()
    gc.callbacks.append(freeze_if_slow)
    gc.enable()
