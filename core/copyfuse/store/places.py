"""What session files are called, and where never-saved work is kept. Quick to import."""

import uuid
from pathlib import Path

import platformdirs

SUFFIX = ".copyfuse"


def recovery_folder() -> Path:
    return platformdirs.user_data_path("copyfuse", appauthor=False) / "recovery"


def new_recovery_path(folder: Path) -> Path:
    return folder / f"unsaved-{uuid.uuid4().hex[:8]}{SUFFIX}"
