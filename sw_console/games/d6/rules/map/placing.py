"""Finding room on the map for several figures that arrive together."""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import islice

from attrs import evolve

from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.grid import Square
from sw_console.games.d6.rules.map.geometry import Box, box, distance
from sw_console.games.d6.rules.map.walls_and_cover import inside, is_wall
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.map import BattleMap
from sw_console.games.d6.translation import _

MOST_SEARCHED = 100_000
"""The search for room gives up after this many squares."""


def buried(board: BattleMap, figure: Figure) -> Iterator[Square]:
    """Yield each square of a figure that is inside a wall."""
    if board.walled:
        yield from (at for at in box(board, figure).squares() if is_wall(board, at, figure.altitude))


def reachable(board: BattleMap, centre: Square, altitude: float) -> Iterator[Square]:
    """Yield the centre, and then each square that can be walked to from it, the nearest first.

    Every step crosses an edge, so none passes between two walls that touch at a corner. A shut door is a wall.
    """
    waiting, seen = [(0, centre.y, centre.x, 0)], {centre}
    while waiting:
        _cost, y, x, steps = heappop(waiting)
        yield Square(x, y)
        for at in (Square(x, y - 1), Square(x - 1, y), Square(x + 1, y), Square(x, y + 1)):
            if at not in seen and not is_wall(board, at, altitude) and (inside(board, at) or not board.edged):
                seen.add(at)
                detour = steps + 1 - abs(at.x - centre.x) - abs(at.y - centre.y)
                heappush(waiting, (distance(at, centre) + detour, at.y, at.x, steps + 1))


class _Taken:
    """The squares that figures cover."""

    def __init__(self) -> None:
        self._squares: set[tuple[int, int]] = set()
        self._hulls: list[Box] = []

    def add(self, hull: Box) -> None:
        if hull[:2] == hull[2:]:
            self._squares.add(hull[:2])
        else:
            self._hulls.append(hull)

    def overlaps(self, hull: Box) -> bool:
        west, north, east, south = hull
        if any(west <= e and w <= east and north <= s and n <= south for w, n, e, s in reversed(self._hulls)):
            return True
        if (west, north) == (east, south):
            return (west, north) in self._squares
        return any(west <= x <= east and north <= y <= south for x, y in self._squares)


def spread(battle: Battle, figures: Sequence[Figure], centre: Square, *, first_stays: bool = True) -> list[Figure]:
    """Return the figures on free squares near the centre. Raise an `illegal` Refusal if they do not all fit.

    With `first_stays`, the first is put on the centre, whatever is there.
    """
    board = battle.board
    if not board.mapped or (first_stays and len(figures) == 1):
        return [evolve(figure, at=centre) for figure in figures]
    taken, moving = _Taken(), {figure.id for figure in figures}
    for other in battle.everyone:
        if battle.on_map(other) and other.id not in moving:
            taken.add(box(board, other))
    placed: list[Figure] = []
    searches: dict[object, Iterator[Square]] = {}  # a square that one figure cannot have is of no use to its twin
    for figure in figures:
        shape = (figure.sheet.length, figure.sheet.width, figure.facing, figure.altitude)
        squares = searches.setdefault(shape, islice(reachable(board, centre, figure.altitude), MOST_SEARCHED))
        tried = (evolve(figure, at=at) for at in squares)
        free = (each for each in tried if not taken.overlaps(box(board, each)) and not any(buried(board, each)))
        found = evolve(figure, at=centre) if first_stays and not placed else next(free, None)
        if found is None:
            message = _("There is no room around {square} for all of them: {fitted} of {count} would fit.")
            raise Refusal(Kind.ILLEGAL, message.format(square=centre, fitted=len(placed), count=len(figures)))
        placed.append(found)
        taken.add(box(board, found))
    return placed
