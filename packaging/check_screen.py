"""A virtual screen on which check_app.py works the packaged window from outside, by its keys."""

import os
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Self, TypeVar

Found = TypeVar("Found")


class Screen:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def __enter__(self) -> Self:
        xvfb = ["Xvfb", "-displayfd", "1", "-screen", "0", "1440x960x24", "-noreset"]
        self._server = subprocess.Popen(xvfb, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        assert self._server.stdout
        self.display = f":{int(self._server.stdout.readline())}"
        self._environment = os.environ | {"DISPLAY": self.display, "LC_ALL": "C.UTF-8"}
        self._start("openbox")  # to hand the keyboard to each dialog and back
        self._until(lambda: self._run("xdotool", "get_num_desktops"), "the window manager")
        return self

    def __exit__(self, *_: object) -> None:
        self._server.terminate()  # and with it all that `_start` started
        self._server.wait()

    def wait_for(self, title: str) -> None:
        """Until the window that has the keyboard has `title` in its own."""
        active = ("xdotool", "getactivewindow", "getwindowname")
        self._until(lambda: title in self._run(*active), f"a window called {title}")

    def key(self, *keys: str) -> None:
        for key in keys:
            time.sleep(0.3)
            self._run("xdotool", "key", key)

    def answer(self, title: str, text: str) -> None:
        """Fill in the dialog's one field. By pasting, as xdotool's accented keys can go astray."""
        self.wait_for(title)
        self._start("xclip", "-selection", "clipboard").communicate(text.encode())
        self.key("ctrl+a", "ctrl+v", "Return")

    def save_as(self, title: str, file: Path) -> bytes:
        self.answer(title, str(file))
        self._until(file.exists, file.name)
        self.wait_for("— Copyfuse")
        return file.read_bytes()

    def result(self) -> str:
        """The sentence under the graph, once there is one."""

        def copy() -> str:
            self.key("ctrl+shift+c")
            return self._run("xclip", "-out", "-selection", "clipboard")

        return self._until(copy, "a result")

    def photograph(self, name: str) -> None:
        self._run("import", "-window", "root", f"png:{self._folder / name}.png")

    def _until(self, look: Callable[[], Found], what: str) -> Found:
        deadline = time.monotonic() + 90
        while not (found := look()):
            if time.monotonic() > deadline:
                self.photograph("failure")
                raise TimeoutError(f"Gave up waiting for {what}. See {self._folder}/failure.png")
            time.sleep(0.03)
        return found

    def _start(self, *command: str) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            command,
            env=self._environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )

    def _run(self, *command: str) -> str:
        return subprocess.run(
            command, env=self._environment, capture_output=True, encoding="utf-8", timeout=60
        ).stdout
