"""Making a move: the roll, what a failure does, collisions and ramming, and drifting on (§14, D8, D17)."""

import math
from collections.abc import Sequence
from typing import Any

from attrs import evolve

from sw_console.core.words import N_
from sw_console.games.d6.codes import NO_DICE, Code, code
from sw_console.games.d6.rules import crew
from sw_console.games.d6.rules.actions import close_free_moves, outlay, spend
from sw_console.games.d6.rules.blows import Blow, inflict
from sw_console.games.d6.rules.fight import Fight, stored, term
from sw_console.games.d6.rules.geometry import measure
from sw_console.games.d6.rules.knowledge import knows
from sw_console.games.d6.rules.movement import Movement, distances, is_piloted, plan_move, wingmen
from sw_console.games.d6.rules.obstacles import (
    Obstruction,
    height_at,
    obstructions,
    occupants,
    passes_by,
    something_to_hit,
)
from sw_console.games.d6.rules.path import Point, Step, written
from sw_console.games.d6.rules.pool import Part, Pool
from sw_console.games.d6.rules.reactions import Threat, react
from sw_console.games.d6.rules.rolls import Outcome, test
from sw_console.games.d6.rules.speed import free_levels, is_locked, levels_in_reach
from sw_console.games.d6.state import LEAD, Battle, Figure
from sw_console.games.d6.tables import Tables, earned
from sw_console.games.d6.terms import SPEEDS, Arms, Effort, Mark, Scale, Setting, Speed


def build(figure: Figure) -> str:
    return "craft" if figure.is_craft else "character"


def collision_pool(tables: Tables, figure: Figure, speed: Speed, angle: str, failure: Code = NO_DICE) -> Pool:
    table = tables["collision"]
    by_speed = Part(N_("collision"), code(table[build(figure)].get(speed, "0D")))
    return Pool.of(by_speed, Part(N_("failure"), failure), Part(angle, code(table["angle"][angle])))


def _angle(figure: Figure, other: Figure) -> str:
    return (N_("rear-end"), N_("broadside"), N_("head-on"), "broadside")[
        (figure.facing.quarters - other.facing.quarters) % 4
    ]


def _crash(fight: Fight, id: str, pool: Pool, scale: Scale) -> None:
    if pool.code.dice and not fight[id].is_down:
        inflict(fight, Blow(f"collision {id}", pool, scale, Arms.PHYSICAL), id)


def _collide(fight: Fight, id: str, other_id: str, speed: Speed, failure: Code = NO_DICE) -> None:
    fight.reveal(other_id)
    figure, other = fight[id], fight[other_id]
    fight.tell("collided", who=figure, other=other)
    pool = collision_pool(fight.tables, figure, speed, _angle(figure, other), failure)
    _crash(fight, id, pool, other.sheet.scale)
    _crash(fight, other_id, pool, figure.sheet.scale)


def _ram(fight: Fight, id: str, victim_id: str, speed: Speed) -> None:
    """The rammer takes a sideswipe, and the victim the whole blow."""
    rammer, victim = fight[id], fight[victim_id]
    fight.tell("rammed", who=rammer, other=victim)
    _crash(fight, victim_id, collision_pool(fight.tables, rammer, speed, "broadside"), rammer.sheet.scale)
    _crash(fight, id, collision_pool(fight.tables, rammer, speed, N_("sideswipe")), victim.sheet.scale)


def _failure(tables: Tables, figure: Figure, missed: int) -> tuple[str, dict[str, Any]]:
    rows = tables["failure"][build(figure)]
    name = earned({name: row["from"] for name, row in rows.items()}, missed) or next(iter(rows))
    return name, rows[name]


def _fail(fight: Fight, move: Movement, id: str, missed: int) -> None:
    figure = fight[id]
    pilot = crew.hand(fight.battle, figure).id
    name, row = _failure(fight.tables, figure, missed)
    obstacle = something_to_hit(fight.battle, move.hand.craft, move.swept) if "collision" in row else None
    collides = "collision" in row and bool(move.extras.risk or obstacle or not figure.is_craft)
    rows = fight.tables["failure"][build(figure)].values()
    lightest = min(code(each["collision"]) for each in rows if "collision" in each)
    blow = code(row["collision"]) if "collision" in row else lightest
    kind = "spun" if figure.is_craft and "out" in row else "fell" if "out" in row else "slipped"
    values = {"now": row.get("now"), "next": row.get("next"), "rounds": row.get("out"), "row": name}
    fight.tell(kind, who=figure, missed=missed, share=row["share"] if row["share"] < 1 else None, **values)
    if "now" in row:
        fight.mark(pilot, Mark.OFF_BALANCE, 1, dice=code(row["now"]))
    if "next" in row:
        fight.mark(pilot, Mark.OFF_BALANCE, 2, dice=code(row["next"]), since=fight.battle.round + 1)
    if "out" in row and figure.is_craft:
        fight.mark(id, Mark.SPINNING, row["out"])
        grounded = collides and not figure.sheet.is_flyer
        fight.change(id, speed=Speed.STOPPED if grounded else SPEEDS[max(0, move.level.rank - 1)])
    elif "out" in row:
        fight.mark(id, Mark.DOWN, row["out"])
        fight.change(id, speed=Speed.STOPPED)
        fight.harm(id, prone=True)
    if move.extras.risk:  # D4: any failure is a collision
        _collide(fight, id, move.extras.risk, move.level, blow)
    elif collides:
        fight.tell("struck", who=figure, what=term(obstacle.name if obstacle else N_("the ground")))
        angle = N_("soft") if obstacle and obstacle.soft else "broadside"
        _crash(fight, id, collision_pool(fight.tables, figure, move.level, angle, blow), figure.sheet.scale)


