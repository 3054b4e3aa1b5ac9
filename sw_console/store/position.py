"""A stored position back into a Campaign, migrated if it is old and refused if it is newer than this program."""

from typing import Any

from attrs import evolve

from sw_console.core.errors import Unusable
from sw_console.core.plugins import load_game
from sw_console.core.state import Campaign
from sw_console.core.words import _
from sw_console.store.reader import FileReader

FORMAT = 1
"""Of the journal, the snapshot and the campaign around its scenes. Each game numbers its own state."""


class TooNew(Unusable):
    def __init__(self, source: object, found: object, known: int) -> None:
        message = _("A newer sw-console wrote this (format {found}; this one reads up to {known}). Upgrade to open it.")
        super().__init__(source, message.format(found=found, known=known))


def is_outdated(data: dict[str, Any]) -> bool:
    return any(scene["format"] < load_game(scene["game"]).format for scene in data["scenes"].values())


def read_position(data: dict[str, Any], source: object) -> Campaign:
    """Raises Unusable."""
    reader = FileReader()
    campaign = reader.read(data, Campaign, "")
    if campaign is None:
        raise Unusable(source, *reader.faults)
    if campaign.current not in campaign.scenes:
        reader.fault("current", _("There is no scene with this id."))
    scenes = {}
    for id, scene in campaign.scenes.items():
        try:
            game = load_game(scene.game)
        except Unusable as error:
            raise Unusable(source, *error.faults) from None
        if scene.format > game.format:
            raise TooNew(source, scene.format, game.format)
        if scene.format < 1:
            reader.fault(f"scenes.{id}.format", _("Formats are numbered from 1."))
            continue
        state = scene.state
        for old in range(scene.format, game.format):
            state = game.migrate(state, old)
        scenes[id] = evolve(scene, format=game.format, state=reader.read(state, game.state_type, f"scenes.{id}.state"))
    if reader.faults:
        raise Unusable(source, *reader.faults)
    return evolve(campaign, scenes=scenes)
