"""Painted ground: what it blocks, what it hides, and what can be seen across it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from attrs import evolve

from sw_console.engine.grid import Square
from sw_console.games.d6.rules.map.geometry import Box, touching
from sw_console.games.d6.state.codes import NO_DICE, Code
from sw_console.games.d6.state.enums import Cover, Setting
from sw_console.games.d6.state.map import BattleMap, Ground

COVERS = tuple(Cover)
_WIDEST_DOOR = 64


def inside(board: BattleMap, at: Square) -> bool:
    """Return whether a square is on the map."""
    return 0 <= at.x < board.width and 0 <= at.y < board.height


def ground_at(board: BattleMap, at: Square, altitude: float = 0.0) -> Ground | None:
    """Return what is painted on a square, unless it lies below this altitude."""
    return ground_of(board, board.symbol(*at), altitude)


def ground_of(board: BattleMap, symbol: str, altitude: float) -> Ground | None:
    """Return what a symbol stands for, unless it lies below this altitude."""
    ground = board.legend.get(symbol)
    if ground is None or (board.setting is not Setting.SPACE and altitude >= ground.height):
        return None
    return ground


def is_wall(board: BattleMap, at: Square, altitude: float = 0.0) -> bool:
    """Return whether a square has a wall that reaches this altitude."""
    ground = ground_at(board, at, altitude)
    return ground is not None and ground.wall


def _wall_symbols(board: BattleMap, altitude: float) -> set[str]:
    """Return the symbols of the walls that reach this altitude."""
    return {symbol for symbol in board.wall_symbols if ground_of(board, symbol, altitude)}


def corners(a: Square, b: Square) -> tuple[Square, ...]:
    """Return the two squares that a diagonal step passes between, in reading order. A straight step has none."""
    if a.x == b.x or a.y == b.y:
        return ()
    upper, lower = (a, b) if a.y < b.y else (b, a)
    return Square(lower.x, upper.y), Square(upper.x, lower.y)


def wall_joint(board: BattleMap, a: Square, b: Square, altitude: float = 0.0) -> Square | None:
    """Return the wall that closes the step between two neighbouring squares, or None if the step is open (D4).

    Two walls that touch at a corner are one wall, which is as strong as the stronger of them.
    """
    beside = corners(a, b)
    if not (beside and is_wall(board, beside[0], altitude) and is_wall(board, beside[1], altitude)):
        return None
    strengths = {at: board.legend[board.symbol(*at)].strength for at in beside}
    return max(beside, key=lambda at: (strengths[at] is None, strengths[at] or NO_DICE))


def adjoining(board: BattleMap, a: Box, b: Box, altitude: float = 0.0) -> bool:
    """Return whether two places touch, diagonals included, with no joint of two walls between them (D4)."""
    here = a.nearest(Square(b.west, b.north))
    return touching(a, b) and wall_joint(board, here, b.nearest(here), altitude) is None


def painted(board: BattleMap, squares: list[Square], symbol: str) -> BattleMap:
    """Return the map with a symbol painted on these squares."""
    rows = [list(row.ljust(board.width, ".")) for row in board.rows]
    rows += [["."] * board.width for _row in range(max(at.y for at in squares) + 1 - len(rows))]
    for x, y in squares:
        rows[y][x] = symbol
    return evolve(board, rows=tuple("".join(row) for row in rows))


def door_squares(board: BattleMap, at: Square) -> list[Square]:
    """Return a door's squares: those with its symbol that are joined to this one by their edges."""
    symbol, found = board.symbol(*at), [at]
    for each in found:
        beside = (each.moved(*step) for step in ((1, 0), (-1, 0), (0, 1), (0, -1)))
        found += [other for other in beside if board.symbol(*other) == symbol and other not in found]
        if len(found) >= _WIDEST_DOOR:
            break
    return found


def between(a: Square, b: Square) -> Iterator[tuple[Square, ...]]:
    """Yield the squares on the line between two centres, without its ends. Where it runs along an edge, yield both."""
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
    """The walls, cover and smoke (`veil`) between two squares."""

    walls: tuple[Square, ...] = ()
    cover: Square | None = None
    """The best cover that the target is in or just behind."""
    veil: Code = NO_DICE


