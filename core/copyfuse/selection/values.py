"""One spelling for each value, however a spreadsheet wrote it."""

import math
import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache

from copyfuse.language.dates import dates_in
from copyfuse.language.figures import POWERS_OF_TEN

_BLANK = {"", "-", "–", "—", "n/a", "na", "n.a.", "#n/a", "nan", "null", "none", "\\n"}
_ERROR_CELL = re.compile(r"#(?:DIV/0|VALUE|REF|NAME|NUM|NULL)[!?]")
_YES_OR_NO = {"true": "yes", "yes": "yes", "false": "no", "no": "no"}
_PLAIN_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,29})(?:\.[0-9]+)?")
_DRESSED_NUMBER = re.compile(
    r"([-−+(]?)[$£€¥]? ?([-−]?)([.,]?[0-9][0-9.,'’ ]*?)([eE][-+]?[0-9]{1,2})? ?[%$£€¥]?([-)]?)"
)
_SCALED_NUMBER = re.compile(rf"(.*[0-9]) ?({'|'.join(POWERS_OF_TEN)})( ?[$£€¥]?\)?)", re.IGNORECASE)
_RAISED_FIGURES = re.compile("([⁰¹²³⁴-⁹⁺⁻₀-₉]+)")
_DIGITS = {
    ".": re.compile(r"(?:0|[1-9]\d*|[1-9]\d{0,2}(?:(?:,\d\d)*[,'’ ]\d{3})+)?(?:\.\d+)?"),
    ",": re.compile(r"(?:0|[1-9]\d*|[1-9]\d{0,2}(?:[.'’ ]\d{3})+)?(?:,\d+)?"),
}


def plain_value(value: object) -> str:
    """Numbers as "-1234.5", certain dates as "1967-03-14", "yes", "no", and "" for no value."""
    if isinstance(value, float):
        return _digits(Decimal(f"{value:.15g}")) if math.isfinite(value) else ""
    text = " ".join(_normalised(str(value)).replace("\u200b", "").split())
    if value is None or text.casefold() in _BLANK or _ERROR_CELL.fullmatch(text):
        return ""
    if len(days := dates_in(text)) == 1:
        return days[0].isoformat()
    return read_number(text, ".") or _YES_OR_NO.get(text.casefold(), text)


def _normalised(text: str) -> str:
    """But for raised figures, since 10⁶ is not 106."""
    parts = enumerate(_RAISED_FIGURES.split(text))
    return "".join(part if at % 2 else unicodedata.normalize("NFKC", part) for at, part in parts)


def read_number(text: str, decimal: str) -> str | None:
    """The number in "$1,200.50", "$12.5m", "12 %" or an accountant's "(3.2)"; None if not one."""
    if len(text) >= 40:
        return None
    text, power = " ".join(text.split()), 0
    # Without a currency, "100m" and "10k" may as well be races.
    if (scaled := _SCALED_NUMBER.fullmatch(text)) and (scaled[2][1:] or re.search("[$£€¥]", text)):
        text, power = scaled[1] + scaled[3], POWERS_OF_TEN[scaled[2].casefold()]
    match = _DRESSED_NUMBER.fullmatch(text)
    if not match or not _DIGITS[decimal].fullmatch(match[3]):
        return None
    digits = re.sub(rf"[^0-9{decimal}]", "", match[3]).replace(",", ".")
    number = Decimal(digits + (match[4] or "")).scaleb(power)
    return _digits(-number if (match[1] + match[2] + match[5]).strip("+") else number)


def decimal_marks(cells: Iterable[str]) -> str:
    """The marks that some cell must be using, as 3,5 does the comma."""
    found = set()
    for cell in set(cells):
        possible = [mark for mark in ".," if read_number(cell, mark)]
        if len(possible) == 1:
            found.add(possible[0])
    return "".join(sorted(found))


def _digits(number: Decimal) -> str:
    return f"{number.normalize() + 0:f}"


@lru_cache(maxsize=1 << 14)
def number_in(value: str) -> float | None:
    """Of a plain value."""
    return float(value) if _PLAIN_NUMBER.fullmatch(value) else None
