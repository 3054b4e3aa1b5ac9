"""Plain data as TOML that a person would have written: short lists on a line, and a map as a block of rows."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

import tomli_w

WIDEST = 120
_UNFIT_FOR_A_BLOCK = re.compile("'''|[\x00-\x08\x0b-\x1f\x7f]")


@lru_cache(maxsize=1024)
def _key(name: str) -> str:
    return tomli_w.dumps({name: 0}).removesuffix(" = 0\n")


def inline_toml(value: Any) -> str:
    """Return a value on one line."""
    if isinstance(value, dict):
        pairs = ", ".join(f"{_key(name)} = {inline_toml(item)}" for name, item in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(inline_toml, value))}]"
    return tomli_w.dumps({"v": value})[len("v = ") : -1]


def _pair(name: str, value: Any) -> str:
    if isinstance(value, str) and "\n" in value and not _UNFIT_FOR_A_BLOCK.search(value) and value[-1] != "'":
        return f"{_key(name)} = '''\n{value}'''"
    line = f"{_key(name)} = {inline_toml(value)}"
    if isinstance(value, list | tuple) and len(line) > WIDEST:
        return "\n".join([f"{_key(name)} = [", *(f"  {inline_toml(item)}," for item in value), "]"])
    return line


def pair_toml(keys: Sequence[str], value: Any) -> str:
    """Return `key = value`, with a dotted key if there are several."""
    return "".join(f"{_key(each)}." for each in keys[:-1]) + _pair(keys[-1], value)


def _has_header(name: str, value: Any, path: tuple[str, ...]) -> bool:
    if isinstance(value, list | tuple):
        return not path and bool(value) and all(isinstance(item, dict) for item in value)
    if not (isinstance(value, dict) and value):
        return False
    nested = any(isinstance(item, dict) for item in value.values())
    return not path or nested or len(_pair(name, value)) > WIDEST


def _table(data: Mapping[str, Any], path: tuple[str, ...], header: str, notes: Mapping[str, str]) -> Iterator[str]:
    later = {name: value for name, value in data.items() if _has_header(name, value, path)}
    if header and (len(later) < len(data) or header.startswith("[[")):
        yield from ("", header)
    for name, value in data.items():
        if name not in later:
            yield from (f"# {line}" for line in notes.get(".".join((*path, name)), "").splitlines())
            yield _pair(name, value)
    for name, value in later.items():
        dotted = ".".join(map(_key, (*path, name)))
        for table in [value] if isinstance(value, dict) else value:
            yield from _table(table, (*path, name), f"[{dotted}]" if table is value else f"[[{dotted}]]", notes)


def readable_toml(data: Mapping[str, Any], notes: Mapping[str, str] = {}) -> str:
    """Return data as TOML, with multi-line text as a block. `notes` are comments above keys, by dotted path."""
    return "\n".join(_table(data, (), "", notes)).lstrip("\n") + "\n"


def table_toml(keys: Sequence[str], value: Mapping[str, Any] | list[Mapping[str, Any]]) -> str:
    """Return a table, or each of a list of tables, under its header."""
    dotted = ".".join(map(_key, keys))
    header, tables = (f"[[{dotted}]]", value) if isinstance(value, list) else (f"[{dotted}]", [value])
    return "\n".join(line for table in tables for line in _table(table, tuple(keys), header, {})).lstrip("\n") + "\n"
