"""The phases of a round, and the commands that each one allows."""

from collections.abc import Mapping

from sw_console.engine.game import Phase
from sw_console.games.d6.state.enums import Stage
from sw_console.i18n.translate import N_

_ACTIONS = (
    *("declare", "act", "move", "evade", "escape", "door", "fire", "strike", "grapple", "throw", "aim", "stun"),
    *("unlock", "pry", "toss", "antidote"),
    *("reload", "aid", "board", "leave", "station", "scan", "search", "repair", "shutdown", "plot", "jump"),
    *("cutout", "rally", "hyperram", "combine", "calm"),
)
_IN_PLAY = ("next", "end", "shields", "forcepoint", "surrender")
_OPENING = ("initiative", "surprise", "ambush", "wait")

PHASES: Mapping[str, Phase] = {
    Stage.INITIATIVE: Phase(N_("Initiative"), _IN_PLAY + _OPENING, N_('The round opens with "initiative".')),
    Stage.ORDER: Phase(
        N_("First or last"),
        (*_IN_PLAY, "first", "last"),
        N_('The winner of the initiative must say "first" or "last".'),
    ),
    Stage.ACTIONS: Phase(N_("Actions"), _IN_PLAY + _ACTIONS, N_('The round is under way. "end" ends it.')),
    Stage.END: Phase(N_("End of the round"), _IN_PLAY, N_('Nobody has an action left. "next" ends the round.')),
    Stage.FREE: Phase(N_("No rounds"), _IN_PLAY + _OPENING + _ACTIONS, N_('"initiative" starts the rounds.')),
    Stage.OVER: Phase(N_("Over"), (), N_('The fight is over. "resume" or "peace" plays on.')),
}
