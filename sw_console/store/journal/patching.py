"""Applies a patch to a campaign, reading only what the patch touches. All else stays the same object."""

from collections import defaultdict
from collections.abc import Mapping
from types import NoneType
from typing import Any, get_args, get_origin

from sw_console.engine.errors import Fault, LoadError
from sw_console.engine.patch import Change, alternatives, apply_patch, field_types, plain, stored_fields, with_fields
from sw_console.engine.plugins import load_game
from sw_console.engine.state import Campaign, Party, Scene
from sw_console.i18n.translate import _
from sw_console.store.files.strict_reader import StrictReader, read_key
from sw_console.store.journal.position import read_party, read_scene

Steps = tuple[str | int, ...]
"""The path from the campaign to a value."""


def patched(campaign: Campaign, patch: list[Change]) -> Campaign:
    """Return the campaign after a patch that `diff` made, in the games' present formats.

    Raises LoadError if the patch does not fit, or gives a value that cannot be read.
    """
    if not patch:
        return campaign
    try:
        result: Campaign = _patched(campaign, Campaign, patch, ())
    except (LookupError, TypeError, ValueError) as error:
        raise LoadError("", f"{_('Its patch does not fit the position.')} ({error!r})") from error
    if result.current not in result.scenes:
        raise LoadError("", Fault("current", _("There is no scene with this id.")))
    return result


def _patched(old: Any, kind: Any, changes: list[Change], at: Steps) -> Any:
    """Return the value at a path after the changes to it, or within it."""
    if all(len(change[0]) > len(at) for change in changes):
        by_key = defaultdict(list)
        for change in changes:
            by_key[change[0][len(at)]].append(change)
        members = [each for each in alternatives(kind) if each is not NoneType]
        container = get_origin(members[0]) if len(members) == 1 else None
        if stored_fields(old.__class__) and _has_fields_for(old, by_key, at):
            return _patched_fields(old, by_key, at)
        if container in (dict, Mapping) and isinstance(old, dict):
            return _patched_dict(old, members[0], by_key, at)
        if container is tuple and get_args(members[0])[1:] == (...,):
            items = list(old)
            for index, own in by_key.items():
                items[index] = _patched(old[index], get_args(members[0])[0], own, (*at, index))
            return tuple(items)
    return _read_whole(old, kind, changes, at)


def _removes(changes: list[Change], at: Steps) -> bool:
    """Return whether the last of the changes removes the value at this path."""
    return len(changes[-1]) == 1 and len(changes[-1][0]) == len(at)


def _has_fields_for(old: Any, by_key: dict[Any, list[Change]], at: Steps) -> bool:
    """Return whether each change can be made to one field, with no need to read the whole object again."""
    fields = stored_fields(old.__class__) or {}
    if type(old) is Scene and ("game" in by_key or "format" in by_key):
        return False
    return all(
        name in fields and (fields[name].default is None or not _removes(own, (*at, name)))
        for name, own in by_key.items()
    )


def _patched_fields(old: Any, by_key: dict[Any, list[Change]], at: Steps) -> Any:
    kinds, changed = field_types(old.__class__), dict[str, Any]()
    for name, own in by_key.items():
        kind = load_game(old.game).state_type if type(old) is Scene and name == "state" else kinds.get(name, Any)
        changed[name] = None if _removes(own, (*at, name)) else _patched(getattr(old, name), kind, own, (*at, name))
    return with_fields(old, changed)


def _patched_dict(old: dict[Any, Any], kind: Any, by_key: dict[Any, list[Change]], at: Steps) -> dict[Any, Any]:
    new, (key_kind, item_kind) = dict(old), get_args(kind)
    for text, own in by_key.items():
        key = text if key_kind is str and text in old else read_key(text, key_kind)
        if _removes(own, (*at, text)):
            del new[key]
        else:
            new[key] = _patched(old.get(key), item_kind, own, (*at, text))
    return new


def _read_whole(old: Any, kind: Any, changes: list[Change], at: Steps) -> Any:
    """Return the value at a path by patching its plain data, and reading all of that."""
    is_replaced = len(changes[0][0]) == len(at)
    holder = {"value": None if is_replaced else plain(old)}
    apply_patch(holder, [[["value", *path[len(at) :]], *value] for path, *value in changes])
    reader, place = StrictReader(), ".".join(map(str, at))
    value = reader.read(holder["value"], kind, place)
    if reader.faults:
        raise LoadError("", *reader.faults)
    if isinstance(value, Campaign):
        scenes = {id: _with_state_read(scene, f"scenes.{id}") for id, scene in value.scenes.items()}
        return with_fields(value, {"scenes": scenes, "party": read_party(value.party, "")})
    if isinstance(value, Party):
        return read_party(value, "")
    if at in (("scenes",), ("party", "figures")) and isinstance(value, dict):
        return {id: _with_state_read(scene, f"scenes.{id}") for id, scene in value.items()}
    return _with_state_read(value, place) if isinstance(value, Scene) else value


def _with_state_read(scene: Scene, place: str) -> Scene:
    if scene.format < load_game(scene.game).format:  # later patches would not fit the migrated state
        raise ValueError(f"{place} is in an older format")
    return read_scene(scene, "", place)
