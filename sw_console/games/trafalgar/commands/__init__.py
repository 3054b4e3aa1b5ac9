"""The commands. Each reads its arguments, asks the rules for a plan, and has the rules carry it out."""

from sw_console.engine.command import Statement
from sw_console.games.trafalgar.commands import alongside, corrections, orders, turn
from sw_console.games.trafalgar.editing import commands as drafting

ALL: tuple[type[Statement], ...] = (
    *turn.COMMANDS,
    *orders.COMMANDS,
    *alongside.COMMANDS,
    *corrections.COMMANDS,
    *drafting.COMMANDS,
)
