"""Frozen state as plain data, and the one diff that says what changed in it."""

from enum import Enum
from functools import cache
from typing import Any, Self

import attrs

Change = list[Any]
"""`[path, value]` sets a value and `[path]` removes one. A path is a list of keys and indexes."""
_SHORT = 8
"""A list that is no longer is replaced whole."""


class Written:
    """A value that files hold as one string, such as a dice code. `str` writes it."""

    __slots__ = ()

    @classmethod
    def parse(cls, text: str) -> Self:
        """Raises ValueError, with words for the user."""
        raise NotImplementedError


@cache
def _field_names(cls: type) -> tuple[str, ...] | None:
    if issubclass(cls, Written) or not attrs.has(cls):
        return None
    return tuple(field.name for field in attrs.fields(cls))


def plain(value: Any) -> Any:
    """What JSON and TOML can hold. TOML has no null, so a field that is None is left out."""
    kind: type = type(value)
    if kind in (str, int, bool, float) or value is None:
        return value
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, Written):
        return str(value)
    if isinstance(value, dict):
        return {plain(key): plain(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    if (names := _field_names(kind)) is not None:
        return {name: plain(item) for name in names if (item := getattr(value, name)) is not None}
    raise TypeError(f"{kind.__name__} cannot be stored")


def _same_type(a: object, b: object) -> bool:
    return type(a) is type(b)


def diff(old: Any, new: Any, path: tuple[str | int, ...] = ()) -> list[Change]:
    """The patch that turns `plain(old)` into `plain(new)`. Shared objects are never looked into."""
    if old is new:
        return []
    if new is None:
        return [[list(path)]]
    kind: type = type(new)
    if not _same_type(old, new):
        return [[list(path), plain(new)]]
    patch: list[Change] = []
    if isinstance(new, dict):
        patch += [[[*path, plain(key)]] for key in old if key not in new]
        for key, item in new.items():
            if (before := old.get(key)) is not item:
                patch += diff(before, item, (*path, plain(key)))
    elif kind is tuple and len(old) == len(new) > _SHORT:
        for index, (before, item) in enumerate(zip(old, new, strict=True)):
            patch += diff(before, item, (*path, index))
    elif (names := _field_names(kind)) is not None:
        for name in names:
            if (before := getattr(old, name)) is not (item := getattr(new, name)):
                patch += diff(before, item, (*path, name))
    elif old != new:
        patch.append([list(path), plain(new)])
    return patch


def apply_patch(data: dict[str, Any], patch: list[Change]) -> None:
    """Change plain data in place."""
    for path, *value in patch:
        parent = data
        for key in path[:-1]:
            parent = parent[key]
        if value:
            parent[path[-1]] = value[0]
        else:
            del parent[path[-1]]
