"""What the files of profiles, rules, style sheets and mined pairs have in common."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from copyfuse.errors import CopyfuseError
from copyfuse.formats.files import read_text

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class JsonFormat:
    """An object that names its format and its version."""

    tag: str
    version: int
    noun: str  # such as "a file of rules"
    advice: str

    def parse(self, saved: bytes, name: str | Path) -> dict[str, Any]:
        try:
            data = json.loads(read_text(saved, "It"))
        except CopyfuseError as error:
            raise CopyfuseError(f"{name} is not {self.noun}. {error}") from error
        except (ValueError, RecursionError) as error:
            where = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
            message = f"{name} is not {self.noun}, or is damaged{where}. {self.advice}"
            raise CopyfuseError(message) from error
        if not isinstance(data, dict) or data.get("format") != self.tag:
            raise CopyfuseError(f"{name} is not {self.noun}. {self.advice}")
        return data

    def read(self, saved: bytes, name: str | Path, convert: Callable[[dict[str, Any]], T]) -> T:
        """`convert` raises ValueError at a fault."""
        data = self.parse(saved, name)
        version: Any = data.get("version")
        if type(version) in {int, float} and version > self.version:
            raise CopyfuseError(f"{name} was made by a newer Copyfuse. Update Copyfuse to use it.")
        try:
            if version not in range(1, self.version + 1):
                typed = json.dumps(version)[:40]
                raise ValueError(f"its version is unknown ({typed} should be a whole number)")
            return convert(data)
        except ValueError as error:
            raise CopyfuseError(f"{name} is damaged: {error}. {self.advice}") from error


def to_replace(path: str | Path, read: Callable[[Path], T], noun: str) -> T | None:
    """What saving there would replace. A slip in the name must not cost a story."""
    if not Path(path).is_file() or not Path(path).stat().st_size:
        return None
    try:
        return read(Path(path))
    except CopyfuseError as error:
        message = f"{path} holds something other than {noun}. Choose another name."
        raise CopyfuseError(message) from error
