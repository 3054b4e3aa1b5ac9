"""The few dozen manoeuvres that a bot chooses among, and how good a place each leaves it in."""

from collections.abc import Iterator
from functools import lru_cache

from attrs import evolve

from sw_console.core.dice import draw
from sw_console.core.grid import Square
from sw_console.games.d6.bot.aims import centre, destination, is_armed, must_escape, nearest, patrol_point
from sw_console.games.d6.rules.geometry import box, distance, gap, hull, measure, offset, range_towards, size, spot
from sw_console.games.d6.rules.movement import Movement, distances, plan_move
from sw_console.games.d6.rules.obstacles import obstructions
from sw_console.games.d6.rules.path import Path, Step, half, quarter, trace
from sw_console.games.d6.rules.routes import levels_to_try
from sw_console.games.d6.rules.speed import Span, levels_in_reach, span
from sw_console.games.d6.rules.weapons import HARMLESS, arcs_of, is_usable, ranges_here
from sw_console.games.d6.state import Battle, Figure
from sw_console.games.d6.terms import Band, Facing, Speed

_BANDS = {Band.TOO_CLOSE: 0.3, Band.POINT_BLANK: 1.0, Band.SHORT: 1.0, Band.MEDIUM: 0.8, Band.LONG: 0.4}
_PLANNED = 8
_CORNERED = 6.0
"""What it costs a move to leave no way clear of a wall: more than any shot is worth."""


def _paths(allowed: Span, flyer: bool) -> Iterator[Path]:
    least, most = allowed
    for length in dict.fromkeys((least, most)):
        leg = quarter(length)
        yield (Step(ahead=length),)
        for side, turn in ((-1, Step("l")), (1, Step("r"))):
            yield Step(ahead=leg), turn, Step(ahead=length - leg)
            if length == least and length >= 2 * leg:
                yield Step(ahead=leg), turn, Step(ahead=leg), turn, Step(ahead=length - 2 * leg)
            if length == least:
                yield Step(ahead=length), turn
            elif length > 3:
                aside = length // 3
                yield (Step(ahead=length - half(aside), right=side * aside),)
    if flyer and least > 1:
        yield Step(ahead=half(least)), Step("u"), Step(ahead=quarter(least))


@lru_cache(maxsize=256)
def repertoire(allowed: Span, flyer: bool) -> list[tuple[Path, int, int, int]]:
    """Each path, with where it ends: squares ahead, squares to the right, and quarter turns."""
    paths = dict.fromkeys(tuple(step for step in path if step != Step()) for path in _paths(allowed, flyer))
    ends = ((path, trace(Square(0, 0), Facing.N, path).end) for path in paths) if allowed.most else ()
    return [(path, -end.at.y, end.at.x, end.facing.quarters) for path, end in ends] or [((), 0, 0, 0)]


def _firepower(battle: Battle, shooter: Figure, at: Square, facing: Facing, target: Square) -> float:
    """How good a shot its first working weapons would have, from 0 to 1."""
    own, best = hull(at, facing, *size(battle.board, shooter.sheet)), 0.0
    for weapon in shooter.sheet.weapons[:4]:
        ranges = ranges_here(battle, shooter, weapon)
        if ranges and is_usable(shooter, weapon) and weapon.kind not in HARMLESS:
            arcs = arcs_of(shooter, weapon)
            found = [range_towards(own, facing.turned(arc.quarters), spot(target)) for arc in arcs or ()]
            for squares in filter(None, [gap(own, spot(target))] if arcs is None else found):
                band = ranges.band(measure(battle.board, squares))
                best = max(best, _BANDS[band] if band else 0.0)
    return best


def _expected(battle: Battle, enemy: Figure) -> Square:
    """Where it will be if it goes straight on."""
    if enemy.doings.moved or not enemy.is_craft:
        return box(battle.board, enemy).nearest(enemy.at)
    return offset(enemy.at, enemy.facing, span(battle, enemy, enemy.speed).least)


def _value(
    battle: Battle, craft: Figure, foes: list[tuple[Figure, Square]], aim: Square | None, at: Square, facing: Facing
) -> float:
    stride = max(1, span(battle, craft, Speed.CRUISE).most)
    ahead = offset(at, facing, stride // 2 + 1)
    if aim is not None:
        shot = max((_firepower(battle, craft, at, facing, there) for _foe, there in foes), default=0.0)
        return 0.3 * shot - (distance(at, aim) + distance(ahead, aim)) / stride
    threat = max(_firepower(battle, foe, there, foe.facing, at) for foe, there in foes)
    closest = min(distance(at, there) + distance(ahead, there) for _foe, there in foes)
    if must_escape(battle, craft) or not is_armed(battle, craft):
        return closest / stride - threat
    shot = max(_firepower(battle, craft, at, facing, there) for _foe, there in foes)
    return 2 * shot - 0.5 * threat - 0.15 * closest / stride


def is_cornered(battle: Battle, move: Movement) -> bool:
    """Whether every manoeuvre of its slowest level next round would meet a wall or the edge."""
    if not (battle.board.rows or battle.board.edged):
        return False
    end = move.course.end
    craft = evolve(move.hand.craft, at=end.at, facing=end.facing, speed=move.level, altitude=move.altitude)
    slowest = levels_in_reach(battle, craft)[0]
    ways = repertoire(span(battle, craft, slowest), craft.sheet.is_flyer)
    courses = (trace(end.at, end.facing, path) for path, *_end in ways)
    return all(any(not met.figure for met in obstructions(battle, craft, each.points)) for each in courses)


def good_moves(battle: Battle, figure: Figure, luck: int = 0) -> list[Movement]:
    """Legal manoeuvres, the best first. Objections of timing are left for the caller to see."""
    craft = battle.carrier(figure)
    foes = [(each, _expected(battle, each)) for each in nearest(battle, figure)[:3]]
    goal = destination(battle, figure)
    aim = centre(goal) if goal else None if foes else patrol_point(battle, figure)
    outrun = bool(foes) and all(foe.speed is Speed.ALL_OUT for foe, _there in foes)
    weighed = []
    for level in levels_to_try(battle, figure):
        for index, (path, ahead, right, turns) in enumerate(
            repertoire(distances(battle, craft, level), craft.sheet.is_flyer)
        ):
            at, facing = offset(craft.at, craft.facing, ahead, right), craft.facing.turned(turns)
            value = _value(battle, craft, foes, aim, at, facing) + (draw(luck, level, index) % 100) / 1000
            fighting = aim is None and not outrun and is_armed(battle, craft) and not must_escape(battle, craft)
            value -= (0.8 if fighting else 0.3) * (level is Speed.ALL_OUT) + 0.3 * (
                level is Speed.STOPPED and craft.sheet.is_flyer
            )
            weighed.append((value, level, path))
    found: list[tuple[float, Movement]] = []
    for value, level, path in sorted(weighed, key=lambda each: -each[0]):
        if len(found) >= _PLANNED and value < max(each[0] for each in found):
            break
        move = plan_move(battle, figure, level, path)
        if not any(each.is_collision for each in move.seen) and all(each.timing for each in move.objections):
            found.append((value - 8 * (1 - move.odds) - _CORNERED * is_cornered(battle, move), move))
    return [move for _value, move in sorted(found, key=lambda each: -each[0])]


def ends_with_a_shot(battle: Battle, move: Movement) -> bool:
    craft, end = move.hand.craft, move.course.end
    return any(
        _firepower(battle, craft, end.at, end.facing, _expected(battle, each)) for each in nearest(battle, craft)[:3]
    )