def _first_obstruction(fight: Fight, move: Movement, points: Sequence[Point]) -> Obstruction | None:
    """What the mover did not know of, or a collision. Anything else was waived by the GM."""
    waived = {each.at for each in move.seen if not each.is_collision}
    met = obstructions(fight.battle, fight[move.hand.craft.id], points)
    return next((each for each in met if each.at not in waived), None)


def _arrive(fight: Fight, move: Movement, id: str, points: Sequence[Point], whole: bool) -> None:
    figure, board = fight[id], fight.battle.board
    end = move.course.end if whole else points[-1] if points else Point(figure.at, figure.facing)
    covered = move.cost if whole else move.cost * len(points) // max(1, len(move.course.points))
    fight.change(
        id,
        at=end.at,
        facing=end.facing,
        speed=move.level,
        altitude=max(0.0, height_at(fight.battle, figure, end)),
        trail=(figure.at, *(point.at for point in points)) if points else (),
        travelled=float(measure(board, covered)),
    )
    fight.did(id, moved=move.effort)
    if points and figure.harm.prone:
        fight.harm(id, prone=False)
    if points:
        fight.unmark(id, Mark.AIMING)


def _tell_move(fight: Fight, move: Movement, outcome: Outcome | None, drifting: bool, watchers: list[str]) -> None:
    if not fight.referee.heard:
        return
    craft = fight[move.hand.craft.id]
    values = {"who": craft, "level": move.level, "path": written(move.course.path), "to": str(craft.at)}
    values |= {"facing": craft.facing, "height": craft.altitude or None, "wingmen": len(move.wingmen) or None}
    values |= {"roll": outcome.roll, "against": outcome.against} if outcome else {"effort": move.effort}
    kind = "stopped" if move.level is Speed.STOPPED else "drifted" if drifting else "moved"
    if not fight.battle.board.fog and fight.audience([craft, *move.wingmen]) == fight.audience([craft]):
        fight.tell(kind, **values)
        return
    # Its path crosses squares that the others may not see, or it flies with figures that they do not know of.
    fight.confide([craft.side], kind, **values)
    others = [side for side in fight.battle.sides if side != craft.side]
    seeing = tuple(side for side in others if knows(fight.battle, side, craft))
    fight.referee.retell("glimpsed", seeing, **stored({"who": craft, "to": str(craft.at), "facing": craft.facing}))
    fight.referee.retell("vanished", tuple(s for s in others if s in watchers and s not in seeing), who=craft.name)


def make_move(fight: Fight, move: Movement, *, drifting: bool = False) -> None:
    craft, ram = move.hand.craft, move.extras.ram
    watchers = [side for side in fight.battle.sides if knows(fight.battle, side, fight[craft.id])]
    if not drifting:
        close_free_moves(fight, move.hand.figure)
        spend(fight, move.hand, move.outlay)
        for wingman in move.wingmen:
            hand = crew.hand(fight.battle, fight[wingman.id])
            own = outlay(fight.battle, hand, move.outlay.cost, moving=True)
            spend(fight, hand, own if hand.figure.actions().declared else own._replace(declared=move.outlay.declared))
    if ram:
        fight.reveal(craft.id)
        react(fight, fight[move.hand.id], ram, Threat("ram", {"craft": craft}))
    raised = fight.tables["move_modifier"]["ram"] if ram else 0
    milder = [1 - row["from"] - raised for row in fight.tables["failure"][build(craft)].values()]
    outcome = test(fight, move.hand.id, move.check, "move", milder) if move.effort is Effort.ROLL else None
    missed = -outcome.margin - raised if outcome else 0
    points: Sequence[Point] = move.course.points
    if missed > 0:
        points = points[: math.ceil(len(points) * _failure(fight.tables, craft, missed)[1]["share"])]
    whole = len(points) == len(move.course.points)
    stop = _first_obstruction(fight, move, move.swept if whole and not move.course.is_loop else points)
    if stop:
        taken = occupants(fight.battle, fight[craft.id])
        points = points[: stop.step]
        while points and points[-1].at in taken:
            points = points[:-1]
    for each in (craft, *move.wingmen):
        _arrive(fight, move, each.id, points, whole and not stop)
        if move.wingmen:
            fight.change(each.id, tightness=max(0, -missed))
    fight.look()
    _tell_move(fight, move, outcome, drifting, watchers)
    if not drifting:
        here = fight[craft.id]
        fight.referee.report(success=missed <= 0, total=outcome and outcome.roll.total, to=here.at, facing=here.facing)
    for each in (craft, *move.wingmen) if missed > 0 else ():
        _fail(fight, move, each.id, missed)
    if ram and outcome and _ram_hits(fight, move, fight[ram], outcome, stop, points):
        _ram(fight, craft.id, ram, move.level)
        fight.referee.report(hit=True)
    elif ram:
        fight.tell("ram-missed", who=craft, other=fight[ram])
        fight.referee.report(hit=False)
    if stop and not (stop.figure and stop.figure.id == ram):
        _run_into(fight, move, stop, drifting)


