"""A game's state while one command changes it. Each built-in game has a subclass, with its own helpers."""

from typing import Any, ClassVar, Generic, TypeVar

from sw_console.engine.command import Command
from sw_console.engine.copying import fast_evolve
from sw_console.engine.referee import Referee

S = TypeVar("S")
T = TypeVar("T", bound="Transaction[Any]")


class Transaction(Generic[S]):
    """Holds the latest frozen state of a command in progress, and the referee who rolls, asks and tells for it.

    Rules take one as `tx`. If the command stops to ask a question, the transaction is dropped, and the command runs
    again from the start once the answer is in.
    """

    def __init__(self, state: S, referee: Referee) -> None:
        self.state = state
        self.referee = referee

    def set(self, **changes: Any) -> None:
        """Replace fields of the state."""
        self.state = fast_evolve(self.state, **changes)

    def dice(self, roller: str, count: int = 1) -> list[int]:
        """Roll plain dice, and return their faces."""
        return [self.referee.die(roller) for _die in range(count)]

    def roll(self, roller: str, count: int = 1) -> int:
        """Roll plain dice and return their sum, or the total that was given for real dice."""
        total = self.referee.given_total(roller)
        return sum(self.dice(roller, count)) if total is None else total


class TransactionCommand(Command[S], Generic[S, T]):
    """A command that makes its changes through its game's transaction."""

    __slots__ = ()
    transaction_type: ClassVar[type[Transaction[Any]]]

    def apply(self, state: S, plan: Any, referee: Referee) -> S:
        """Run `act` and `finish` in a new transaction, and return the state that it leaves."""
        tx: Any = self.transaction_type(state, referee)
        self.act(tx, plan)
        self.finish(tx)
        changed: S = tx.state
        return changed

    def act(self, tx: T, plan: Any) -> None:
        """Roll, ask, tell and change the state. It never refuses."""
        raise NotImplementedError

    def finish(self, tx: T) -> None:
        """Do what follows every command of the game. By default there is nothing."""
