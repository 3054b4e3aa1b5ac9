"""Frozen values that are quick to copy, and remember what is derived from them. Their classes have no slots."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

T = TypeVar("T")


def altered(value: T, /, **changes: Any) -> T:
    """As `attrs.evolve`, in a tenth of the time. It is not for a class with a `derived` value, which it would copy."""
    new = object.__new__(type(value))
    values = new.__dict__
    values.update(value.__dict__)
    count = len(values)
    values.update(changes)
    assert len(values) == count, changes
    return new


class derived(Generic[T]):
    """As `functools.cached_property`, without the lock that Python 3.11 takes for it."""

    def __init__(self, work_out: Callable[[Any], T]) -> None:
        self._work_out, self._name, self.__doc__ = work_out, work_out.__name__, work_out.__doc__

    def __get__(self, owner: object, kind: type | None = None) -> T:
        if owner is None:
            return self  # type: ignore[return-value]
        value = owner.__dict__[self._name] = self._work_out(owner)
        return value
