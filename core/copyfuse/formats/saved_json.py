"""Reading back the JSON files that Copyfuse saves, which an editor may have mended by hand."""

import json
from typing import Any, TypeVar

from copyfuse.errors import CopyfuseError

T = TypeVar("T")

# What building values from JSON of the wrong shape can raise.
DAMAGE = (AttributeError, KeyError, OverflowError, RecursionError, TypeError, ValueError)

_KINDS: dict[type, str] = {
    str: "text",
    int: "a whole number",
    bool: "true or false",
    list: "a list",
}


def checked(kind: type[T], value: Any) -> T:
    """Raises TypeError. Some programs write 3 as 3.0."""
    if kind is int and isinstance(value, float) and value.is_integer():
        value = int(value)
    if type(value) is not kind:
        raise TypeError(f"{json.dumps(value)} should be {_KINDS[kind]}")
    return value


def cause_of(damage: Exception) -> str:
    return f"{damage} is missing" if isinstance(damage, KeyError) else str(damage)


def refuse_newer(name: object, version: int, newest: int) -> None:
    if version > newest:
        raise CopyfuseError(f"{name} was made by a newer Copyfuse. Update Copyfuse to use it.")
