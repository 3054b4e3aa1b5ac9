"""Time passing for a whole campaign: once for each figure, wherever it is."""

from attrs import evolve

from sw_console.engine.arrival import played_scenes
from sw_console.engine.event import Event
from sw_console.engine.party import lookup, upkeep
from sw_console.engine.party.gathering import disperse, gather
from sw_console.engine.plugins import load_game
from sw_console.engine.referee import Referee
from sw_console.engine.state import Campaign


def pass_time(campaign: Campaign, hours: int) -> tuple[Campaign, list[Event]]:
    """Return the campaign after these hours, and what happened in them.

    They pass in the latest scene of each game, and then for the party and the named NPCs who are anywhere else.
    """
    events: list[Event] = []
    for game, id in {scene.game: id for id, scene in reversed(played_scenes(campaign).items())}.items():
        scene = campaign.scenes[id]
        referee = Referee(campaign.dice, not_players=scene.not_players, game=game)
        state = load_game(game).pass_time(scene.state, hours, referee)
        campaign = evolve(upkeep.with_scene_state(campaign, id, state), dice=referee.dice)
        campaign, elsewhere = _pass_elsewhere(campaign, game, id, hours)
        events += [*referee.events, *elsewhere]
    return evolve(campaign, hours=campaign.hours + hours), events


def _pass_elsewhere(campaign: Campaign, game: str, latest: str, hours: int) -> tuple[Campaign, list[Event]]:
    absent = {
        handle: record
        for handle, record in lookup.by_handle(campaign, game).items()
        if record.scene != latest and lookup.is_named(campaign, record)
    }
    if not absent:
        return campaign, []
    gathering = gather(campaign, game, absent)
    referee = Referee(campaign.dice, not_players=gathering.scene.not_players, game=game)
    state = load_game(game).pass_time(gathering.scene.state, hours, referee)
    return disperse(evolve(campaign, dice=referee.dice), gathering, state, referee.events)
