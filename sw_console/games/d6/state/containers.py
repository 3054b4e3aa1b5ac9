"""Whatever holds items and is not a figure: a crate, a locker, or a heap on the floor."""

from attrs import field, frozen

from sw_console.engine.grid import Square
from sw_console.games.d6.state.codes import Rating
from sw_console.games.d6.state.enums import Level
from sw_console.games.d6.state.sheet import Item

MOST_CONTAINERS = 2000
MOST_IN_ONE = 500
"""Kinds of item."""


@frozen(slots=False)
class Container:
    """Items and credits that lie in a scene."""

    id: str
    name: str = ""
    """Empty for a heap of what was dropped, which is gone once it is empty."""
    at: Square | None = None
    """None where there is no map."""
    aboard: str | None = None
    """The craft that it is in."""
    items: tuple[Item, ...] = ()
    credits: int = 0
    closed: bool = False
    """Only the GM knows what is in it, until somebody loots it."""
    locked: bool = False
    hidden: bool = False
    """Only the GM knows that it is there."""
    difficulty: Rating = field(default=Rating(Level.MODERATE))
    """Of picking its lock, and of finding it if it is hidden."""
    key: str = ""
    """The name of the item that opens its lock."""
