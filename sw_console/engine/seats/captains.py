"""Several seats on one side, in a game whose sides act as a whole: who commands what, and who has joined."""

from abc import ABC, abstractmethod
from typing import Generic, TypeVar

from attrs import field, frozen

S = TypeVar("S")
BOT = "bot"
"""In place of a seat, the holder of the members that the GM has given to the bot."""


@frozen
class Captains:
    """The seats, as one of them knows them. It is never stored: who has joined is no part of a campaign."""

    own: tuple[str, ...] = ()
    """The sides and members that this seat plays. It is empty for the GM and for a side's bot, who speak for all."""
    joined: dict[str, tuple[str, ...]] = field(factory=dict)
    """What each seat that has joined plays, by the first of those."""
    given: dict[str, str] = field(factory=dict)
    """The seat, or `BOT`, that the GM has given each member to."""


class SharesSides(ABC, Generic[S]):
    """A base for a `Game` in which captains share a side's turn. Its commands find them in `Referee.captains`."""

    @abstractmethod
    def with_captains(self, view: S, captains: Captains) -> S:
        """Return a seat's view with the captains in it, for plans, the bot and the presenter to read."""

    @abstractmethod
    def captains_in(self, view: S) -> Captains | None:
        """Return what `with_captains` put in a view, or None for the whole state."""

    @abstractmethod
    def waits_for_captains(self, view: S) -> bool:
        """Return whether the seat whose view this is has finished its side's turn, and another captain has not."""


def is_waiting(game: object, view: object) -> bool:
    """Return whether a seat has nothing to decide, though it is its side's turn."""
    return isinstance(game, SharesSides) and game.waits_for_captains(view)
