"""Making a move: the roll, what a failure does, collisions and ramming, and drifting on (§14, D8, D17)."""

import math
from collections.abc import Sequence
from typing import Any

from attrs import evolve

from sw_console.engine.copying import fast_evolve
from sw_console.engine.house_rules import threshold_lookup
from sw_console.games.d6.rules.combat.reactions import Threat, react
from sw_console.games.d6.rules.craft import crew
from sw_console.games.d6.rules.damage.damage import Hit, inflict
from sw_console.games.d6.rules.dice.pool import Part, Pool
from sw_console.games.d6.rules.dice.rolls import Outcome, roll_check
from sw_console.games.d6.rules.map.geometry import measure
from sw_console.games.d6.rules.map.pins import enter_concealed_areas, enter_pins, steps_to_a_stop
from sw_console.games.d6.rules.movement.move_plan import Movement, distances, is_piloted, plan_move, wingmen
from sw_console.games.d6.rules.movement.obstacles import (
    Obstruction,
    height_at,
    obstructions,
    occupants,
    passes_by,
    something_to_hit,
)
from sw_console.games.d6.rules.movement.path import Path, PathStep, Point, first_squares, format_path
from sw_console.games.d6.rules.movement.speed import free_levels, is_locked, levels_in_reach
from sw_console.games.d6.rules.rounds.actions import action_cost, close_free_moves, spend
from sw_console.games.d6.rules.sight.knowledge import knows
from sw_console.games.d6.rules.transaction import D6Transaction, stored, term
from sw_console.games.d6.state.battle import LEAD, Battle, Figure
from sw_console.games.d6.state.codes import NO_DICE, Code, code
from sw_console.games.d6.state.enums import SPEEDS, Arms, EffectKind, Effort, Scale, Setting, Speed
from sw_console.games.d6.state.tables import Tables
from sw_console.i18n.translate import N_


def _table_key(figure: Figure) -> str:
    return "craft" if figure.is_craft else "character"


def collision_pool(tables: Tables, figure: Figure, speed: Speed, angle: str, failure: Code = NO_DICE) -> Pool:
    """Return the damage of a collision at a speed and an angle, with any dice for a failed roll (§14)."""
    table = tables["collision"]
    by_speed = Part(N_("collision"), code(table[_table_key(figure)].get(speed, "0D")))
    return Pool.of(by_speed, Part(N_("failure"), failure), Part(angle, code(table["angle"][angle])))


def _angle(figure: Figure, other: Figure) -> str:
    return (N_("rear-end"), N_("broadside"), N_("head-on"), "broadside")[
        (figure.facing.quarters - other.facing.quarters) % 4
    ]


def _crash(tx: D6Transaction, id: str, pool: Pool, scale: Scale) -> None:
    if pool.code.dice and not tx[id].is_down:
        inflict(tx, Hit(f"collision {id}", pool, scale, Arms.PHYSICAL), id)


def _collide(tx: D6Transaction, id: str, other_id: str, speed: Speed, failure: Code = NO_DICE) -> None:
    tx.reveal(other_id)
    figure, other = tx[id], tx[other_id]
    tx.tell("collided", who=figure, other=other)
    pool = collision_pool(tx.tables, figure, speed, _angle(figure, other), failure)
    _crash(tx, id, pool, other.sheet.scale)
    _crash(tx, other_id, pool, figure.sheet.scale)


def _ram(tx: D6Transaction, id: str, victim_id: str, speed: Speed) -> None:
    """Damage both craft. The rammer takes a sideswipe, and the victim the whole collision."""
    rammer, victim = tx[id], tx[victim_id]
    tx.tell("rammed", who=rammer, other=victim)
    _crash(tx, victim_id, collision_pool(tx.tables, rammer, speed, "broadside"), rammer.sheet.scale)
    _crash(tx, id, collision_pool(tx.tables, rammer, speed, N_("sideswipe")), victim.sheet.scale)


def _failure(tables: Tables, figure: Figure, missed: int) -> tuple[str, dict[str, Any]]:
    rows = tables["failure"][_table_key(figure)]
    name = threshold_lookup({name: row["from"] for name, row in rows.items()}, missed) or next(iter(rows))
    return name, rows[name]


