"""Opening records in CSV, Excel, JSON or JSON lines, and finding the story of each."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path
from typing import Any

from copyfuse.errors import CopyfuseError
from copyfuse.formats.files import read_at_most, read_text
from copyfuse.formats.folders import list_stories, story_key
from copyfuse.formats.packages import OFFICE_BINARY_MAGIC, ZIP_MAGIC
from copyfuse.progress import Progress, unreported
from copyfuse.selection.objects import read_objects
from copyfuse.selection.records import Record, items_in, key_of
from copyfuse.selection.tables import read_csv, read_table
from copyfuse.selection.values import plain_value
from copyfuse.selection.workbooks import read_workbook
from copyfuse.text.document import READER_VERSION
from copyfuse.text.tokens import tidied

MAX_BYTES = 50_000_000

_TEXT_FIELDS = ("references", "text", "texts", "story", "article", "report", "body", "summary")
_ID_FIELDS = ("id", "recordid", "storyid", "slug")
_PROSE = 5  # words, in the longest cell of a column of stories

Row = dict[str, Any]


@dataclass(frozen=True)
class Archive:
    """Records that have a story, and a line for each thing that was left out."""

    records: tuple[Record, ...]
    skipped: tuple[str, ...] = ()


def read_records(path: str | Path, *, decimal: str | None = None) -> tuple[Record, ...]:
    """`decimal` is "." or ",", and is needed only if the file leaves it in doubt."""
    return load_records(read_within_limit(Path(path)), Path(path).name, decimal=decimal)


def load_records(
    data: bytes, name: str, *, decimal: str | None = None, reader_version: int = READER_VERSION
) -> tuple[Record, ...]:
    rows = _rows(data, name, decimal, reader_version)
    return _records(rows, name, _field(rows, _ID_FIELDS), _text_field(rows))


def read_archive(
    path: str | Path,
    texts: str | Path | None = None,
    *,
    id_column: str | None = None,
    text_column: str | None = None,
    decimal: str | None = None,
    progress: Progress = unreported,
) -> Archive:
    """The stories are in a column of the file, or in the folder `texts`, named after a column."""
    name = Path(path).name
    rows = _rows(read_within_limit(Path(path)), name, decimal)
    _refuse_wrapped(rows, name)
    id_field = _chosen(rows, id_column, name) or _field(rows, _ID_FIELDS)
    text_field = _chosen(rows, text_column, name) or _text_field(rows)
    skipped: list[str] = []
    if texts is not None:
        stories, skipped = list_stories(texts)
        id_field = id_field if id_column else _naming_field(rows, stories, name)
        records = _with_stories(
            _records(rows, name, id_field, text_field), stories, skipped, progress
        )
    elif text_field is None:
        raise CopyfuseError(
            f'{name} has no stories in it. Put them in a column headed "text", name their column '
            "(--text-column), or give their folder (--texts)."
        )
    else:
        records = _records(rows, name, id_field or _grouping_field(rows, text_field), text_field)
    skipped += [
        f"Record {record.id or number} has no story."
        for number, record in enumerate(records, 1)
        if not record.texts
    ]
    return Archive(tuple(record for record in records if record.texts), tuple(skipped))


def read_columns(path: str | Path) -> list[str]:
    return list(_fields(_rows(read_within_limit(Path(path)), Path(path).name, ".")).values())


def read_within_limit(path: Path) -> bytes:
    return read_at_most(path, MAX_BYTES, "Use a part of it.")


def _rows(
    data: bytes, name: str, decimal: str | None, reader_version: int = READER_VERSION
) -> list[Row]:
    if data.startswith(OFFICE_BINARY_MAGIC):
        raise CopyfuseError(
            f"{name} is an old-style workbook (.xls), or is locked with a password. "
            "Save it as .xlsx without one, or as CSV."
        )
    if data.startswith(ZIP_MAGIC):
        rows: list[Row] = list(read_table(read_workbook(data, name), name, decimal))
    else:
        text = read_text(data, name).rstrip("\x1a")
        if name.lower().endswith((".json", ".jsonl")) or re.match(r'\s*(\{\s*"|\[\s*\{)', text):
            rows = read_objects(text, name, decimal)
        else:
            rows = list(read_csv(text, name, decimal, reader_version))
    if not rows:
        raise CopyfuseError(f"{name} holds no records.")
    return rows


def _refuse_wrapped(rows: list[Row], name: str) -> None:
    """One object around all the records reads as a single record, with no story."""
    if len(rows) == 1 and not _text_field(rows):
        for value in rows[0].values():
            if any(isinstance(m, dict) for m in (value if isinstance(value, list) else [value])):
                raise CopyfuseError(
                    f"{name} is one object, so it reads as one record. Make it a list of the "
                    'records, or call their list "records".'
                )


def _fields(rows: list[Row]) -> dict[str, str]:
    return {key_of(field): field for row in rows for field in row}


def _field(rows: list[Row], keys: tuple[str, ...]) -> str | None:
    fields = _fields(rows)
    return next((key for key in keys if key in fields), None)


def _chosen(rows: list[Row], column: str | None, name: str) -> str | None:
    if column is not None and key_of(column) not in (fields := _fields(rows)):
        raise CopyfuseError(f'{name} has no "{column}". It has: {", ".join(fields.values())}.')
    return None if column is None else key_of(column)


def _cell(row: Row, key: str | None) -> Any:
    return next((value for field, value in row.items() if key_of(field) == key), None)


def _texts(row: Row, key: str | None) -> list[str]:
    value = _cell(row, key)
    members = value if isinstance(value, list) else [value]
    return [text for text in members if isinstance(text, str) and plain_value(text)]


def _story(row: Row, key: str | None) -> tuple[str, ...]:
    """The same for copies that differ only in their spaces."""
    return tuple(map(tidied, _texts(row, key)))


def _text_field(rows: list[Row]) -> str | None:
    for key in filter(_fields(rows).__contains__, _TEXT_FIELDS):
        if any(len(text.split()) >= _PROSE for row in rows for text in _texts(row, key)):
            return key
    return None


def _naming_field(rows: list[Row], stories: Collection[str], name: str) -> str:
    named = {
        key: len({story_key(plain_value(_cell(row, key))) for row in rows}.intersection(stories))
        for key in _fields(rows)
    }
    if not any(named.values()):
        raise CopyfuseError(
            f"No column of {name} holds the names of the stories' files. "
            'Name each file after its record, as "17.txt" for the id 17.'
        )
    return max(named, key=named.__getitem__)


def _grouping_field(rows: list[Row], text_field: str) -> str | None:
    """Where a game's story stands on just one of its rows, the column that says which game."""
    stories = [_story(row, text_field) for row in rows]
    for key in _fields(rows) if not all(stories) else ():
        values = [plain_value(_cell(row, key)).casefold() for row in rows]
        told = {(value, story) for value, story in zip(values, stories, strict=True) if story}
        with_story = {value for value, _ in told}
        others = [value for value, story in zip(values, stories, strict=True) if not story]
        if (
            all(values)
            and len(list(groupby(values))) == len(set(values))
            and len(told) == len(with_story) == len({story for _, story in told}) > 1
            and 2 * sum(value in with_story for value in others) > len(others)
        ):
            return key
    return None


