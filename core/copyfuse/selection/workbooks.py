"""The table in an Excel workbook."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

from copyfuse.errors import CopyfuseError
from copyfuse.formats.packages import check_size, explaining_damage
from copyfuse.selection.tables import Line, StoredNumber
from copyfuse.selection.values import plain_value

_LITERALS = re.compile(r'"[^"]*"|\\.')  # in a number's format


def read_workbook(data: bytes, name: str) -> list[Line]:
    """The filled rows of the one visible sheet that holds a table."""
    damaged = f"{name} is damaged or is not an Excel workbook. Save it as .xlsx or as CSV."
    with explaining_damage(damaged), warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="openpyxl")  # about what it could not write back
        with zipfile.ZipFile(io.BytesIO(data)) as package:
            check_size(package, name)
        pairs = zip(_sheets(data, results=True), _sheets(data, results=False), strict=True)
        sheets = {sheet.title: list(_lines(sheet, formulas, name)) for sheet, formulas in pairs}
    tables = [title for title, lines in sheets.items() if _is_table(lines)]
    if len(tables) > 1:
        raise CopyfuseError(
            f"{name} has tables on {len(tables)} sheets: {', '.join(tables)}. "
            "Hide all but the one with the records, or save that one as CSV."
        )
    return sheets[tables[0]] if tables else []


def _sheets(data: bytes, *, results: bool) -> Iterator[Any]:
    from openpyxl import load_workbook  # slow to import, and seldom needed

    workbook = load_workbook(io.BytesIO(data), read_only=True, data_only=results, keep_links=False)
    sheets: list[Any] = workbook.worksheets
    for sheet in sheets:
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()  # some programs state too small a size
            yield sheet


def _lines(sheet: Any, formulas: Any, name: str) -> Iterator[Line]:
    for number, (row, written) in enumerate(zip(sheet.rows, formulas.rows, strict=True), 1):
        for cell, formula in zip(row, written, strict=True):
            if formula.data_type == "f" and cell.value is None and cell.data_type == "n":
                raise CopyfuseError(
                    f"Cell {formula.coordinate} of {name} has a formula that was never worked "
                    "out. Open the workbook in a spreadsheet, and save it again."
                )
        if any(cells := [_shown(cell) for cell in row]):
            yield number, cells


def _shown(cell: Any) -> str:
    match cell.value:
        case None:
            return ""
        case bool(value):
            return str(value)
        case int(value) | float(value):
            shape = _LITERALS.sub("", cell.number_format or "")
            if re.fullmatch("00+", shape) and value == int(value) >= 0:  # an id such as 007
                return f"{int(value):0{len(shape)}}"
            return StoredNumber(plain_value(float(value * 100) if "%" in shape else value))
        case datetime.datetime() as moment if moment.time() == datetime.time():
            return moment.date().isoformat()
        case value:
            return str(value).strip()


def _is_table(lines: list[Line]) -> bool:
    return sum(sum(map(bool, cells)) > 1 for _, cells in lines) > 1
