"""Read the JSON lines of a batch, and the fields of each row."""

import io
import json
import math
import re
import sys
from collections.abc import Iterator
from itertools import chain
from typing import Any

from copyfuse.errors import CopyfuseError

Row = dict[str, Any]


def read_lines(source: str) -> Iterator[tuple[int, str | bytes]]:
    """The lines of a file, or of standard input for "-", with their numbers. Blanks are skipped."""
    from copyfuse.formats.files import read_text

    lines = _arriving_lines() if source == "-" else _split(read_text(source))
    return ((number, line) for number, line in enumerate(lines, 1) if line.strip())


def _split(text: str) -> Iterator[str | bytes]:
    return io.StringIO(text, newline=None)  # str.splitlines would also split inside a sentence


def _arriving_lines() -> Iterator[str | bytes]:
    """Each line as soon as it comes, still undecoded, so that a bad one spoils no other."""
    from copyfuse.formats.files import read_text

    # Unlike sys.stdin, this reader can be left waiting in a thread when Python exits.
    stream = open(sys.stdin.fileno(), "rb", closefd=False)  # noqa: SIM115
    first = stream.readline()
    if json.detect_encoding(first).startswith("utf-8"):
        for line in chain([first], stream):
            yield from line.splitlines()
    else:  # UTF-16, whose lines cannot be found before it is decoded
        yield from _split(read_text(first + stream.read()))


def parse_row(line: str | bytes) -> Row:
    from copyfuse.formats.files import read_text

    text = read_text(line) if isinstance(line, bytes) else line
    try:
        row = json.loads(text.lstrip("\ufeff"), parse_constant=_finite, parse_float=_finite)
    except json.JSONDecodeError as error:
        raise CopyfuseError(f"This is not JSON: {error.msg} (column {error.pos + 1}).") from error
    except (ValueError, RecursionError) as error:
        raise CopyfuseError("This JSON is nested too deep, or has a huge number.") from error
    if not isinstance(row, dict):
        raise CopyfuseError('Each line must be one JSON object, such as {"id": 1, ...}.')
    return row


def _finite(number: str) -> float | None:
    """Data frames write NaN for an empty cell. It could not be written back as JSON."""
    return float(number) if math.isfinite(float(number)) else None


def text_in(row: Row, field: str) -> str:
    value = row.get(field)
    if not isinstance(value, str):
        raise CopyfuseError(f'The row needs "{field}", with text in quotes.')
    return value


def texts_in(row: Row, field: str) -> list[str]:
    value = row.get(field)
    if not isinstance(value, list) or not all(isinstance(text, str) for text in value):
        raise CopyfuseError(f'The row needs "{field}", a list such as ["First.", "Second."].')
    return value


def count_in(row: Row, field: str) -> int | None:
    """An optional whole number above 0. Spreadsheets and data frames write 20 as 20.0 or "20"."""
    value = row.get(field)
    if value is None:
        return None
    if isinstance(value, str) and re.fullmatch(r"[0-9]{1,9}", value):
        value = int(value)
    if type(value) not in {int, float} or value < 1 or value != int(value):
        raise CopyfuseError(f'"{field}" must be a whole number above 0, not {json.dumps(value)}.')
    return int(value)
