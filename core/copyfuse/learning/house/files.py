"""A profile as a JSON file. One from elsewhere is trusted with nothing."""

import json
import re
from pathlib import Path
from typing import Any, TypeVar

from cattrs import override

from copyfuse.errors import CopyfuseError, explaining
from copyfuse.formats.files import write_atomically
from copyfuse.formats.own_files import JsonFormat, to_replace
from copyfuse.learning.house.profile import MOST_LESSONS, MOST_RIVALS, Lesson, Profile, Rival
from copyfuse.learning.house.tastes import TASTES
from copyfuse.store.saved_json import Codec
from copyfuse.text.style_sheet import NO_SHEET, StyleSheet

T = TypeVar("T")

_FORMAT = JsonFormat("copyfuse-profile", 2, "a Copyfuse profile", "Mend it, or choose another.")
MOST_BYTES = 16_000_000

_LARGEST_NUMBER = 10_000
_MARK = re.compile(r"[0-9a-f]{8}")


def write_profile(profile: Profile, path: str | Path) -> None:
    has_sheet = profile.style != NO_SHEET
    head = {
        "format": _FORMAT.tag,
        # Version 2 adds only the sheet, so one without can still go to an older Copyfuse.
        "version": _FORMAT.version if has_sheet else 1,
        "name": profile.name,
        "changes": dict(sorted(profile.changes.items())),
        "trained": dict(sorted(profile.trained.items())),
        **({"style": _codec.write(profile.style)} if has_sheet else {}),
    }
    # The part that a person may read or edit is laid out, and each lesson takes one line.
    lessons = ",".join(f"\n  {json.dumps(_codec.write(lesson))}" for lesson in profile.lessons)
    text = json.dumps(head, indent=1).removesuffix("\n}") + f',\n "lessons": [{lessons}]\n}}\n'
    write_atomically(path, text.encode())


def export_profile(profile: Profile, path: str | Path) -> None:
    to_replace(path, lambda old: _FORMAT.parse(_saved(old), old), "a profile")
    write_profile(profile, path)


def read_profile(path: str | Path) -> Profile:
    return _FORMAT.read(_saved(Path(path)), path, lambda data: _profile(data, Path(path).stem))


def _saved(path: Path) -> bytes:
    with explaining(f"{path} could not be opened"), path.open("rb") as file:
        data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise CopyfuseError(f"{path} is over {MOST_BYTES // 10**6} MB, too large for a profile.")
    return data


def _profile(data: dict[str, Any], stem: str) -> Profile:
    name = data.get("name", stem)
    _require(isinstance(name, str), "its name is not text")
    changes = _changes(data.get("changes"))
    lessons = _listed(data.get("lessons", []), MOST_LESSONS)
    # Without lessons the two are the same, so a change made by hand outlasts learning.
    trained = _changes(data.get("trained", {})) if lessons else changes
    style = _read(data.get("style", {}), StyleSheet, "its style sheet is damaged")
    return Profile(name, changes, trained, tuple(map(_lesson, lessons)), style)


def _changes(data: object) -> dict[str, float]:
    changes = _by_taste(data)
    for name, change in changes.items():
        taste = TASTES[name]
        _require(
            taste.least <= change <= taste.most,
            f"“{name}” must be between {taste.least:g} and {taste.most:g}",
        )
    return {name: change for name, change in changes.items() if change}


def _by_taste(data: object) -> dict[str, float]:
    if not isinstance(data, dict):
        raise ValueError("a table of weights is missing")
    for name in data:
        _require(name in TASTES, f"it sets {name[:60]!r}, which no profile may change")
    return {name: _number(value, name) for name, value in data.items()}


def _number(value: Any, name: str) -> float:
    usable = type(value) in {int, float} and abs(value) <= _LARGEST_NUMBER  # which NaN is not
    _require(usable, f"“{name}” is not an ordinary number")
    return float(value)


def _lesson(data: dict[str, Any]) -> Lesson:
    damage = "a lesson is damaged"
    _listed(data.get("rivals"), MOST_RIVALS)
    lesson = _read(data, Lesson, damage)
    _require(_MARK.fullmatch(lesson.mark) and any(own.chosen for own in lesson.rivals), damage)
    return lesson


def _read(data: object, kind: type[T], damage: str) -> T:
    try:
        return _codec.read(data, kind)
    except ValueError as error:
        raise ValueError(f"{damage}: {error}") from error


def _listed(data: object, most: int) -> list[dict[str, Any]]:
    if isinstance(data, list) and len(data) <= most and all(isinstance(d, dict) for d in data):
        return data
    raise ValueError("its lessons are damaged, or too many")


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise ValueError(otherwise)


_codec = Codec()
_codec.as_sparse_object(StyleSheet)
_codec.as_object(
    Rival,
    score=override(struct_hook=lambda own, _: _number(own, "score")),
    tastes=override(struct_hook=lambda own, _: _by_taste(own)),
)
