"""Areas of a map as sets of squares. A set is a number with a bit for each square: `y * width + x`."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from sw_console.engine.grid import Square
from sw_console.games.d6.rules.map.walls_and_cover import inside
from sw_console.games.d6.state.map import BattleMap
from sw_console.games.d6.state.map_features import Area

LARGEST_ROOM = 10_000
"""A room ends after this many squares, the nearest first."""
_BESIDE = ((1, 0), (-1, 0), (0, 1), (0, -1))


def contains(board: BattleMap, squares: int, at: Square) -> bool:
    """Return whether a set has a square."""
    return inside(board, at) and bool(squares >> (at.y * board.width + at.x) & 1)


def rectangle(board: BattleMap, corner: Square, other: Square) -> int:
    """Return the squares of the map between two corners."""
    (west, east), (north, south) = sorted((corner.x, other.x)), sorted((corner.y, other.y))
    west, north, east, south = max(0, west), max(0, north), min(east, board.width - 1), min(south, board.height - 1)
    if west > east or north > south:
        return 0
    row = ("1" * (east - west + 1) + "0" * west).zfill(board.width)
    return int(row * (south - north + 1), 2) << (north * board.width)


def _room(board: BattleMap, start: Square, *, with_walls: bool) -> int:
    """Return the squares that can be reached without passing a wall, a window or a door, even an open one."""

    def is_floor(at: Square) -> bool:
        ground = board.ground(*at)
        return inside(board, at) and not (ground and (ground.wall or ground.becomes))

    queue, found = [start], {start}
    for at in queue:
        fresh = [each for step in _BESIDE if (each := at.moved(*step)) not in found and is_floor(each)]
        if len(found) < LARGEST_ROOM and is_floor(at):
            found.update(fresh)
            queue += fresh
    if with_walls:
        found = {at.moved(east, south) for at in found for east in (-1, 0, 1) for south in (-1, 0, 1)}
    bits = bytearray(b"0" * (board.width * min(board.height, max(at.y for at in found) + 1) or 1))
    for at in found:
        if inside(board, at):
            bits[-1 - at.y * board.width - at.x] = ord("1")
    return int(bits, 2)


@lru_cache(maxsize=512)
def _squares(board: BattleMap, at: Square, to: Square | None, room: bool, with_walls: bool) -> int:
    return _room(board, at, with_walls=with_walls) if room else rectangle(board, at, to or at)


def squares_of(board: BattleMap, area: Area, *, with_walls: bool = False) -> int:
    """Return an area's squares. With `with_walls`, a room includes the walls and doors around it."""
    return _squares(board, area.at, area.to, area.room, with_walls)


def squares_of_all(board: BattleMap, areas: Iterable[Area]) -> int:
    """Return the squares that are in any of the areas."""
    squares = 0
    for area in areas:
        squares |= squares_of(board, area)
    return squares


def covers(board: BattleMap, area: Area, at: Square) -> bool:
    """Return whether a square is in an area."""
    if area.room:
        return contains(board, squares_of(board, area), at)
    other = area.to or area.at
    return all(min(a, b) <= value <= max(a, b) for a, b, value in zip(area.at, other, at, strict=True))


def _runs(board: BattleMap, squares: int) -> Iterator[tuple[int, int, int]]:
    """Yield the row, the western end and the eastern end of each unbroken run of squares."""
    bits = f"{squares:b}"[::-1]
    for y, start in enumerate(range(0, len(bits), board.width)):
        for run in re.finditer("1+", bits[start : start + board.width]):
            yield y, run.start(), run.end() - 1


@lru_cache(maxsize=32)
def rectangles(board: BattleMap, squares: int) -> tuple[Area, ...]:
    """Return a set of squares as rectangles, in reading order."""
    tops: dict[tuple[int, int, int], int] = {}
    for y, west, east in _runs(board, squares):
        tops[y, west, east] = tops.pop((y - 1, west, east), y)
    found = sorted((top, west, y, east) for (y, west, east), top in tops.items())
    return tuple(Area(Square(west, top), Square(east, bottom)) for top, west, bottom, east in found)


def without(board: BattleMap, areas: Iterable[Area], squares: int) -> tuple[Area, ...]:
    """Return the areas less some squares. One that loses a part becomes rectangles."""
    kept: list[Area] = []
    for area in areas:
        own = squares_of(board, area)
        kept += rectangles(board, own & ~squares) if own & squares else [area]
    return tuple(kept)
