"""A game's tables as plain data, and a campaign's house rules: other values for some entries, by dotted path."""

import copy
import json
import tomllib
from collections.abc import Callable, Iterator, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Generic, TypeVar

from sw_console.i18n.translate import _

T = TypeVar("T")


@cache
def read_data(path: Path) -> dict[str, Any]:
    """Parse a shipped TOML file, once. Callers must not change the result."""
    return tomllib.loads(path.read_text(encoding="utf-8"))


def entries(data: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Yield each value that is not a table, by its dotted path."""
    for key, value in data.items():
        if isinstance(value, dict):
            yield from entries(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def overridden(data: dict[str, Any], house_rules: Mapping[str, Any]) -> dict[str, Any]:
    """Return a copy of the tables with the house rules applied."""
    data = copy.deepcopy(data)
    for path, value in house_rules.items():
        *tables, key = path.split(".")
        parent = data
        for name in tables:
            parent = parent.setdefault(name, {})
        parent[key] = value
    return data


class TableFile(Generic[T]):
    """A game's file of tables. `make` turns their plain data into what its rules read."""

    def __init__(self, path: Path, make: Callable[[dict[str, Any]], T]) -> None:
        self.entries = cache(lambda: dict(entries(read_data(path))))
        """The shipped value of each, by its dotted path."""
        self._shipped = cache(lambda: make(read_data(path)))
        self._overridden = lru_cache(16)(lambda rules: make(overridden(read_data(path), json.loads(rules))))

    def under(self, house_rules: Mapping[str, Any]) -> T:
        """Return the tables as these house rules change them."""
        return self._overridden(json.dumps(house_rules)) if house_rules else self._shipped()


def shaped_like(value: Any, model: Any, leaf: Callable[[Any, Any], Any]) -> Any:
    """Return the value if it is shaped like the model, or raise ValueError. `leaf` checks each word and number."""
    if isinstance(model, list):
        if not isinstance(value, list) or len(value) != len(model):
            raise ValueError(_("This must be a list of {count}.").format(count=len(model)))
        return [shaped_like(item, like, leaf) for item, like in zip(value, model, strict=True)]
    if isinstance(model, dict):
        if not isinstance(value, dict) or set(value) != set(model):
            raise ValueError(_("Each row must have the keys {keys}.").format(keys=", ".join(model)))
        return {key: shaped_like(value[key], like, leaf) for key, like in model.items()}
    return leaf(value, model)


def threshold_lookup(thresholds: Mapping[str, float], value: float) -> str | None:
    """Return the key with the highest threshold that the value meets."""
    met = [key for key, least in thresholds.items() if value >= least]
    return max(met, key=thresholds.__getitem__, default=None)
