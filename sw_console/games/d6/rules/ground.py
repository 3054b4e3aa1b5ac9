"""Painted ground: what it blocks, what it hides, and what can be seen across it."""

from collections.abc import Iterator
from typing import NamedTuple

from attrs import evolve

from sw_console.core.grid import Square
from sw_console.games.d6.codes import NO_DICE, Code
from sw_console.games.d6.state import Board, Ground
from sw_console.games.d6.terms import Cover, Setting

COVERS = tuple(Cover)
_WIDEST_DOOR = 64


def inside(board: Board, at: Square) -> bool:
    return 0 <= at.x < board.width and 0 <= at.y < board.height


def ground_at(board: Board, at: Square, altitude: float = 0.0) -> Ground | None:
    """What is painted there, unless it lies below this altitude."""
    ground = board.legend.get(board.symbol(*at))
    if ground is None or (board.setting is not Setting.SPACE and altitude >= ground.height):
        return None
    return ground


def is_wall(board: Board, at: Square, altitude: float = 0.0) -> bool:
    ground = ground_at(board, at, altitude)
    return ground is not None and ground.wall


def painted(board: Board, squares: list[Square], symbol: str) -> Board:
    rows = [list(row.ljust(board.width, ".")) for row in board.rows]
    rows += [["."] * board.width for _row in range(max(at.y for at in squares) + 1 - len(rows))]
    for x, y in squares:
        rows[y][x] = symbol
    return evolve(board, rows=tuple("".join(row) for row in rows))


def leaves_of(board: Board, at: Square) -> list[Square]:
    """A door's squares: those with its symbol that are joined to this one by their edges."""
    symbol, found = board.symbol(*at), [at]
    for each in found:
        beside = (each.moved(*step) for step in ((1, 0), (-1, 0), (0, 1), (0, -1)))
        found += [other for other in beside if board.symbol(*other) == symbol and other not in found]
        if len(found) >= _WIDEST_DOOR:
            break
    return found


def between(a: Square, b: Square) -> Iterator[tuple[Square, ...]]:
    """The squares on the line from one centre to the other, without its ends. Where it runs along an edge, both."""
    east, south = b.x - a.x, b.y - a.y
    steps = max(abs(east), abs(south))
    for step in range(1, steps):
        x, x_rest = divmod(2 * east * step + steps, 2 * steps)
        y, y_rest = divmod(2 * south * step + steps, 2 * steps)
        at = Square(a.x + x, a.y + y)
        if x_rest and y_rest:
            yield (at,)
        else:
            yield at, at.moved(-(not x_rest), -(not y_rest))


class Sightline(NamedTuple):
    walls: tuple[Square, ...] = ()
    cover: Square | None = None
    """The best cover that the target is in or just behind."""
    veil: Code = NO_DICE


def sightline(board: Board, origin: Square, target: Square, altitude: float = 0.0) -> Sightline:
    """`altitude` is the higher of the two ends: what is lower than that is no hindrance."""
    if not board.rows or max(abs(origin.x - target.x), abs(origin.y - target.y)) > 2 * (board.width + board.height):
        return Sightline()
    if board.setting is Setting.SPACE and not (board.walled or any(each.veil for each in board.painted)):
        return Sightline()  # nothing is cover there
    walls, veil = [], NO_DICE
    steps = list(between(origin, target))
    for squares in (*steps, (target,)):
        grounds = [ground_at(board, at, altitude) for at in squares]
        if squares[0] != target and all(ground and ground.wall for ground in grounds):
            walls.append(squares[0])
        veil = max(veil, min(ground.veil if ground else NO_DICE for ground in grounds))
    near = [at for at in (target, *(steps[-1] if steps else ())) if ground_at(board, at, altitude)]
    cover = max(near, key=lambda at: COVERS.index(cover_of(board, at)), default=None)
    return Sightline(tuple(walls), cover if cover and cover_of(board, cover) is not Cover.NONE else None, veil)


def cover_of(board: Board, at: Square) -> Cover:
    """A wall that only grazes the line of fire is half cover."""
    ground = board.ground(*at)
    if ground is None:
        return Cover.NONE
    return Cover.HALF if ground.wall else ground.cover


def in_sight(board: Board, origin: Square, altitude: float = 0.0) -> int:
    """The squares of the map that can be seen from one, as bits: `y * width + x`."""
    key = ("sight", origin, altitude)
    if key not in board.memo:
        seen = bytearray(b"0" * (board.width * board.height))
        for x, y in _lit(board, origin, altitude):
            if 0 <= x < board.width and 0 <= y < board.height:
                seen[-1 - y * board.width - x] = ord("1")
        board.memo[key] = int(seen, 2)
    return int(board.memo[key])


def _lit(board: Board, origin: Square, altitude: float) -> Iterator[tuple[int, int]]:
    """Symmetric shadowcasting: open ground is lit when the line to its centre is clear, a wall when any of it is."""
    space = board.setting is Setting.SPACE
    walls = {symbol for symbol, each in board.legend.items() if each.wall and (space or altitude < each.height)}
    yield origin
    for out_x, out_y in ((0, -1), (1, 0), (0, 1), (-1, 0)):
        # Slopes are fractions, held as pairs of whole numbers.
        rows = [(1, -1, 1, 1, 1)]
        while rows:
            depth, low, low_over, high, high_over = rows.pop()
            base_x, base_y = origin.x + out_x * depth, origin.y + out_y * depth
            leaving = (base_x < 0, base_y < 0) if out_x + out_y < 0 else (base_x >= board.width, base_y >= board.height)
            if depth > board.sight or leaving[abs(out_y)]:
                continue
            first = (2 * depth * low + low_over) // (2 * low_over)
            last = -((high_over - 2 * depth * high) // (2 * high_over))
            was_wall = None
            for column in range(first, last + 1):
                x, y = base_x + abs(out_y) * column, base_y + abs(out_x) * column
                wall = board.symbol(x, y) in walls
                centred = column * low_over >= depth * low and column * high_over <= depth * high
                if (wall or centred) and depth + (abs(column) + 1) // 2 <= board.sight:
                    yield x, y
                if was_wall and not wall:
                    low, low_over = 2 * column - 1, 2 * depth
                if was_wall is False and wall:
                    rows.append((depth + 1, low, low_over, 2 * column - 1, 2 * depth))
                was_wall = wall
            if was_wall is False:
                rows.append((depth + 1, low, low_over, high, high_over))
