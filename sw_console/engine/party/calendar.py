"""What a game does with the campaign's clock, if it keeps dates, reminders or anything else that falls due."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, TypeVar

from sw_console.engine.event import Event
from sw_console.engine.referee import Referee

S = TypeVar("S")


class Calendar(ABC, Generic[S]):
    """A game's calendar. Every moment is in seconds since the campaign began."""

    @abstractmethod
    def with_clock(self, state: S, now: int) -> S:
        """Return the state with its copy of the campaign's clock set. Return the same object if it is right."""

    @abstractmethod
    def date(self, view: S, now: int) -> str:
        """Return a moment in words, or "" while there is nothing to say, as in a campaign of one fight."""

    @abstractmethod
    def for_rival(self, view: S) -> S:
        """Return a view without the party's own business, such as its debts, for a seat that plays against it."""

    @abstractmethod
    def next_stop(self, state: S) -> int | None:
        """Return the next moment at which passing time stops, such as a reminder's."""

    @abstractmethod
    def pass_minutes(self, state: S, minutes: int, referee: Referee) -> S:
        """Return the state after so many minutes have passed for its figures. It cannot ask."""

    @abstractmethod
    def catch_up(self, state: S, referee: Referee) -> S:
        """Return the state with everything dealt with that has fallen due by its clock."""

    @abstractmethod
    def digest(self, state: S, events: Sequence[Event], referee: Referee) -> None:
        """Log what these events of passing time come to, and the date."""
