"""The commands about seats."""

from sw_console.core.command import Verb

COMMANDS: tuple[type[Verb], ...] = ()
