"""The state of a match. A view has the same types, less the hands and decks that its seat does not know.

A simulation builds millions of these. They have no slots, so that `replaced` can copy their `__dict__`.
"""

from typing import TypeVar

from attrs import field, frozen

from sw_console.games.monopoly.state.box import Box
from sw_console.games.monopoly.state.enums import NOBODY, Cause, Stage

T = TypeVar("T", "Player", "Match")


@frozen(slots=False)
class Player:
    name: str
    side: str
    cash: int
    at: int = 0
    jailed: bool = False
    tries: int = 0
    """The rolls that have failed to open the jail."""
    cards: int = 0
    """How many are in the hand, which everybody knows (M7)."""
    waives: int = 0
    """The round in which they are not asked about Say No (M50)."""
    robbed_by: str = NOBODY
    """Who last took a card from them, until their next turn ends."""


@frozen(slots=False)
class PendingStep:
    """Something that must be settled before play goes on."""

    stage: Stage
    who: str
    """The player who must decide."""
    space: int = 0
    other: str = NOBODY
    """The creditor, the highest bidder, or the other party to a Say No chain."""
    amount: int = 0
    """The debt, the highest bid, or the throw that a prisoner leaves by."""
    cause: Cause | None = None
    given: int = 0
    """The base that is given in a swap."""
    noes: int = 0
    bidders: tuple[str, ...] = ()
    """Those still in the auction, from `who` on."""


@frozen(slots=False)
class Match:
    box: Box
    options: dict[str, str]
    order: tuple[str, ...]
    players: dict[str, Player]
    owners: tuple[str, ...]
    """By space."""
    hands: dict[str, tuple[str, ...]]
    decks: dict[str, tuple[str, ...]]
    """They have no order: a draw is a roll of the deck's own stream of dice."""
    discards: tuple[str, ...]
    turn: str
    round: int = 1
    to_roll: bool = True
    """The turn has a roll still to come."""
    doubles: int = 0
    dice: tuple[int, ...] = ()
    """The last roll's faces, or its total alone."""
    steps: tuple[PendingStep, ...] = ()
    """The last is settled first."""
    claims: tuple[PendingStep, ...] = ()
    """Rents that their owners have not yet asked for (M29)."""
    winner: str | None = None
    lost_cards: dict[str, str] = field(factory=dict)
    """The card that was taken from each player who is `robbed_by` another. It is as secret as their hand."""

    @property
    def stage(self) -> Stage:
        if self.steps:
            return self.steps[-1].stage
        return Stage.OVER if self.winner else Stage.JAIL if self.players[self.turn].jailed else Stage.ROLL

    @property
    def decider(self) -> str:
        return self.steps[-1].who if self.steps else self.turn
