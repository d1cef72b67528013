"""The objects of a JSON or JSON lines file."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from copyfuse.errors import CopyfuseError
from copyfuse.selection.values import decimal_marks, read_number

_SPACE = re.compile(r"[\s\ufeff]*")


def read_objects(text: str, name: str, decimal: str | None) -> list[dict[str, Any]]:
    values, place, decoder = [], 0, json.JSONDecoder(strict=False)
    try:
        while (space := _SPACE.match(text, place)) and space.end() < len(text):
            value, place = decoder.raw_decode(text, space.end())
            values.append(value)
    except json.JSONDecodeError as error:
        raise CopyfuseError(
            f"{name} is not JSON: {error.msg} (line {error.lineno}, column {error.colno})."
        ) from error
    except (ValueError, RecursionError) as error:
        raise CopyfuseError(f"{name} is nested too deep, or has a huge number.") from error
    match values:
        case [list() as members] | [{"records": list() as members}]:
            values = members
        case [{"data": list() as members}] if all(isinstance(row, dict) for row in members):
            values = members
    if not all(isinstance(row, dict) for row in values):
        raise CopyfuseError(f'Each record in {name} must be an object, such as {{"name": ...}}.')
    _read_decimal_commas(values, decimal)
    return values


def _read_decimal_commas(rows: list[dict[str, Any]], decimal: str | None) -> None:
    """JSON made from a spreadsheet has its figures as text, such as "12,5"."""
    columns: dict[str, list[dict[str, Any]]] = defaultdict(list)
    for holder, field in _places_of_text(rows):
        columns[field].append(holder)
    own = {field: decimal_marks(h[field] for h in column) for field, column in columns.items()}
    usual = "".join(set("".join(own.values())))
    for field, column in columns.items():
        if (decimal or own[field] or usual) == ",":
            for holder in column:
                holder[field] = read_number(holder[field], ",") or holder[field]


def _places_of_text(rows: list[dict[str, Any]]) -> Iterator[tuple[dict[str, Any], str]]:
    waiting: list[Any] = [rows]
    while waiting:
        if isinstance(value := waiting.pop(), list):
            waiting += value
        elif isinstance(value, dict):
            yield from ((value, field) for field in value if isinstance(value[field], str))
            waiting += value.values()
