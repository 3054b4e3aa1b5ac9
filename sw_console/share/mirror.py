"""A client's copy of its view, kept up by patches. What a patch leaves alone stays the same object."""

from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin

import attrs

from sw_console.core.errors import Unusable
from sw_console.core.plain import Change, apply_patch
from sw_console.core.plugins import load_game
from sw_console.core.state import Campaign, Scene
from sw_console.store.position import read_position
from sw_console.store.reader import FileReader

Touched = dict[Any, "Touched | None"]
"""The keys under which something changed. None marks a value that was replaced whole."""


def _touched(patch: list[Change]) -> Touched:
    root: Touched = {}
    for (*path, last), *_value in patch:
        node: Touched | None = root
        for key in path:
            node = node.setdefault(key, {}) if node is not None else None
        if node is not None:
            node[last] = None
    return root


def _required(kind: Any) -> Any:
    if get_origin(kind) in (Union, UnionType) and len(kinds := {*get_args(kind)} - {NoneType}) == 1:
        return kinds.pop()
    return kind


def _read(data: Any, kind: Any) -> Any:
    """From a copy, since a field of no fixed type would keep the data itself, which the next patch changes."""
    reader = FileReader()
    value = reader.read(_copied(data), kind, "")
    if reader.faults:
        raise Unusable("", *reader.faults)
    return value


def _rebuilt(old: Any, data: Any, kind: Any, touched: Touched | None) -> Any:
    if data is None:
        return None
    kind = _required(kind)
    if kind is Scene and (old is None or touched is None or "game" in touched):
        scene = _read(data, Scene)
        return attrs.evolve(scene, state=_read(scene.state, load_game(scene.game).state_type))
    if touched is not None and attrs.has(type(old)):
        kinds = {field.name: field.type for field in attrs.fields(attrs.resolve_types(type(old)))}
        kinds |= {"state": load_game(old.game).state_type} if kind is Scene else {}
        changes = {name: _rebuilt(getattr(old, name), data.get(name), kinds[name], touched[name]) for name in touched}
        return attrs.evolve(old, **changes)
    if touched is not None and get_origin(kind) is dict:
        key_kind, item_kind = get_args(kind)
        new = {key: item for key, item in old.items() if key in data}
        for key in (key for key in touched if key in data):
            new[_read(key, key_kind)] = _rebuilt(old.get(key), data[key], item_kind, touched[key])
        return new
    return _read(data, kind)


class Mirror:
    view: Campaign

    def __init__(self, data: dict[str, Any]) -> None:
        self._data = data
        self.view = read_position(_copied(data), "")

    def patch(self, patch: list[Change]) -> None:
        apply_patch(self._data, patch)
        if patch:
            self.view = _rebuilt(self.view, self._data, Campaign, _touched(patch))


def _copied(data: Any) -> Any:
    if isinstance(data, dict):
        return {key: _copied(item) for key, item in data.items()}
    return [_copied(item) for item in data] if isinstance(data, list) else data
