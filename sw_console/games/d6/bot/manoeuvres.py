"""The few dozen manoeuvres that a bot chooses among, and how good a place each leaves it in.

Each is first weighed as if its ground were the easiest on the map. Only the best are then planned by the rules.
"""

from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from heapq import heappop, heappush
from math import hypot
from typing import NamedTuple

from attrs import evolve

from sw_console.engine.grid import Square
from sw_console.games.d6.bot.goals import centre, destination, is_armed, must_escape, nearest_enemies, patrol_point
from sw_console.games.d6.bot.shot_quality import firepower_of
from sw_console.games.d6.rules.craft import crew
from sw_console.games.d6.rules.dice.abilities import agility_check
from sw_console.games.d6.rules.dice.odds import chance
from sw_console.games.d6.rules.dice.rolls import wild_one_drops
from sw_console.games.d6.rules.map.geometry import distance, offset
from sw_console.games.d6.rules.movement.move_plan import Movement, distances, manoeuvres, plan_move
from sw_console.games.d6.rules.movement.obstacles import obstructions
from sw_console.games.d6.rules.movement.path import Path, PathStep, half, quarter, trace
from sw_console.games.d6.rules.movement.routes import levels_to_try
from sw_console.games.d6.rules.movement.speed import Span, levels_in_reach, move_cost, span
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.codes import Rating
from sw_console.games.d6.state.enums import FACINGS, Effort, Facing, Speed

_RISK = 8.0
"""What a failed move costs, where a good shot is worth 2."""
_CORNERED = 6.0
"""What it costs a move to leave no way clear of a wall."""
_FOES = 3
_MUCH_FARTHER = 1.5


class Style(Enum):
    """How a pilot treats the enemy's guns."""

    CLOSE_IN = auto()
    KEEP_RANGE = auto()
    """It stays out of the reach of enemies that it outranges."""
    FLEE = auto()


class Manoeuvre(NamedTuple):
    path: Path
    east: int
    south: int
    facing: int
    names: tuple[str, ...]
    """Those in the table of D16."""


class RatedMove(NamedTuple):
    """A manoeuvre at a speed level, before the rules have planned it. The lowest `penalty` is the best."""

    penalty: float
    level: Speed
    path: Path
    odds: float
    free: bool
    shot: float


def _paths(allowed: Span, flyer: bool) -> Iterator[Path]:
    least, most = allowed
    for length in dict.fromkeys((least, most)):
        leg = quarter(length)
        yield (PathStep(ahead=length),)
        for side, turn in ((-1, PathStep("l")), (1, PathStep("r"))):
            yield PathStep(ahead=leg), turn, PathStep(ahead=length - leg)
            if length == least and length >= 2 * leg:
                yield PathStep(ahead=leg), turn, PathStep(ahead=leg), turn, PathStep(ahead=length - 2 * leg)
            if length == least:
                yield PathStep(ahead=length), turn
            elif length > 3:
                aside = length // 3
                yield (PathStep(ahead=length - half(aside), right=side * aside),)
    if flyer and least > 1:
        yield PathStep(ahead=half(least)), PathStep("u"), PathStep(ahead=quarter(least))


@lru_cache(maxsize=512)
def manoeuvre_choices(allowed: Span, flyer: bool, facing: Facing = Facing.N) -> list[Manoeuvre]:
    """Return the manoeuvres that cover these distances, with where each ends relative to its start."""
    paths = dict.fromkeys(tuple(step for step in path if step != PathStep()) for path in _paths(allowed, flyer))
    ends = ((path, trace(Square(0, 0), facing, path).end) for path in (paths if allowed.most else [()]))
    return [
        Manoeuvre(path, *end.at, end.facing.quarters, tuple(name for step in path for name in step.manoeuvres))
        for path, end in ends
    ]


def _expected_square(battle: Battle, enemy: Figure) -> Square:
    """Return where an enemy will be if it goes straight on."""
    if enemy.doings.moved or not enemy.is_craft:
        return enemy.at
    return offset(enemy.at, enemy.facing, span(battle, enemy, enemy.speed).least)


def _easiest_ground(battle: Battle) -> Rating:
    board = battle.board
    return min([board.terrain, *[each.terrain for each in board.painted if each.terrain]], key=battle.tables.number)


