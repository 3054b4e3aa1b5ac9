"""The commands that the editor's tools give."""

from sw_console.core.command import Verb

COMMANDS: tuple[type[Verb], ...] = ()
