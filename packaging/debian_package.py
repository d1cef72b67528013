"""Wrap the built folder in a .deb, with the menu entry, the icon and the file association."""

import os
import shutil
import subprocess
from pathlib import Path

from project import BUILD, DIST, ICON, ICON_SIZES, PACKAGING, VERSION, icon_picture

# Beyond the libraries: something to write with, and what notices our icon and file type.
_ALSO_NEEDED = "fonts-dejavu-core, desktop-file-utils, hicolor-icon-theme, shared-mime-info"

_CONTROL = """\
Package: copyfuse
Version: {version}
Architecture: {architecture}
Maintainer: Copyfuse <copyfuse@example.invalid>
Installed-Size: {kilobytes}
Depends: {depends}
Section: editors
Priority: optional
Description: Join and shorten sentences without inventing a word
 Copyfuse suggests where a story can be tightened, joins and shortens its
 sentences as the editor steers, and hands it back as a Word file with tracked
 changes. It brings its own language models, and never uses the network.
"""


def make(folder: Path) -> Path:
    root = BUILD / "deb/debian/copyfuse"  # where dpkg-shlibdeps expects a package's files
    shutil.rmtree(BUILD / "deb", ignore_errors=True)
    shutil.copytree(folder, root / "opt/copyfuse", symlinks=True, copy_function=os.link)
    _add_to_desktop(root)
    architecture = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
    files = [path for path in root.rglob("*") if path.is_file() and not path.is_symlink()]
    (root / "DEBIAN").mkdir()
    control = _CONTROL.format(
        version=VERSION,
        architecture=architecture,
        kilobytes=sum(file.stat().st_size for file in files) // 1024,
        depends=f"{_libraries_needed(root, files)}, {_ALSO_NEEDED}",
    )
    (root / "DEBIAN/control").write_text(control, encoding="utf-8")
    package = DIST / f"copyfuse_{VERSION}_{architecture}.deb"
    subprocess.run(
        ["dpkg-deb", "--root-owner-group", "-Zzstd", "-z9", "-b", root, package], check=True
    )
    return package


def _add_to_desktop(root: Path) -> None:
    """No install script is needed: dpkg's triggers refresh the menus and the file types."""
    copies = {
        "applications/copyfuse.desktop": PACKAGING / "linux/copyfuse.desktop",
        "mime/packages/copyfuse.xml": PACKAGING / "linux/copyfuse.xml",
        "icons/hicolor/scalable/apps/copyfuse.svg": ICON,
        **{f"icons/hicolor/{n}x{n}/apps/copyfuse.png": icon_picture(n) for n in ICON_SIZES},
        "doc/copyfuse/copyright": root / "opt/copyfuse/licences.txt",
    }
    for name, source in copies.items():
        (copy := root / "usr/share" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, copy)
    (root / "usr/bin").mkdir()
    for program in ("copyfuse", "copyfuse-gui"):
        (root / "usr/bin" / program).symlink_to(f"/opt/copyfuse/{program}")


def _libraries_needed(root: Path, files: list[Path]) -> str:
    """The system's packages, with their least versions. A library found nowhere stops the build."""
    binaries = [file for file in files if _is_elf(file)]
    private = sorted({file.parent for file in binaries if file.name.startswith("lib")})
    (root.parent / "control").write_text(
        "Source: copyfuse\n\nPackage: copyfuse\nArchitecture: any\n"
    )
    found = subprocess.check_output(
        ["dpkg-shlibdeps", "-O", "--warnings=0", *(f"-l{folder}" for folder in private), *binaries],
        cwd=root.parents[1],
        text=True,
    )
    return found.strip().removeprefix("shlibs:Depends=")


def _is_elf(file: Path) -> bool:
    with file.open("rb") as opened:
        return opened.read(4) == b"\x7fELF"
