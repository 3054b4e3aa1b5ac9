"""The commands. Each reads its arguments, asks the rules for a plan, and has the rules carry it out."""

from sw_console.core.command import Verb
from sw_console.games.d6.commands import (
    changing,
    downtime,
    fighting,
    jumping,
    modifying,
    moving,
    queries,
    rolling,
    roster,
    rounds,
    scenery,
    ships,
    treatment,
)
from sw_console.games.d6.drafting import commands as drafting
from sw_console.games.d6.importing import commands as importing

_MODULES = (
    rounds,
    moving,
    fighting,
    ships,
    jumping,
    rolling,
    modifying,
    roster,
    changing,
    treatment,
    downtime,
    scenery,
)
_LATER = (drafting, importing, queries)
ALL: tuple[type[Verb], ...] = tuple(verb for module in (*_MODULES, *_LATER) for verb in module.COMMANDS)
