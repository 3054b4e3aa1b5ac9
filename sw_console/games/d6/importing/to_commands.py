"""Writing a template or an entry as commands, none longer than the longest line."""

import json
from collections.abc import Iterator
from typing import Any

from sw_console.engine.parsing.grammar import LONGEST_LINE
from sw_console.engine.scenarios.importer_api import CompendiumEntry

MORE = "+"
_ROOM = LONGEST_LINE - 100
_NOTES_AT_ONCE = 1_500


def extended(data: dict[str, Any], more: dict[str, Any]) -> dict[str, Any]:
    """Return a template's data with more added to its tables, lists and notes."""
    whole = dict(data)
    for key, value in more.items():
        old: Any = whole.get(key)
        if type(old) is type(value) and isinstance(value, dict | list | str):
            value = old | value if isinstance(value, dict) else old + value if key != "title" else value
        whole[key] = value
    return whole


def _written(data: dict[str, Any]) -> str:
    return json.dumps(data, ensure_ascii=False)


def _pieces(data: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Yield a template in small parts, the first of which is a whole template by itself."""
    long = ("skills", "weapons", "items", "gear", "notes")
    yield {key: value for key, value in data.items() if key not in long}
    yield from ({"skills": {name: dice}} for name, dice in data.get("skills", {}).items())
    yield from ({key: [each]} for key in ("weapons", "items", "gear") for each in data.get(key, ()))
    notes = data.get("notes", "")
    yield from ({"notes": notes[at : at + _NOTES_AT_ONCE]} for at in range(0, len(notes), _NOTES_AT_ONCE))


def template_commands(name: str, data: dict[str, Any]) -> list[str]:
    """Return the fewest `template` commands that give a campaign the template."""
    parts: list[dict[str, Any]] = [{}]
    for piece in _pieces(data):
        longer = extended(parts[-1], piece)
        parts[-1:] = [longer] if len(_written(longer)) < _ROOM else [parts[-1], piece]
    return [f"template {name} {MORE * bool(index)}{_written(part)}" for index, part in enumerate(parts)]


def _as_toml(value: Any) -> str:
    """Return a value as TOML writes it on one line."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {_as_toml(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_as_toml, value))}]"
    return json.dumps(value.replace('"', "'") if isinstance(value, str) else value, ensure_ascii=False)


def define_command(name: str, entry: CompendiumEntry) -> str:
    """Return the command that adds an entry to a campaign's compendium."""
    return f"define {entry.kind} {name} " + " ".join(f"{key}={_as_toml(value)}" for key, value in entry.data.items())
