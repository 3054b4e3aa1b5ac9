"""Throwing, scatter and blast rings (§13, D22)."""

from typing import Any

from attrs import frozen

from sw_console.engine.command import Objection
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.grid import Square
from sw_console.games.d6.rules.combat.fire_faults import held_faults, out_of_range, shut_inside
from sw_console.games.d6.rules.combat.fire_plan import aim_bonus
from sw_console.games.d6.rules.combat.fire_resolve import use_ammo
from sw_console.games.d6.rules.combat.reactions import Threat, dodge_against
from sw_console.games.d6.rules.combat.special_weapons import launched
from sw_console.games.d6.rules.combat.weapons import match_weapons, require_alike
from sw_console.games.d6.rules.craft import crew
from sw_console.games.d6.rules.damage.damage import Hit, inflict
from sw_console.games.d6.rules.dice.abilities import against, rated, skill_check
from sw_console.games.d6.rules.dice.pool import Part, Pool
from sw_console.games.d6.rules.dice.rolls import look_up, roll_check, wild_one_drops
from sw_console.games.d6.rules.map.geometry import Box, box, distance, gap, heading, measure, spot
from sw_console.games.d6.rules.map.walls_and_cover import between, inside, is_wall, solid_line, wall_joint
from sw_console.games.d6.rules.rounds.actions import Task, action_cost, no_dice, spend
from sw_console.games.d6.rules.sight.knowledge import squares_in_sight
from sw_console.games.d6.rules.transaction import D6Transaction, term
from sw_console.games.d6.state.battle import Battle, Charge, Figure
from sw_console.games.d6.state.codes import DIE, code, format_number
from sw_console.games.d6.state.enums import Arms, Band, Condition, Cover, Scale, translate_term
from sw_console.games.d6.state.map import BattleMap
from sw_console.games.d6.state.sheet import Ring, Weapon
from sw_console.games.d6.translation import _
from sw_console.i18n.translate import N_

_AWAY = {"long": (1, 0), "short": (-1, 0), "right": (0, 1), "left": (0, -1)}


@frozen(kw_only=True)
class Throw(Task):
    """A planned throw of a grenade at a square."""

    to: Square
    weapon: Weapon
    range: float
    band: Band
    timer: bool

    def data(self) -> dict[str, Any]:
        return {
            "weapon": self.weapon.name,
            "to": self.to,
            "range": format_number(self.range),
            "band": self.band,
            **super().data(),
        }


def grenades(figure: Figure) -> list[Weapon]:
    """Return the kinds of grenade on a figure's sheet, even those that it has used up."""
    return [weapon for weapon in figure.sheet.weapons if weapon.kind is Arms.GRENADE]


def ring_at(board: BattleMap, weapon: Weapon, centre: Square, figure_box: Box, height: float = 0.0) -> Ring | None:
    """Return the ring of a blast that reaches a place, or None if it is too far or a wall shields it."""
    away = measure(board, gap(spot(centre), figure_box), height)
    ring = next((ring for ring in weapon.blast or (Ring(0, weapon.damage),) if away <= ring.to), None)
    return ring if ring and not solid_line(board, centre, figure_box.nearest(centre), height).walls else None


def caught_in_blast(battle: Battle, weapon: Weapon, centre: Square) -> list[tuple[Figure, Ring]]:
    """Return each figure that a blast would reach, with its ring."""
    found = []
    for figure in battle.everyone:
        body = battle.carrier(figure)
        exposed = battle.on_map(body) and not (figure.aboard and body.sheet.cover is Cover.FULL) and figure.blur is None
        if exposed and figure.harm.condition not in (Condition.DEAD, Condition.DESTROYED):
            ring = ring_at(battle.board, weapon, centre, box(battle.board, body), body.altitude)
            if ring:
                found.append((figure, ring))
    return found


def plan_throw(battle: Battle, figure: Figure, to: Square, text: str | None = None, timer: bool = False) -> Throw:
    """Return a throw of the grenade that `text` names, or of the first. Raise Refusal if there is none."""
    if not grenades(figure):
        raise Refusal(Kind.ILLEGAL, _("{name} has nothing to throw.").format(name=figure.name))
    found = sorted(match_weapons(grenades(figure), text, figure), key=lambda each: figure.ammo(each) == 0)
    require_alike(found, text)
    weapon, board, origin, operator = found[0], battle.board, battle.carrier(figure), crew.on_foot(figure)
    away = measure(board, distance(origin.at, to), origin.altitude)
    if not timer:  # a launched grenade goes off where it lands (p357)
        weapon = launched(figure, weapon, away) or weapon
    band = weapon.ranges.band(away) if weapon.ranges else None
    faults = [*held_faults(figure), *shut_inside(battle, figure)]
    if figure.ammo(weapon) == 0:
        faults.append(_("{name} has no {weapon} left.").format(name=figure.name, weapon=translate_term(weapon.name)))
    if band is None:
        faults.append(out_of_range(to, away, weapon, weapon.ranges.limits[-1] if weapon.ranges else 0))
    if is_wall(board, to):
        faults.append(_("A grenade cannot land inside a wall."))
    band = band or Band.LONG
    spent = action_cost(battle, operator)
    unseen = not faults and bool(solid_line(board, origin.at, to, origin.altitude).walls)
    aim = Part(N_("aim"), aim_bonus(battle, figure))
    check = skill_check(battle, operator, crew.weapon_skill(figure, weapon), spent.total, aim, subject=weapon.name)
    blind = Part(N_("unseen point"), points=battle.tables["attack"]["unseen_point"] * unseen)
    check = against(operator, check, rated(battle, battle.tables["band"][band], band), blind)
    names = ", ".join(f"{each.name} {ring.damage}" for each, ring in caught_in_blast(battle, weapon, to))
    notes = (_("In the blast: {names}").format(names=names) if names else _("Nobody is in the blast."),)
    objections = (*spent.objections, *map(Objection, faults), *no_dice(check))
    return Throw(
        operator=operator,
        action_cost=spent,
        check=check,
        drop=wild_one_drops(battle),
        notes=notes,
        to=to,
        weapon=weapon,
        range=away,
        band=band,
        timer=timer,
        objections=objections,
    )


