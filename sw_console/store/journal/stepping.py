"""The position after the next entry, built from the one before, even where the journal is in an older format."""

import copy
from typing import Any, NamedTuple

from sw_console.engine.errors import LoadError
from sw_console.engine.patch import Change, apply_patch, diff, plain_key
from sw_console.engine.plugins import load_game
from sw_console.engine.state import Campaign
from sw_console.i18n.translate import _
from sw_console.store.journal.journal_file import Record
from sw_console.store.journal.migration import PlainPosition, current_format, migrate_campaign
from sw_console.store.journal.patching import patched
from sw_console.store.journal.position import migrate_state


class OldData(NamedTuple):
    """A position that needed migrating, at each stage. The journal's next patch fits only `stored`."""

    format: int
    stored: PlainPosition
    migrated: PlainPosition
    """After `migrate_campaign`."""
    current: PlainPosition
    """After each game's `migrate` too."""


class Position(NamedTuple):
    """A campaign, with what is needed to apply the journal's next patch to it."""

    campaign: Campaign
    old: OldData | None = None


def old_data(stored: PlainPosition, format: int, before: OldData | None = None) -> OldData:
    """Migrate a whole position. A scene that is as it was in `before` is not migrated again."""
    migrated, scenes = migrate_campaign(stored, format), {}
    for id, scene in migrated["scenes"].items():
        if before and before.migrated["scenes"].get(id) == scene:
            scenes[id] = before.current["scenes"][id]
        else:
            scenes[id] = _migrated_scene(scene)
    party = migrated.get("party", {})
    party = party | {"figures": {key: _migrated_scene(each) for key, each in party.get("figures", {}).items()}}
    return OldData(format, stored, migrated, migrated | {"scenes": scenes, "party": party})


def _migrated_scene(scene: dict[str, Any]) -> dict[str, Any]:
    game = load_game(scene["game"])
    state = migrate_state(game, scene["state"], scene["format"])
    return scene | {"format": max(game.format, scene["format"]), "state": state}


def _patched_copy(data: PlainPosition, patch: list[Change]) -> PlainPosition:
    """Return plain data after a patch. Only the tables and lists that lead to a change are copied."""
    data = dict(data)
    for change in patch:
        parent: Any = data
        for step in change[0][:-1]:
            key = plain_key(step) if isinstance(parent, dict) else step
            parent[key] = copy.copy(parent[key])
            parent = parent[key]
        apply_patch(data, [change])
    return data


def next_position(position: Position, record: Record) -> Position:
    """Return the position after an entry, given the one before it. Raises LoadError if its patch does not fit."""
    campaign, old = position
    if "patch" not in record or record["format"] != (old.format if old else current_format()):
        raise LoadError("", _("Its patch does not fit the position."))
    if old is None:
        return Position(patched(campaign, record["patch"]))
    try:
        new = old_data(_patched_copy(old.stored, record["patch"]), old.format, old)
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise LoadError("", _("Its patch does not fit the position.")) from error
    return Position(patched(campaign, diff(old.current, new.current)), new)
