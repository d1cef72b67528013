"""Values as plain JSON and back.

An editor may have mended a file by hand, so reading guesses nothing, and says where a fault is.
"""

import json
from collections.abc import Callable, Collection
from dataclasses import fields, is_dataclass
from enum import StrEnum
from typing import Any, TypeVar, get_args, get_origin

from cattrs import BaseValidationError, Converter, ForbiddenExtraKeysError, transform_error
from cattrs.cols import list_structure_factory, mapping_structure_factory
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn

T = TypeVar("T")
Json = Any

_KINDS: dict[type, str] = {
    str: "text",
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    bytes: "a file’s bytes",
    list: "a list",
    dict: "a table of names and values",
}
_LONGEST_QUOTE = 60


class Codec:
    """A dataclass is an object with all its fields, unless it is given another shape.

    Give shapes from the inside out: each is built from those that are known by then.
    """

    def __init__(self) -> None:
        self._converter = converter = Converter(
            unstruct_collection_overrides={
                tuple: list,
                frozenset: lambda members: sorted(members, key=repr),
            }
        )
        # Left to itself, cattrs would take any value for text, and text for a list of letters.
        for kind in (int, float, bool, bytes):
            converter.register_structure_hook(kind, lambda value, kind: _checked(kind, value))
        converter.register_structure_hook(str, lambda value, kind: kind(_checked(str, value)))
        converter.register_unstructure_hook(StrEnum, str)
        converter.register_structure_hook_factory(_is_collection, self._collection_reader)
        converter.register_structure_hook_factory(is_dataclass, self._object_reader)

    def write(self, value: object, kind: Any = None) -> Json:
        return self._converter.unstructure(value, kind)

    def read(self, data: Json, kind: type[T]) -> T:
        """Raises ValueError, which names the first fault."""
        try:
            return self._converter.structure(data, kind)
        except BaseValidationError as error:
            cause, _, place = transform_error(error, "", _cause_of)[0].rpartition(" @ ")
            raise ValueError(f"{cause} (at {place.lstrip('.')})" if place else cause) from error
        except (OverflowError, RecursionError) as error:
            raise ValueError(error) from error

    def shape(
        self, kind: type[T], read: Callable[[Json], T], write: Callable[[T], Json] | None = None
    ) -> None:
        self._converter.register_structure_hook(kind, lambda data, _kind: read(data))
        if write:
            self._converter.register_unstructure_hook(kind, write)

    def as_object(
        self,
        kind: type[T],
        *,
        optional: Collection[str] = (),
        then: Callable[[T], T] = lambda value: value,
        **overrides: Any,
    ) -> None:
        """`then` may mend the value, or refuse it. `overrides` are cattrs's own, by field."""
        read = self._object_reader(kind, optional=optional, **overrides)
        write = make_dict_unstructure_fn(kind, self._converter, **overrides)
        self.shape(kind, lambda data: then(read(data, kind)), write)

    def as_sparse_object(self, kind: type[T]) -> None:
        """Fields may be left out, so a misspelt one is refused."""
        read = self._object_reader(kind, optional=_names(kind), _cattrs_forbid_extra_keys=True)
        self._converter.register_structure_hook(kind, read)

    def as_list(self, kind: type[T], *order: str) -> None:
        """Its fields' values, in their own order unless given another."""
        names = order or _names(kind)
        read = make_dict_structure_fn(kind, self._converter)
        write = make_dict_unstructure_fn(kind, self._converter)
        self.shape(
            kind,
            lambda data: read(dict(zip(names, _checked(list, data), strict=True)), kind),
            lambda value: list(map(write(value).get, names)),
        )

    def _collection_reader(self, kind: Any) -> Callable[[Json, Any], Any]:
        origin, members = get_origin(kind), get_args(kind)
        if origin is dict:
            read_table = mapping_structure_factory(kind, self._converter)
            return lambda data, _kind: read_table(_checked(dict, data), kind)
        read = list_structure_factory(kind, self._converter)
        size = len(members) if origin is tuple and ... not in members else None

        def read_list(data: Json, _kind: Any) -> Any:
            _checked(list, data)
            if size and len(data) != size:
                raise ValueError(f"{_quoted(data)} should be a list of {size}")
            return origin(read(data, kind))

        return read_list

    def _object_reader(
        self, kind: type[T], *, optional: Collection[str] = (), **overrides: Any
    ) -> Callable[[Json, Any], T]:
        read = make_dict_structure_fn(kind, self._converter, **overrides)
        needed = [name for name in _names(kind) if name not in optional]
        keys = [getattr(overrides.get(name), "rename", None) or name for name in needed]

        def read_whole(data: Json, _kind: Any) -> T:
            _checked(dict, data)
            for key in keys:
                if key not in data:
                    raise ValueError(f"“{key}” is missing")
            return read(data, kind)

        return read_whole


def _checked(kind: type[T], value: Any) -> T:
    """Some programs write 3 as 3.0, and others 3.0 as 3."""
    if kind is int and type(value) is float and int(value) == value:
        value = int(value)
    elif kind is float and type(value) is int:
        value = float(value)
    if type(value) is not kind:
        raise ValueError(f"{_quoted(value)} should be {_KINDS[kind]}")
    return value


def _quoted(value: object) -> str:
    text = json.dumps(value, default=repr)
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}…"


def _cause_of(error: BaseException, _kind: type | None) -> str:
    if isinstance(error, ForbiddenExtraKeysError):
        return f"{_quoted(min(error.extra_fields))} is unknown"
    return str(error).removesuffix(".")


def _is_collection(kind: Any) -> bool:
    """Of members that are all of one kind."""
    origin = get_origin(kind)
    return origin is dict or (origin in (tuple, frozenset) and len({*get_args(kind)} - {...}) == 1)


def _names(kind: Any) -> list[str]:
    return [field.name for field in fields(kind)]
