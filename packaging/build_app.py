"""Make Copyfuse's package for this system, in dist/. See docs/packaging.md."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import debian_package
import linux_libraries
from project import BUILD, DIST, ICON, ICON_SIZES, PACKAGING, VERSION, icon_picture


def main() -> None:
    os.umask(0o022)  # every user must be able to read what is installed
    draw_icons()
    folder = freeze()
    if sys.platform == "win32":
        made = [windows_installer(folder)]
    elif sys.platform == "darwin":
        made = [disk_image(DIST / "Copyfuse.app")]
    else:
        linux_libraries.strip(folder)
        made = [debian_package.make(folder)]
    for path in (folder, *made):
        files = [file for file in (path, *path.rglob("*")) if file.is_file()]
        print(f"{path}: {sum(file.lstat().st_size for file in files) / 1e6:.0f} MB")


def draw_icons() -> None:
    from PySide6.QtGui import QImage, QPainter
    from PySide6.QtSvg import QSvgRenderer

    for size in ICON_SIZES:
        image = QImage(size, size, QImage.Format.Format_ARGB32)
        image.fill(0)
        with QPainter(image) as painter:
            QSvgRenderer(str(ICON)).render(painter)
        icon_picture(size).parent.mkdir(parents=True, exist_ok=True)
        if not image.save(str(icon_picture(size))):
            raise OSError(f"Could not write {icon_picture(size)}")


def freeze() -> Path:
    options = ["--noconfirm", "--log-level=WARN", f"--workpath={BUILD}", f"--distpath={DIST}"]
    _run(sys.executable, "-m", "PyInstaller", *options, PACKAGING / "copyfuse.spec")
    folder = DIST / "Copyfuse"
    shutil.copy(BUILD / "licences.txt", folder)
    return folder


def windows_installer(folder: Path) -> Path:
    _run(
        "iscc",
        f"/DVersion={VERSION}",
        f"/DFolder={folder}",
        f"/O{DIST}",
        PACKAGING / "windows/copyfuse.iss",
    )
    return DIST / f"Copyfuse-{VERSION}-setup.exe"


def disk_image(application: Path) -> Path:
    """The application beside a link to Applications, to drag it to."""
    shown, image = BUILD / "dmg", DIST / f"Copyfuse-{VERSION}.dmg"
    shutil.rmtree(shown, ignore_errors=True)
    _run("ditto", application, shown / application.name)  # it keeps the signatures
    (shown / "Applications").symlink_to("/Applications")
    shutil.copy(BUILD / "licences.txt", shown)
    _run("hdiutil", "create", "-ov", "-volname", "Copyfuse", "-srcfolder", shown, image)
    return image


def _run(*command: str | Path) -> None:
    if status := subprocess.call(command):
        sys.exit(status)  # it has said why


if __name__ == "__main__":
    main()
