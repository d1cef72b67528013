"""The rows of a table, as spreadsheets save them."""

import csv
import io
import re
from collections import Counter
from contextlib import suppress
from datetime import date, timedelta
from itertools import islice
from statistics import median_high

from copyfuse.errors import CopyfuseError
from copyfuse.selection.records import heading_words, key_of
from copyfuse.selection.values import decimal_marks, plain_value, read_number

Line = tuple[int, list[str]]

_DELIMITERS = ",;\t|"
_SAMPLE = 40  # rows in which to find the delimiter and the headings
_DAY_ZERO = date(1899, 12, 30)
_TOTALS = {"total", "totals", "grandtotal", "subtotal", "sum"}


class DecimalInDoubtError(CopyfuseError):
    """The table can be read once the editor has said what comes before its decimals."""


def read_table(text: str, name: str, decimal: str | None = None) -> list[dict[str, str]]:
    """Each row's cells by heading. Numbers are made plain; other cells stay as typed."""
    text = re.sub(r'\A"?sep=."?(?=[\r\n])', "", text)  # a hint that Excel reads
    delimiter = max(_DELIMITERS, key=lambda mark: _regularity(text, mark))
    lines = _lines(text, delimiter, name)
    top = _heading_line(lines, name)
    headings = lines[top][1]
    body = [line for line in lines[top + 1 :] if _is_data(line[1], headings)]
    if body and _holds_units(body[0][1], [cells for _, cells in body[1:]]):
        del body[0]
    for number, cells in body:
        if any(cells[len(headings) :]):
            raise CopyfuseError(
                f"Line {number} of {name} has {len(cells)} cells under {len(headings)} headings. "
                f"Put quotes around any cell with {delimiter!r} in it, or add the heading."
            )
    columns = {
        heading: [(number, cells[place] if place < len(cells) else "") for number, cells in body]
        for place, heading in enumerate(headings)
        if key_of(heading) and not heading.startswith("Unnamed: ")  # a data frame's row numbers
    }
    usual = decimal_marks(cell for column in columns.values() for _, cell in column)
    rows: list[dict[str, str]] = [{} for _ in body]
    for heading, column in columns.items():
        if _is_date(heading):
            column = [(number, _date_shown(cell)) for number, cell in column]
        marks = decimal or decimal_marks(cell for _, cell in column) or usual
        marks = marks or ("." if delimiter == "," else ".,")
        for row, (number, cell) in zip(rows, column, strict=True):
            readings = {read_number(cell, mark) for mark in marks} - {None}
            if len(readings) > 1:
                raise DecimalInDoubtError(
                    f'Line {number} of {name} has {cell} under "{heading}", which could be '
                    f"{' or '.join(sorted(map(str, readings)))}. Say whether decimals follow a "
                    "point or a comma (--decimal)."
                )
            row[heading] = str(readings.pop()) if readings else cell
    return rows


def _is_date(heading: str) -> bool:
    """A heading such as "Revenue to date" is not."""
    words = heading_words(heading)
    return "date" in words and "to" not in words


def _date_shown(cell: str) -> str:
    """A spreadsheet saves a date that has lost its format as a count of days."""
    if re.fullmatch(r"[1-7]\d{4}", cell):
        return (_DAY_ZERO + timedelta(int(cell))).isoformat()
    return cell


def _regularity(text: str, delimiter: str) -> tuple[int, int]:
    """How many rows the delimiter cuts to one width, and that width."""
    widths: Counter[int] = Counter()
    rows = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    with suppress(csv.Error):
        widths.update(len(row) for row in islice(filter(any, rows), _SAMPLE) if len(row) > 1)
    return max(((count, width) for width, count in widths.items()), default=(0, 0))


def _lines(text: str, delimiter: str, name: str) -> list[Line]:
    # Spaces after a closing quote are harmless, but a quote left open would swallow rows.
    text = re.sub(rf'(?<=[^\s"{re.escape(delimiter)}]") +(?=[\r\n]|\Z)', "", text)
    stream = io.StringIO(text, newline=None)
    reader = csv.reader(stream, delimiter=delimiter, skipinitialspace=True, strict=True)
    lines, start = [], 1
    try:
        for row in reader:
            if any(cells := [cell.strip() for cell in row]):
                lines.append((start, cells))
            start = reader.line_num + 1
    except csv.Error as error:
        raise CopyfuseError(
            f"The row at line {start} of {name} cannot be read ({error}). Look for a stray "
            "quotation mark, or save it again from the spreadsheet as CSV."
        ) from error
    return lines


def _heading_line(lines: list[Line], name: str) -> int:
    """The first row about as full as the table, below any title and notes."""
    filled = [sum(map(bool, cells)) for _, cells in lines[:_SAMPLE]]
    if max(filled, default=0) < 2:
        raise CopyfuseError(f"{name} holds no table. It needs a row of headings, then the rows.")
    usual = median_high(count for count in filled if count > 1)
    top = next(at for at, count in enumerate(filled) if count > max(1, 0.7 * usual))
    number, cells = lines[top]
    if any(read_number(cell, ".") and not re.fullmatch(r"\d{4}|\d", cell) for cell in cells):
        raise CopyfuseError(
            f"{name} has no headings: line {number} holds figures. Add a row naming each column."
        )
    for key, count in Counter(filter(None, map(key_of, cells))).items():
        if count > 1:
            raise CopyfuseError(
                f'Line {number} of {name} heads {count} columns "{key}". Give each its own name.'
            )
    return top


def _holds_units(cells: list[str], below: list[list[str]]) -> bool:
    """A second row of headings, such as "$m" and "%", has only words, and only over figures."""

    def is_figure(cell: str) -> bool:
        return any(read_number(cell, mark) for mark in ".,")

    def heads_figures(at: int) -> bool:
        column = [row[at] for row in below[:_SAMPLE] if at < len(row) and plain_value(row[at])]
        return 2 * sum(map(is_figure, column)) > len(column)

    filled = [at for at, cell in enumerate(cells) if plain_value(cell)]
    return all(not is_figure(cells[at]) and heads_figures(at) for at in filled)


def _is_data(cells: list[str], headings: list[str]) -> bool:
    """Not a footnote, a total or the headings over again."""
    filled = [cell for cell in cells if plain_value(cell)]
    if len(filled) < 2 or cells == headings:
        return False
    # A company may be called Total, and then has more to it than figures.
    return key_of(filled[0]) not in _TOTALS or any(c.lower() != c.upper() for c in filled[1:])
