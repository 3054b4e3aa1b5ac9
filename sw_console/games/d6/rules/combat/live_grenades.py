"""Picking up a grenade whose timer is running, and throwing it away (p95)."""

from attrs import evolve

from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.grid import Square
from sw_console.games.d6.rules.combat.fire_faults import held_faults, shut_inside
from sw_console.games.d6.rules.combat.grenades import Throw, plan_throw, scattered, throw_grenade
from sw_console.games.d6.rules.craft import crew
from sw_console.games.d6.rules.dice.abilities import skill_check
from sw_console.games.d6.rules.dice.rolls import roll_check
from sw_console.games.d6.rules.map.geometry import box, distance, measure, spot
from sw_console.games.d6.rules.map.walls_and_cover import adjoining
from sw_console.games.d6.rules.rounds.actions import Task, action_cost, spend, task
from sw_console.games.d6.rules.transaction import D6Transaction, term
from sw_console.games.d6.state.battle import Battle, Charge, Figure
from sw_console.games.d6.state.codes import Rating, format_number
from sw_console.games.d6.state.enums import LEVELS, Level
from sw_console.games.d6.translation import _


def charge_in_reach(battle: Battle, figure: Figure) -> Charge | None:
    """Return a live grenade on a figure's square or beside it, or None."""
    board, body = battle.board, battle.carrier(figure)
    near = (each for each in battle.charges if adjoining(board, box(board, body), spot(each.at), body.altitude))
    return next(near, None)


def _charge_for(battle: Battle, figure: Figure) -> Charge:
    if charge := charge_in_reach(battle, figure):
        return charge
    message = _("There is no live grenade beside {name}. Only one on a timer can be thrown back (p95).")
    raise Refusal(Kind.ILLEGAL, message.format(name=figure.name))


def plan_toss(battle: Battle, figure: Figure, to: Square | None) -> Task:
    """Return a throw of the live grenade beside a figure: at a square, or with none as far as the roll sends it."""
    weapon = evolve(_charge_for(battle, figure).weapon, ammo=None)
    if to is not None:
        return plan_throw(battle, evolve(figure, sheet=evolve(figure.sheet, weapons=(weapon,))), to, timer=True)
    operator = crew.on_foot(figure)
    spent = action_cost(battle, operator)
    check = skill_check(battle, operator, crew.weapon_skill(figure, weapon), spent.total, subject=weapon.name)
    note = _("It goes to the end of the range that the roll reaches, back the way that it came.")
    return task(battle, operator, spent, check, *held_faults(figure), *shut_inside(battle, figure), notes=(note,))


def _reach(battle: Battle, charge: Charge, total: int) -> float:
    """Return the end of the longest range whose level of difficulty the total is in, or above."""
    ranges, level = charge.weapon.ranges, LEVELS.index(battle.tables.level(Rating(max(0, total))))
    if ranges is None:
        return 0
    met = (each for each in ranges.limits if level >= LEVELS.index(Level(battle.tables["band"][ranges.band(each)])))
    return max(met, default=ranges.least)


def _way_back(tx: D6Transaction, figure: Figure, charge: Charge) -> tuple[int, int]:
    """Return a step towards whoever threw a grenade, if the figure's side knows where they are; or else ahead."""
    thrower, here = tx.state.figures.get(charge.thrower), tx.state.carrier(figure).at
    aware = tx.audience([thrower]) if thrower else ()
    if thrower and thrower.side != figure.side and (aware is None or figure.side in aware):
        there = tx.state.carrier(thrower).at
        if there != here:
            return there.x - here.x, there.y - here.y
    return figure.facing.step


def toss(tx: D6Transaction, plan: Task) -> None:
    """Throw a live grenade away. It goes off at the end of the round, wherever it then lies."""
    assert plan.check
    figure, charges = plan.operator.figure, list(tx.state.charges)
    charge = _charge_for(tx.state, figure)
    charges.remove(charge)
    tx.set(charges=tuple(charges))
    tx.reveal(figure.id)
    tx.tell("grenade-grabbed", who=figure, weapon=term(charge.weapon.name))
    if isinstance(plan, Throw):
        throw_grenade(tx, plan)
        return
    spend(tx, plan.operator, plan.action_cost)
    roll, here = roll_check(tx, figure.id, plan.check).roll, tx.state.carrier(figure).at
    east, south = _way_back(tx, figure, charge)
    reach = int(_reach(tx.state, charge, roll.total))
    at = scattered(tx.state.board, here.moved(-east, -south), here, "long", reach)
    metres = format_number(measure(tx.state.board, distance(here, at)))
    tx.set(charges=(*charges, Charge(at, figure.id, figure.side, charge.weapon, roll.total)))
    tx.tell("grenade-hurled", who=figure, roll=roll, metres=metres, to=str(at))
    tx.referee.report(total=roll.total, to=at, range=metres)
