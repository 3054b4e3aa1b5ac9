"""Sizes, distances and arcs (D2, D5, D6)."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sw_console.engine.grid import Square
from sw_console.games.d6.state.battle import Figure
from sw_console.games.d6.state.codes import format_number
from sw_console.games.d6.state.enums import ARCS, Arc, Facing
from sw_console.games.d6.state.map import BattleMap
from sw_console.games.d6.state.sheet import Sheet


class Box(NamedTuple):
    """The squares that a figure covers, edges included."""

    west: int
    north: int
    east: int
    south: int

    def squares(self) -> Iterator[Square]:
        """Return the box's squares in reading order."""
        return (Square(x, y) for y in range(self.north, self.south + 1) for x in range(self.west, self.east + 1))

    def nearest(self, to: Square) -> Square:
        """Return the box's square that is nearest to another."""
        return Square(min(max(to.x, self.west), self.east), min(max(to.y, self.north), self.south))


def spot(at: Square) -> Box:
    """Return the box of one square."""
    return Box(at.x, at.y, at.x, at.y)


def across(a: int, b: int) -> int:
    """Return the longer axis plus half the shorter, rounded up (D5)."""
    a, b = abs(a), abs(b)
    return a + (b + 1) // 2 if a > b else b + (a + 1) // 2


def distance(a: Square, b: Square) -> int:
    """Return the number of squares between two squares (D5)."""
    return across(a.x - b.x, a.y - b.y)


def size(board: BattleMap, sheet: Sheet) -> tuple[int, int]:
    """Return a figure's length and width in squares (D2)."""
    metres = board.metres_a_square
    if sheet.length <= metres and sheet.width <= metres:
        return 1, 1
    return max(1, math.ceil(round(sheet.length / metres, 9))), max(1, math.ceil(round(sheet.width / metres, 9)))


def offset(at: Square, facing: Facing, ahead: int, right: int = 0) -> Square:
    """Return the square that is so far ahead and to the right of another."""
    x, y = facing.step
    return Square(at.x + x * ahead - y * right, at.y + y * ahead + x * right)


def hull(at: Square, facing: Facing, length: int, width: int) -> Box:
    """Return the squares that a hull covers. `at` is its middle, and an odd square lies astern or to the right (D2)."""
    if length == width == 1:
        return spot(at)
    bow = offset(at, facing, (length - 1) // 2, -((width - 1) // 2))
    stern = offset(at, facing, -(length // 2), width // 2)
    return Box(min(bow.x, stern.x), min(bow.y, stern.y), max(bow.x, stern.x), max(bow.y, stern.y))


def box(board: BattleMap, figure: Figure) -> Box:
    """Return the squares that a figure covers."""
    length, width = size(board, figure.sheet)
    x, y = figure.at
    return Box(x, y, x, y) if length == width == 1 else hull(figure.at, figure.facing, length, width)


def squares_under(board: BattleMap, figure: Figure) -> Iterable[Square]:
    """Return each square that a figure covers, in reading order."""
    return (figure.at,) if size(board, figure.sheet) == (1, 1) else box(board, figure).squares()


def gaps(a: Box, b: Box) -> tuple[int, int]:
    """Return how far apart two boxes are in x and in y."""
    return max(0, a.west - b.east, b.west - a.east), max(0, a.north - b.south, b.north - a.south)


def gap(a: Box, b: Box) -> int:
    """Return the distance between the nearest squares of two boxes (D5)."""
    return across(*gaps(a, b))


def touching(a: Box, b: Box) -> bool:
    """Return whether two boxes are neighbours, diagonals included, or overlap (D4)."""
    return max(gaps(a, b)) <= 1


def range_towards(own: Box, towards: Facing, other: Box, *, diagonals: bool = False) -> int | None:
    """Return the range to the other's nearest square in the arc that opens this way, or None if it has none (D6)."""
    (west, north, east, south), quarters = own, towards.quarters
    if quarters % 2:
        near, far = (other.west - east, other.east - east) if quarters == 1 else (west - other.east, west - other.west)
    else:
        near, far = (
            (other.north - south, other.south - south) if quarters else (north - other.south, north - other.north)
        )
    if far < 1:
        return None
    aside = gaps(own, other)[quarters % 2]
    ahead = max(near, 1, aside if diagonals else aside + 1)
    return across(ahead, aside) if ahead <= far else None


def arcs_holding(own: Box, facing: Facing, other: Box, *, diagonals: bool = False) -> list[Arc]:
    """Return the arcs that hold the other's nearest squares. With `diagonals`, a square on one is in both arcs."""
    found = [
        (squares, arc)
        for arc in ARCS
        if (squares := range_towards(own, facing.turned(arc.quarters), other, diagonals=diagonals)) is not None
    ]
    return [arc for squares, arc in found if squares == min(found)[0]]


def arc_of(own: Box, facing: Facing, other: Box) -> Arc | None:
    """Return the arc that the other is in, or None if it is on a diagonal or overhead (D6)."""
    return next(iter(arcs_holding(own, facing, other)), None)


def heading(origin: Square, to: Square) -> Facing:
    """Return the facing that looks most nearly at a square."""
    east, south = to.x - origin.x, to.y - origin.y
    if abs(east) > abs(south):
        return Facing.E if east > 0 else Facing.W
    return Facing.S if south > 0 else Facing.N


def measure(board: BattleMap, squares: int, height: float = 0.0) -> int | float:
    """Return squares as units or metres. With a height, D5 is applied a second time."""
    flat = squares * board.square
    if not height:
        return format_number(flat)
    shorter, longer = sorted((flat, abs(height)))
    return format_number(longer + math.ceil(shorter / 2))


def range_between(board: BattleMap, a: Figure, b: Figure) -> int | float:
    """Return the range between two figures in the map's measure, with their heights."""
    return measure(board, gap(box(board, a), box(board, b)), a.altitude - b.altitude)
