"""Speed levels, inertia, and what a move costs (D7-D10)."""

import math
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from sw_console.games.d6.rules.dice.abilities import short_handed
from sw_console.games.d6.rules.dice.pool import Part
from sw_console.games.d6.rules.map.geometry import box, measure, size
from sw_console.games.d6.rules.map.walls_and_cover import ground_at
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.codes import Rating
from sw_console.games.d6.state.enums import LEVELS, SPEEDS, EffectKind, Effort, Level, Setting, Speed
from sw_console.games.d6.state.tables import Tables

_ABOVE_HEROIC = LEVELS[LEVELS.index(Level.HEROIC) + 1 :]
_WITHOUT_A_ROLL: dict[str, Effort] = {each: each for each in (Effort.FREE, Effort.AUTOMATIC)}


class Span(NamedTuple):
    """The least and the most squares of a move."""

    least: int
    most: int


def pace(battle: Battle, figure: Figure) -> int:
    """Return a figure's Move, or in space its Space, less what a short crew or a crouch costs."""
    move = figure.sheet.move
    if figure.force.effects:
        move = max(0, move + sum(each.move for each in figure.force.holding))
    if figure.has(EffectKind.CROUCHING):
        return -(-move // 2)
    return short_handed(figure, figure.sheet.space if battle.board.setting is Setting.SPACE else move)


@lru_cache(maxsize=1024)
def _span(move: int, least_share: float, most_share: float, square: float) -> Span:
    least, most = (
        math.ceil(move * Fraction(str(share))) / Fraction(str(square)) for share in (least_share, most_share)
    )
    squares = max(1, math.floor(most))
    return Span(min(max(1, math.ceil(least)), squares), squares)


def span(battle: Battle, figure: Figure, level: Speed) -> Span:
    """Return the squares that a figure covers at a speed level (D7)."""
    if level is Speed.STOPPED:
        return Span(0, 0)
    least_share, most_share = battle.tables["speed"][level]
    found = _span(pace(battle, figure), least_share, most_share, battle.board.square)
    if figure.is_craft or level is not Speed.CAUTIOUS:
        return found
    return Span(1, max(1, found.most // 2) if figure.has(EffectKind.ROUSED) else found.most)


def distance_a_round(battle: Battle, figure: Figure) -> float:
    """Return how fast a figure is going, in metres or units (§20).

    That is its move of this round, or else its last move kept within the distances of its present level.
    """
    if figure.doings.moved and figure.speed is not Speed.STOPPED:
        return figure.travelled
    least, most = (measure(battle.board, squares) for squares in span(battle, figure, figure.speed))
    return min(max(figure.travelled, least), most)


def top_speed(battle: Battle, figure: Figure) -> Speed:
    """Return the highest speed level that a figure can reach, which lost Moves lower (§15)."""
    tops = battle.tables["lost_moves"]["top"]
    if not pace(battle, figure) or figure.held or figure.has(EffectKind.PINNED) or figure.harm.moves >= len(tops):
        return Speed.STOPPED
    return Speed.CAUTIOUS if figure.has(EffectKind.ROUSED) else SPEEDS[SPEEDS.index(tops[figure.harm.moves])]


def inertia(battle: Battle, figure: Figure) -> int:
    """Return by how many levels a figure's speed can change in a round (D8)."""
    return int(battle.tables["inertia"]["craft" if figure.is_craft else "character"])


def is_locked(figure: Figure) -> bool:
    """Return whether a craft is out of control, so that it holds its speed and its heading (§15, §16)."""
    if figure.harm.adrift or figure.harm.controls_dead:
        return True
    return bool(figure.effects) and (figure.has(EffectKind.FROZEN) or figure.has(EffectKind.SPINNING))


def levels_in_reach(battle: Battle, figure: Figure) -> list[Speed]:
    """Return the speed levels that a figure can move at now (D8). Outside rounds, it has time to reach any."""
    top = top_speed(battle, figure).rank
    now = min(figure.speed.rank, top)
    if is_locked(figure):
        return [SPEEDS[now]]
    steps = inertia(battle, figure) if battle.in_rounds else len(SPEEDS)
    return list(SPEEDS[max(0, now - steps) : min(top, now + steps) + 1])


def terrain_under(battle: Battle, figure: Figure) -> Rating:
    """Return the worst terrain that a figure stands on."""
    board = battle.board
    if not board.rows:
        return board.terrain
    if size(board, figure.sheet) == (1, 1):
        ground = ground_at(board, figure.at, figure.altitude)
        return (ground and ground.terrain) or board.terrain
    grounds = (ground_at(board, at, figure.altitude) for at in box(board, figure).squares())
    return max(((each and each.terrain) or board.terrain for each in grounds), key=battle.tables.number)


def _move_cost_row(tables: Tables, terrain: Rating) -> tuple[Level, list[str]]:
    """Return the terrain's level in the table of D9, and its entry for each speed level. Stopping is free."""
    band = tables.level(terrain)
    if band in _ABOVE_HEROIC:
        band = Level.HEROIC
    return band, [Effort.FREE, *tables["move_cost"][band]]


def move_effort(battle: Battle, terrain: Rating, level: Speed) -> Effort:
    """Return whether a move is free, takes an action, or takes a roll as well (D9)."""
    return _WITHOUT_A_ROLL.get(_move_cost_row(battle.tables, terrain)[1][level.rank], Effort.ROLL)


def move_cost(battle: Battle, terrain: Rating, level: Speed) -> tuple[Effort, Part]:
    """Return a move's effort and base difficulty (D9, D10). With no roll, that is the terrain's own."""
    tables = battle.tables
    band, row = _move_cost_row(tables, terrain)
    own, cell = Part(band, points=tables.number(terrain)), row[level.rank]
    if cell in _WITHOUT_A_ROLL:
        return _WITHOUT_A_ROLL[cell], own
    if cell == band:
        return Effort.ROLL, own
    harder = LEVELS.index(Level(cell)) > LEVELS.index(band)
    return Effort.ROLL, Part(cell, points=max(tables.number(cell), own.points if harder else 0))


def free_levels(battle: Battle, figure: Figure) -> list[Speed]:
    """Return the levels within reach whose move, from where the figure is, takes no action."""
    terrain = terrain_under(battle, figure)
    row = _move_cost_row(battle.tables, terrain)[1]
    return [level for level in levels_in_reach(battle, figure) if row[level.rank] == Effort.FREE]