def sightline(board: BattleMap, origin: Square, target: Square, altitude: float = 0.0) -> Sightline:
    """Return what lies on a line of sight or of fire, which passes through windows."""
    return solid_line(board.for_sight, origin, target, altitude)


@lru_cache(maxsize=16384)
def solid_line(board: BattleMap, origin: Square, target: Square, altitude: float = 0.0) -> Sightline:
    """Return what lies on the line between two squares. The walls on it are the same from either end.

    `altitude` is the higher of the two ends: what is lower than that is no hindrance.
    """
    if not board.rows or max(abs(origin.x - target.x), abs(origin.y - target.y)) > 2 * (board.width + board.height):
        return Sightline()
    if board.setting is Setting.SPACE and not (board.walled or any(each.veil for each in board.painted)):
        return Sightline()  # nothing is cover there
    steps, touched = _line_from_zero(target.x - origin.x, target.y - origin.y)
    (x, y), symbol = origin, board.symbol
    symbols = {symbol(x + east, y + south) for east, south in touched}
    has_wall, has_veil = not symbols.isdisjoint(board.wall_symbols), not symbols.isdisjoint(board.veil_symbols)
    if not (has_wall or has_veil):
        if symbols.isdisjoint(board.cover_symbols):
            return Sightline()
        steps = steps[-3:]  # cover counts only at the line's end
    line = [[Square(x + east, y + south) for east, south in squares] for squares in steps]
    walls = tuple(_walls_on(board, line, altitude)) if has_wall else ()
    veil = _thickest_veil(board, line, altitude) if has_veil else NO_DICE
    return Sightline(walls, _best_cover(board, line, altitude), veil)


_Line = Sequence[Sequence[Square]]
"""The squares at each step of a line, as `between` gives them, with both of its ends."""


@lru_cache(maxsize=2048)
def _line_from_zero(east: int, south: int) -> tuple[_Line, frozenset[tuple[int, int]]]:
    """Return the line from 0,0 to a square, and the squares that can bear on it.

    Those are its own, and one to the side of each diagonal step, since a joint needs both sides.
    """
    start, end = Square(0, 0), Square(east, south)
    line = ((start,), *between(start, end), (end,))
    touched = {(0, 0)}
    for before, squares in pairwise(line):
        for x, y in squares:
            touched.add((x, y))
            touched.update((x, at.y) for at in before if at.y != y and at.x != x)
    return line, frozenset(touched)


def _walls_on(board: BattleMap, line: _Line, altitude: float) -> Iterator[Square]:
    """Yield a square for each thickness of wall that a line crosses between its ends."""
    walls, before = _wall_symbols(board, altitude), line[0]
    for index, squares in enumerate(line[1:], 2):
        clear = squares if index == len(line) else [at for at in squares if board.symbol(*at) not in walls]
        if not clear:
            yield squares[0]
        elif before and board.symbol(clear[0].x, before[0].y) in walls:
            joints = [wall_joint(board, a, b, altitude) for a in before for b in clear]
            if joints[0] and all(joints):  # every way on from the step before is closed
                yield joints[0]
        before = clear


def _best_cover(board: BattleMap, line: _Line, altitude: float) -> Square | None:
    """Return the best cover at the end of a line or just before it. Two covers that touch count as the lesser."""

    def rank(at: Square) -> int:
        return COVERS.index(cover_of(board, at) if ground_at(board, at, altitude) else Cover.NONE)

    before, (target,) = line[-2:]
    near = [target, *(before if len(line) > 2 else ())]
    joints = [beside for at in before if (beside := corners(at, target))]
    if not any(board.ground(*at) for at in (*near, *(beside[0] for beside in joints))):
        return None
    near += [min(beside, key=rank) for beside in joints]
    best = max(near, key=rank)
    return best if COVERS[rank(best)] is not Cover.NONE else None


