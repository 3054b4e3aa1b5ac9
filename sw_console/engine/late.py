"""Start-up is mostly imports, so what the first screen does not need is imported, or defined, on first use."""

import importlib
from collections.abc import Callable
from threading import RLock
from typing import TYPE_CHECKING, Any, TypeVar

import attrs

T = TypeVar("T")
_MAKING = RLock()


class Late:
    """Stands for a module. Import the real one under `TYPE_CHECKING`, by the same name."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, attribute: str) -> Any:
        found = vars(self)[attribute] = getattr(importlib.import_module(self._name), attribute)
        return found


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

__all__ = ["Late", "frozen_late"]
