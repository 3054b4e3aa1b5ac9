"""Sizes, distances and arcs (D2, D5, D6)."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from sw_console.engine.grid import Square
from sw_console.games.d6.state.battle import Figure
from sw_console.games.d6.state.codes import format_number
from sw_console.games.d6.state.enums import ARCS, Arc, Facing, Setting
from sw_console.games.d6.state.map import BattleMap
from sw_console.games.d6.state.sheet import Sheet


class Box(NamedTuple):
    """The squares that a figure covers, edges included."""

    west: int
    north: int
    east: int
    south: int

    def squares(self) -> Iterator[Square]:
        return (Square(x, y) for y in range(self.north, self.south + 1) for x in range(self.west, self.east + 1))

    def nearest(self, to: Square) -> Square:
        return Square(min(max(to.x, self.west), self.east), min(max(to.y, self.north), self.south))


def spot(at: Square) -> Box:
    return Box(at.x, at.y, at.x, at.y)


def across(a: int, b: int) -> int:
    """The longer axis plus half the shorter, rounded up (D5)."""
    a, b = abs(a), abs(b)
    return a + (b + 1) // 2 if a > b else b + (a + 1) // 2


def distance(a: Square, b: Square) -> int:
    return across(a.x - b.x, a.y - b.y)


def size(board: BattleMap, sheet: Sheet) -> tuple[int, int]:
    """Length and width in squares (D2)."""
    metres = board.square_metres if board.setting is Setting.SPACE else board.square
    if sheet.length <= metres and sheet.width <= metres:
        return 1, 1
    return max(1, math.ceil(round(sheet.length / metres, 9))), max(1, math.ceil(round(sheet.width / metres, 9)))


def offset(at: Square, facing: Facing, ahead: int, right: int = 0) -> Square:
    x, y = facing.step
    return Square(at.x + x * ahead - y * right, at.y + y * ahead + x * right)


def hull(at: Square, facing: Facing, length: int, width: int) -> Box:
    """D2: `at` is the middle square, and an odd square out lies astern or to the right."""
    if length == width == 1:
        return spot(at)
    bow = offset(at, facing, (length - 1) // 2, -((width - 1) // 2))
    stern = offset(at, facing, -(length // 2), width // 2)
    return Box(min(bow.x, stern.x), min(bow.y, stern.y), max(bow.x, stern.x), max(bow.y, stern.y))


def box(board: BattleMap, figure: Figure) -> Box:
    length, width = size(board, figure.sheet)
    x, y = figure.at
    return Box(x, y, x, y) if length == width == 1 else hull(figure.at, figure.facing, length, width)


def gaps(a: Box, b: Box) -> tuple[int, int]:
    return max(0, a.west - b.east, b.west - a.east), max(0, a.north - b.south, b.north - a.south)


def gap(a: Box, b: Box) -> int:
    """D5: between the nearest two squares."""
    return across(*gaps(a, b))


def touching(a: Box, b: Box) -> bool:
    """D4: neighbours, diagonals included, or on the same square."""
    return max(gaps(a, b)) <= 1


def range_towards(own: Box, towards: Facing, other: Box, *, diagonals: bool = False) -> int | None:
    """The range to the other's nearest square in the arc that opens this way, or None if it has none there (D6)."""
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
    """The arcs that hold the other's nearest squares. With `diagonals`, a square on one is in both of its arcs."""
    found = {arc: range_towards(own, facing.turned(arc.quarters), other, diagonals=diagonals) for arc in ARCS}
    least = min((each for each in found.values() if each is not None), default=None)
    return [arc for arc, each in found.items() if each is not None and each == least]


def arc_of(own: Box, facing: Facing, other: Box) -> Arc | None:
    return next(iter(arcs_holding(own, facing, other)), None)


def heading(origin: Square, to: Square) -> Facing:
    """The facing that looks most nearly at a square."""
    east, south = to.x - origin.x, to.y - origin.y
    if abs(east) > abs(south):
        return Facing.E if east > 0 else Facing.W
    return Facing.S if south > 0 else Facing.N


def measure(board: BattleMap, squares: int, height: float = 0.0) -> int | float:
    """Squares as units or metres. With a height, D5 is applied a second time."""
    flat = squares * board.square
    if not height:
        return format_number(flat)
    shorter, longer = sorted((flat, abs(height)))
    return format_number(longer + math.ceil(shorter / 2))


def range_between(board: BattleMap, a: Figure, b: Figure) -> int | float:
    return measure(board, gap(box(board, a), box(board, b)), a.altitude - b.altitude)
