"""The easy bot on foot: it shoots what it can, and otherwise walks to the enemy or the goal."""

from collections import deque
from collections.abc import Callable, Container, Iterator
from itertools import takewhile

from attrs import evolve

from sw_console.engine.errors import Refusal
from sw_console.engine.grid import Square
from sw_console.games.d6.bot.goals import (
    best_shot,
    centre,
    destination,
    fire_line,
    is_armed,
    move_line,
    nearest_enemies,
    patrol_point,
    shot_value,
)
from sw_console.games.d6.rules.combat import grenades, melee, squads
from sw_console.games.d6.rules.combat.fire_plan import USUAL
from sw_console.games.d6.rules.combat.weapons import HAND_HELD
from sw_console.games.d6.rules.craft import crew
from sw_console.games.d6.rules.map.geometry import distance
from sw_console.games.d6.rules.map.locks import lock_at
from sw_console.games.d6.rules.map.walls_and_cover import inside
from sw_console.games.d6.rules.movement.move_plan import Movement
from sw_console.games.d6.rules.movement.routes import Routes, easiest, levels_to_try
from sw_console.games.d6.rules.rounds.actions import action_cost
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.enums import Effort, Speed

_GOOD_SHOT = 0.12
_SEARCHED = 6000
_SAFE_MOVE = 0.85


def _shortest_walk(battle: Battle, start: Square, arrived: Callable[[Square], bool], towards: Square) -> list[Square]:
    """Return the shortest walk on the known map, through doors, or else the walk that gets nearest."""
    board = battle.board
    came: dict[Square, Square | None] = {start: None}
    queue, best = deque([start]), start
    while queue and len(came) < _SEARCHED:
        at = queue.popleft()
        if arrived(at):
            best = at
            break
        best = at if distance(at, towards) < distance(best, towards) else best
        for step in ((1, 0), (0, 1), (-1, 0), (0, -1)):
            beside = at.moved(*step)
            if beside in came:
                continue
            ground = board.ground(*beside)
            passable = not (ground and ground.wall and not ground.becomes) and (
                inside(board, beside) or not board.edged
            )
            if passable and not (ground and lock_at(battle, beside)):
                came[beside] = at
                queue.append(beside)
    way: list[Square] = []
    here: Square | None = best
    while here and here != start:
        way.append(here)
        here = came[here]
    return way[::-1]


def _walk_to_aim(battle: Battle, figure: Figure) -> list[Square]:
    """Return the walk to the figure's goal, else to the nearest enemy, else to its patrol point."""
    if goal := destination(battle, figure):
        if goal.covers(figure.at):
            return []
        taken = {each.at for each in battle.everyone if not each.is_craft and battle.in_fight(each)}
        return _shortest_walk(battle, figure.at, lambda at: goal.covers(at) and at not in taken, centre(goal))
    foes = nearest_enemies(battle, figure)
    aim = foes[0].at if foes else patrol_point(battle, figure)
    return _shortest_walk(battle, figure.at, lambda at: distance(at, aim) <= 1, aim)


def _first_door(battle: Battle, way: list[Square]) -> int:
    return next(
        (index for index, at in enumerate(way) if (ground := battle.board.ground(*at)) and ground.wall), len(way)
    )


def _safe_moves(battle: Battle, figure: Figure, levels: list[Speed], way: list[Square]) -> Iterator[Movement]:
    """Yield the safe moves along the walk, the farthest first. If only one level is allowed, they must be free."""
    choices = [Routes(battle, figure, level) for level in levels if level in levels_to_try(battle, figure)]
    farthest = 2 * max((routes.limits.most for routes in choices), default=0)
    for at in reversed(way[: min(_first_door(battle, way), farthest)]):
        move = easiest(choices, at, None) if any(routes.facings_at(at) for routes in choices) else None
        if move and not move.objections and move.odds > _SAFE_MOVE and (move.effort is Effort.FREE or len(levels) > 1):
            yield move


def _shot_from(battle: Battle, figure: Figure, at: Square) -> float:
    there = evolve(figure, at=at)
    battle = battle.with_figure(there)
    shot = best_shot(battle, there, timing=False)
    return shot_value(battle, shot) if shot else 0.0


def best_walk(battle: Battle, figure: Figure, levels: list[Speed]) -> Movement | None:
    """Return the best safe move towards the figure's goal, or else towards the enemy."""
    return _best_move_along(battle, figure, levels, _walk_to_aim(battle, figure))


