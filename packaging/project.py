"""The checkout's folders, and what pyproject.toml says of the program."""

import tomllib
from pathlib import Path

PACKAGING = Path(__file__).resolve().parent
ROOT = PACKAGING.parent
BUILD, DIST = ROOT / "build", ROOT / "dist"
PACKAGES = [
    ROOT / "core/copyfuse",
    ROOT / "gui/copyfuse_gui",
    ROOT / "resources/copyfuse_resources",
]
ICON = ROOT / "resources/copyfuse_resources/copyfuse.svg"
ICON_SIZES = (16, 24, 32, 48, 64, 128, 256, 512)

_PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
VERSION: str = _PROJECT["version"]


def icon_picture(size: int) -> Path:
    return BUILD / f"icons/{size}.png"