def _thickest_veil(board: BattleMap, line: _Line, altitude: float) -> Code:
    """Return the thickest smoke on a line. Where it passes between two squares, the thinner of them counts."""

    def veil(at: Square) -> Code:
        ground = ground_at(board, at, altitude)
        return ground.veil if ground else NO_DICE

    joints = [corners(a[0], b[0]) for a, b in pairwise(line) if len(a) == len(b) == 1]
    veiled = [each for each in (*line[1:], *joints) if each and board.symbol(*each[0]) in board.veil_symbols]
    return max((min(map(veil, squares)) for squares in veiled), default=NO_DICE)


def cover_of(board: BattleMap, at: Square) -> Cover:
    """Return the cover that a square gives. A wall that only grazes the line of fire is half cover."""
    ground = board.ground(*at)
    if ground is None:
        return Cover.NONE
    return Cover.HALF if ground.wall else ground.cover


@lru_cache(maxsize=1024)
def in_sight(board: BattleMap, origin: Square, altitude: float = 0.0) -> int:
    """Return the squares of the map that can be seen from one, as bits: `y * width + x`."""
    seen = bytearray(b"0" * (board.width * board.height))
    for x, y in _lit(board.for_sight, origin, altitude):
        if 0 <= x < board.width and 0 <= y < board.height:
            seen[-1 - y * board.width - x] = ord("1")
    return int(seen, 2)


def _lit(board: BattleMap, origin: Square, altitude: float) -> Iterator[tuple[int, int]]:
    """Yield the squares in sight, by symmetric shadowcasting.

    Open ground is lit when the line to its centre is clear, and a wall when any of it is.
    """
    walls = _wall_symbols(board, altitude)
    yield origin
    for out in ((0, -1), (1, 0), (0, 1), (-1, 0)):
        yield from _lit_quarter(board, origin, altitude, walls, out)


def _lit_quarter(
    board: BattleMap, origin: Square, altitude: float, walls: set[str], out: tuple[int, int]
) -> Iterator[tuple[int, int]]:
    """Yield the lit squares between two diagonals, row by row in the direction `out`."""
    out_x, out_y = out
    side_x, side_y = abs(out_y), abs(out_x)
    # Slopes are fractions, held as pairs of whole numbers.
    rows = [(1, -1, 1, 1, 1)]
    while rows:
        depth, low, low_over, high, high_over = rows.pop()
        base_x, base_y = origin.x + out_x * depth, origin.y + out_y * depth
        leaving = (base_x < 0, base_y < 0) if out_x + out_y < 0 else (base_x >= board.width, base_y >= board.height)
        if depth > board.sight or leaving[side_x]:
            continue
        first = (2 * depth * low + low_over) // (2 * low_over)
        last = -((high_over - 2 * depth * high) // (2 * high_over))
        was_wall = None
        for column in range(first, last + 1):
            x, y = base_x + side_x * column, base_y + side_y * column
            wall = board.symbol(x, y) in walls
            centred = column * low_over >= depth * low and column * high_over <= depth * high
            # Only a square at a row's end, and straight behind a wall, can be behind a joint.
            suspect = column in (first, last) and column and board.symbol(x - out_x, y - out_y) in walls
            if suspect and (joint := _seen_at_joint(board, origin, Square(x, y), altitude)):
                yield from joint if depth + (abs(column) + 1) // 2 <= board.sight else ()
                wall = True
            elif (wall or centred) and depth + (abs(column) + 1) // 2 <= board.sight:
                yield x, y
            if was_wall and not wall:
                low, low_over = 2 * column - 1, 2 * depth
            if was_wall is False and wall:
                rows.append((depth + 1, low, low_over, 2 * column - 1, 2 * depth))
            was_wall = wall
        if was_wall is False:
            rows.append((depth + 1, low, low_over, high, high_over))


def _seen_at_joint(board: BattleMap, origin: Square, at: Square, altitude: float) -> tuple[Square, ...]:
    """Return the two walls whose joint hides a square from the origin, or nothing if there is no such joint.

    The square itself is included if it is the solid corner of a room.
    """
    before = at.moved(1 if at.x < origin.x else -1, 1 if at.y < origin.y else -1)
    if not wall_joint(board, before, at, altitude):
        return ()
    ground = ground_at(board, at, altitude)
    is_corner = ground is not None and ground.wall and not ground.becomes
    return (*corners(before, at), at) if is_corner else corners(before, at)