def _best_move_along(battle: Battle, figure: Figure, levels: list[Speed], way: list[Square]) -> Movement | None:
    """Return the farthest safe move that leaves the figure's shot no worse. Only a goal is worth losing a good shot."""
    now, farthest = _shot_from(battle, figure, figure.at), None
    for move in _safe_moves(battle, figure, levels, way):
        if not now or _shot_from(battle, figure, move.course.end.at) >= now:
            return move
        farthest = farthest or move
    return farthest if now <= _GOOD_SHOT or destination(battle, figure) else None


def _walk(battle: Battle, figure: Figure, levels: list[Speed], avoided: Container[Square]) -> str | None:
    way = list(takewhile(lambda at: at not in avoided, _walk_to_aim(battle, figure)))
    if way and _first_door(battle, way) == 0:
        clear = all(each.at != way[0] for each in battle.everyone)
        able = clear and Speed.CRUISE in levels and not action_cost(battle, crew.on_foot(figure)).objections
        return f"door {figure.id} {way[0]}" if able else None
    move = None if figure.doings.moved else _best_move_along(battle, figure, levels, way)
    return move_line(figure, move) if move else None


def grenade_line(battle: Battle, figure: Figure, foes: list[Figure]) -> str | None:
    """Return the line that throws a grenade at two enemies or more, if no friend would be caught."""
    for foe in foes[:2] if any(figure.ammo(each) != 0 for each in grenades.grenades(figure)) else ():
        throw = grenades.plan_throw(battle, figure, foe.at)
        sides = [
            each.side for each, _ring in grenades.caught_in_blast(battle, throw.weapon, foe.at) if battle.in_fight(each)
        ]
        if (
            not throw.objections
            and figure.side not in sides
            and len(sides) > 1
            and throw.check
            and throw.check.odds(throw.drop) > 0.5
        ):
            return f"throw {figure.id} {foe.at}"
    return None


def _strike(battle: Battle, figure: Figure, foe: Figure, *, has_shot: bool) -> str | None:
    """Return the order for a blow. A lightsaber likelier to hit its wielder than the foe is not used."""
    blow = melee.plan_strike(battle, figure, foe)
    if blow.objections:
        return None
    if not (blow.check and blow.mishap_odds > blow.check.odds(blow.drop)):
        return f"strike {figure.id} {foe.id}"
    if has_shot or melee.plan_strike(battle, figure, foe, melee.FISTS.name).objections:
        return None
    return f"strike {figure.id} {foe.id} {melee.FISTS.name}"


def _attack(battle: Battle, figure: Figure, foes: list[Figure]) -> str | None:
    if figure.held and figure.held.by in battle.figures:
        holder = battle.figures[figure.held.by]
        return None if melee.plan_grapple(battle, figure, holder).objections else f"grapple {figure.id} {holder.id}"
    shot = best_shot(battle, figure)
    for foe in foes[:1] if len(melee.melee_weapons(figure)) > 1 or not shot else ():
        if not foe.is_craft and (order := _strike(battle, figure, foe, has_shot=shot is not None)):
            return order
    if line := battle.board.mapped and grenade_line(battle, figure, foes):
        return line
    if shot and figure.squad:
        try:
            if not squads.plan_volley(battle, figure.squad, shot.target, None, USUAL, each=False).objections:
                return f"fire {figure.squad} {shot.target.id}"
        except Refusal:
            pass  # it fires alone
    return fire_line(shot, figure.id) if shot else None


def decide(battle: Battle, figure: Figure, luck: int, avoided: Container[Square] = ()) -> str | None:
    """Return the line for a character on foot, or None to pass. A walk stops short of the `avoided` squares."""
    foes, mapped = nearest_enemies(battle, figure), battle.board.mapped
    shot = best_shot(battle, figure)
    good = shot is not None and shot_value(battle, shot) > _GOOD_SHOT
    if figure.hidden and not good:
        return None  # it waits in ambush
    if (
        mapped
        and (not good or destination(battle, figure))
        and shot
        and (line := _walk(battle, figure, [Speed.CAUTIOUS], avoided))
    ):
        return line
    if line := _attack(battle, figure, foes):
        return line
    empty = [each for each in figure.sheet.weapons if each.kind not in HAND_HELD and figure.ammo(each) == 0]
    if empty and not is_armed(battle, figure) and not action_cost(battle, crew.on_foot(figure)).objections:
        return f"reload {figure.id}"
    return _walk(battle, figure, [Speed.CAUTIOUS, Speed.CRUISE], avoided) if mapped else None
