"""Figures on their way between scenes. Each is active in one scene at most, and is refreshed as it enters another."""

from collections.abc import Sequence
from typing import Any

from attrs import evolve

from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.event import Event
from sw_console.engine.game import Arrival
from sw_console.engine.party import lookup, upkeep
from sw_console.engine.party.arrival import arrival_at, played_scenes
from sw_console.engine.plugins import load_game
from sw_console.engine.state import Campaign, Record, Scene, Standing
from sw_console.i18n.translate import _


def _not_party(scene: Scene) -> tuple[str, ...]:
    """Return a scene's sides that are not the party's, whoever runs them at present."""
    game = load_game(scene.game)
    if game.record_keeper() is None:
        return scene.not_players
    return tuple(side for side in game.sides(scene.state) if side not in scene.party_sides)


def arrival_in(campaign: Campaign, id: str, party: Sequence[str] | None) -> Arrival:
    """Return the Arrival for a scene that was left or prepared. Raises Refusal."""
    scene = campaign.scenes[id]
    arrival = arrival_at(campaign, scene.game, _not_party(scene), party, but=id)
    since = [each.state for each in played_scenes(campaign, scene.game).values() if each.visit > scene.visit]
    arrival = arrival._replace(is_awaited=id in lookup.waiting_scenes(campaign))
    return arrival._replace(earlier=since) if party is None else arrival


def scene_on_return(campaign: Campaign, id: str, arrival: Arrival, *, whole_party: bool) -> Scene:
    """Return a scene that was left or prepared, with each of its figures as it is now. Raises Refusal.

    Those who have gone on to other scenes come back to their places. They stay away if others of the party have been
    waiting here, or if the GM names who comes.
    """
    scene = campaign.scenes[id]
    game, state = load_game(scene.game), scene.state
    if keeper := game.record_keeper():
        gone = {
            each: record for each, record in upkeep.records_of_figures(campaign, scene).items() if record.scene != id
        }
        coming = {arrival.records[each].record.key for each in arrival.party or ()}
        keeps_apart = scene.visit and (arrival.is_awaited or not (whole_party or arrival.party is None))
        staying_away = [
            each
            for each, record in gone.items()
            if record.key not in coming and (keeps_apart or record.standing is Standing.RETIRED)
        ]
        state = keeper.without(state, staying_away) if staying_away else state
        for each in [each for each in game.members(state) if each in gone]:
            state = keeper.refreshed(state, each, lookup.state_of(campaign, gone[each]))
    return evolve(scene, state=game.come_back(state, arrival))


def as_prepared(scene: Scene) -> Scene:
    """Return a scene to keep for later, with no copy of what its game keeps for the whole campaign."""
    keeper = load_game(scene.game).record_keeper()
    return evolve(scene, visit=0, state=keeper.with_campaign_state(scene.state, None) if keeper else scene.state)


def with_new_figures(campaign: Campaign, scene: Scene) -> Scene:
    """Return a scene of another campaign's saved position, in which nobody is taken for one of this campaign."""
    game, state, origin = load_game(scene.game), scene.state, upkeep.new_origin(campaign)
    if keeper := game.record_keeper():
        for id in game.members(state):
            state = keeper.with_origin(state, id, origin)
    return evolve(scene, state=state)


def enter(campaign: Campaign, id: str, scene: Scene) -> Campaign:
    """Return the campaign with this as its present scene, which takes over its figures and the game's own state."""
    scene = evolve(scene, visit=max(each.visit for each in campaign.scenes.values()) + 1)
    keeper, latest = load_game(scene.game).record_keeper(), lookup.latest_scene(campaign, scene.game)
    if keeper and latest is not None and latest != id:
        left = campaign.scenes[latest].state
        scene = evolve(scene, state=keeper.with_campaign_state(scene.state, left))
        campaign = upkeep.with_scene_state(campaign, latest, keeper.with_campaign_state(left, None))
    campaign = evolve(campaign, current=id, scenes=campaign.scenes | {id: scene})
    return _activate(campaign) if keeper else campaign


