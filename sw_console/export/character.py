"""One character of a campaign, as a seat knows it: a file for another campaign, or a page to print."""

from typing import Any

from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.event import GM
from sw_console.engine.game import Game
from sw_console.engine.parsing.names import find, named_in
from sw_console.engine.party import lookup
from sw_console.engine.plugins import load_game
from sw_console.engine.roles import view
from sw_console.engine.state import Campaign
from sw_console.i18n.translate import _
from sw_console.store.files.toml_writing import readable_toml

FORMATS = ("html", "toml")


def _located(campaign: Campaign, seat: str, name: str) -> tuple[Game[Any], Any, str]:
    """Return the game, the view and the id of the member that a name means. The GM's may be in any scene."""
    game = load_game(campaign.scene.game)
    if seat == GM:
        records = lookup.members_first(lookup.by_handle(campaign, game.name))
        if handle := find(name, records, lookup.titles(campaign, records)):
            return game, lookup.state_of(campaign, records[handle]), records[handle].id
    state = view(game, campaign, seat).scene.state
    return game, state, named_in(game, state, name, list(game.members(state)), _("There is nobody called {name}."))


def character_text(campaign: Campaign, seat: str, name: str, format: str) -> str:
    """Return the named character in one of the `FORMATS`. Raises Refusal."""
    game, state, id = _located(campaign, seat, name)
    if format == "html" and (page := game.character_page(state, id)):
        return page
    if format == "toml" and (data := game.character_file(state, id)):
        return readable_toml(data)
    raise Refusal(Kind.ILLEGAL, _("This seat has no sheet of {name} to export.").format(name=game.name_of(state, id)))
