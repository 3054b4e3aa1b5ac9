"""The rules' numbers, from `data/tables.toml` and a scenario's own."""

import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

from sw_console.engine.errors import Fault
from sw_console.engine.house_rules import TableFile, read_data, shaped_like
from sw_console.engine.parsing.choices import one_of
from sw_console.engine.scenarios.ranges import range_message
from sw_console.games.trafalgar.translation import _
from sw_console.i18n.text import folded, suggestion

FILE = Path(__file__).parents[1] / "data" / "tables.toml"
_HISTORICAL = ("historical", "historicas")
_SIGNED = ("push", "wind.shift")
_POSITIVE = (
    *("class", "battle", "wind.every", "sinking.zone_divisor", "check.pair", "fatigue", "sailing.turn", "repairs"),
)
_MOST = {"sail": 6, "push": 4, "attitude": 1, "sailing": 4, "band": 40, "gunnery": 10, "repairs": 10_000}
"""The limit in each table, or else 200. They keep the search for a helm, and a broadside's dice, small."""
_NEW_ROWS = (
    (re.compile(r"class\.[\w-]{1,24}\.(power|hull|decks|size)"), r"class.frigate.\1"),
    (re.compile(r"boarding\.[1-9][0-9]?:[1-9][0-9]?"), "boarding.1:1"),
)
"""An owner may add classes and ratios. Each is checked as the shipped entry that it is like."""

_TABLES = TableFile(FILE, dict)
shipped_entries, tables_with = _TABLES.entries, _TABLES.under


def shipped_set(name: str) -> dict[str, Any] | None:
    """Return the entries of the shipped set of tables with this name, or None if it is not the name of one."""
    return read_data(FILE.with_name("historical.toml")) if folded(name.strip()) in _HISTORICAL else None


def house_rule(path: str, value: Any) -> Any:
    """Return the value, tidied, if it has the shape of the one that it replaces. Raises ValueError."""
    known = shipped_entries()
    path = next((row.sub(like, path) for row, like in _NEW_ROWS if row.fullmatch(path)), path)
    if path not in known:
        raise ValueError(f"{_('The tables have no such entry.')} {suggestion(path, known)}")
    most = _MOST.get(path.partition(".")[0], 200)
    least = -most if path.startswith(_SIGNED) else int(path.startswith(_POSITIVE))

    def leaf(given: Any, model: Any) -> Any:
        if isinstance(model, str):
            return one_of(str(given), read_data(FILE)["band"] if path.startswith("reach") else known[path])
        if type(given) not in {int, type(model)} or not least <= given <= most:
            raise ValueError(range_message(least, most))
        return given

    return shaped_like(value, known[path], leaf)


def table_faults(house_rules: dict[str, Any]) -> Iterator[Fault]:
    """Yield the faults between entries that are each right by themselves."""
    tables, keys = tables_with(house_rules), list(read_data(FILE)["class"]["frigate"])
    for name, row in tables["class"].items():
        if set(row) != set(keys):
            yield Fault(f"class.{name}", _("Each row must have the keys {keys}.").format(keys=", ".join(keys)))
    for (_nearer, before), (name, row) in pairwise(tables["band"].items()):
        if row["to"] < before["to"]:
            yield Fault(f"band.{name}.to", _("A band cannot end nearer than the one before it."))
