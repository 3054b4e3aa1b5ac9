"""What a game is told when a scene is entered: its earlier scenes, and the party that comes along."""

from collections.abc import Sequence

from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.game import Arrival
from sw_console.engine.parsing.names import listed_names, named
from sw_console.engine.plugins import load_game
from sw_console.engine.roles import is_among
from sw_console.engine.state import Campaign, Scene
from sw_console.i18n.translate import _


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

    An empty `party` stands for the players of this game's latest scene. Raises Refusal.
    """
    earlier = [scene for id, scene in played_scenes(campaign, game).items() if id != but]
    if party is not None:
        rules, missing = load_game(game), _("Nobody called {name} has been in a scene of this game.")
        titles = {id: rules.name_of(each.state, id) for each in reversed(earlier) for id in rules.members(each.state)}
        party = [named(each, titles, missing, titles) for each in listed_names(party, titles)]
        party = list(dict.fromkeys(party)) or next(filter(None, map(players_in, earlier)), [])
        if not party:
            raise Refusal(Kind.ILLEGAL, _("There is no party to bring: no earlier scene of this game has players."))
    return Arrival([scene.state for scene in earlier], party, not_players)
