"""The commands of play, gathered from their modules in the order in which help lists them."""

from sw_console.games.d6.commands import dark_side, force
from sw_console.games.d6.commands.characters import (
    advancement,
    character_files,
    creation,
    downtime,
    finishing,
    ready_made,
    revising,
    species,
)
from sw_console.games.d6.commands.fight_commands import COMMANDS_OF_A_FIGHT
from sw_console.games.d6.commands.fights import (
    treatment,
)
from sw_console.games.d6.commands.galaxy import calendar, cargo, journeys, ledger, modifications, ports
from sw_console.games.d6.commands.gear import compendium, items, trading, using_items
from sw_console.games.d6.commands.gm import (
    containers,
    gm_figures,
    gm_map,
    gm_modifiers,
    gm_roster,
    hazards,
    map_features,
    people,
    reserves,
)

COMMANDS_OF_PLAY = (
    *COMMANDS_OF_A_FIGHT,
    *gm_modifiers.COMMANDS,
    *gm_roster.COMMANDS,
    *gm_figures.COMMANDS,
    *people.COMMANDS,
    *hazards.COMMANDS,
    *species.COMMANDS,
    *character_files.COMMANDS,
    *treatment.COMMANDS,
    *downtime.COMMANDS,
    *advancement.COMMANDS,
    *creation.COMMANDS,
    *finishing.COMMANDS,
    *revising.COMMANDS,
    *ready_made.COMMANDS,
    *force.COMMANDS,
    *dark_side.COMMANDS,
    *calendar.COMMANDS,
    *journeys.COMMANDS,
    *ports.COMMANDS,
    *modifications.COMMANDS,
    *cargo.COMMANDS,
    *ledger.COMMANDS,
    *trading.COMMANDS,
    *items.COMMANDS,
    *using_items.COMMANDS,
    *compendium.COMMANDS,
    *gm_map.COMMANDS,
    *map_features.COMMANDS,
    *reserves.COMMANDS,
    *containers.COMMANDS,
)
