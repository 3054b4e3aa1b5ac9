"""The commands. Each reads its arguments, asks the rules for a plan, and has the rules carry it out."""

from sw_console.core.command import Verb
from sw_console.games.monopoly.commands import cards, market, table, turn

ALL: tuple[type[Verb], ...] = (*turn.COMMANDS, *market.COMMANDS, *cards.COMMANDS, *table.COMMANDS)
