"""What a line would do, as the command line and a presenter show it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sw_console.core.command import Command, Context, Objection, Plan, Query
from sw_console.core.errors import Refusal
from sw_console.core.general import Force, PlanOf, read_line, work_out
from sw_console.core.grammar import Unfinished
from sw_console.core.words import _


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
        return self.objections[0].message if self.objections else ""


def preview(line: str, context: Context) -> Preview:
    """Work a line out on a seat's view. A line that would be refused gives its objections."""
    try:
        verb = read_line(line, context)
        if instead := getattr(verb, "instead", None):  # the GM's version of a held command
            return preview(instead, context)._replace(line=line)
        inner = verb.command if isinstance(verb, Force | PlanOf) else verb
        if isinstance(inner, Query):
            return Preview(line, lines=inner.report(context).lines)
        if not isinstance(inner, Command):
            return Preview(line, lines=[_(inner.summary)])
        plan, objections = work_out(inner, context)
    except Refusal as refusal:
        return Preview(line, objections=[Objection(refusal.message)], unfinished=isinstance(refusal, Unfinished))
    standing = [] if isinstance(verb, Force) else [each for each in objections if verb is inner or not each.timing]
    return Preview(line, plan, plan.explain() or [_(inner.summary)], standing, command=inner)
