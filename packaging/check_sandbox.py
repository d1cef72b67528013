"""Where check_app.py runs the package: its own mounts, no network, no Python and an empty home."""

import os
import platform
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from project import BUILD, DIST, VERSION

_DEBIAN = BUILD / "bare-debian"
_INSIDE = "COPYFUSE_CHECK_IS_UNSHARED"
_NOBODY = 65534


@dataclass(frozen=True)
class Sandbox:
    scratch: Path
    programs: Path
    root: Path | None = None  # another system's, in which the programs run as an ordinary user

    @property
    def home(self) -> Path:
        return self.folder("home of Zoë")

    @property
    def desk(self) -> Path:
        return self.folder("bureau d’été")

    @property
    def trace(self) -> Path:
        return self.scratch / "connections.txt"

    def folder(self, name: str) -> Path:
        (folder := self.scratch / name).mkdir(parents=True, exist_ok=True)
        if self.root:
            os.chown(folder, _NOBODY, _NOBODY)
        return folder

    def run(
        self, *arguments: str, folder: Path | None = None, status: int | None = 0
    ) -> subprocess.CompletedProcess[str]:
        command = self._command(folder or self.desk, True, self.programs / "copyfuse", *arguments)
        ended = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300)
        assert status in {None, ended.returncode}, ended.stderr
        return ended

    @contextmanager
    def window(
        self, display: str, file: Path, *, traced: bool = True
    ) -> Iterator[subprocess.Popen[bytes]]:
        program = self.programs / "copyfuse-gui"
        command = self._command(self.home, traced, f"DISPLAY={display}", program, file)
        with subprocess.Popen(command, start_new_session=True) as process:
            try:
                yield process
            finally:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)

    def _command(self, folder: Path, traced: bool, *words: str | Path) -> list[str | Path]:
        strace = ["strace", "-f", "--seccomp-bpf", "-e", "connect", "-Ao", str(self.trace)]
        chroot = ["chroot", f"--userspec={_NOBODY}:{_NOBODY}", str(self.root)]
        bare = ["env", "-i", f"-C{folder}", f"HOME={self.home}", "PATH=/nowhere", "LANG=C.UTF-8"]
        return [*(strace if traced else []), *(chroot if self.root else []), *bare, *words]


def enter(*, deb: bool) -> Sandbox:
    """Start this script again in namespaces of its own, and there lay the package out."""
    if _INSIDE not in os.environ:
        if deb:
            _install_on_bare_debian()
        as_root = ["--map-root-user"] if os.geteuid() else []
        command = ["unshare", *as_root, "--net", "--mount", sys.executable, *sys.argv]
        os.execvpe("unshare", command, os.environ | {_INSIDE: "1"})

    scratch = BUILD / ("check-deb" if deb else "check")  # apart, as their files' owners differ
    if scratch.exists():
        shutil.rmtree(scratch)
    scratch.mkdir()
    programs = Path("/usr/bin") if deb else scratch / "Logiciels à moi"
    sandbox = Sandbox(scratch, programs, _DEBIAN if deb else None)
    displays = Path("/tmp/.X11-unix")
    _mount(displays, "-t", "tmpfs", "none")  # or our display could take the place of a real one
    if sandbox.root:
        for shared in (Path("/proc"), Path("/dev"), displays, scratch):
            _mount(sandbox.root / shared.relative_to("/"), "--rbind", shared)
    else:
        _mount(sandbox.programs, "--bind", "-o", "ro", DIST / "Copyfuse")
    return sandbox


def _mount(place: Path, *options: str | Path) -> None:
    place.mkdir(parents=True, exist_ok=True)
    subprocess.run(["mount", *options, place], check=True)


def _install_on_bare_debian() -> None:
    """With nothing but what the package depends on, so that a gap in Depends shows."""
    (package,) = DIST.glob(f"copyfuse_{VERSION}_*.deb")
    release = platform.freedesktop_os_release()["VERSION_CODENAME"]
    shutil.rmtree(_DEBIAN, ignore_errors=True)
    print("Installing on a bare system, which takes a minute or two")
    _quietly("debootstrap", "--variant=minbase", release, _DEBIAN)
    shutil.copy(package, _DEBIAN / "tmp")
    install = ["apt-get", "install", "--yes", "--no-install-recommends", f"/tmp/{package.name}"]
    _quietly("chroot", _DEBIAN, "apt-get", "update")
    _quietly("chroot", _DEBIAN, "env", "DEBIAN_FRONTEND=noninteractive", *install)
    assert not list(_DEBIAN.glob("usr/bin/python*"))
    shared = _DEBIAN / "usr/share"
    assert "application/x-copyfuse:*.copyfuse" in (shared / "mime/globs2").read_text("utf-8")
    handlers = (shared / "applications/mimeinfo.cache").read_text("utf-8")
    assert "application/x-copyfuse=copyfuse.desktop" in handlers


def _quietly(*command: str | Path) -> None:
    ended = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    assert ended.returncode == 0, ended.stdout
