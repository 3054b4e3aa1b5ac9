"""Reads a plain position into a Campaign. Each scene's state is migrated by its game, or refused if it is too new."""

import copy
from collections.abc import Mapping
from typing import Any

from attrs import evolve

from sw_console.engine.errors import Fault, LoadError
from sw_console.engine.game import Game
from sw_console.engine.plugins import load_game
from sw_console.engine.state import Campaign, Party, Scene
from sw_console.i18n.translate import _
from sw_console.store.files.strict_reader import StrictReader
from sw_console.store.journal.migration import PlainPosition, TooNew, current_format


def is_outdated(data: PlainPosition, format: int) -> bool:
    """Return whether a stored position, or a game's state in it, needs migrating."""
    scenes = [*data.get("scenes", {}).values(), *data.get("party", {}).get("figures", {}).values()]
    return format < current_format() or any(scene["format"] < load_game(scene["game"]).format for scene in scenes)


def migrate_state(game: Game[Any], state: Any, format: int) -> Any:
    """Return a scene's plain state in its game's present format. The game gets a copy, which it may change."""
    if format < game.format:
        state = copy.deepcopy(state)
    for old in range(format, game.format):
        state = game.migrate(state, old)
    return state


def read_scene(scene: Scene, source: object, place: str) -> Scene:
    """Return a scene whose state is still plain data with that state read, and migrated if old. Raises LoadError."""
    try:
        game = load_game(scene.game)
    except LoadError as error:
        raise LoadError(source, *error.faults) from None
    if scene.format > game.format:
        raise TooNew(source, scene.format, game.format)
    if scene.format < 1:
        raise LoadError(source, Fault(f"{place}.format", _("Formats are numbered from 1.")))
    reader = StrictReader()
    state = reader.read(migrate_state(game, scene.state, scene.format), game.state_type, f"{place}.state")
    if reader.faults:
        raise LoadError(source, *reader.faults)
    return evolve(scene, format=game.format, state=state)


def read_party(party: Party, source: object) -> Party:
    """Return the records with the state of each figure that is in no scene read. Raises LoadError."""
    figures = {key: read_scene(each, source, f"party.figures.{key}") for key, each in party.figures.items()}
    return evolve(party, figures=figures) if figures else party


def read_position(data: dict[str, Any], source: object, known: Mapping[str, Scene] = {}) -> Campaign:
    """Return the campaign that plain data in the current format holds. Raises LoadError.

    The data may be a part, such as a seat's view, so `migrate_campaign` is never run here. The scenes in `known`
    are\ntaken as they are.
    """
    reader = StrictReader()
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
    campaign = evolve(campaign, party=read_party(campaign.party, source))
    return evolve(campaign, scenes={id: scenes[id] for id in data["scenes"] if id in scenes} if known else scenes)
