"""What the GM has prepared on a map besides its ground: locks, secret doors, pins, and dark or concealed areas."""

from attrs import frozen

from sw_console.engine.grid import Square
from sw_console.games.d6.state.codes import Rating

MOST_FEATURES = 2000
"""Of each kind, on one map."""
LONGEST_PIN = 2000


@frozen
class Area:
    """One square, the rectangle from it to `to`, or the whole room around it."""

    at: Square
    to: Square | None = None
    room: bool = False


@frozen
class Door:
    """What is special about one square of a door."""

    at: Square
    lock: Rating | None = None
    """The difficulty of opening it with security."""
    key: str = ""
    """The name of the item that opens its lock."""
    secret: Rating | None = None
    """The difficulty of finding it. Until then the map has a wall on its square, so no rule can give it away."""


@frozen
class Pin(Area):
    """The GM's note on an area."""

    text: str = ""
    stop: bool = False
    """The move of the first hero who enters ends there, as for a trap."""
    entered: bool = False


@frozen
class MapFeatures:
    doors: tuple[Door, ...] = ()
    pins: tuple[Pin, ...] = ()
    dark: tuple[Area, ...] = ()
    concealed: tuple[Area, ...] = ()
    """A side sees nothing of these, unless it has a figure inside."""
    all_in_sight: bool = False
    """The map has fog only for the sake of its dark and concealed areas. Everything else is always seen."""


NO_FEATURES = MapFeatures()