@lru_cache(maxsize=64)
def _leads(stride: int) -> list[Square]:
    """Return, for each facing, where half of the next move would take a craft."""
    return [offset(Square(0, 0), each, stride // 2 + 1) for each in FACINGS]


class _PlaceScorer:
    """Scores the places that a craft could end its move in."""

    def __init__(self, battle: Battle, figure: Figure, style: Style) -> None:
        craft = battle.carrier(figure)
        enemies, (x, y) = nearest_enemies(battle, figure)[:_FOES], craft.at
        places = [_expected_square(battle, each) for each in enemies]
        self._foes = [
            (at.x - x, at.y - y, firepower_of(battle, each)[each.facing.quarters])
            for each, at in zip(enemies, places, strict=True)
        ]
        goal = destination(battle, figure)
        aim = centre(goal) if goal else None if enemies else patrol_point(battle, figure)
        self._aim = aim.moved(-x, -y) if aim and style is not Style.FLEE else None
        self._guns = firepower_of(battle, craft)
        self._stride = max(1, span(battle, craft, Speed.CRUISE).most)
        self._leads = _leads(self._stride)
        their_reach = max((guns.reach for _east, _south, guns in self._foes), default=0)
        keeps_range = style is Style.KEEP_RANGE and their_reach * _MUCH_FARTHER < self._guns[0].reach
        self._caution = 2.5 if keeps_range else 0.5
        self._fleeing = style is Style.FLEE or must_escape(battle, craft) or not is_armed(battle, craft)
        outrun = bool(enemies) and all(each.speed is Speed.ALL_OUT for each in enemies)
        self.fighting = aim is None and not (outrun or self._fleeing)
        self.engaged = self.fighting and any(hypot(east, south) < 3 * self._stride for east, south, _guns in self._foes)
        if self._fleeing and craft.sheet.hyperdrive and must_escape(battle, craft):  # it has only to last, so it dodges
            self.engaged = any(
                distance(craft.at, f.at) <= firepower_of(battle, f)[0].reach for f in nearest_enemies(battle, figure)
            )

    def weigh(self, choices: list[Manoeuvre]) -> list[tuple[float, float]]:
        """Return the score of the place where each manoeuvre ends, and the quality of the shot from there."""
        aim, stride, found = self._aim, self._stride, []
        for _path, x, y, facing, _names in choices:
            guns, (lead_x, lead_y) = self._guns[facing], self._leads[facing]
            shot = threat = 0.0
            closest = 1e18
            for foe_x, foe_y, theirs in self._foes:
                east, south = foe_x - x, foe_y - y
                if shot < 1.0 and (power := guns[east, south]) > shot:
                    shot = power
                if threat < 1.0 and (power := theirs[-east, -south]) > threat:
                    threat = power
                if (away := hypot(east - lead_x / 2, south - lead_y / 2) * 2) < closest:
                    closest = away
            if aim:
                east, south = aim.x - x, aim.y - y
                score = 0.3 * shot - (hypot(east, south) + hypot(east - lead_x, south - lead_y)) / stride
            elif self._fleeing:
                score = closest / stride - threat
            else:
                score = 2.0 * shot - self._caution * threat - 0.15 * closest / stride
            found.append((score, shot))
        return found


def rated_moves(battle: Battle, figure: Figure, luck: int = 0, style: Style = Style.CLOSE_IN) -> list[RatedMove]:
    """Return the manoeuvres within reach, the best first. Planning one never makes it better than its rating."""
    operator, scorer, terrain = (
        crew.operator_at(battle, figure),
        _PlaceScorer(battle, figure, style),
        _easiest_ground(battle),
    )
    craft, actions, drop = operator.craft, operator.figure.actions(), wild_one_drops(battle)
    count, flyer = (actions.declared or 1) + actions.reactions, craft.sheet.is_flyer
    pool = agility_check(battle, operator, "running", count).pool
    found: list[tuple[float, Speed, Path, float, bool, float]] = []
    code, points = pool.code, pool.points
    for level in levels_to_try(battle, figure):
        if level is Speed.ALL_OUT and (count > 1 or actions.spent or scorer.engaged) and found:
            continue  # D9: it allows nothing else
        effort, base = move_cost(battle, terrain, level)
        table = manoeuvres(battle, craft, level) if effort is Effort.ROLL else None
        reluctance = (0.8 if scorer.fighting else 0.3) * (level is Speed.ALL_OUT)
        reluctance += 0.8 * (level is Speed.STOPPED and flyer)
        free = effort is Effort.FREE
        risks: dict[tuple[str, ...], float] = {}
        choices = manoeuvre_choices(distances(battle, craft, level), flyer, craft.facing)
        for (path, _east, _south, _facing, names), (value, shot) in zip(choices, scorer.weigh(choices), strict=True):
            if table is not None and names not in risks:
                risks[names] = chance(
                    code, base.points + sum([table.get(name, 0) for name in names]) - points, (), drop
                )
            luck, odds = (luck * 48271 + 11) % 2147483647, risks.get(names, 1.0)
            penalty = reluctance + _RISK * (1 - odds) - value - luck % 100 / 1000
            found.append((penalty, level, path, odds, free, shot))
    found.sort()
    return list(map(RatedMove._make, found))


def is_cornered(battle: Battle, move: Movement) -> bool:
    """Return whether, after a move, every manoeuvre of the slowest level would meet a wall or the edge."""
    if not (battle.board.walled or battle.board.edged):
        return False
    end = move.course.end
    craft = evolve(move.operator.craft, at=end.at, facing=end.facing, speed=move.level, altitude=move.altitude)
    slowest = levels_in_reach(battle, craft)[0]
    ways = manoeuvre_choices(span(battle, craft, slowest), craft.sheet.is_flyer)
    courses = (trace(end.at, end.facing, each.path) for each in ways)
    return all(any(not met.figure for met in obstructions(battle, craft, each.points)) for each in courses)


def good_moves(battle: Battle, figure: Figure, rated: list[RatedMove]) -> Iterator[Movement]:
    """Yield the legal manoeuvres, the best first. Objections of timing are left for the caller to see."""
    planned: list[tuple[float, int, Movement]] = []
    for index, each in enumerate(rated):
        while planned and planned[0][0] <= each.penalty + 1e-9:
            yield heappop(planned)[2]
        move = plan_move(battle, figure, each.level, each.path)
        if not any(met.is_collision for met in move.seen) and all(fault.timing for fault in move.objections):
            penalty = each.penalty + _RISK * (each.odds - move.odds) + _CORNERED * is_cornered(battle, move)
            heappush(planned, (penalty, index, move))
    yield from (move for _penalty, _index, move in sorted(planned))
