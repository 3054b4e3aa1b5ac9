"""What a game is told when a scene is entered: its earlier scenes, and the party that comes along."""

from collections.abc import Mapping, Sequence
from typing import Any

from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.game import Arrival, Game
from sw_console.engine.parsing.names import listed_names, named
from sw_console.engine.party import lookup
from sw_console.engine.party.upkeep import new_origin
from sw_console.engine.plugins import all_games, load_game
from sw_console.engine.seats.roles import is_among
from sw_console.engine.state import Campaign, Scene
from sw_console.i18n.translate import N_, _

BLANK = N_("blank")
"""The name of the scenario that has no map and no figures."""


def game_for_blank(campaign: Campaign | None) -> Game[Any] | None:
    """Return the game of a blank scene: the campaign's latest that has one, or else the first that is installed."""
    played = (load_game(scene.game) for scene in played_scenes(campaign).values()) if campaign else ()
    found = next((game for game in played if game.blank_scenario(())), None)
    return found or next((game for game in all_games()[0] if game.blank_scenario(())), None)


def played_scenes(campaign: Campaign, game: str | None = None) -> dict[str, Scene]:
    """Return the scenes that have been entered, the latest first, of one game or of all."""
    scenes = sorted(campaign.scenes.items(), key=lambda each: -each[1].visit)
    return {id: scene for id, scene in scenes if scene.visit and game in (None, scene.game)}


def players_in(scene: Scene) -> list[str]:
    """Return the ids of the members that neither a bot nor the GM runs."""
    game = load_game(scene.game)
    return [id for id in game.members(scene.state) if not is_among(game, scene.state, id, scene.not_players)]


def arrival_at(
    campaign: Campaign, game: str, not_players: Sequence[str], party: Sequence[str] | None, but: str = ""
) -> Arrival:
    """Return the Arrival for a scene of this game, leaving the scene `but` out of the earlier ones.

    An empty `party` stands for the whole party or, in a game that keeps no records, for the players of its latest
    scene. Raises Refusal.
    """
    earlier = [scene for id, scene in played_scenes(campaign, game).items() if id != but]
    arrival, rules = Arrival([scene.state for scene in earlier], None, not_players), load_game(game)
    if rules.record_keeper():
        return _with_records(arrival, campaign, game, party)
    if party is None:
        return arrival
    titles = {id: rules.name_of(each.state, id) for each in reversed(earlier) for id in rules.members(each.state)}
    ids = _named(party, titles) or next(filter(None, map(players_in, earlier)), [])
    return arrival._replace(party=_required(ids))


def _with_records(arrival: Arrival, campaign: Campaign, game: str, party: Sequence[str] | None) -> Arrival:
    handles = lookup.by_handle(campaign, game)
    records = {handle: record for handle, record in handles.items() if handle == record.id}
    if party is not None:
        handles = lookup.members_first(handles)
        chosen = [handles[handle] for handle in _named(party, lookup.titles(campaign, handles))]
        members = sorted(lookup.members(campaign, game), key=lambda each: not lookup.is_lost(campaign, each))
        coming = {record.id: record for record in chosen or members}
        records |= {record.id: record for record in members} | coming
        arrival = arrival._replace(party=_required(list(coming)))
    held = {id: lookup.held(campaign, record) for id, record in records.items()}
    return arrival._replace(records=held, origin=new_origin(campaign))


def _named(words: Sequence[str], titles: Mapping[str, str]) -> list[str]:
    missing = _("Nobody called {name} has been in a scene of this game.")
    return list(dict.fromkeys(named(each, titles, missing, titles) for each in listed_names(words, titles)))


def _required(party: list[str]) -> list[str]:
    if not party:
        raise Refusal(Kind.ILLEGAL, _("There is no party to bring: no earlier scene of this game has players."))
    return party
