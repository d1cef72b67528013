"""Say what to install when Qt cannot start. This module must load without Qt."""

import ctypes
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_INSTALL = """\
  Debian, Ubuntu:  sudo apt install libegl1 libgl1 libglib2.0-0 libdbus-1-3 libfontconfig1 \\
                     libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0
  Fedora:          sudo dnf install mesa-libEGL mesa-libGL dbus-libs fontconfig \\
                     libxkbcommon-x11 xcb-util-cursor xcb-util-wm xcb-util-keysyms"""
_COMMAND_LINE = "The command line, `copyfuse`, works without the window."


def advice(loader_error: str) -> str:
    """What to tell someone whose Qt failed to load with `loader_error`."""
    if library := re.search(r"\b(lib(?!Qt|pyside|shiboken)[\w.+-]+\.so[.\d]*): ", loader_error):
        return (
            f"Copyfuse cannot open its window: the system library {library[1]} is missing "
            "or damaged.\n"
            f"Install Qt's libraries, then start Copyfuse again:\n\n{_INSTALL}\n\n{_COMMAND_LINE}"
        )
    remedy = (
        "Install Copyfuse again."
        if getattr(sys, "frozen", False)
        else "Reinstall it with `pip install --force-reinstall PySide6-Essentials`."
    )
    return (
        f"Copyfuse cannot open its window: Qt did not load ({loader_error}).\n"
        f"{remedy}\n{_COMMAND_LINE}"
    )


@contextmanager
def start_up_explained() -> Iterator[None]:
    """Qt aborts when no platform plugin starts. Exit with the cause instead."""
    from PySide6.QtCore import QtMsgType, qInstallMessageHandler

    said: list[str] = []

    def handle(kind: QtMsgType, _context: object, message: str) -> None:
        said.append(message)
        if kind is QtMsgType.QtFatalMsg:
            print(_platform_advice(said), file=sys.stderr, flush=True)
            os._exit(1)

    before = qInstallMessageHandler(handle)
    try:
        yield
    finally:
        qInstallMessageHandler(before)
        for message in said:
            print(message, file=sys.stderr)


def _platform_advice(said: list[str]) -> str:
    from PySide6.QtCore import QLibraryInfo

    plugins = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath))
    plugin = plugins / "platforms" / "libqxcb.so"
    if plugin.exists():
        try:
            ctypes.CDLL(str(plugin))  # the loader names what is missing, which Qt does not
        except OSError as error:
            return advice(str(error))
    if any("could not connect to display" in message for message in said):
        return (
            "Copyfuse cannot open its window: there is no display to show it on.\n"
            f"Start it from a desktop session, or connect with `ssh -X`.\n{_COMMAND_LINE}"
        )
    return advice(said[0])
