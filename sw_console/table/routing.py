"""The one place that looks at the kind of a statement, to say whether a seat may give it and what carries it out."""

from enum import Enum, auto

from sw_console.engine.command import CampaignCommand, Command, Context, Query, Statement
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.event import GM, TABLE
from sw_console.engine.seats.roles import Role
from sw_console.engine.seats.seat_settings import Seating
from sw_console.i18n.translate import _
from sw_console.table.commands.basic import Auto, Force, QueueDice, Redo, Undo, require_gm
from sw_console.table.commands.questions import Answer


class Route(Enum):
    """What carries a statement out."""

    # The Table
    QUERY = auto()
    GAME = auto()
    FORCE = auto()
    CAMPAIGN = auto()
    ANSWER = auto()
    UNDO = auto()
    REDO = auto()
    # The Dispatcher
    AUTO = auto()
    ADVICE = auto()
    SHORTCUT = auto()
    # Approvals
    HOLD = auto()
    OWN_DICE = auto()
    OWN_UNDO = auto()
    TAKEBACK = auto()
    ACCEPT = auto()
    REFUSE = auto()
    SEATS = auto()


def route_of(statement: Statement, context: Context, role: Role, seating: Seating | None = None) -> Route:
    """Return the statement's route. Raises Refusal if this seat may not give a statement of its kind.

    `seating` is given for a line that a person typed, which the GM's settings may hold back or allow.
    It is None for a bot's line, and for one that the GM has accepted.
    """
    from sw_console.table.commands.bots import Advise
    from sw_console.table.commands.seats import Accept, Refuse, Seats, Takeback  # the first screen needs none

    match statement:
        case Query():
            return Route.QUERY
        case Seats():
            require_gm(context)
            return Route.SEATS
        case Force():
            require_gm(context)
            if not isinstance(statement.command, Command):
                raise Refusal(Kind.SYNTAX, _("Only a command of the game can be forced."))
            return Route.FORCE
        case _ if context.seat == TABLE and not isinstance(statement, Auto):  # `auto` has a refusal of its own
            raise Refusal(Kind.FORBIDDEN, _("The table seat only watches."))
        case Command(is_preparation=True):
            return Route.GAME
        case Command() | Auto() if seating and context.seat != TABLE and role.has(seating.held):
            return Route.HOLD
        case Command() if seating and context.seat != GM and statement.needs_approval(context.view):
            return Route.HOLD
        case QueueDice() if seating and role.has(seating.dice):
            return Route.OWN_DICE
        case Undo() if seating and context.seat != GM:
            return Route.OWN_UNDO
        case Command():
            return Route.GAME
        case CampaignCommand():
            if statement.gm_only:
                require_gm(context)
            return Route.CAMPAIGN
        case Undo() | Redo():
            require_gm(context)
    return {
        Undo: Route.UNDO,
        Redo: Route.REDO,
        Answer: Route.ANSWER,
        Auto: Route.AUTO,
        Advise: Route.ADVICE,
        Takeback: Route.TAKEBACK,
        Accept: Route.ACCEPT,
        Refuse: Route.REFUSE,
    }.get(type(statement), Route.SHORTCUT)
