"""Positions one after another, each built from the last by reading only what its patch touched."""

import marshal
from collections.abc import Callable
from functools import cache
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

import attrs

from sw_console.core.plain import Written
from sw_console.core.state import Campaign
from sw_console.store.journal import CHECKPOINT_EVERY, StoredJournal, patch
from sw_console.store.lines import Record
from sw_console.store.position import is_outdated, read_position
from sw_console.store.reader import FileReader

Touched = dict[Any, "Touched | None"]
"""The paths of a patch, as a tree. None is a value that was replaced whole."""
_hints: Callable[[Any], dict[str, Any]] = cache(get_type_hints)


class _Unfit(Exception):
    """The change is more than can be read by itself."""


def _touch(tree: Touched, path: list[Any]) -> None:
    for key in path[:-1]:
        if (branch := tree.setdefault(key, {})) is None:
            return
        tree = branch
    tree[path[-1]] = None


def _copied(data: Any) -> Any:
    """A field of any type keeps the very lists that it is read from, and later patches change those in place."""
    return marshal.loads(marshal.dumps(data))


def _read(data: Any, kind: Any) -> Any:
    if kind is Any or (value := FileReader().read(_copied(data), kind, "")) is None:
        raise _Unfit
    return value


def _rebuilt(old: Any, data: Any, kind: Any, touched: Touched | None) -> Any:
    if get_origin(kind) in (Union, UnionType) and len(kinds := set(get_args(kind)) - {NoneType}) == 1:
        kind = kinds.pop()
    if touched is None or not isinstance(data, dict):
        return _read(data, kind)
    if isinstance(old, dict) and get_origin(kind) is dict:
        new, (keys, values) = dict(old), get_args(kind)
        for text, branch in touched.items():
            key = _read(text, keys)
            if text in data:
                new[key] = _rebuilt(old.get(key), data[text], values, branch)
            else:
                new.pop(key, None)
        return new
    if attrs.has(type(old)) and not isinstance(old, Written):
        hints, changes = _hints(type(old)), {}
        for name, branch in touched.items():
            if name not in hints or not (name in data or NoneType in get_args(hints[name])):
                raise _Unfit
            changes[name] = _rebuilt(getattr(old, name), data[name], hints[name], branch) if name in data else None
        return attrs.evolve(old, **changes)
    return _read(data, kind)


class Cursor:
    """What did not change is the same object in the next position, as it was in play."""

    def __init__(self, journal: StoredJournal) -> None:
        self._journal = journal
        self._number: int | None = None
        """None while the plain data and the position may disagree."""
        self._data: dict[str, Any] = {}
        self._campaign = journal.campaign
        self._outdated = False

    def go(self, number: int) -> tuple[Record, Campaign]:
        """An entry, whose patch is spent, and the position after it. Raises Lost or Unusable."""
        start, self._number = self._number, None
        if start is not None and 0 < number - start <= CHECKPOINT_EVERY // 2:
            record = self._advance(start, number)
        else:
            record = self._seek(number, self._data["scenes"] if start is not None else {})
        self._number = number
        return record, self._campaign

    def _seek(self, number: int, known: dict[str, Any]) -> Record:
        record = self._journal.record(number)
        self._data = self._journal.plain_position(record)
        scenes = self._data.get("scenes")
        self._read_all_but({id for id, old in known.items() if isinstance(scenes, dict) and scenes.get(id) == old})
        return record

    def _advance(self, start: int, number: int) -> Record:
        touched: Touched = {}
        for expected, record in zip(range(start + 1, number + 1), self._journal.lines.records(start + 1), strict=False):
            if record["entry"] != expected or "patch" not in record:
                break
            patch(self._data, record)
            for path, *_value in record["patch"]:
                _touch(touched, path)
            if expected == number:
                self._follow(touched)
                return record
        return self._seek(number, {})

    def _follow(self, touched: Touched) -> None:
        scenes = touched.get("scenes", {})
        try:
            if self._outdated or scenes is None or any(not each or "format" in each for each in scenes.values()):
                raise _Unfit
            self._campaign = _rebuilt(self._campaign, self._data, Campaign, touched)
            if self._campaign.current not in self._campaign.scenes:
                raise _Unfit
        except (_Unfit, NameError):  # a plugin's annotations may name what only a type checker imports
            self._read_all_but(set() if scenes is None else set(self._campaign.scenes) - set(scenes))

    def _read_all_but(self, unchanged: set[str]) -> None:
        data, old = self._data, {id: self._campaign.scenes[id] for id in unchanged}
        if isinstance(scenes := data.get("scenes"), dict):
            # Most scenes were left for good, so they are as in the last position, which is read already.
            last = self._journal.as_stored["scenes"] if self._journal.as_stored else {}
            old |= {
                id: self._journal.campaign.scenes[id] for id in last if id not in old and scenes.get(id) == last[id]
            }
            wanted = {id: scene for id, scene in scenes.items() if id not in old or id == data.get("current")}
            data = data | {"scenes": wanted}
        campaign = read_position(_copied(data), self._journal.path)
        every = {id: campaign.scenes.get(id) or old[id] for id in self._data["scenes"]}
        self._campaign, self._outdated = attrs.evolve(campaign, scenes=every), is_outdated(self._data)
