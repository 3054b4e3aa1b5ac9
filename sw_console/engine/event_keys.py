"""The declared keys of each type of event. Events are stored, so their types and keys last while their words change.

The shell and each game have a folder of TOML files, one for each topic, with up to three tables:

    [events]    type = ["key", ...]   the keys that an event or a question of this type may have
    [derived]   type = ["name", ...]  further placeholders of its phrases, which are worked out as it is worded
    [variants]  phrase = "type"       a phrase that is not named for the type that it words

Several files may list keys for one type. Only tests and the conformance suite read them.
"""

import tomllib
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple


class EventKeys(NamedTuple):
    """All that one folder declares."""

    events: Mapping[str, frozenset[str]]
    derived: Mapping[str, frozenset[str]]
    variants: Mapping[str, str]

    def event_fault(self, type: str, keys: Iterable[str]) -> str:
        """Return what is undeclared in an event or a question, or "" if nothing is."""
        if type not in self.events:
            return f"the event type {type} is not declared"
        unknown = sorted(set(keys) - self.events[type])
        return f"the event {type} has undeclared keys: {', '.join(unknown)}" if unknown else ""

    def phrase_fault(self, name: str, placeholders: Iterable[str]) -> str:
        """Return what is undeclared in the phrase of this name, or "" if nothing is."""
        type = self.variants.get(name, name)
        if type not in self.events:
            return f"the phrase {name} is for no declared event"
        unknown = sorted(set(placeholders) - self.events[type] - self.derived.get(type, frozenset()))
        return f"the phrase {name} has undeclared placeholders: {', '.join(unknown)}" if unknown else ""


@cache
def read_event_keys(folder: Path) -> EventKeys:
    """Return the declarations in all of a folder's TOML files. Raise ValueError, naming the file, for a bad one."""
    listed: dict[str, dict[str, frozenset[str]]] = {"events": {}, "derived": {}}
    variants: dict[str, str] = {}
    for path in sorted(folder.glob("*.toml")):
        try:
            tables = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        except ValueError as error:
            raise ValueError(f"{path}: {error}") from None
        for name, table in tables.items():
            if name not in (*listed, "variants") or not isinstance(table, dict):
                raise ValueError(f"{path}: {name} is not one of the tables [events], [derived] and [variants]")
            if name == "variants":
                variants |= table
                continue
            for type, keys in table.items():
                if not isinstance(keys, list) or not all(isinstance(key, str) for key in keys):
                    raise ValueError(f"{path}: {name}.{type} must be a list of keys")
                listed[name][type] = listed[name].get(type, frozenset()).union(keys)
    return EventKeys(listed["events"], listed["derived"], variants)
