"""Copying a frozen value with some of its fields changed."""

from collections.abc import Callable
from functools import cache, cached_property
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

import attrs

T = TypeVar("T")


class _Fields(NamedTuple):
    values_of: Callable[[Any], tuple[Any, ...]]
    positions: dict[str, int]
    cached_properties: tuple[str, ...] | None
    """Their names, or None unless `__init__` only puts the fields in `__dict__`."""


@cache
def _positional_fields(cls: Any) -> _Fields | None:
    """Return a class's fields in the order of its constructor, or None unless it takes several, all by position."""
    fields = attrs.fields(cls)
    if len(fields) < 2 or any(each.kw_only or not each.init for each in fields):
        return None
    positions = {each.alias: at for at, each in enumerate(fields)}
    return _Fields(attrgetter(*(each.name for each in fields)), positions, _cached_properties(cls))


def _cached_properties(cls: Any) -> tuple[str, ...] | None:
    """Return the names of a class's cached properties, or None unless `__init__` only puts fields in `__dict__`."""
    members = {name: member for each in cls.__mro__ for name, member in vars(each).items()}
    fields = attrs.fields(cls)
    has_hooks = members.keys() & {"__slots__", "__attrs_pre_init__", "__attrs_post_init__"}
    if has_hooks or any(each.converter or each.validator or each.alias != each.name for each in fields):
        return None
    return tuple(name for name, member in members.items() if isinstance(member, cached_property))


def fast_evolve(instance: T, /, **changes: Any) -> T:
    """Return what `attrs.evolve` does, several times as quickly for a class with many fields.

    Prefer `attrs.evolve`, whose arguments mypy checks, wherever a simulation does not spend its time.
    """
    return replaced(instance, changes)


def replaced(instance: T, changes: dict[str, Any]) -> T:
    """Return a copy with these fields changed, and with no cached property. Raises TypeError for an unknown field.

    If the constructor only stores the fields, it copies the instance's `__dict__`. Otherwise it calls the constructor
    with positional arguments, since Python matches keywords in quadratic time.
    """
    cls: Any = type(instance)
    if (fields := _positional_fields(cls)) is None:
        return attrs.evolve(instance, **changes)  # type: ignore[misc]
    values_of, positions, derived = fields
    copy: T
    if derived is not None:
        stored = instance.__dict__.copy()
        for name in derived:
            stored.pop(name, None)
        stored.update(changes)
        if len(stored) == len(positions):  # it holds nothing else, such as a cached hash or a misspelt field
            copy = object.__new__(cls)
            object.__setattr__(copy, "__dict__", stored)
            return copy
    values = list(values_of(instance))
    for name, value in changes.items():
        if name not in positions:
            raise TypeError(f"{cls.__name__} has no field {name!r}")
        values[positions[name]] = value
    copy = cls(*values)
    return copy
