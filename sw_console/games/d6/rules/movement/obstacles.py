"""What lies in a path's way: the edge, walls, other figures and hard ground (D1, D2, D4, D10)."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from sw_console.engine.grid import Square
from sw_console.games.d6.rules.map.geometry import box, hull, offset, size, squares_under
from sw_console.games.d6.rules.map.walls_and_cover import adjoining, ground_at, ground_of, inside, is_wall, wall_joint
from sw_console.games.d6.rules.movement.path import Course, Point, quarter
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.codes import Rating
from sw_console.games.d6.state.enums import Condition, Setting
from sw_console.games.d6.state.map import BattleMap, Ground
from sw_console.games.d6.translation import _


class Obstruction(NamedTuple):
    """A figure, a wall or the map's edge that is in a path's way."""

    step: int
    """The index of the point that meets it."""
    at: Square
    figure: Figure | None = None
    wall: Ground | None = None
    """With neither a figure nor a wall, it is the edge of the map."""

    @property
    def is_collision(self) -> bool:
        """Return whether it is a craft, which a mover hits where anything else would stop it."""
        return self.figure is not None and self.figure.is_craft

    def complaint(self) -> str:
        """Return the message that says what is in the way."""
        if self.figure:
            return _("{name} is in the way at {square} (D4).").format(name=self.figure.name, square=self.at)
        if self.wall:
            return _("The way is blocked at {square}: {what}.").format(square=self.at, what=_(self.wall.name))
        return _("A surface map ends at its edge, and {square} is beyond it (D1).").format(square=self.at)


def height_at(battle: Battle, figure: Figure, point: Point) -> float:
    """Return a figure's altitude in metres at a point of its path."""
    return figure.altitude + point.up * battle.board.square


def occupants(battle: Battle, mover: Figure) -> dict[Square, Figure]:
    """Return the figure on each square that the mover cannot share (D4).

    Characters do not share a square, and nor do ground vehicles. Flyers and ships pass everything.
    """
    if mover.sheet.is_flyer or battle.board.setting is Setting.SPACE:
        return {}
    if mover.is_craft:
        wrecked = Condition.DESTROYED
        others = [each for each in battle.everyone if each.is_craft and each.harm.condition is not wrecked]
        others = [each for each in others if battle.on_map(each) and each.blur is None]
    else:
        others = [each for each in battle.everyone if each.can_fight and not (each.aboard or each.sheet.is_craft)]
    return {
        at: other
        for other in others
        if other.id != mover.id and other.altitude == mover.altitude and not other.sheet.is_flyer
        for at in squares_under(battle.board, other)
    }


def swept(battle: Battle, figure: Figure, course: Course, declared: int) -> Sequence[Point]:
    """Return the points that count for terrain. A loop sweeps a quarter ahead and a quarter astern (D14)."""
    if not course.is_loop:
        turned = course.points and course.points[-1] != course.end
        return (*course.points, course.end) if turned else course.points
    reach = quarter(declared)
    return [Point(offset(figure.at, figure.facing, ahead), figure.facing) for ahead in range(-reach, reach + 1)]


def _covered(before: Point, point: Point, shape: tuple[int, int]) -> Iterator[tuple[int, range]]:
    """Yield the squares under a figure at a point, and those that it swings over in turning towards it (D2).

    They come as a row and a run of columns, since a capital ship on a surface map covers thousands.
    """
    if point.facing is not before.facing and shape != (1, 1):
        standing, swung = hull(before.at, before.facing, *shape), hull(before.at, point.facing, *shape)
        for y in range(swung.north, swung.south + 1):
            if standing.north <= y <= standing.south:
                yield y, range(swung.west, min(standing.west, swung.east + 1))
                yield y, range(max(standing.east + 1, swung.west), swung.east + 1)
            else:
                yield y, range(swung.west, swung.east + 1)
    under = hull(point.at, point.facing, *shape)
    columns = range(under.west, under.east + 1)
    for y in range(under.north, under.south + 1):
        yield y, columns


