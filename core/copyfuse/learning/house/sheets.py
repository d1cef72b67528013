"""A style sheet as a plain text file, which a desk can write by hand and pass round."""

import configparser
from collections.abc import Iterable, Mapping
from pathlib import Path

from copyfuse.errors import CopyfuseError
from copyfuse.formats.files import read_at_most, read_text, write_atomically
from copyfuse.formats.own_files import to_replace
from copyfuse.text.style_sheet import POINTS, StyleSheet
from copyfuse.text.tokens import tidied

SUFFIX = ".txt"
MOST_BYTES = 4_000_000

_STYLE = "style"
_LISTS = {
    "preferred": "One a line: what to avoid = what to write",
    "banned": "One a line. A reason may follow an equals sign",
    "accepted": "Spellings to let pass, one a line",
}


def read_sheet(path: str | Path) -> StyleSheet:
    data = read_at_most(Path(path), MOST_BYTES, "That is too large for a style sheet.")
    text = read_text(data, str(path))
    try:
        return sheet_from_text(text)
    except CopyfuseError as error:
        raise CopyfuseError(f"{path} cannot be used as a style sheet. {error}") from error


def write_sheet(sheet: StyleSheet, path: str | Path) -> None:
    to_replace(path, read_sheet, "a style sheet")
    write_atomically(path, sheet_as_text(sheet).encode())


def sheet_as_text(sheet: StyleSheet) -> str:
    lines = ["# A Copyfuse style sheet. A point left empty is up to each story.", "", "[style]"]
    for point, (_, options) in POINTS.items():
        lines += [f"# {' | '.join(options)}", f"{_spoken(point)} = {getattr(sheet, point)}".strip()]
    for name, text in lists_of(sheet).items():
        lines += ["", f"[{name}]", f"# {_LISTS[name]}", *text.splitlines()]
    return "\n".join(lines) + "\n"


def lists_of(sheet: StyleSheet) -> dict[str, str]:
    """Each list of words as its lines."""
    entries = (sheet.preferred, sheet.banned, [(word, "") for word in sheet.accepted])
    return {
        name: "\n".join(" = ".join(filter(None, entry)) for entry in own)
        for name, own in zip(_LISTS, entries, strict=True)
    }


def sheet_from_parts(points: Mapping[str, str], lists: Mapping[str, str]) -> StyleSheet:
    """`lists` are as `lists_of` gives them."""
    entries = {
        name: [line.partition("=")[::2] for line in lists[name].splitlines() if line.strip()]
        for name in _LISTS
    }
    return _sheet(points, entries)


def sheet_from_text(text: str) -> StyleSheet:
    parser = _Parser(
        allow_no_value=True,
        delimiters="=",
        comment_prefixes="#",
        strict=False,
        interpolation=None,
        default_section="",
    )
    # An indented line would be read as the rest of the one before.
    lines = (line.strip() for line in text.splitlines())
    try:
        parser.read_file(line.lower() if line.startswith("[") else line for line in lines)
    except configparser.MissingSectionHeaderError as error:
        raise CopyfuseError(f"Line {error.lineno} needs a heading, such as [style].") from error
    except configparser.ParsingError as error:
        raise CopyfuseError(f"Line {error.errors[0][0]} has nothing before its “=”.") from error
    known = [_STYLE, *_LISTS]
    if not parser.sections() or not set(parser.sections()) <= set(known):
        odd = next((f"has [{s[:40]}]" for s in parser.sections() if s not in known), "is empty")
        raise CopyfuseError(f"It {odd}. The headings are: [{'], ['.join(known)}].")
    entries = {
        name: [(key, value or "") for key, value in parser.items(name)] if name in parser else []
        for name in known
    }
    return _sheet(dict(_ruling(*entry) for entry in entries[_STYLE]), entries)


class _Parser(configparser.ConfigParser):
    def optionxform(self, optionstr: str) -> str:
        return optionstr  # capitals matter in a name


def _ruling(name: str, value: str) -> tuple[str, str]:
    point = "_".join(name.lower().split())
    if point not in POINTS:
        known = ", ".join(map(_spoken, POINTS))
        raise CopyfuseError(f"There is no point called “{name[:40]}”. Choose from: {known}.")
    value = tidied(value)
    return point, next((o for o in POINTS[point][1] if o.lower() == value.lower()), value)


def _sheet(
    points: Mapping[str, str], entries: Mapping[str, Iterable[tuple[str, str]]]
) -> StyleSheet:
    preferred, banned, accepted = (
        {tidied(words): tidied(other) for words, other in entries[name]} for name in _LISTS
    )
    if paired := [word for word, other in accepted.items() if other]:
        raise CopyfuseError(f"“{paired[0]}” has an “=”, so it belongs with the preferred words.")
    return StyleSheet(
        **points,
        preferred=tuple(preferred.items()),
        banned=tuple(banned.items()),
        accepted=tuple(accepted),
    )


def _spoken(point: str) -> str:
    return point.replace("_", " ")
