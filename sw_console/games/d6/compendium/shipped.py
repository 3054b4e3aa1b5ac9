"""Reading the book's entries from `data/compendium`, a kind at a time and only when it is first wanted."""

from enum import Enum
from functools import cache
from types import NoneType
from typing import Any, get_args, get_origin

import attrs

from sw_console.engine.house_rules import read_data
from sw_console.engine.patch import StoredAsText, alternatives, field_types
from sw_console.games.d6.compendium.entry import Entry
from sw_console.games.d6.compendium.kinds import KINDS
from sw_console.games.d6.state.tables import DATA

FOLDER = DATA / "compendium"


def shipped_tables(kind: str) -> dict[str, dict[str, Any]]:
    """Return the plain data of each entry in `KIND.toml` and `KIND/*.toml`, whole, by its key.

    An entry that is `like` an earlier one takes from it all the keys that it lacks, except its aliases.
    """
    tables: dict[str, dict[str, Any]] = {}
    for path in (*FOLDER.glob(f"{kind}.toml"), *sorted(FOLDER.glob(f"{kind}/*.toml"))):
        for key, table in read_data(path).items():
            base: dict[str, Any] = tables[table["like"]] | {"aliases": []} if "like" in table else {}
            given = {name: value for name, value in table.items() if name != "like"}
            tables[key] = KINDS[kind].completed(key, base | given | {"key": key})
    return tables


@cache
def shipped_entries(kind: str) -> tuple[Entry, ...]:
    """Return the book's entries of one kind, in the order of their files."""
    return KINDS[kind].shipped() or tuple(built(table, KINDS[kind]) for table in shipped_tables(kind).values())


def built(value: Any, wanted: Any) -> Any:
    """Return plain data as the wanted type, without checking it.

    Rules read the compendium, and they have no `Reader`. The tests put the same data through one.
    """
    if value is None:
        return None
    wanted = next(each for each in alternatives(wanted) if each is not NoneType)
    if get_origin(wanted) is tuple:
        return tuple(built(item, get_args(wanted)[0]) for item in value)
    if get_origin(wanted) is dict:
        keys, items = get_args(wanted)
        return {built(key, keys): built(item, items) for key, item in value.items()}
    if issubclass(wanted, StoredAsText):
        return wanted.parse(str(value))
    if attrs.has(wanted):
        types = field_types(wanted)
        return wanted(**{name: built(item, types[name]) for name, item in value.items()})
    return wanted(value) if issubclass(wanted, Enum | float) else value