def _activate(campaign: Campaign) -> Campaign:
    """Make the present scene the one that holds each of its figures. Whoever comes to the party's side joins it."""
    records = upkeep.records_of_figures(campaign, campaign.scene).values()
    arrived = {each.key for each in records if each.scene != campaign.current}
    records_now = [evolve(each, scene=campaign.current, visit=campaign.scene.visit) for each in records]
    campaign = upkeep.with_changed(campaign, records_now)
    outsiders = [each for each in records_now if each.key in arrived and each.standing is Standing.OUTSIDER]
    joining = [each for each in upkeep.with_default_standing(campaign, outsiders) if not each.rival]
    return upkeep.with_changed(campaign, joining)


def left_behind(before: Campaign, after: Campaign, arrival: Arrival) -> list[Event]:
    """Return a line for the GM about the living who were to come, or were aboard a ship that came, and did not."""
    records, game = after.party.records, after.scene.game
    asked = [arrival.records[id].record for id in arrival.party or () if id in arrival.records]
    if not asked:
        return []
    keeper = lookup.keeper_of(game)
    came = [each for each in asked if records[each.key].scene == after.current != each.scene]
    aboard = [
        record
        for ship in came
        for id in keeper.aboard(lookup.state_of(before, ship), ship.id)
        if (record := before.party.in_scene(ship.scene or "").get(id))
    ]
    names = {
        each.key: lookup.name_of(before, each)
        for each in (*asked, *aboard)
        if records[each.key].scene != after.current and lookup.is_waiting(before, each)
    }
    return [Event("left-behind", {"names": ", ".join(names.values())}, ())] if names else []


def bring(campaign: Campaign, record: Record) -> Campaign:
    """Return the campaign with a figure from elsewhere in the present scene, on the party's side. Raises Refusal."""
    scene, game, name = campaign.scene, load_game(record.game), lookup.name_of(campaign, record)
    if record.game != scene.game:
        raise Refusal(Kind.ILLEGAL, _("{name} belongs to another game than this scene's.").format(name=name))
    if record.scene == campaign.current:
        raise Refusal(Kind.ILLEGAL, _("{name} is in this scene already.").format(name=name))
    if record.id in (*game.members(scene.state), *game.sides(scene.state)):
        raise Refusal(
            Kind.ILLEGAL, _("Somebody in this scene has the id {id}. Remove them first.").format(id=record.id)
        )
    side, rivals = upkeep.main_side(campaign), record.rival in scene.party_sides
    wanted = record.rival if rivals or side is None else side
    not_players = [each for each in game.sides(scene.state) if each != wanted]
    arrival = Arrival((), [record.id], not_players, {record.id: lookup.held(campaign, record)}, is_awaited=True)
    state = game.come_back(scene.state, arrival)
    if record.id not in game.members(state):
        raise Refusal(Kind.ILLEGAL, _("This scene has no place for {name}.").format(name=name))
    return _activate(campaign.with_scene(state=state))


def with_newcomers_admitted(campaign: Campaign) -> Campaign:
    """Return the campaign with those whom the present scene's rules have just added to the party."""
    scene = campaign.scene
    keeper = load_game(scene.game).record_keeper()
    state, newcomers = keeper.take_newcomers(scene.state) if keeper else (scene.state, ())
    return admit_newcomers(campaign.with_scene(state=state), scene.game, newcomers) if newcomers else campaign


def admit_newcomers(campaign: Campaign, game: str, newcomers: Sequence[tuple[str, Any]]) -> Campaign:
    """Return the campaign with new members, each of whom joins the present scene if it has no map."""
    keeper = lookup.keeper_of(game)
    for id, state in newcomers:
        origin = upkeep.new_origin(campaign)
        record = Record(game, origin, id, Standing.MEMBER, chosen=True, visit=campaign.scene.visit)
        campaign = upkeep.with_changed(campaign, [record])
        campaign = upkeep.with_state(campaign, record, keeper.with_origin(state, id, origin))
        if campaign.scene.game == game and not keeper.has_map(campaign.scene.state):
            try:
                campaign = bring(campaign, record)
            except Refusal:
                continue  # it waits in no scene, for the GM to bring it
    return campaign
