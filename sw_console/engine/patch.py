"""Frozen state as plain data, and the one diff that says what changed in it."""

import json
from collections.abc import Mapping
from enum import Enum
from functools import cache, cached_property
from types import NoneType, UnionType
from typing import Any, Self, Union, get_args, get_origin, get_type_hints

import attrs

Change = list[Any]
"""`[path, value]` sets a value and `[path]` removes one. A path is a list of keys and indexes."""
_SCALARS = frozenset((str, int, bool, float, NoneType))
_SHORT = 8
"""A list that is no longer is replaced whole."""


class StoredAsText:
    """A value that files hold as one string, such as a dice code. `str` writes it."""

    __slots__ = ()

    @classmethod
    def parse(cls, text: str) -> Self:
        """Return the value that the text spells. Raise ValueError, with a message for the user, if it spells none."""
        raise NotImplementedError


class Shared:
    """A large frozen value that many owners hold alike, such as the sheet of a hundred figures of one template.

    It is turned into plain data once, and equal copies in a file are read once, as one object. A subclass has no slots.
    """

    @cached_property
    def stored_json(self) -> str:
        return json.dumps(_plain_fields(self))


@cache
def stored_fields(cls: type) -> "dict[str, attrs.Attribute[Any]] | None":
    """Return by name the fields that are stored, which are those that `__init__` takes. None if it has no fields."""
    if issubclass(cls, StoredAsText) or not attrs.has(cls):
        return None
    return {field.name: field for field in attrs.fields(cls) if field.init}


@cache
def field_types(cls: type) -> dict[str, Any]:
    """Return the annotation of each field. Raises NameError if one names what only a type checker imports."""
    return get_type_hints(cls)


def alternatives(kind: Any) -> tuple[Any, ...]:
    """Return the members of a union, or any other type alone."""
    return get_args(kind) if get_origin(kind) in (Union, UnionType) else (kind,)


def with_fields(value: Any, changes: Mapping[str, Any]) -> Any:
    """Return a copy with fields changed by name. `attrs.evolve` takes aliases, which differ for private fields."""
    kind: type = type(value)
    fields = stored_fields(kind) or {}
    return attrs.evolve(value, **{fields[name].alias or name: item for name, item in changes.items()})


@cache
def _writes_none(cls: type, name: str) -> bool:
    """Return whether None must be written out, because leaving the field out would mean its default."""
    default = attrs.fields_dict(cls)[name].default
    return default is not None and default is not attrs.NOTHING and NoneType in alternatives(field_types(cls).get(name))


def plain(value: Any) -> Any:
    """Return the value as JSON can hold it. A field that is None is left out, unless it has another default."""
    kind: type = type(value)
    if kind in _SCALARS:
        return value
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    if stored_fields(kind) is not None:
        return json.loads(value.stored_json) if isinstance(value, Shared) else _plain_fields(value)
    if isinstance(value, Enum):
        return plain(value.value)
    if isinstance(value, StoredAsText):
        return str(value)
    if isinstance(value, Mapping):
        return {plain_key(key): plain(item) for key, item in value.items()}
    if isinstance(value, frozenset | set):
        return sorted(map(plain, value), key=json.dumps)
    raise TypeError(f"{kind.__name__} cannot be stored")


def _plain_fields(value: Any) -> dict[str, Any]:
    kind: type = type(value)
    return {
        name: item if type(item) in _SCALARS else plain(item)
        for name in stored_fields(kind) or ()
        if (item := getattr(value, name)) is not None or _writes_none(kind, name)
    }


def plain_key(key: Any) -> str:
    """Return a dict's key as text, which is all that JSON and TOML allow. Any other key is written as its JSON."""
    data = plain(key)
    return data if isinstance(data, str) else json.dumps(data, separators=(",", ":"))


def diff(old: Any, new: Any, path: tuple[str | int, ...] = ()) -> list[Change]:
    """Return the patch that turns `plain(old)` into `plain(new)`. Shared objects are never looked into."""
    if old is new:
        return []
    kind: type = type(new)
    if type(old) is not type(new):
        return [[list(path), plain(new)]]
    if isinstance(new, dict):
        return _dict_diff(old, new, path)
    if kind is tuple and len(old) == len(new) > _SHORT:
        return [change for index, item in enumerate(new) for change in diff(old[index], item, (*path, index))]
    if (names := stored_fields(kind)) is None:
        return [] if old == new else [[list(path), plain(new)]]
    patch: list[Change] = []
    for name in names:
        if (before := getattr(old, name)) is not (item := getattr(new, name)):
            left_out = item is None and not _writes_none(kind, name)
            patch += [[[*path, name]]] if left_out else diff(before, item, (*path, name))
    return patch


def _dict_diff(old: dict[Any, Any], new: dict[Any, Any], path: tuple[str | int, ...]) -> list[Change]:
    patch: list[Change] = [[[*path, plain_key(key)]] for key in old if key not in new]
    for key, item in new.items():
        if key not in old:
            patch.append([[*path, plain_key(key)], plain(item)])
        elif old[key] is not item:
            patch += diff(old[key], item, (*path, plain_key(key)))
    return patch


def _key_in(parent: Any, key: Any) -> Any:
    """Return a step of a path as `parent` is indexed. A stored path may give a dict's key as a number."""
    return plain_key(key) if type(key) is not str and type(parent) is dict else key


def apply_patch(data: dict[str, Any], patch: list[Change]) -> None:
    """Change plain data in place."""
    for path, *value in patch:
        parent = data
        for key in path[:-1]:
            parent = parent[_key_in(parent, key)]
        if value:
            parent[_key_in(parent, path[-1])] = value[0]
        else:
            del parent[_key_in(parent, path[-1])]
