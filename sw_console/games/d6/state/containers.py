"""Whatever holds items and is not a figure: a crate, a locker, or a heap on the floor."""

from attrs import frozen

from sw_console.engine.grid import Square
from sw_console.games.d6.state.sheet import Item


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
