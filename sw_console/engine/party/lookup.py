"""Finding records: by id or name, by scene, and those of the party."""

from collections.abc import Mapping
from typing import Any

from sw_console.engine.command import Context
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.event import GM
from sw_console.engine.parsing.names import find, first_name, name_key
from sw_console.engine.party.keeper import Held, RecordKeeper
from sw_console.engine.plugins import load_game
from sw_console.engine.state import Campaign, Record, Standing
from sw_console.i18n.translate import _


class NeedsGathering(Refusal):
    """An argument means somebody who is not in the scene, so the Table should read the line again with them."""

    def __init__(self) -> None:
        super().__init__(Kind.UNKNOWN, _("Not all of them are in this scene."))


def keeper_of(game: str) -> RecordKeeper[Any]:
    """Return the keeper of a game that is known to have records."""
    keeper = load_game(game).record_keeper()
    assert keeper
    return keeper


def state_of(campaign: Campaign, record: Record) -> Any:
    """Return the state that holds a record's working figure."""
    return (campaign.party.figures[record.key] if record.scene is None else campaign.scenes[record.scene]).state


def held(campaign: Campaign, record: Record) -> Held:
    """Return a record with its working figure's state and side."""
    state = state_of(campaign, record)
    return Held(record, state, load_game(record.game).side_of(state, record.id) or "")


def name_of(campaign: Campaign, record: Record) -> str:
    return load_game(record.game).name_of(state_of(campaign, record), record.id)


def is_lost(campaign: Campaign, record: Record) -> bool:
    """Return whether a record's figure is dead or destroyed."""
    return keeper_of(record.game).is_lost(state_of(campaign, record), record.id)


def is_named(campaign: Campaign, record: Record) -> bool:
    """Return whether a record is of an individual: somebody who is or was in the party, or a named NPC."""
    if record.standing is not Standing.OUTSIDER:
        return True
    return keeper_of(record.game).is_named(state_of(campaign, record), record.id)


def is_on_party_side(campaign: Campaign, record: Record) -> bool:
    """Return whether a record's figure is in a scene, on a side that is the players' there."""
    return record.scene is not None and held(campaign, record).side in campaign.scenes[record.scene].party_sides


def latest_scene(campaign: Campaign, game: str) -> str | None:
    """Return the scene of this game that was entered last. It holds what the game keeps for the whole campaign."""
    if campaign.scene.game == game:
        return campaign.current
    visits = {id: scene.visit for id, scene in campaign.scenes.items() if scene.game == game and scene.visit}
    return max(visits, key=visits.__getitem__, default=None)


def members(campaign: Campaign, game: str) -> list[Record]:
    """Return the party in one game, in the order in which they first appeared."""
    return [record for record in campaign.party.members if record.game == game]


def by_handle(campaign: Campaign, game: str) -> dict[str, Record]:
    """Return a game's records by what commands call them.

    A bare id means its latest bearer. Earlier bearers add their number in order of appearance, as in `kessa.1`.
    """
    handles: dict[str, Record] = {}
    for id, bearers in campaign.party.bearers.items():
        own = [record for record in bearers if record.game == game]
        latest = max(reversed(own), key=lambda each: (each.scene == campaign.current, each.visit), default=None)
        handles |= {id if each is latest else f"{id}.{number}": each for number, each in enumerate(own, 1)}
    return handles


def members_first(handles: Mapping[str, Record]) -> dict[str, Record]:
    """Return records by handle, but with each id that the party has standing for its member, and not a namesake."""
    return dict(handles) | {record.id: record for record in handles.values() if record.is_member}


def titles(campaign: Campaign, handles: Mapping[str, Record]) -> dict[str, str]:
    """Return the name of each record by its handle."""
    return {handle: name_of(campaign, record) for handle, record in handles.items()}


def mentioned(line: str, names: Mapping[str, str]) -> list[str]:
    """Return the handles that a line holds, or whose names or first names it holds. The longest match is first."""
    words, lengths = f"-{name_key(line)}-", {}
    for handle, name in names.items():
        if found := [each for each in (name_key(handle), name_key(name), first_name(name)) if f"-{each}-" in words]:
            lengths[handle] = max(map(len, found))
    return sorted(lengths, key=lambda handle: -lengths[handle])


def waiting_scenes(campaign: Campaign) -> list[str]:
    """Return the other scenes in which some of the party wait to play on, the one that has waited longest first."""
    found = {
        record.scene
        for record in campaign.party.members
        if record.scene and record.scene != campaign.current and is_waiting(campaign, record)
    }
    return sorted(found, key=lambda id: campaign.scenes[id].visit)


def is_waiting(campaign: Campaign, record: Record) -> bool:
    """Return whether a member is somebody for whom a scene waits: alive, and more than a ship that was left parked."""
    keeper, state = keeper_of(record.game), state_of(campaign, record)
    return not (keeper.is_lost(state, record.id) or keeper.is_transport(state, record.id))


def party_ids(campaign: Campaign, *, here: bool = False) -> list[str]:
    """Return the ids of the party in the present scene's game.

    With `here`, return whoever is on the party's side in the present scene and has not retired.
    """
    scene = campaign.scene
    if not here:
        return [record.id for record in members(campaign, scene.game)]
    game, records = load_game(scene.game), campaign.party.in_scene(campaign.current)
    retired = {id for id, record in records.items() if record.standing is Standing.RETIRED}
    on_its_side = (id for id in game.members(scene.state) if game.side_of(scene.state, id) in scene.party_sides)
    return [id for id in on_its_side if id not in retired]


def whole_party(context: Context) -> list[str]:
    """Return the ids that the party's members have in this view. Raises NeedsGathering if some are elsewhere."""
    if context.gathering:
        return [id for id, guest in context.gathering.guests.items() if guest.record.is_member]
    party = members(context.campaign, context.game.name)
    if context.absent() or any(record.scene != context.campaign.current for record in party):
        raise NeedsGathering
    return [record.id for record in party] if context.seat == GM else party_ids(context.campaign, here=True)


def are_apart(context: Context, one: str, other: str) -> bool:
    """Return whether two figures of this view were gathered from different scenes."""
    guests = context.gathering.guests if context.gathering else {}
    return one in guests and other in guests and guests[one].record.scene != guests[other].record.scene


def require_gathered(text: str, context: Context) -> None:
    """Raise NeedsGathering if the text is the id, the name or the first name of a member who is not in this view."""
    names = {} if context.gathering else context.absent()
    if find(text, names, names) or name_key(text) in map(first_name, names.values()):
        raise NeedsGathering
