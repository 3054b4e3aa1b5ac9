"""The commands of a fight and of rolling dice, in the order in which help lists them."""

from sw_console.games.d6.commands import difficulties, rolling
from sw_console.games.d6.commands.fights import (
    attacks,
    combining,
    hyperspace,
    moving,
    rounds,
    ships,
    tactics,
)

COMMANDS_OF_A_FIGHT = (
    *rounds.COMMANDS,
    *moving.COMMANDS,
    *attacks.COMMANDS,
    *tactics.COMMANDS,
    *ships.COMMANDS,
    *hyperspace.COMMANDS,
    *rolling.COMMANDS,
    *combining.COMMANDS,
    *difficulties.COMMANDS,
)