def _fail(tx: D6Transaction, move: Movement, id: str, missed: int) -> None:
    figure = tx[id]
    pilot = crew.operator_at(tx.state, figure).id
    name, row = _failure(tx.tables, figure, missed)
    obstacle = something_to_hit(tx.state, move.operator.craft, move.swept) if "collision" in row else None
    collides = "collision" in row and bool(move.extras.risk or obstacle or not figure.is_craft)
    rows = tx.tables["failure"][_table_key(figure)].values()
    lightest = min(code(each["collision"]) for each in rows if "collision" in each)
    severity = code(row["collision"]) if "collision" in row else lightest
    kind = "slipped"
    if "out" in row:
        kind = "spun" if figure.is_craft else "fell"
    values = {"now": row.get("now"), "next": row.get("next"), "rounds": row.get("out"), "row": name}
    tx.tell(kind, who=figure, missed=missed, share=row["share"] if row["share"] < 1 else None, **values)
    if "now" in row:
        tx.add_effect(pilot, EffectKind.OFF_BALANCE, 1, dice=code(row["now"]))
    if "next" in row:
        tx.add_effect(pilot, EffectKind.OFF_BALANCE, 2, dice=code(row["next"]), since=tx.state.round + 1)
    if "out" in row and figure.is_craft:
        tx.add_effect(id, EffectKind.SPINNING, row["out"])
        grounded = collides and not figure.sheet.is_flyer
        tx.change(id, speed=Speed.STOPPED if grounded else SPEEDS[max(0, move.level.rank - 1)])
    elif "out" in row:
        tx.add_effect(id, EffectKind.DOWN, row["out"])
        tx.change(id, speed=Speed.STOPPED)
        tx.change_harm(id, prone=True)
    if move.extras.risk:  # D4: any failure is a collision
        _collide(tx, id, move.extras.risk, move.level, severity)
    elif collides:
        tx.tell("struck", who=figure, what=term(obstacle.name if obstacle else N_("the ground")))
        angle = N_("soft") if obstacle and obstacle.soft else "broadside"
        _crash(tx, id, collision_pool(tx.tables, figure, move.level, angle, severity), figure.sheet.scale)


def _first_obstruction(tx: D6Transaction, move: Movement, points: Sequence[Point]) -> Obstruction | None:
    """Return the first collision or unknown obstacle on the way. The GM has waived any other."""
    waived = {each.at for each in move.seen if not each.is_collision}
    met = obstructions(tx.state, tx[move.operator.craft.id], points)
    return next((each for each in met if each.at not in waived), None)


def _arrive(tx: D6Transaction, move: Movement, id: str, points: Sequence[Point], whole: bool) -> None:
    figure, board = tx[id], tx.state.board
    end, covered = move.course.end, move.cost
    if not whole:
        end = points[-1] if points else Point(figure.at, figure.facing)
        covered = move.cost * len(points) // max(1, len(move.course.points))
    tx.change(
        id,
        at=end.at,
        facing=end.facing,
        speed=move.level,
        altitude=max(0.0, height_at(tx.state, figure, end)),
        trail=(figure.at, *(point.at for point in points)) if points else (),
        travelled=float(measure(board, covered)),
        doings=fast_evolve(figure.doings, moved=move.effort),
    )
    if points and figure.harm.prone:
        tx.change_harm(id, prone=False)
    if points:
        tx.remove_effects(id, EffectKind.AIMING, EffectKind.LYING)


def _tell_move(
    tx: D6Transaction, move: Movement, path: Path, outcome: Outcome | None, drifting: bool, watchers: list[str]
) -> None:
    if not tx.referee.heard:
        return
    craft = tx[move.operator.craft.id]
    values = {"who": craft, "level": move.level, "path": format_path(path), "to": str(craft.at)}
    values |= {"facing": craft.facing, "height": craft.altitude or None, "wingmen": len(move.wingmen) or None}
    values |= {"roll": outcome.roll, "against": outcome.against} if outcome else {"effort": move.effort}
    kind = "drifted" if drifting else "moved"
    if move.level is Speed.STOPPED:
        kind = "stopped"
    if not tx.state.board.fog and tx.audience([craft, *move.wingmen]) == tx.audience([craft]):
        tx.tell(kind, **values)
        return
    # Its path crosses squares that the others may not see, or it flies with figures that they do not know of.
    tx.tell_sides([craft.side], kind, **values)
    others = [side for side in tx.state.sides if side != craft.side]
    seeing = tuple(side for side in others if knows(tx.state, side, craft))
    tx.referee.retell("glimpsed", seeing, **stored({"who": craft, "to": str(craft.at), "facing": craft.facing}))
    tx.referee.retell("vanished", tuple(s for s in others if s in watchers and s not in seeing), who=craft.name)


