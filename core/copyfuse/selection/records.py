"""A record, such as a box score, and the facts in it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from copyfuse.selection.values import plain_value
from copyfuse.text.tokens import tidied

_NAMING = {"name", "title"}
_LISTED_WORDS = 6
# Fullwidth forms. NFKC would also change the keys that saved rules have for "№" and "℃".
_NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}


@dataclass(frozen=True)
class Item:
    """One row, or one thing in a record: a player, the home team. `group` is the list or key that
    it stands under, or "" at the top. Values are as `plain_value` gives them."""

    group: str
    values: tuple[tuple[str, str], ...]  # a field that holds a list comes once for each value

    @cached_property
    def by_key(self) -> dict[str, str]:
        return {key_of(field): value for field, value in reversed(self.values)}


@dataclass(frozen=True)
class Record:
    """`id` is "" if the file gives none. `texts` are the stories published from the record."""

    id: str
    items: tuple[Item, ...]
    texts: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Fact:
    """`item` counts into `Record.items`, and `subject` is that item's name if it has one."""

    item: int
    subject: str
    group: str
    field: str  # as `key_of` gives it
    value: str
    heading: str  # the field as the file spells it


@lru_cache(maxsize=1 << 12)
def key_of(field: str) -> str:
    """The same for "Net profit", "NET_PROFIT" and "netProfit", on any keyboard."""
    typed = tidied(field).translate(_NARROW).casefold()
    return re.sub(r"[\W_]", "", typed.replace("%", "pct").replace("+/-", "plusminus"))


def heading_words(field: str) -> list[str]:
    return re.findall(r"[^\W_]+|%", re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", field).casefold())


def label_of(field: str) -> str:
    """As a sentence would have it. Units and apostrophes stay, as in "revenue ($m)"."""
    spaced = re.sub(
        r"(?<=[a-z]{2})(?=[A-Z][a-z])|_|(?<=\w)[-.](?=\w)|(?<=\w)(?=[(\[%])", " ", field
    )
    return " ".join(spaced.casefold().split()).strip("?:* ")


def items_in(data: Any, group: str = "") -> Iterator[Item]:
    """The items of a JSON value: an object, a list of them, or [subject, field, value] triples."""
    if isinstance(data, dict):
        values, inner = _flatten(data, "")
        if values:
            yield Item(group, tuple(values))
        for field, value in inner:
            yield from items_in(value, " ".join([group, *heading_words(field)]).strip())
    elif isinstance(data, list) and all(_is_triple(member) for member in data):
        subjects: dict[str, dict[str, list[str]]] = {}
        for triple in data:
            subject, field, value = (str(part).replace("_", " ") for part in triple)
            subjects.setdefault(subject, {}).setdefault(field, []).append(value)
        for subject, fields in subjects.items():
            yield from items_in({"name": subject, **fields}, group)
    elif isinstance(data, list):
        for member in data:
            yield from items_in(member, group)


def _is_triple(data: Any) -> bool:
    return isinstance(data, list) and len(data) == 3 and isinstance(data[1], str)


def _flatten(
    data: dict[str, Any], prefix: str
) -> tuple[list[tuple[str, str]], list[tuple[str, Any]]]:
    """An object's own values, and the things inside it. {"birth": {"year": 1967}} is a value,
    "birth year", but an inner object with a name is a thing of its own."""
    values: list[tuple[str, str]] = []
    inner: list[tuple[str, Any]] = []
    for key, value in data.items():
        field = f"{prefix} {key}".strip()
        members = value if isinstance(value, list) else [value]
        if isinstance(value, dict) and not any(
            _NAMING & set(heading_words(name)) for name in value
        ):
            own, things = _flatten(value, field)
            values += own
            inner += things
        elif any(isinstance(member, dict | list) for member in members):
            inner.append((field, value))
        elif key_of(field):
            values += [(field, plain) for member in members for plain in _values_in(member)]
    return values, inner


def _values_in(cell: Any) -> list[str]:
    """A table has no lists, so a cell holds one as "poet; judge". Prose has longer parts."""
    parts = cell.split(";") if isinstance(cell, str) else []
    is_list = parts[1:] and all(len(part.split()) <= _LISTED_WORDS for part in parts)
    is_list = is_list and not re.search(r"&#?\w+;", cell)  # "&amp;" parts nothing
    return list(filter(None, map(plain_value, parts if is_list else [cell])))
