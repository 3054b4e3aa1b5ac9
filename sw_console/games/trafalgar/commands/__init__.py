"""The commands. Each reads its arguments, asks the rules for a plan, and has the rules carry it out."""

from sw_console.core.command import Verb
from sw_console.games.trafalgar.commands import alongside, orders, table, turn
from sw_console.games.trafalgar.drafting import commands as drafting

ALL: tuple[type[Verb], ...] = (
    *turn.COMMANDS,
    *orders.COMMANDS,
    *alongside.COMMANDS,
    *table.COMMANDS,
    *drafting.COMMANDS,
)
