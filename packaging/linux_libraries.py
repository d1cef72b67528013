"""Which shared libraries the Linux package carries, and which it takes from the user's system."""

import re
import subprocess
from pathlib import Path

from contents import Entry
from project import BUILD, PACKAGING

# Many desktops lack these, or have them under another version. All other system libraries must be
# the system's own, to agree with its graphics drivers, fonts and keyboard tables.
_CARRIED = re.compile(
    r"lib(python3|bz2|crypto|ffi|lzma|mpdec|sqlite3|ssl|uuid"
    r"|xcb-(cursor|icccm|image|keysyms|render-util|util))\."
)


def chosen(entries: list[Entry]) -> list[Entry]:
    """Of PyInstaller's binaries, those that Python or Qt loads, and the libraries they need."""
    # Wheels find their libraries by relative paths. Links at the top would hide the system's.
    files = [_without_gd(entry) for entry in entries if entry[2] != "SYMLINK"]
    files = [entry for entry in files if "/" in entry[0] or _may_stand_at_the_top(entry)]
    kept = [entry for entry in files if _is_loaded_by_name(entry)]
    for _, source, _ in kept:  # which grows as it goes
        needs = _needed(source)
        kept += [entry for entry in files if Path(entry[0]).name in needs and entry not in kept]
    return kept


def strip(folder: Path) -> None:
    """Drop the bulkiest debugging data. Stripping can break a wheel that has a .libs folder."""
    bulky = ["libpython*", "python3*/**/*.so", "blis/*.so", "spacy/**/*.so", "thinc/**/*.so"]
    files = [file for pattern in bulky for file in (folder / "_internal").glob(pattern)]
    subprocess.run(["strip", "--strip-debug", *files], check=True)


def _may_stand_at_the_top(entry: Entry) -> bool:
    name, _, kind = entry
    return kind == "EXTENSION" or bool(_CARRIED.match(name))


def _is_loaded_by_name(entry: Entry) -> bool:
    name, _, kind = entry
    return kind == "EXTENSION" or "/plugins/" in name or name.startswith("libpython")


def _needed(library: str) -> list[str]:
    headers = subprocess.check_output(["objdump", "--private-headers", library], text=True)
    return re.findall(r"NEEDED +(\S+)", headers)


def _without_gd(entry: Entry) -> Entry:
    name, _, kind = entry
    if "libgvplugin_gd" not in name:
        return entry
    empty = BUILD / Path(name).name
    source = PACKAGING / "linux/no_gd.c"
    subprocess.run(
        ["cc", "-shared", "-fPIC", f"-Wl,-soname,{empty.name}", "-o", empty, source], check=True
    )
    return name, str(empty), kind
