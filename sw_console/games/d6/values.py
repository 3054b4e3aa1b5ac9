"""Frozen values that are quick to define and to copy, and remember what is derived. Their classes have no slots."""

from collections.abc import Callable
from threading import RLock
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import attrs

T = TypeVar("T")
_MAKING = RLock()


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


class _Unmade:
    """Stands in a class for what attrs will put there."""

    def __init__(self, make: Callable[[], None], name: str) -> None:
        self._make, self._name = make, name

    def __get__(self, owner: object, kind: type | None = None) -> Any:
        self._make()
        return getattr(kind if owner is None else owner, self._name)


def _frozen_late(cls: type[T]) -> type[T]:
    """As `attrs.frozen`, but not until the class is first used. Making every command would be a fifth of start-up."""

    def make() -> None:
        with _MAKING:
            if isinstance(vars(cls)["__attrs_attrs__"], _Unmade):
                attrs.frozen(cls, slots=False, auto_detect=False)

    for name in ("__init__", "__attrs_attrs__"):
        setattr(cls, name, _Unmade(make, name))
    return cls


if TYPE_CHECKING:
    from attrs import frozen as frozen_late
else:
    frozen_late = _frozen_late

__all__ = ["altered", "derived", "frozen_late"]
