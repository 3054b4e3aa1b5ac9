"""Commands: frozen values that keys, mouse, typed lines, scripts and bots all build alike."""

from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from attrs import field, frozen

from sw_console.engine.event import GM, Event

if TYPE_CHECKING:
    from sw_console.engine.game import Game
    from sw_console.engine.party.keeper import Gathering
    from sw_console.engine.referee import Referee
    from sw_console.engine.scenarios.reader import Reader
    from sw_console.engine.state import Campaign

S = TypeVar("S")


class Context(NamedTuple):
    """Who is reading a line, and what they can see."""

    game: "Game[Any]"
    campaign: "Campaign"
    seat: str
    reader: "Callable[[], Reader]"
    gathering: "Gathering | None" = None
    """Set when the view is not of a scene, but of figures that were gathered from several for this one line."""
    absent: Callable[[], Mapping[str, str]] = dict
    """Returns the names, by id, of the party's members whom the seat can reach outside its scene."""

    @property
    def view(self) -> Any:
        """Return the game's state as this seat knows it."""
        return self.campaign.scene.state


class Objection(NamedTuple):
    """A rule against a command. `force` waives it."""

    message: str
    timing: bool = False
    """It concerns only the turn, the phase or the actions spent, so `plan` passes over it."""


@frozen
class Plan:
    """A command worked out on the actor's view. Previews, bots and the log all read it."""

    objections: tuple[Objection, ...] = field(default=(), kw_only=True)

    def data(self) -> dict[str, Any]:
        """Return the plan's numbers, for the reply's JSON."""
        return {}

    def explain(self) -> list[str]:
        """Return the working in words, a line for each part."""
        return []


class StaleAfter(Enum):
    """What makes a line mean something else, if it happens before the line arrives and its sender has not seen it."""

    NOTHING = auto()
    ANY_COMMAND = auto()
    NEW_TURN = auto()
    NEW_TURN_IF_BARE = auto()
    """A new turn, if the line has no arguments, and so names nobody."""


class GivenBy(Enum):
    """Whose line it is, when several players share a keyboard in a game with no GM."""

    ANYBODY = auto()
    VIEWER = auto()
    ACTOR = auto()
    DECIDER = auto()
    CONSENTER = auto()
    """The next player who must accept or refuse a request."""
    HOST = auto()


class Statement:
    """Anything that can be typed. Its attrs fields, made with `argument`, are its grammar."""

    __slots__ = ()
    word: ClassVar[str]
    summary: ClassVar[str]
    example: ClassVar[str] = ""
    stale_after: ClassVar[StaleAfter] = StaleAfter.NOTHING
    given_by: ClassVar[GivenBy] = GivenBy.ANYBODY
    skipped_by_undo: ClassVar[bool] = False
    """Undo skips its entry, it does not clear the redo history, and it does not wake the bots."""

    def runs_instead(self) -> str | None:
        """Return the line that is carried out in this statement's place, if there is one."""
        return None

    def resolved(self, context: Context) -> Self:
        """Fill in the fields that depend on several arguments or on a file. Raises ValueError or Refusal."""
        return self


class Command(Statement, Generic[S]):
    """A statement that changes a game's state."""

    __slots__ = ()
    stale_after: ClassVar[StaleAfter] = StaleAfter.NEW_TURN_IF_BARE
    given_by: ClassVar[GivenBy] = GivenBy.ACTOR
    is_preparation: ClassVar[bool] = False
    """It only prepares something that the GM approves as a whole, so it is not held when its seat's commands are."""

    def actor(self, view: S) -> str:
        """Return the id of whoever gives it. Only a seat that controls them may."""
        return GM

    def needs_approval(self, view: S) -> bool:
        """Return whether a player's line waits for the GM to accept it, even from a seat that is not held."""
        return False

    def plan(self, view: S) -> Plan:
        """Work out the numbers and the objections. Raises Refusal for what not even `force` can make sense of."""
        return Plan()

    def apply(self, state: S, plan: Any, referee: "Referee") -> S:
        """Roll, ask and tell through the referee, and return the new state. It never refuses."""
        raise NotImplementedError


CampaignResult = tuple["Campaign", *tuple[Event, ...]]


class CampaignCommand(Statement):
    """A statement that acts on the campaign rather than on a game."""

    __slots__ = ()
    gm_only: ClassVar[bool] = True
    during_pause: ClassVar[bool] = True
    """It may be given while a question is open."""
    is_bookkeeping: ClassVar[bool] = False
    """When it only follows another line, the log does not echo it."""

    def enact(self, campaign: "Campaign", context: Context) -> CampaignResult:
        """Return the changed campaign, followed by the events. Raises Refusal."""
        raise NotImplementedError


class Shortcut(Statement):
    """A statement that stands for other lines. They are carried out as if its seat had typed them, and undo as one."""

    __slots__ = ()

    def lines(self, context: Context) -> Sequence[str]:
        """Return the lines, none of which is a shortcut. They can read no file. Raises Refusal."""
        raise NotImplementedError


class Report(NamedTuple):
    """The answer to a query, as data for JSON and as lines for people."""

    data: dict[str, Any]
    lines: Sequence[str]


class Query(Statement):
    """A statement that reads a view and changes nothing, so it is not recorded."""

    __slots__ = ()
    given_by: ClassVar[GivenBy] = GivenBy.VIEWER

    def report(self, context: Context) -> Report:
        """Return the answer, from what the seat can see. Raises Refusal."""
        raise NotImplementedError
