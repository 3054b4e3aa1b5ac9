"""The commands that bring templates into a campaign."""

from sw_console.core.command import Verb

COMMANDS: tuple[type[Verb], ...] = ()
