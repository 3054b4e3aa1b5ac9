"""The commands. Each reads its arguments, asks the rules for a plan, and has the rules carry it out."""

from sw_console.engine.command import Statement
from sw_console.games.trafalgar.commands import alongside, corrections, fleet, orders, queries, turn

ALL: tuple[type[Statement], ...] = (
    *turn.COMMANDS,
    *fleet.COMMANDS,
    *orders.COMMANDS,
    *alongside.COMMANDS,
    *queries.COMMANDS,
    *corrections.COMMANDS,
)
