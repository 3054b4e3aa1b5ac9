"""Copying a frozen value with some of its fields changed."""

from collections.abc import Callable
from functools import cache
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

import attrs

T = TypeVar("T")


class _Fields(NamedTuple):
    values_of: Callable[[Any], tuple[Any, ...]]
    positions: dict[str, int]


@cache
def _positional_fields(cls: Any) -> _Fields | None:
    """Return a class's fields in the order of its constructor, or None unless it takes several, all by position."""
    fields = attrs.fields(cls)
    if len(fields) < 2 or any(each.kw_only or not each.init for each in fields):
        return None
    return _Fields(attrgetter(*(each.name for each in fields)), {each.alias: at for at, each in enumerate(fields)})


def fast_evolve(instance: T, /, **changes: Any) -> T:
    """Return what `attrs.evolve` does, several times as quickly for a class with many fields.

    It calls the constructor with positional arguments, since Python matches keywords in quadratic time. Prefer
    `attrs.evolve`, whose arguments mypy checks, wherever a simulation does not spend its time.
    """
    cls: Any = type(instance)
    fields = _positional_fields(cls)
    if fields is None:
        return attrs.evolve(instance, **changes)  # type: ignore[misc]
    values = list(fields.values_of(instance))
    for name, value in changes.items():
        if name not in fields.positions:
            raise TypeError(f"{cls.__name__} has no field {name!r}")
        values[fields.positions[name]] = value
    copy: T = cls(*values)
    return copy
