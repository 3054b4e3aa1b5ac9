"""The rules' numbers, from `data/tables.toml` and a scenario's own."""

import json
from functools import lru_cache
from pathlib import Path
from typing import Any

from sw_console.core.grammar import one_of
from sw_console.core.house import entries, overridden, read_data, shaped_like
from sw_console.core.words import _, suggestion

_FILE = Path(__file__).parent / "data" / "tables.toml"
_SIGNED = ("push", "wind.shift")
_POSITIVE = ("class", "game", "wind.every", "sinking.zone_divisor", "check.pair", "fatigue", "sailing.turn")
_MOST = {"sail": 4, "push": 2, "attitude": 1, "sailing": 2}
"""Every helm within an allowance is tried when one is looked for, so allowances must stay small."""


@lru_cache(maxsize=16)
def _overridden(house_rules: str) -> dict[str, Any]:
    return overridden(read_data(_FILE), json.loads(house_rules))


def tables_with(house_rules: dict[str, Any]) -> dict[str, Any]:
    return _overridden(json.dumps(house_rules)) if house_rules else read_data(_FILE)


def house_rule(path: str, value: Any) -> Any:
    """The value, tidied, if it has the shape of the one that it replaces. Raises ValueError."""
    shipped = read_data(_FILE)
    known = dict(entries(shipped))
    if path not in known:
        raise ValueError(f"{_('The tables have no such entry.')} {suggestion(path, known)}")
    most = _MOST.get(path.partition(".")[0], 200)
    least = -most if path.startswith(_SIGNED) else int(path.startswith(_POSITIVE))

    def leaf(given: Any, model: Any) -> Any:
        if isinstance(model, str):
            return one_of(str(given), shipped["band"] if path.startswith("reach") else known[path])
        if type(given) not in {int, type(model)} or not least <= given <= most:
            raise ValueError(_("This must be a number from {least} to {most}.").format(least=least, most=most))
        return given

    return shaped_like(value, known[path], leaf)
