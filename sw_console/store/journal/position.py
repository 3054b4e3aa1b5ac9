"""A stored position back into a Campaign, migrated if it is old and refused if it is newer than this program."""

from collections.abc import Mapping
from typing import Any

from attrs import evolve

from sw_console.engine.errors import Fault, LoadError
from sw_console.engine.plugins import load_game
from sw_console.engine.state import Campaign, Scene
from sw_console.i18n.translate import _
from sw_console.store.files.strict_reader import FileReader

FORMAT = 1
"""Of the journal, the snapshot and the campaign around its scenes. Each game numbers its own state."""


class TooNew(LoadError):
    def __init__(self, source: object, found: object, known: int) -> None:
        message = _("A newer sw-console wrote this (format {found}; this one reads up to {known}). Upgrade to open it.")
        super().__init__(source, message.format(found=found, known=known))


def is_outdated(data: dict[str, Any]) -> bool:
    return any(scene["format"] < load_game(scene["game"]).format for scene in data["scenes"].values())


def read_scene(scene: Scene, source: object, place: str) -> Scene:
    """Return a scene whose state is still plain data with that state read, and migrated if old. Raises Unusable."""
    try:
        game = load_game(scene.game)
    except LoadError as error:
        raise LoadError(source, *error.faults) from None
    if scene.format > game.format:
        raise TooNew(source, scene.format, game.format)
    if scene.format < 1:
        raise LoadError(source, Fault(f"{place}.format", _("Formats are numbered from 1.")))
    reader, state = FileReader(), scene.state
    for old in range(scene.format, game.format):
        state = game.migrate(state, old)
    state = reader.read(state, game.state_type, f"{place}.state")
    if reader.faults:
        raise LoadError(source, *reader.faults)
    return evolve(scene, format=game.format, state=state)


def read_position(data: dict[str, Any], source: object, known: Mapping[str, Scene] = {}) -> Campaign:
    """Return the campaign that plain data holds. The scenes in `known` are taken as they are. Raises Unusable."""
    reader = FileReader()
    unread = data | {"scenes": {id: each for id, each in data["scenes"].items() if id not in known}} if known else data
    campaign = reader.read(unread, Campaign, "")
    if campaign is None:
        raise LoadError(source, *reader.faults)
    if campaign.current not in campaign.scenes and campaign.current not in known:
        reader.fault("current", _("There is no scene with this id."))
    scenes = dict(known)
    for id, scene in campaign.scenes.items():
        try:
            scenes[id] = read_scene(scene, source, f"scenes.{id}")
        except TooNew:
            raise
        except LoadError as error:
            reader.faults += [fault for fault in error.faults if fault not in reader.faults]
    if reader.faults:
        raise LoadError(source, *reader.faults)
    return evolve(campaign, scenes={id: scenes[id] for id in data["scenes"] if id in scenes} if known else scenes)
