"""The command that brings in a character from another campaign."""

from typing import Self

from attrs import evolve, frozen

from sw_console.engine.command import Context, Plan
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.parsing.grammar import TEXT, argument
from sw_console.engine.parsing.splitting import unquoted
from sw_console.engine.party.lookup import party_ids
from sw_console.games.d6.commands.base import D6Command
from sw_console.games.d6.commands.gm.gm_roster import NEW_NAME
from sw_console.games.d6.rules.joining import join_party
from sw_console.games.d6.rules.transaction import D6Transaction
from sw_console.games.d6.scenario import checks
from sw_console.games.d6.scenario.loading import new_figure
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.enums import Setting
from sw_console.games.d6.state.map import BattleMap
from sw_console.games.d6.translation import _
from sw_console.i18n.text import quoted
from sw_console.i18n.translate import N_

_ANY_SIDE = "party-to-be"
"""The campaign puts a new member on the party's side."""


def _require_valid(battle: Battle, figure: Figure, path: str) -> None:
    """Raise Refusal if no scene could hold the figure."""
    setting = Setting.SPACE if figure.sheet.space else Setting.SURFACE
    alone = evolve(battle, board=BattleMap(setting, 0, 0), figures={figure.id: figure}, roster=(figure.id,))
    for place, message in checks.figure_faults(evolve(alone, sides=(figure.side,)), figure):
        raise Refusal(Kind.SYNTAX, f"{path}: character.{place}: {message}")


@frozen
class Recruit(D6Command):
    word = "recruit"
    summary = N_("Add a character or a ship to the party, from a file that another campaign exported.")
    example = "recruit kessa.toml id=kessa2"

    path: str = argument(TEXT._replace(name="FILE"))
    id: str | None = argument(NEW_NAME, None, named=True)
    figure: Figure | None = None

    def resolved(self, context: Context) -> Self:
        from sw_console.games.d6.rules.character_file import read_character  # it loads the compendium

        reader, path = context.reader(), unquoted(self.path)
        if (data := reader.include(path, "")) is None:
            raise Refusal(Kind.UNKNOWN, " ".join(fault.message for fault in reader.faults))
        if (found := read_character(data, reader)) is None:
            raise ValueError(" ".join(": ".join(filter(None, (path, *fault))) for fault in reader.faults))
        battle: Battle = context.view
        figure = new_figure(found.as_figure(self.id or found.id.lower(), _ANY_SIDE), found.sheet)
        if figure.id in (*battle.figures, *battle.sides, *battle.squads, *party_ids(context.campaign)):
            message = _("Somebody here is called {name} already. Give another id, with id=.")
            raise Refusal(Kind.ILLEGAL, message.format(name=quoted(figure.id)))
        _require_valid(battle, figure, path)
        return evolve(self, figure=figure)

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        assert self.figure
        join_party(tx, self.figure)
        tx.tell_sides((), "recruited", who=self.figure)
        tx.referee.report(id=self.figure.id)


COMMANDS = (Recruit,)
