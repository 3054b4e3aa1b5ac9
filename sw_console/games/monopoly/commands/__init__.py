"""The commands. Each reads its arguments, asks the rules for a plan, and has the rules carry it out."""

from sw_console.engine.command import Statement
from sw_console.games.monopoly.commands import cards, corrections, market, queries, turn

ALL: tuple[type[Statement], ...] = (
    *turn.COMMANDS,
    *market.COMMANDS,
    *cards.COMMANDS,
    *corrections.COMMANDS,
    *queries.COMMANDS,
)
