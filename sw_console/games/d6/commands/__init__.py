"""The commands. Each reads its arguments, asks the rules for a plan, and has the rules carry it out."""

from sw_console.engine.command import Statement
from sw_console.games.d6.commands import (
    attacks,
    downtime,
    gm_figures,
    gm_map,
    gm_modifiers,
    gm_roster,
    hyperspace,
    moving,
    queries,
    rolling,
    rounds,
    ships,
    treatment,
)
from sw_console.games.d6.editing import commands as drafting
from sw_console.games.d6.importing import commands as importing

_MODULES = (
    rounds,
    moving,
    attacks,
    ships,
    hyperspace,
    rolling,
    gm_modifiers,
    gm_roster,
    gm_figures,
    treatment,
    downtime,
    gm_map,
)
_LATER = (drafting, importing, queries)
ALL: tuple[type[Statement], ...] = tuple(verb for module in (*_MODULES, *_LATER) for verb in module.COMMANDS)
