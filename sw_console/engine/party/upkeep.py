"""Keeps the records true to the present scene: figures arrive, are removed, and change sides."""

from collections.abc import Iterable, Iterator
from typing import Any

from attrs import evolve

from sw_console.engine.errors import Fault
from sw_console.engine.event import Event
from sw_console.engine.parsing.names import name_key
from sw_console.engine.party import lookup
from sw_console.engine.plugins import load_game
from sw_console.engine.state import Campaign, Party, Record, Scene, Standing, record_key
from sw_console.i18n.translate import _


def new_origin(campaign: Campaign) -> int:
    """Return an origin that no figure of the campaign has, even in a scene that is only prepared."""
    used = [record.origin for record in campaign.party.records.values()]
    for scene in campaign.scenes.values():
        game = load_game(scene.game)
        if not scene.visit and (keeper := game.record_keeper()):
            used += [keeper.origin(scene.state, id) for id in game.members(scene.state)]
    return max([1, *used]) + 1


def with_changed(campaign: Campaign, records: Iterable[Record]) -> Campaign:
    """Return the campaign with these records added or replaced. One that is in a scene keeps no figure of its own."""
    changed, party = {record.key: record for record in records}, campaign.party
    if not changed:
        return campaign
    figures = {key: each for key, each in party.figures.items() if key not in changed or changed[key].scene is None}
    return evolve(campaign, party=Party(party.records | changed, figures))


def with_state(campaign: Campaign, record: Record, state: Any) -> Campaign:
    """Return the campaign with a new state in the place that holds a record's working figure."""
    if record.scene is not None:
        return with_scene_state(campaign, record.scene, state)
    game = load_game(record.game)
    figures = campaign.party.figures | {record.key: Scene(game.name, game.format, "", state, visit=0)}
    return evolve(campaign, party=evolve(campaign.party, figures=figures))


def with_scene_state(campaign: Campaign, id: str, state: Any) -> Campaign:
    """Return the campaign with a new state in one of its scenes."""
    scene = campaign.scenes[id]
    return (
        campaign
        if state is scene.state
        else evolve(campaign, scenes=campaign.scenes | {id: evolve(scene, state=state)})
    )


def records_of_figures(campaign: Campaign, scene: Scene) -> dict[str, Record]:
    """Return the record of each of a scene's figures that has one, by id, wherever that figure is active now."""
    game, keeper, records = load_game(scene.game), lookup.keeper_of(scene.game), campaign.party.records
    keys = {id: record_key(scene.game, keeper.origin(scene.state, id), id) for id in game.members(scene.state)}
    return {id: records[key] for id, key in keys.items() if key in records}


def record_faults(campaign: Campaign) -> Iterator[Fault]:
    """Yield a fault for each record that leads to no figure, as in a position that was edited by hand."""
    for key, record in campaign.party.records.items():
        scene = campaign.party.figures.get(key) if record.scene is None else campaign.scenes.get(record.scene)
        fits = scene and scene.game == record.game and key == record.key and load_game(scene.game).record_keeper()
        if not (scene and fits and records_of_figures(campaign, scene).get(record.id) is record):
            yield Fault(f"party.records.{key}", _("This record's figure is not where it says. Delete the record."))


def update_records(campaign: Campaign, before: Campaign | None = None) -> tuple[Campaign, list[Event]]:
    """Return the campaign with a record for each figure of the present scene, and warnings for the GM.

    `before` is the position before the command. Whoever has gone from the scene since is kept as they were there.
    """
    if load_game(campaign.scene.game).record_keeper() is None:
        return campaign, []
    earlier = before.scenes.get(campaign.current) if before else None
    if earlier and earlier.visit:
        campaign = _resume_reserves(_keep_the_removed(campaign, earlier), earlier)
    if before and earlier and before.current == campaign.current:
        campaign = _follow_changes_of_side(_with_first_side(campaign, earlier), earlier)
    return _record_the_new(campaign)


def _keep_the_removed(campaign: Campaign, earlier: Scene) -> Campaign:
    """Give each figure that has gone from the scene a state of its own. A nameless one leaves the party."""
    keeper, present = lookup.keeper_of(earlier.game), records_of_figures(campaign, campaign.scene)
    for id, record in campaign.party.in_scene(campaign.current).items():
        if present.get(id) is not record:
            stays = record.chosen or keeper.is_named(earlier.state, id)
            gone = evolve(record, scene=None, standing=record.standing if stays else Standing.OUTSIDER)
            campaign = with_state(with_changed(campaign, [gone]), gone, keeper.alone(earlier.state, id))
    return campaign


