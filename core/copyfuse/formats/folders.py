"""The stories in a folder, by name."""

import os
import re
import unicodedata
from pathlib import Path

from copyfuse.errors import CopyfuseError
from copyfuse.formats import suffixes

_LITTER = {"thumbs.db", "desktop.ini", "__macosx"}


def story_key(name: str) -> str:
    """The same for "Bridge opens" and "bridge_opens"."""
    return re.sub(r"[\s_-]+", "-", unicodedata.normalize("NFC", name).casefold().strip())


def list_stories(folder: str | Path) -> tuple[dict[str, Path], list[str]]:
    """Files by the key of their path within the folder, less its suffix; and a line for each file
    that is left out. Hidden files and lock files are passed over in silence."""
    root = Path(folder)
    if not root.is_dir():
        raise CopyfuseError(f"{folder} is not a folder. Give the folder that holds the stories.")
    found: dict[str, list[Path]] = {}
    skipped: list[str] = []

    def unreadable(error: OSError) -> None:
        skipped.append(f"{error.filename} could not be opened: {error.strerror}.")

    for parent, folders, names in os.walk(root, onerror=unreadable):
        folders[:] = sorted(filter(is_seen, folders))
        for path in (Path(parent, name) for name in sorted(filter(is_seen, names))):
            if path.suffix.lower() in {*suffixes.READ, ""} and path.is_file():
                key = story_key(path.relative_to(root).with_suffix("").as_posix())
                found.setdefault(key, []).append(path)
            else:
                skipped.append(f"{path} is not a {suffixes.READ_NAMES} file.")
    skipped += [
        f"{' and '.join(map(str, paths))} have the same name. Keep one."
        for paths in found.values()
        if len(paths) > 1
    ]
    return {key: paths[0] for key, paths in found.items() if len(paths) == 1}, skipped


def is_seen(name: str) -> bool:
    return not name.startswith((".", "~$")) and name.lower() not in _LITTER