def scattered(board: BattleMap, origin: Square, aim: Square, direction: str, metres: int) -> Square:
    """Return where a miss lands: so many metres along or across the line of the throw (D5), or at a wall."""
    east, south = (aim.x - origin.x, aim.y - origin.y) if aim != origin else (0, -1)
    along, right = _AWAY[direction]
    x, y = east * along - south * right, south * along + east * right
    longer, at = max(abs(x), abs(y)), aim
    for step in range(1, int(metres / board.square) + 1):
        further = aim.moved(round(x * step / longer), round(y * step / longer))
        if measure(board, distance(aim, further)) > metres or is_wall(board, further) or wall_joint(board, at, further):
            break
        at = further
    return at


def _true_landing(board: BattleMap, origin: Square, aim: Square) -> Square:
    """Return where a throw lands, which is short of any wall at the aim that the thrower did not know of."""
    if not is_wall(board, aim):
        return aim
    return next((at[0] for at in reversed(list(between(origin, aim))) if not is_wall(board, at[0])), origin)


def _tell_blast(tx: D6Transaction, charge: Charge) -> None:
    """Log a blast. Under fog, a side that cannot see the square only hears it."""
    battle, board, at = tx.state, tx.state.board, charge.at
    values = {"weapon": term(charge.weapon.name), "at": str(at)}
    if not board.fog:
        tx.referee.tell("blast", None, **values)
        return
    seeing = [
        side
        for side in battle.sides
        if side == charge.side
        or (inside(board, at) and squares_in_sight(battle, side) >> (at.y * board.width + at.x) & 1)
    ]
    tx.tell_sides(seeing, "blast", **values)
    tx.referee.retell("blast-heard", tuple(side for side in battle.sides if side not in seeing))


def explode(tx: D6Transaction, charge: Charge) -> None:
    """Damage everybody in a blast. A dodge that is strictly higher than the throw avoids all damage."""
    _tell_blast(tx, charge)
    thrower = tx.state.figures.get(charge.thrower) or Figure(charge.thrower, charge.side)
    for figure, ring in caught_in_blast(tx.state, charge.weapon, charge.at):
        threat = Threat("blast", {"weapon": term(charge.weapon.name), "dice": str(ring.damage), "total": charge.total})
        dodge = dodge_against(tx, thrower, tx.state.carrier(figure).id, threat)
        if dodge is not None and dodge > charge.total:
            tx.tell("cleared", who=figure, dodge=dodge, total=charge.total)
        else:
            pool = Pool.of(Part(charge.weapon.name, ring.damage))
            scale = charge.weapon.scale or Scale.CHARACTER
            inflict(tx, Hit(f"blast {figure.id}", pool, scale, charge.weapon.harm or Arms.PHYSICAL), figure.id)


def throw_grenade(tx: D6Transaction, plan: Throw) -> None:
    """Roll a throw, scatter it on a miss, and explode it now or start its timer."""
    assert plan.check
    figure, board = plan.operator.figure, tx.state.board
    origin = tx.state.carrier(figure).at
    tx.reveal(figure.id)
    spend(tx, plan.operator, plan.action_cost)
    use_ammo(tx, figure.id, plan.weapon)
    if plan.to != origin and not figure.aboard:
        tx.change(figure.id, facing=heading(origin, plan.to))
    outcome = roll_check(tx, figure.id, plan.check, "hit")
    values = {"who": figure, "weapon": term(plan.weapon.name), "to": str(plan.to)}
    tx.tell("threw" if outcome.success else "threw-wide", **values, roll=outcome.roll, against=outcome.against)
    at = _true_landing(board, origin, plan.to)
    if not outcome.success:
        table = tx.tables["scatter"]
        metres = look_up(tx, figure.id, code(table["distance"][plan.band]))
        direction = table["direction"][min(max(1, look_up(tx, figure.id, DIE)), len(table["direction"])) - 1]
        at = scattered(board, origin, at, direction, metres)
        tx.tell("scattered", who=figure, metres=metres, direction=term(direction), to=str(at))
    tx.referee.report(total=outcome.roll.total, hit=outcome.success, to=at)
    charge = Charge(at, figure.id, figure.side, plan.weapon, outcome.roll.total)
    if plan.timer and tx.state.in_rounds:
        tx.set(charges=(*tx.state.charges, charge))
    else:
        explode(tx, charge)
