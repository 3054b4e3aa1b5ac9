"""The preview of a line, worked out on a seat's view without sending it."""

from sw_console.engine.command import Command, Context, Objection, Query
from sw_console.engine.errors import Refusal
from sw_console.engine.event import GM
from sw_console.engine.parsing.grammar import Unfinished
from sw_console.engine.preview import Preview
from sw_console.engine.step import plan_command
from sw_console.i18n.translate import _
from sw_console.table.commands.basic import Force, PlanOf, read_line
from sw_console.table.reaching import read_reaching


def preview(line: str, context: Context) -> Preview:
    """Work a line out on a seat's view. A line that would be refused gives its objections."""
    try:
        if context.seat == GM:  # whose view is the whole campaign
            statement, context = read_reaching(line, context, context.campaign)
        else:
            statement = read_line(line, context)
        if instead := statement.runs_instead():  # the GM's version of a held command
            return preview(instead, context)._replace(line=line)
        inner = statement.command if isinstance(statement, Force | PlanOf) else statement
        if isinstance(inner, Query):
            return Preview(line, lines=inner.report(context).lines)
        if not isinstance(inner, Command):
            return Preview(line, lines=[_(inner.summary)])
        plan, objections = plan_command(context.game, inner, context.view)
    except Refusal as refusal:
        return Preview(line, objections=[Objection(refusal.message)], unfinished=isinstance(refusal, Unfinished))
    if isinstance(statement, Force):
        objections = []
    elif isinstance(statement, PlanOf):
        objections = [each for each in objections if not each.timing]
    return Preview(line, plan, plan.explain() or [_(inner.summary)], objections, command=inner)
