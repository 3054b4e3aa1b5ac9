"""Characters as a seat knows them: a file for another campaign, a page to print, a stat block or a spreadsheet."""

import csv
import io
from typing import Any

from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.event import GM
from sw_console.engine.game import Game
from sw_console.engine.parsing.names import find, named_in
from sw_console.engine.party import lookup
from sw_console.engine.plugins import all_games, load_game
from sw_console.engine.seats.roles import view
from sw_console.engine.state import Campaign
from sw_console.i18n.translate import _
from sw_console.store.files.toml_writing import readable_toml
from sw_console.store.scenarios.loading import FileReader

FORMATS = ("html", "toml", "txt")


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
    if format == "txt" and (importer := game.importer()) and (data := importer.member_data(state, id)):
        return importer.stat_block(data, FileReader())
    raise Refusal(Kind.ILLEGAL, _("This seat has no sheet of {name} to export.").format(name=game.name_of(state, id)))


def template_text(name: str) -> str:
    """Return the stat block of a shipped template, or of one in the user's library. Raises ValueError."""
    failure = ValueError(name)
    for importer in filter(None, (game.importer() for game in all_games()[0])):
        try:
            return importer.stat_block(importer.named_template(name, FileReader()), FileReader())
        except ValueError as error:
            failure = error
    raise failure


def _not_a_formula(cell: str) -> str:
    """Put an apostrophe before a cell that a spreadsheet would work out."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) or cell.startswith(("\t", "\r")) else cell


def party_csv(campaign: Campaign, seat: str) -> str:
    """Return a row for each character of the party whose sheet the seat knows. Raises Refusal if there is none."""
    game = load_game(campaign.scene.game)
    records, seen = lookup.members(campaign, game.name), view(game, campaign, seat).scene.state
    if seat == GM:
        members = [(lookup.state_of(campaign, each), each.id) for each in records]
    else:
        members = [
            (seen, each.id) for each in records if each.scene == campaign.current and each.id in game.members(seen)
        ]
    rows = []
    if importer := game.importer():
        sheets = filter(None, (importer.member_data(state, id) for state, id in members))
        rows = [row for data in sheets if (row := importer.table_row(data, FileReader()))]
    if not rows:
        raise Refusal(Kind.ILLEGAL, _("This seat has no sheet of a character of the party."))
    file = io.StringIO()
    csv.writer(file).writerows([list(rows[0]), *([_not_a_formula(cell) for cell in row.values()] for row in rows)])
    return "\ufeff" + file.getvalue()  # the mark tells Excel that it is UTF-8