def _pay_for_move(tx: D6Transaction, move: Movement) -> None:
    """Spend the actions of the mover and of each pilot in its formation (D18)."""
    close_free_moves(tx, move.operator.figure)
    spend(tx, move.operator, move.action_cost)
    for wingman in move.wingmen:
        pilot = crew.operator_at(tx.state, tx[wingman.id])
        own = action_cost(tx.state, pilot, move.action_cost.cost, moving=True)
        spend(tx, pilot, own if pilot.figure.actions().declared else own._replace(declared=move.action_cost.declared))


def _squares_covered(tx: D6Transaction, move: Movement, missed: int) -> tuple[Sequence[Point], Obstruction | None]:
    """Return the part of the path that is travelled after a roll that missed by so much, and what stops it short."""
    craft, points = move.operator.craft, move.course.points
    if missed > 0:
        points = points[: math.ceil(len(points) * _failure(tx.tables, craft, missed)[1]["share"])]
    whole = len(points) == len(move.course.points)
    stop = _first_obstruction(tx, move, move.swept if whole and not move.course.is_loop else points)
    if stop:
        taken = occupants(tx.state, tx[craft.id])
        points = points[: stop.step]
        while points and points[-1].at in taken:
            points = points[:-1]
    return points, stop


def _ending_on_a_free_square(
    tx: D6Transaction, craft: Figure, points: Sequence[Point], rest: Sequence[Point]
) -> Sequence[Point]:
    """Return the start of a path, with as much of the rest as it needs not to end on somebody."""
    taken, kept = occupants(tx.state, tx[craft.id]), list(points)
    for point in rest:
        if kept[-1].at in taken:
            kept.append(point)
    return kept


def make_move(tx: D6Transaction, move: Movement, *, drifting: bool = False) -> None:
    """Roll for a move if it needs it, move the figure and its formation, and resolve any failure or collision.

    A `drifting` move is made at the round's end, and costs no action.
    """
    craft, ram = move.operator.craft, move.extras.ram
    watchers = [side for side in tx.state.sides if knows(tx.state, side, tx[craft.id])]
    if not drifting:
        _pay_for_move(tx, move)
    if ram:
        tx.reveal(craft.id)
        react(tx, tx[move.operator.id], ram, Threat("ram", {"craft": craft}))
    raised = tx.tables["move_modifier"]["ram"] if ram else 0
    milder = [1 - row["from"] - raised for row in tx.tables["failure"][_table_key(craft)].values()]
    outcome = roll_check(tx, move.operator.id, move.check, "move", milder) if move.effort is Effort.ROLL else None
    missed = -outcome.margin - raised if outcome else 0
    points, stop = _squares_covered(tx, move, missed)
    steps = steps_to_a_stop(tx, craft, [point.at for point in points])
    if is_stopped_by_a_pin := steps < len(points):
        points, stop = _ending_on_a_free_square(tx, craft, points[:steps], points[steps:]), None
    whole = not stop and len(points) == len(move.course.points)
    for each in (craft, *move.wingmen):
        _arrive(tx, move, each.id, points, whole)
        if move.wingmen:
            tx.change(each.id, tightness=max(0, -missed))
    enter_concealed_areas(tx, craft, [point.at for point in points])
    tx.update_sight()
    path = first_squares(move.course.path, len(points)) if is_stopped_by_a_pin else move.course.path
    _tell_move(tx, move, path, outcome, drifting, watchers)
    if is_stopped_by_a_pin:
        tx.tell("stopped-short", who=craft, at=str(tx[craft.id].at))
    enter_pins(tx, craft, [point.at for point in points])
    if not drifting:
        here = tx[craft.id]
        tx.referee.report(success=missed <= 0, total=outcome and outcome.roll.total, to=here.at, facing=here.facing)
    for each in (craft, *move.wingmen) if missed > 0 else ():
        _fail(tx, move, each.id, missed)
    if ram and outcome and _ram_hits(tx, move, tx[ram], outcome, stop, points):
        _ram(tx, craft.id, ram, move.level)
        tx.referee.report(hit=True)
    elif ram:
        tx.tell("ram-missed", who=craft, other=tx[ram])
        tx.referee.report(hit=False)
    if stop and not (stop.figure and stop.figure.id == ram):
        _run_into(tx, move, stop, drifting)


