"""A profile as a JSON file. One from elsewhere is trusted with nothing."""

import json
import re
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

from copyfuse.errors import CopyfuseError
from copyfuse.formats.files import read_text, write_atomically
from copyfuse.formats.saved_json import refuse_newer
from copyfuse.learning.house.profile import MOST_LESSONS, MOST_RIVALS, Lesson, Profile, Rival
from copyfuse.learning.house.tastes import TASTES, Task
from copyfuse.text.style_sheet import NO_SHEET, POINTS, StyleSheet

FORMAT, VERSION = "copyfuse-profile", 2
MOST_BYTES = 16_000_000

_LARGEST_NUMBER = 10_000
_MARK = re.compile(r"[0-9a-f]{8}")


class _DamagedError(Exception):
    pass


def write_profile(profile: Profile, path: str | Path) -> None:
    has_sheet = profile.style != NO_SHEET
    head = {
        "format": FORMAT,
        # Version 2 adds only the sheet, so one without can still go to an older Copyfuse.
        "version": VERSION if has_sheet else 1,
        "name": profile.name,
        "changes": dict(sorted(profile.changes.items())),
        "trained": dict(sorted(profile.trained.items())),
        **({"style": asdict(profile.style)} if has_sheet else {}),
    }
    # The part that a person may read or edit is laid out, and each lesson takes one line.
    lessons = ",".join(f"\n  {json.dumps(_as_json(lesson))}" for lesson in profile.lessons)
    text = json.dumps(head, indent=1).removesuffix("\n}") + f',\n "lessons": [{lessons}]\n}}\n'
    write_atomically(path, text.encode())


def read_profile(path: str | Path) -> Profile:
    data = _read_json(Path(path))
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise CopyfuseError(f"{path} is not a Copyfuse profile.")
    version = data.get("version")
    if type(version) is int:
        refuse_newer(path, version, VERSION)
    try:
        _require(type(version) is int and version >= 1, "its version is unknown")
        name = data.get("name", Path(path).stem)
        _require(isinstance(name, str), "its name is not text")
        changes = _changes(data.get("changes"))
        lessons = _listed(data.get("lessons", []), MOST_LESSONS)
        # Without lessons the two are the same, so a change made by hand outlasts learning.
        trained = _changes(data.get("trained", {})) if lessons else changes
        style = _style(data.get("style", {}))
        return Profile(name, changes, trained, tuple(map(_lesson, lessons)), style)
    except _DamagedError as error:
        raise CopyfuseError(f"{path} cannot be used as a profile: {error}.") from error


def holds_a_profile(path: Path) -> bool:
    try:
        data = _read_json(path)
    except CopyfuseError:
        return False
    return isinstance(data, dict) and data.get("format") == FORMAT


def _read_json(path: Path) -> object:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise CopyfuseError(f"{path} could not be opened: {error.strerror}.") from error
    if len(data) > MOST_BYTES:
        raise CopyfuseError(f"{path} is over {MOST_BYTES // 10**6} MB, too large for a profile.")
    try:
        return json.loads(read_text(data))
    except json.JSONDecodeError as error:
        raise CopyfuseError(
            f"{path} is not a Copyfuse profile, or is damaged at line {error.lineno}."
        ) from error
    except (CopyfuseError, ValueError, RecursionError) as error:
        raise CopyfuseError(f"{path} is not a Copyfuse profile.") from error


def _as_json(lesson: Lesson) -> dict[str, Any]:
    rivals = [{"score": r.score, "tastes": r.tastes, "chosen": r.chosen} for r in lesson.rivals]
    return {"mark": lesson.mark, "task": lesson.task, "rivals": rivals}


def _style(data: Any) -> StyleSheet:
    def are_texts(value: object) -> bool:
        return isinstance(value, list) and all(isinstance(each, str) for each in value)

    damage = "its style sheet is damaged"
    _require(isinstance(data, dict) and data.keys() <= asdict(NO_SHEET).keys(), damage)
    points = {point: data.get(point, "") for point in POINTS}
    preferred, banned, accepted = (data.get(n, []) for n in ("preferred", "banned", "accepted"))
    _require(isinstance(preferred, list) and isinstance(banned, list), damage)
    _require(all(are_texts(pair) and len(pair) == 2 for pair in (*preferred, *banned)), damage)
    _require(are_texts(accepted) and are_texts([*points.values()]), damage)
    try:
        return StyleSheet(
            **points,
            preferred=tuple(map(tuple, preferred)),
            banned=tuple(map(tuple, banned)),
            accepted=tuple(accepted),
        )
    except CopyfuseError as error:
        raise _DamagedError(f"{damage}. {str(error).removesuffix('.')}") from error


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
        raise _DamagedError("a table of weights is missing")
    for name in data:
        if name not in TASTES:
            raise _DamagedError(f"it sets {name[:60]!r}, which no profile may change")
    return {name: _number(value, name) for name, value in data.items()}


def _number(value: Any, name: str) -> float:
    usable = type(value) in {int, float} and abs(value) <= _LARGEST_NUMBER  # which NaN is not
    _require(usable, f"“{name}” is not an ordinary number")
    return float(value)


def _lesson(data: Mapping[str, Any]) -> Lesson:
    mark, task = data.get("mark"), data.get("task")
    rivals = tuple(
        Rival(_number(r.get("score"), "score"), _by_taste(r.get("tastes")), r.get("chosen") is True)
        for r in _listed(data.get("rivals"), MOST_RIVALS)
    )
    known = isinstance(mark, str) and _MARK.fullmatch(mark) and task in tuple(Task)
    _require(known and any(rival.chosen for rival in rivals), "a lesson is damaged")
    return Lesson(str(mark), Task(str(task)), rivals)


def _listed(data: object, most: int) -> list[dict[str, Any]]:
    if isinstance(data, list) and len(data) <= most and all(isinstance(d, dict) for d in data):
        return data
    raise _DamagedError("its lessons are damaged, or too many")


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise _DamagedError(otherwise)
