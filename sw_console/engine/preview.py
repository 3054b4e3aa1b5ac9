"""What a line would do, as the command line and a presenter show it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sw_console.engine.command import Command, Objection, Plan


class Preview(NamedTuple):
    """A line worked out on a view, without sending it."""

    line: str
    plan: Plan | None = None
    lines: Sequence[str] = ()
    objections: Sequence[Objection] = ()
    unfinished: bool = False
    command: Command[Any] | None = None

    @property
    def problem(self) -> str:
        """Return the first objection's message, or "" if there is none."""
        return self.objections[0].message if self.objections else ""
