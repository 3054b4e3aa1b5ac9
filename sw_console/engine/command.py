"""Commands: frozen values that keys, mouse, typed lines, scripts and bots all build alike."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from attrs import field, frozen

from sw_console.engine.event import GM, Event

if TYPE_CHECKING:
    from sw_console.engine.game import Game, Reader
    from sw_console.engine.referee import Referee
    from sw_console.engine.state import Campaign

S = TypeVar("S")


class Context(NamedTuple):
    """Who is reading a line, and what they can see."""

    game: "Game[Any]"
    campaign: "Campaign"
    seat: str
    reader: "Callable[[], Reader]"

    @property
    def view(self) -> Any:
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
        return {}

    def explain(self) -> list[str]:
        return []


class Statement:
    """Anything that can be typed. Its attrs fields, made with `argument`, are its grammar."""

    __slots__ = ()
    word: ClassVar[str]
    summary: ClassVar[str]
    example: ClassVar[str] = ""

    def resolved(self, context: Context) -> Self:
        """Fill in the fields that depend on several arguments or on a file. Raises ValueError or Refusal."""
        return self


class Command(Statement, Generic[S]):
    """Changes a game's state."""

    __slots__ = ()

    def actor(self, view: S) -> str:
        """The id of whoever gives it. Only a seat that controls them may."""
        return GM

    def plan(self, view: S) -> Plan:
        """Raises Refusal for what not even `force` can make sense of."""
        return Plan()

    def apply(self, state: S, plan: Any, referee: "Referee") -> S:
        """Rolls, asks and tells. It never refuses."""
        raise NotImplementedError


CampaignResult = tuple["Campaign", *tuple[Event, ...]]


class CampaignCommand(Statement):
    """Acts on the campaign rather than on a game."""

    __slots__ = ()
    gm_only: ClassVar[bool] = True
    during_pause: ClassVar[bool] = True

    def enact(self, campaign: "Campaign", context: Context) -> CampaignResult:
        """The campaign after it, and then its events. Raises Refusal."""
        raise NotImplementedError


class Report(NamedTuple):
    data: dict[str, Any]
    lines: Sequence[str]


class Query(Statement):
    """Reads a view and changes nothing, so it is not recorded."""

    __slots__ = ()

    def report(self, context: Context) -> Report:
        raise NotImplementedError