def _symbols(board: BattleMap, y: int, columns: range) -> str:
    """Return the symbols on a run of squares, with one "." for all those beyond what is painted."""
    found = board.rows[y][max(0, columns.start) : max(0, columns.stop)] if 0 <= y < len(board.rows) else ""
    return found if len(found) == len(columns) else found + "."


def _legs(figure: Figure, points: Sequence[Point]) -> Iterator[tuple[Point, Point]]:
    return pairwise((Point(figure.at, figure.facing), *points))


def obstructions(battle: Battle, figure: Figure, points: Sequence[Point]) -> Iterator[Obstruction]:
    """Yield what is in a path's way, in order. A character may pass a friend, but not stop on one."""
    board, others = battle.board, occupants(battle, figure)
    if not (board.walled or board.edged or others):
        return
    shape, occupied_rows = size(board, figure.sheet), {at.y for at in others}
    walls = board.wall_symbols
    for step, (last, point) in enumerate(_legs(figure, points)):
        height = height_at(battle, figure, point)
        if joint := wall_joint(board, last.at, point.at, height):
            yield Obstruction(step, joint, wall=board.ground(*joint))
        if board.edged and not inside(board, point.at):
            yield Obstruction(step, point.at)
        if shape == (1, 1) and point.at not in others and board.symbol(*point.at) not in walls:
            continue
        runs = _covered(last, point, shape)
        suspect = [(y, run) for y, run in runs if y in occupied_rows or not walls.isdisjoint(_symbols(board, y, run))]
        for at in (Square(x, y) for y, run in suspect for x in run):
            other = others.get(at)
            if is_wall(board, at, height):
                yield Obstruction(step, at, wall=board.ground(*at))
            elif other and (other.is_craft or other.side != figure.side or at == points[-1].at):
                yield Obstruction(step, at, other)


def grounds_entered(battle: Battle, figure: Figure, points: Sequence[Point]) -> Iterator[Ground | None]:
    """Yield the kinds of ground that a figure covers at each step of its way, with None for plain ground."""
    shape = size(battle.board, figure.sheet)
    if shape == (1, 1):
        yield from (ground_at(battle.board, each.at, height_at(battle, figure, each)) for each in points)
        return
    for last, point in _legs(figure, points) if battle.board.rows else ():
        height = height_at(battle, figure, point)
        symbols = "".join([_symbols(battle.board, y, run) for y, run in _covered(last, point, shape)])
        for symbol in dict.fromkeys(symbols):
            yield ground_of(battle.board, symbol, height)


def worst_terrain(battle: Battle, figure: Figure, points: Sequence[Point]) -> Rating:
    """Return the worst terrain that a path enters, which is the one that counts (D10)."""
    board, base = battle.board, battle.board.terrain
    if size(board, figure.sheet) == (1, 1) and {board.symbol(*each.at) for each in points} <= {"."}:
        return base
    entered = ((each and each.terrain) or base for each in grounds_entered(battle, figure, points))
    return max(entered, key=battle.tables.number, default=base)


def passes_by(battle: Battle, figure: Figure, points: Sequence[Point], other: Figure) -> bool:
    """Return whether a path enters the other's square or a neighbour of it, within a square of its height (D17)."""
    shape, theirs = size(battle.board, figure.sheet), box(battle.board, other)
    return battle.on_map(other) and any(
        adjoining(battle.board, hull(point.at, point.facing, *shape), theirs, other.altitude)
        and abs(height_at(battle, figure, point) - other.altitude) <= battle.board.square
        for point in points
    )


def something_to_hit(battle: Battle, figure: Figure, points: Sequence[Point]) -> Ground | None:
    """Return the hardest obstacle on a path or wall beside it, for a failed move to hit (§14)."""
    found = [each for each in grounds_entered(battle, figure, points) if each and each.obstacle]
    width = size(battle.board, figure.sheet)[1]
    for point in points if battle.board.walled else ():
        for side in (-((width + 1) // 2), width // 2 + 1):
            beside = ground_at(battle.board, offset(point.at, point.facing, 0, side), height_at(battle, figure, point))
            if beside and beside.wall:
                found.append(beside)
    return min(found, key=lambda each: each.soft, default=None)
