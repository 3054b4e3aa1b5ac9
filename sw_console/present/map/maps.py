"""The models of a map: its ground, its figures, and what is drawn over them while a command is aimed."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple

from sw_console.engine.grid import Square

HURT, HIDDEN, YOU = "hurt", "hidden", "you"
"""The marks that every front end draws on a figure. A game may add others of its own."""


class Cell(NamedTuple):
    """What stands for something on a map of characters: two characters, and names from the palette."""

    text: str
    style: str = ""


class GroundKind(StrEnum):
    """What a square is like, for a front end that draws shapes."""

    OPEN = "open"
    WALL = "wall"
    DOOR = "door"
    OPEN_DOOR = "open-door"
    LOCKED_DOOR = "locked-door"
    WINDOW = "window"
    COVER = "cover"
    ROUGH = "rough"
    PLANTS = "plants"
    WATER = "water"
    SMOKE = "smoke"
    DARK = "dark"
    GOAL = "goal"
    UNSEEN = "unseen"
    OUTSIDE = "outside"


class Ground(NamedTuple):
    """One square, without whatever stands on it."""

    cell: Cell = Cell(". ", "faint")
    kind: GroundKind = GroundKind.OPEN
    remembered: bool = False
    """It is out of sight, and is shown as it was last seen."""
    tint: str = ""
    """The style that marks it for the command being aimed: in reach, in an arc, or in a blast."""


class Area(NamedTuple):
    """The part of a map that a front end shows. Each column and row stands for `zoom` squares."""

    west: int
    north: int
    columns: int
    rows: int
    zoom: int = 1

    def squares(self) -> list[list[Square]]:
        """Return the square in the middle of each cell, row by row."""
        middle = self.zoom // 2
        across = range(self.west + middle, self.west + self.columns * self.zoom, self.zoom)
        down = range(self.north + middle, self.north + self.rows * self.zoom, self.zoom)
        return [[Square(x, y) for x in across] for y in down]

    def place(self, at: Square) -> tuple[int, int] | None:
        """Return the column and row that show a square, or None if it is outside."""
        x, y = (at.x - self.west) // self.zoom, (at.y - self.north) // self.zoom
        return (x, y) if 0 <= x < self.columns and 0 <= y < self.rows else None


class MapFigure(NamedTuple):
    id: str
    label: str
    """Short, such as `X2`. A map of characters shows its first letter."""
    name: str
    side: str
    style: str
    at: Square
    facing: str = "N"
    """One of the eight points of the compass."""
    size: tuple[int, int] = (1, 1)
    """Its length and width in squares. `at` is the middle one, and an odd square out is astern or to the right."""
    marks: tuple[str, ...] = ()
    badge: Cell | None = None
    """Shown beside it where there is room: its number, or signs for its marks. Each two characters take a square."""
    trail: tuple[Square, ...] = ()
    """Its last path."""
    acting: bool = False
    out: bool = False
    """It takes no more part."""
    spread: int | None = None
    """For something that is detected but not identified, the squares by which it may be off."""
    landmark: bool = True
    """Whether a front end points to it when it is off the screen."""
    packed: bool = False
    """It has no room for its number beside it, so a map of characters draws that in place of its facing."""


class Mark(NamedTuple):
    """Something on one square that is no figure: a grenade, a step of a planned path, a target."""

    at: Square
    cell: Cell
    """One with no text keeps what is under it, and only adds its style."""


class LegendEntry(NamedTuple):
    cell: Cell
    name: str


class Map(NamedTuple):
    title: str = ""
    bounds: tuple[int, int] | None = None
    """The width and height of a map that has edges. They are 0 in a scene with no map."""
    figures: Sequence[MapFigure] = ()
    tokens: Sequence[Mark] = ()
    tint_legend: Sequence[LegendEntry] = ()
    picture: str = ""
    """The name of a stored picture that covers its bounds. A seat is given only the squares that it has seen."""

    @property
    def is_absent(self) -> bool:
        return self.bounds == (0, 0)


class Tint:
    """Marks the squares that matter to a command. It stays in the presenter: front ends get it in each `Ground`."""

    def __init__(self, mark: Callable[[Square], Cell | None], legend: Sequence[tuple[Cell, str]]) -> None:
        """`mark` gives one character and a style for a square, and `legend` names each such mark."""
        self.mark = mark
        self.legend = [LegendEntry(Cell("." + cell.text, cell.style), name) for cell, name in legend]


_STROKES = {(1, 0): "--", (0, 1): "| ", (1, 1): "\\ ", (1, -1): "/ "}


def path_strokes(squares: Sequence[Square]) -> dict[Square, str]:
    """Return two characters for each square of a path but the last, which show the way that it leaves the square."""
    steps = ((a, b.x - a.x, b.y - a.y) for a, b in pairwise(squares))
    return {at: _STROKES.get((east, south)) or _STROKES.get((-east, -south), "o ") for at, east, south in steps}