def _ram_hits(
    fight: Fight, move: Movement, victim: Figure, outcome: Outcome, stop: Obstruction | None, points: Sequence[Point]
) -> bool:
    """The roll must also meet a dodge, and full evasion adds to the raised number (§6, §14)."""
    cut_short = stop and not (stop.figure and stop.figure.id == victim.id)
    if cut_short and not passes_by(fight.battle, move.hand.craft, points, victim):
        return False
    doings = victim.doings
    return outcome.success and outcome.margin >= (doings.evasion or 0) and outcome.roll.total >= (doings.dodge or 0)


def bump(fight: Fight, figure: Figure, other: Figure) -> None:
    """Tell that a figure is stopped by another, which comes out of hiding (D4)."""
    fight.reveal(other.id)
    fight.tell("bumped", who=figure, other=other)


def _run_into(fight: Fight, move: Movement, stop: Obstruction, drifting: bool) -> None:
    craft = move.hand.craft
    for each in (craft, *move.wingmen):
        fight.change(each.id, speed=Speed.STOPPED)
    if stop.figure and stop.is_collision:
        _collide(fight, craft.id, stop.figure.id, move.level)
    elif stop.figure:
        bump(fight, craft, stop.figure)
    else:
        fight.tell("halted", who=craft, what=term(stop.wall.name if stop.wall else N_("the edge of the map")))
        for each in (craft, *move.wingmen) if stop.wall and drifting and craft.is_craft else ():
            _crash(fight, each.id, collision_pool(fight.tables, each, move.level, "broadside"), each.sheet.scale)


def _is_helpless(battle: Battle, figure: Figure) -> bool:
    return figure.harm.adrift or figure.has(Mark.SPINNING) or not is_piloted(battle, figure)


def owes_drift(battle: Battle, figure: Figure) -> bool:
    """Whether the round's end must move it or stop it."""
    still = figure.speed is Speed.STOPPED and not figure.trail and not figure.doings.evading
    done = still or figure.doings.moved or figure.fate or figure.is_down
    return battle.in_rounds and battle.board.mapped and figure.aboard is None and not done


def drift_level(battle: Battle, figure: Figure) -> Speed:
    """D8."""
    levels, actions = levels_in_reach(battle, figure), crew.hand(battle, figure).figure.actions(LEAD)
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
    """D8: a figure that has not moved by the round's end stops if it may, which is None, or else goes straight on."""
    level = drift_level(battle, figure)
    if level is Speed.STOPPED:
        return None
    if _is_helpless(battle, figure) or any(drift_level(battle, each) is not level for each in wingmen(battle, figure)):
        figure = evolve(figure, formation=None)  # it goes its own way
    return plan_move(battle, figure, level, (Step(ahead=distances(battle, figure, level).least),))


def drift(fight: Fight, id: str) -> None:
    figure, battle = fight[id], fight.battle
    if (move := plan_drift(battle, figure)) is None:
        fight.change(id, speed=Speed.STOPPED, trail=(), travelled=0.0)
        if figure.speed is not Speed.STOPPED:
            fight.tell("stopped", who=figure)
        return
    helpless = _is_helpless(battle, figure)
    make_move(fight, evolve(move, seen=(), effort=Effort.FREE if helpless else move.effort), drifting=True)
    if helpless and battle.board.setting is not Setting.SPACE and not fight[id].has(Mark.SPINNING):
        fight.change(id, speed=SPEEDS[max(0, fight[id].speed.rank - 1)])  # it coasts
