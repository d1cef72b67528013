"""Writing text into Markdown so that it stays text."""

import re

import pyromark

# Characters that Markdown would take for marks, anywhere and at the start of a line.
_MARKS = re.compile(r"[\\`*\[\]~|]|(?<![^\W_])_|_(?![^\W_])|<(?=\S)|&(?=#?\w+;)")
_LINE_MARKS = re.compile(r"(?m)^[ \t]*(?:[#>+=-]|\d+[.)](?=\s|$))")
# Most programs make a link of these, and would keep a backslash as part of it.
_ADDRESS = re.compile(
    r"""\b(?:(?:https?|ftp)://|www\.)[^\s<>]*[^\s<>.,;:!?*)\]"'”’]"""
    r"|(?<![\w.+-])[\w.+-]+@[a-z\d-]+(?:\.[a-z\d-]+)+",
    re.IGNORECASE,
)
_REST_OF_ADDRESS = re.compile(r"[^\s<>]*")


def escape_markdown(text: str) -> str:
    return _written(text, escapes(text, starts_line=True))


def escapes(text: str, *, starts_line: bool, before: str = "") -> dict[int, str]:
    """What to write for each character that cannot stand as it is. `text` follows `before`."""
    leading = (m for m in _LINE_MARKS.finditer(text) if m.start() or starts_line)
    marks = {m.end() - 1: "\\" + m[0][-1] for m in (*_MARKS.finditer(text), *leading)}
    if _ADDRESS.search(before.rpartition(" ")[2].rpartition("\n")[2]):
        rest = _REST_OF_ADDRESS.match(text)
        marks = {at: mark for at, mark in marks.items() if rest and at >= rest.end()}
    addresses = [m for m in _ADDRESS.finditer(text) if marks.keys() & range(*m.span())]
    bare = dict(marks)
    for address in addresses:
        for at in range(*address.span()):
            bare.pop(at, None)
    if not addresses or _words(_written(text, bare)) == _words(_written(text, marks)):
        return bare
    # Bare, "/_drafts_/" would be emphasis. Angle brackets need a scheme or an @.
    for address in (m for m in addresses if not m[0].lower().startswith("www.")):
        first, last = address.start(), address.end() - 1
        marks = {at: mark for at, mark in marks.items() if not first <= at <= last}
        marks |= {first: "<" + text[first], last: text[last] + ">"}
    return marks


def _written(text: str, marks: dict[int, str]) -> str:
    return "".join(marks.get(at, character) for at, character in enumerate(text))


def _words(markdown: str) -> str:
    return pyromark.html(markdown, options=pyromark.Options.ENABLE_STRIKETHROUGH)
