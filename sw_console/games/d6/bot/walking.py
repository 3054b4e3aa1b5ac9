"""The squares that a character can walk to with no roll, and how far each is from where it wants to be."""

from collections.abc import Callable
from functools import lru_cache
from itertools import groupby, pairwise

from sw_console.engine.grid import Square
from sw_console.games.d6.rules.map.geometry import distance, heading
from sw_console.games.d6.rules.map.locks import lock_at
from sw_console.games.d6.rules.map.walls_and_cover import door_squares, is_wall, wall_joint
from sw_console.games.d6.rules.movement.move_plan import Movement, plan_move
from sw_console.games.d6.rules.movement.obstacles import occupants
from sw_console.games.d6.rules.movement.path import PathStep
from sw_console.games.d6.rules.movement.routes import levels_to_try
from sw_console.games.d6.rules.movement.speed import Span, move_effort, span
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.enums import Effort, Speed
from sw_console.games.d6.state.map import BattleMap

Walk = tuple[Square, ...]
"""The squares of a walk, with its start."""
STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1))
_LONGEST_WALK = 16
_SEARCHED = 6000
_TURNS = ("", "r", "rr", "l")


def _needs_a_roll(battle: Battle, level: Speed) -> frozenset[str]:
    """Return the symbols, with "." for plain ground, that cannot be entered at a level without a roll."""
    by_terrain = battle.board.symbols_by_terrain.items()
    return frozenset().union(
        *[each for terrain, each in by_terrain if move_effort(battle, terrain, level) is Effort.ROLL]
    )


def walks(battle: Battle, figure: Figure, level: Speed) -> dict[Square, Walk]:
    """Return a shortest walk, with no diagonal step, to each square where a move at this level can end."""
    if level not in levels_to_try(battle, figure):
        return {}
    board, others, (least, most) = battle.board, occupants(battle, figure), span(battle, figure, level)
    barred = _needs_a_roll(battle, level) | board.wall_symbols
    most = min(most, _LONGEST_WALK)
    in_the_way = (at for at, other in others.items() if other.side != figure.side and distance(at, figure.at) <= most)
    found = dict(_walks_from(board, figure.at, Span(least, most), barred, frozenset(in_the_way)))
    for at in others:
        found.pop(at, None)
    return found


@lru_cache(maxsize=512)
def _walks_from(
    board: BattleMap, start: Square, steps: Span, barred: frozenset[str], blocked: frozenset[Square]
) -> dict[Square, Walk]:
    """Return a shortest walk to each square that is so many steps away, the nearest first."""
    seen: set[tuple[int, int]] = {start, *blocked}
    found: list[Walk] = [(start,)]
    width, height, is_open = board.width, board.height, not board.edged
    for walk in found:
        if len(walk) > steps.most:
            break
        at = walk[-1]
        for east, south in STEPS:
            if (beside := (at[0] + east, at[1] + south)) not in seen:
                seen.add(beside)
                x, y = beside
                if (is_open or (0 <= x < width and 0 <= y < height)) and board.symbol(x, y) not in barred:
                    found.append((*walk, Square(x, y)))
    return {walk[-1]: walk for walk in found if len(walk) > steps.least}


@lru_cache(maxsize=512)
def squares_beside(board: BattleMap, at: Square) -> tuple[Square, ...]:
    """Return the squares, walls aside, from which a character can touch this one (D4)."""
    around = [at.moved(east, south) for east in (-1, 0, 1) for south in (-1, 0, 1) if east or south]
    return tuple(each for each in around if not (is_wall(board, each) or wall_joint(board, each, at)))


def plan_walk(battle: Battle, figure: Figure, level: Speed, walk: Walk) -> Movement:
    """Return the move that follows a walk."""
    path: list[PathStep] = []
    facing = figure.facing
    for direction, steps in groupby(heading(a, b) for a, b in pairwise(walk)):
        path += map(PathStep, _TURNS[(direction.quarters - facing.quarters) % 4])
        path.append(PathStep(ahead=len(list(steps))))
        facing = direction
    return plan_move(battle, figure, level, tuple(path))


@lru_cache(maxsize=128)
def _steps_to(
    board: BattleMap, aims: tuple[Square, ...], barred: frozenset[str], locked: frozenset[Square]
) -> dict[tuple[int, int], int]:
    """Return the number of steps from each square of the map to the nearest of the aims."""
    steps: dict[tuple[int, int], int] = dict.fromkeys(aims, 0)
    queue, width, height = list(steps), board.width, board.height
    seen: set[tuple[int, int]] = {*aims, *locked}
    for at in queue:
        if len(steps) > _SEARCHED:
            break
        for east, south in STEPS:
            if (beside := (at[0] + east, at[1] + south)) not in seen:
                seen.add(beside)
                x, y = beside
                if 0 <= x < width and 0 <= y < height and board.symbol(x, y) not in barred:
                    steps[beside] = steps[at] + 1
                    queue.append(beside)
    return steps


def distance_to(battle: Battle, start: Square, aims: tuple[Square, ...]) -> Callable[[Square], int] | None:
    """Return a function that gives a square's walking distance to the nearest aim, through unlocked doors.

    Return None if no way with no roll is known from `start`.
    """
    board = battle.board
    walls = {symbol for symbol, each in board.legend.items() if each.wall and not each.becomes}
    barred = _needs_a_roll(battle, Speed.CRUISE) | walls
    if barred.isdisjoint(board.symbols):
        aim = min(aims, key=lambda each: distance(each, start))
        return lambda at: distance(at, aim)
    doors = [each.at for each in battle.features.doors if lock_at(battle, each.at)]
    steps = _steps_to(board, aims, barred, frozenset(at for door in doors for at in door_squares(board, door)))
    return (lambda at: steps.get(at, _SEARCHED)) if start in steps else None
