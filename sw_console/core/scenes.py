"""The commands about a campaign's scenes."""

from sw_console.core.command import Verb

COMMANDS: tuple[type[Verb], ...] = ()