def _records(
    rows: list[Row], name: str, id_field: str | None, text_field: str | None
) -> tuple[Record, ...]:
    """Rows with the same id, or with no id and the same story, are one record."""
    groups: dict[object, list[Row]] = {}
    for number, row in enumerate(rows):
        id = plain_value(_cell(row, id_field))
        groups.setdefault(id.casefold() or _story(row, text_field) or number, []).append(row)
    try:
        records = [_record(group, id_field, text_field) for group in groups.values()]
    except RecursionError as error:
        raise CopyfuseError(f"{name} is nested too deep.") from error
    if not any(record.items for record in records):
        raise CopyfuseError(f"{name} holds no records.")
    return tuple(record for record in records if record.items)


def _record(rows: list[Row], id_field: str | None, text_field: str | None) -> Record:
    def facts(row: Row) -> Any:
        if isinstance(inner := _cell(row, "record"), dict | list):
            return inner
        return {f: value for f, value in row.items() if key_of(f) not in (text_field, *_ID_FIELDS)}

    return Record(
        plain_value(_cell(rows[0], id_field)),
        tuple(dict.fromkeys(item for row in rows for item in items_in(facts(row)))),
        tuple({tidied(t): t for row in rows for t in _texts(row, text_field)}.values()),
    )


def _with_stories(
    records: tuple[Record, ...], stories: dict[str, Path], skipped: list[str], progress: Progress
) -> tuple[Record, ...]:
    from copyfuse.formats.documents import read_document

    paired = []
    for done, record in enumerate(records):
        progress("Reading the stories", done, len(records))
        try:
            if path := stories.pop(story_key(record.id), None):
                record = replace(record, texts=(*record.texts, read_document(path).text))
        except CopyfuseError as error:
            skipped.append(str(error))
        paired.append(record)
    skipped += [f"{path.name} has no record." for path in stories.values()]
    return tuple(paired)