def _resume_reserves(campaign: Campaign, earlier: Scene) -> Campaign:
    """Refresh each figure that has just come on from the scene's reserves, if it has a record from before."""
    keeper, scene = lookup.keeper_of(earlier.game), campaign.scene
    reserved = keeper.reserved(earlier.state)
    for id, record in records_of_figures(campaign, scene).items() if reserved else ():
        if id in reserved and record.scene != campaign.current:
            state = keeper.refreshed(campaign.scene.state, id, lookup.state_of(campaign, record))
            campaign = campaign.with_scene(state=state)
            campaign = with_changed(campaign, [evolve(record, scene=campaign.current, visit=scene.visit)])
    return campaign


def _with_first_side(campaign: Campaign, earlier: Scene) -> Campaign:
    """Make the first side that is added for players the party's, in a scene that began with none."""
    scene, game = campaign.scene, load_game(earlier.game)
    added = [side for side in game.sides(scene.state) if side not in (*game.sides(earlier.state), *scene.not_players)]
    return campaign.with_scene(party_sides=(added[0],)) if added and not scene.party_sides else campaign


def _follow_changes_of_side(campaign: Campaign, earlier: Scene) -> Campaign:
    game, state = load_game(earlier.game), campaign.scene.state
    moved = [
        record
        for id, record in campaign.party.in_scene(campaign.current).items()
        if game.side_of(earlier.state, id) not in (None, game.side_of(state, id))
    ]
    return with_changed(campaign, with_default_standing(campaign, moved))


def with_default_standing(campaign: Campaign, records: Iterable[Record]) -> list[Record]:
    """Return records of the present scene as members if they are on the party's side, unless the GM has chosen."""
    scene, game, main = campaign.scene, load_game(campaign.scene.game), main_side(campaign)
    changed = []
    for record in records:
        side = game.side_of(scene.state, record.id) or ""
        is_member = side in scene.party_sides
        standing = record.standing if record.chosen else Standing.MEMBER if is_member else Standing.OUTSIDER
        changed.append(evolve(record, standing=standing, rival=side if is_member and side != main else ""))
    return changed


def main_side(campaign: Campaign) -> str | None:
    """Return the party's own side in the present scene. Any other side for players is that of its rivals."""
    scene, game = campaign.scene, load_game(campaign.scene.game)
    here = [record for record in campaign.party.in_scene(campaign.current).values() if record.is_member]
    own = {game.side_of(scene.state, record.id) for record in here if not record.rival}
    rivals = {game.side_of(scene.state, record.id) for record in here if record.rival}
    return min(scene.party_sides, key=lambda side: (side not in own, side in rivals), default=None)


def _record_the_new(campaign: Campaign) -> tuple[Campaign, list[Event]]:
    """Make a record for each figure that has none. A namesake of a living member stays out of the party."""
    scene, game, keeper = campaign.scene, load_game(campaign.scene.game), lookup.keeper_of(campaign.scene.game)
    state, known, new = scene.state, campaign.party.in_scene(campaign.current), []
    for id in [id for id in game.members(state) if id not in known]:
        if record_key(game.name, keeper.origin(state, id), id) in campaign.party.records:  # a removed figure's id
            state = keeper.with_origin(state, id, new_origin(campaign))
        new.append(Record(game.name, keeper.origin(state, id), id, scene=campaign.current, visit=scene.visit))
    if not new:
        return campaign, []
    heroes = [each for each in lookup.members(campaign, game.name) if not lookup.is_lost(campaign, each)]
    away = [each for each in heroes if each.scene != campaign.current]
    named = [each for each in away if keeper.is_named(lookup.state_of(campaign, each), each.id)]
    ids, names = {each.id for each in away}, {name_key(lookup.name_of(campaign, each)) for each in named}
    namesakes = [each.id for each in new if each.id in ids or name_key(game.name_of(state, each.id)) in names]
    campaign = with_scene_state(campaign, campaign.current, state)
    new = [evolve(each, chosen=True) if each.id in namesakes else each for each in new]
    warning = Event("namesakes", {"names": ", ".join(game.name_of(state, id) for id in namesakes)}, ())
    return with_changed(campaign, with_default_standing(campaign, new)), [warning] if namesakes else []