def _ram_hits(
    tx: D6Transaction,
    move: Movement,
    victim: Figure,
    outcome: Outcome,
    stop: Obstruction | None,
    points: Sequence[Point],
) -> bool:
    """Return whether a ram hits. It must also meet a dodge, and full evasion adds to its number (§6, §14)."""
    cut_short = stop and not (stop.figure and stop.figure.id == victim.id)
    if cut_short and not passes_by(tx.state, move.operator.craft, points, victim):
        return False
    doings = victim.doings
    return outcome.success and outcome.margin >= (doings.evasion or 0) and outcome.roll.total >= (doings.dodge or 0)


def bump(tx: D6Transaction, figure: Figure, other: Figure) -> None:
    """Tell that a figure is stopped by another, which comes out of hiding (D4)."""
    tx.reveal(other.id)
    tx.tell("bumped", who=figure, other=other)


def _run_into(tx: D6Transaction, move: Movement, stop: Obstruction, drifting: bool) -> None:
    craft = move.operator.craft
    for each in (craft, *move.wingmen):
        tx.change(each.id, speed=Speed.STOPPED)
    if stop.figure and stop.is_collision:
        _collide(tx, craft.id, stop.figure.id, move.level)
    elif stop.figure:
        bump(tx, craft, stop.figure)
    else:
        tx.tell("halted", who=craft, what=term(stop.wall.name if stop.wall else N_("the edge of the map")))
        for each in (craft, *move.wingmen) if stop.wall and drifting and craft.is_craft else ():
            _crash(tx, each.id, collision_pool(tx.tables, each, move.level, "broadside"), each.sheet.scale)


def _is_helpless(battle: Battle, figure: Figure) -> bool:
    return figure.harm.adrift or figure.has(EffectKind.SPINNING) or not is_piloted(battle, figure)


def owes_drift(battle: Battle, figure: Figure) -> bool:
    """Return whether the round's end must move a figure or stop it."""
    still = figure.speed is Speed.STOPPED and not figure.trail and not figure.doings.evading
    done = still or figure.doings.moved or figure.fate or figure.is_down
    return battle.in_rounds and battle.board.mapped and figure.aboard is None and not done


def drift_level(battle: Battle, figure: Figure) -> Speed:
    """Return the speed level of a figure that has not moved by the round's end (D8)."""
    levels, actions = levels_in_reach(battle, figure), crew.operator_at(battle, figure).figure.actions(LEAD)
    held = min(figure.speed, levels[-1], key=SPEEDS.index)
    if _is_helpless(battle, figure):
        return held
    if figure.doings.evading in levels:
        return figure.doings.evading
    if Speed.STOPPED in levels:
        return Speed.STOPPED
    if held is Speed.ALL_OUT and (actions.spent or actions.reactions) and not is_locked(figure):
        return levels[0]  # D9: it has done something else
    free = free_levels(battle, figure)
    has_action = actions.declared is None or actions.spent < actions.declared
    return held if held in free or has_action or not free else free[-1]


def plan_drift(battle: Battle, figure: Figure) -> Movement | None:
    """Return the straight move of a figure that has not moved by the round's end, or None if it stops (D8)."""
    level = drift_level(battle, figure)
    if level is Speed.STOPPED:
        return None
    if _is_helpless(battle, figure) or any(drift_level(battle, each) is not level for each in wingmen(battle, figure)):
        figure = evolve(figure, formation=None)  # it goes its own way
    return plan_move(battle, figure, level, (PathStep(ahead=distances(battle, figure, level).least),))


def drift(tx: D6Transaction, id: str) -> None:
    """Stop a figure that has not moved this round, or move it straight on (D8)."""
    figure, battle = tx[id], tx.state
    if (move := plan_drift(battle, figure)) is None:
        tx.change(id, speed=Speed.STOPPED, trail=(), travelled=0.0)
        if figure.speed is not Speed.STOPPED:
            tx.tell("stopped", who=figure)
        return
    helpless = _is_helpless(battle, figure)
    make_move(tx, evolve(move, seen=(), effort=Effort.FREE if helpless else move.effort), drifting=True)
    if helpless and battle.board.setting is not Setting.SPACE and not tx[id].has(EffectKind.SPINNING):
        tx.change(id, speed=SPEEDS[max(0, tx[id].speed.rank - 1)])  # it coasts
