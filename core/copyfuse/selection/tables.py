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
from copyfuse.text.document import READER_VERSION

Line = tuple[int, list[str]]

_DELIMITERS = ",;\t|"
_SAMPLE = 40  # rows in which to find the delimiter and the headings
_DAY_ZERO = date(1899, 12, 30)
_TOTALS = {"total", "totals", "grandtotal", "subtotal", "sum"}
_SUMMARY = re.compile(
    r"(?:(?:grand|sub|team|season|overall|running|column|league)[ -]?)?"
    r"(?:totals?|sum|averages?|avg|mean|median)\.?"
    r"(?: ?\(.*\)| (?:of|for|per|all) .*)? ?:?",
    re.IGNORECASE,
)


class DecimalInDoubtError(CopyfuseError):
    """The table can be read once the editor has said what comes before its decimals."""


class StoredNumber(str):
    """A cell that a workbook holds as a number, so that its point is in no doubt."""


def read_csv(
    text: str, name: str, decimal: str | None, reader_version: int
) -> list[dict[str, str]]:
    text = re.sub(r'\A"?sep=."?(?=[\r\n])', "", text)  # a hint that Excel reads
    delimiter = max(_DELIMITERS, key=lambda mark: _regularity(text, mark))
    return read_table(_lines(text, delimiter, name), name, decimal, reader_version, delimiter)


def read_table(
    lines: list[Line],
    name: str,
    decimal: str | None = None,
    reader_version: int = READER_VERSION,
    delimiter: str | None = None,
) -> list[dict[str, str]]:
    """Each row's cells by heading. Numbers are made plain; other cells stay as typed."""
    top = _heading_line(lines, name)
    headings = lines[top][1]
    body = [line for line in lines[top + 1 :] if _is_data(line[1], headings, reader_version)]
    if body and _holds_units(body[0][1], [cells for _, cells in body[1:]]):
        del body[0]
    for number, cells in body:
        if any(cells[len(headings) :]):
            quoting = f"Put quotes around any cell with {delimiter!r} in it, or add the heading."
            raise CopyfuseError(
                f"Line {number} of {name} has {len(cells)} cells under {len(headings)} headings. "
                + (quoting if delimiter else "Add the heading.")
            )
    columns = {
        heading: [(number, cells[place] if place < len(cells) else "") for number, cells in body]
        for place, heading in enumerate(headings)
        if key_of(heading) and not heading.startswith("Unnamed: ")  # a data frame's row numbers
    }
    usual = _marks_typed([entry for column in columns.values() for entry in column])
    rows: list[dict[str, str]] = [{} for _ in body]
    for heading, column in columns.items():
        if _is_date(heading):
            column = [(number, _date_shown(cell)) for number, cell in column]
        marks = decimal or _marks_typed(column) or usual
        marks = marks or ("." if delimiter in (",", None) else ".,")
        for row, (number, cell) in zip(rows, column, strict=True):
            own = "." if isinstance(cell, StoredNumber) else marks
            readings = {read_number(cell, mark) for mark in own} - {None}
            if len(readings) > 1:
                raise DecimalInDoubtError(
                    f'Line {number} of {name} has {cell} under "{heading}", which could be '
                    f"{' or '.join(sorted(map(str, readings)))}. Say whether decimals follow a "
                    "point or a comma (--decimal)."
                )
            row[heading] = str(readings.pop()) if readings else cell
    return rows


def _marks_typed(cells: list[tuple[int, str]]) -> str:
    return decimal_marks(cell for _, cell in cells if not isinstance(cell, StoredNumber))


def _is_figure(cell: str) -> bool:
    return any(read_number(cell, mark) for mark in ".,")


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

    def heads_figures(at: int) -> bool:
        column = [row[at] for row in below[:_SAMPLE] if at < len(row) and plain_value(row[at])]
        return 2 * sum(map(_is_figure, column)) > len(column)

    filled = [at for at, cell in enumerate(cells) if plain_value(cell)]
    return all(not _is_figure(cells[at]) and heads_figures(at) for at in filled)


def _is_data(cells: list[str], headings: list[str], reader_version: int) -> bool:
    """Not a footnote, a total, an average or the headings over again."""
    filled = [cell for cell in cells if plain_value(cell)]
    if len(filled) < 2 or cells == headings:
        return False
    # A company may be called Total, and then has more to it than figures.
    words = [cell for cell in filled if cell.lower() != cell.upper()]
    if reader_version == 1:  # a session knows its record by its place among these rows
        return key_of(filled[0]) not in _TOTALS or words != filled[:1]
    labels = [word for word in words if not _is_figure(word)]
    return not (labels and labels[0] == filled[0] and all(map(_SUMMARY.fullmatch, labels)))
