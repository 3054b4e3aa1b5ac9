"""Blows at close quarters, and grappling (D4, §6, §7)."""

from collections.abc import Iterator
from typing import Any

from attrs import evolve, frozen

from sw_console.core.command import Objection
from sw_console.core.words import N_, _
from sw_console.games.d6.codes import NO_DICE, Rating
from sw_console.games.d6.rules import crew
from sw_console.games.d6.rules.abilities import against, attribute, doubled, rated, scale_gap, skill_check
from sw_console.games.d6.rules.actions import Task, no_dice, outlay, spend
from sw_console.games.d6.rules.blows import Blow, inflict
from sw_console.games.d6.rules.fight import Fight, term
from sw_console.games.d6.rules.geometry import box, heading, touching
from sw_console.games.d6.rules.ground import is_wall
from sw_console.games.d6.rules.pool import Check, Part, Pool
from sw_console.games.d6.rules.reactions import Threat, parry_skill, react
from sw_console.games.d6.rules.rolls import drops, roll_for, test
from sw_console.games.d6.rules.shot import held_faults, target_faults
from sw_console.games.d6.rules.tractor import let_go
from sw_console.games.d6.rules.weapons import matching, require_alike
from sw_console.games.d6.sheet import Weapon
from sw_console.games.d6.state import Battle, Figure, Hold
from sw_console.games.d6.terms import Arms, Attribute, Speed, Use, said

FISTS = Weapon(N_("fists"), NO_DICE, kind=Arms.MELEE, skill=N_("brawling"), strength=True)


@frozen(kw_only=True)
class Strike(Task):
    target: Figure
    weapon: Weapon

    def data(self) -> dict[str, Any]:
        return {"weapon": self.weapon.name, **super().data()}

    def explain(self) -> list[str]:
        return [
            _("{weapon} at {target}").format(weapon=said(self.weapon.name), target=self.target.name),
            *super().explain(),
        ]


def blades(figure: Figure) -> list[Weapon]:
    return [*(weapon for weapon in figure.sheet.weapons if weapon.kind is Arms.MELEE), FISTS]


def within_reach(battle: Battle, figure: Figure, other: Figure) -> bool:
    """D4: neighbours, diagonals included, with no corner of two walls between."""
    a, b, board = battle.carrier(figure), battle.carrier(other), battle.board
    if not board.mapped:
        return True
    there = box(board, b).nearest(a.at)
    here = box(board, a).nearest(there)
    corners = (here._replace(x=there.x), here._replace(y=there.y))
    level = abs(a.altitude - b.altitude) <= board.square
    return level and touching(box(board, a), box(board, b)) and not all(is_wall(board, at) for at in corners)


def reach_faults(battle: Battle, figure: Figure, other: Figure) -> Iterator[str]:
    if figure.is_craft:
        yield _("Only a character can do that.")
    elif not within_reach(battle, figure, other):
        yield _("{target} is not beside {name} (D4).").format(target=other.name, name=figure.name)


def _parry_modifiers(battle: Battle, target: Figure, weapon: Weapon) -> tuple[Part, Part]:
    """§6: what a parry adds to the attack's roll, and what to its difficulty."""
    table, armed = battle.tables["attack"], parry_skill(target) != "brawling parry"
    return (
        Part(N_("against an unarmed parry"), points=table["against_unarmed"] * (not armed and weapon is not FISTS)),
        Part(N_("armed parry"), points=table["armed_parry"] * (armed and weapon is FISTS)),
    )


def _check(battle: Battle, figure: Figure, target: Figure, weapon: Weapon, actions: int) -> Check:
    hand, doings = crew.on_foot(figure), target.doings
    parts = [rated(battle, weapon.difficulty or Rating.parse(battle.tables["attack"]["brawling"]))]
    more = [Part(N_("scale"), scale_gap(battle, target.sheet.scale, figure.sheet.scale))]
    if doings.parry is not None:
        edge, guard = _parry_modifiers(battle, target, weapon)
        parry = Part(N_("full parry") if doings.full_parry else N_("parry"), points=doings.parry)
        parts = [*parts, parry, guard] if doings.full_parry else [parry, guard]
        more.insert(0, edge)
    check = skill_check(battle, hand, crew.weapon_skill(figure, weapon), actions, *more, subject=weapon.name)
    return against(hand, check, *parts, Part(N_("scale"), scale_gap(battle, figure.sheet.scale, target.sheet.scale)))


def plan_strike(battle: Battle, figure: Figure, target: Figure, text: str | None = None) -> Strike:
    found = matching(blades(figure), text, figure)
    require_alike(found, text)
    hand = crew.on_foot(figure)
    spent = outlay(battle, hand)
    check = _check(battle, figure, target, found[0], spent.total)
    faults = [*reach_faults(battle, figure, target), *target_faults(battle, figure, target, close=True)]
    faults += held_faults(figure, target)
    objections = (*spent.objections, *map(Objection, faults), *no_dice(check))
    return Strike(hand, spent, check, drops(battle), target=target, weapon=found[0], objections=objections)


def _grapple_faults(figure: Figure, target: Figure) -> Iterator[str]:
    if figure.aboard != target.aboard:
        yield _("To grapple, both must be on foot, or aboard the same craft (D4).")
    elif target.held:
        yield _("{name} is held already.").format(name=target.name)


def _resisting(battle: Battle, figure: Figure) -> Pool:
    """It takes no action, but has the penalty of those declared."""
    actions = figure.actions()
    return skill_check(
        battle, crew.on_foot(figure), Attribute.STRENGTH, (actions.declared or 1) + actions.reactions
    ).pool


def plan_grapple(battle: Battle, figure: Figure, target: Figure) -> Strike:
    plan = plan_strike(battle, figure, target, FISTS.name)
    if not (figure.held and figure.held.by == target.id):
        return evolve(plan, objections=(*plan.objections, *map(Objection, _grapple_faults(figure, target))))
    own = skill_check(battle, plan.hand, Attribute.STRENGTH, plan.outlay.total)
    theirs = Part(Attribute.STRENGTH, _resisting(battle, target).code)
    check = own._replace(against=Pool.of(theirs))
    return evolve(plan, check=check, objections=(*plan.outlay.objections, *no_dice(check)))


def melee_damage(battle: Battle, figure: Figure, weapon: Weapon) -> Pool:
    """§3: a Force Point doubles Strength, and not the weapon's dice or its limit."""
    if not weapon.strength:
        return Pool.of(Part(weapon.name, weapon.damage))
    strength = attribute(battle, figure, Attribute.STRENGTH)
    pool = Pool.of(*doubled(figure, Part(Attribute.STRENGTH, strength)), Part(weapon.name, weapon.damage))
    excess = max(NO_DICE, pool.code - weapon.most) if weapon.most else NO_DICE
    return pool.plus(Part(N_("the weapon's limit"), NO_DICE - excess))


def _threat(battle: Battle, strike: Strike) -> Threat:
    check = strike.check
    assert check and check.against
    edge, guard = _parry_modifiers(battle, strike.target, strike.weapon)
    parried = check._replace(pool=check.pool.plus(edge), against=check.against.plus(guard))
    return Threat("blow", {"weapon": term(strike.weapon.name)}, check, parried)


def _swing(fight: Fight, strike: Strike) -> bool:
    figure, target = strike.hand.figure, strike.target
    fight.reveal(figure.id)
    spend(fight, strike.hand, strike.outlay)
    if figure.at != fight.battle.carrier(target).at and not figure.aboard:
        fight.change(figure.id, facing=heading(figure.at, fight.battle.carrier(target).at))
    if not target.is_craft:
        react(fight, figure, target.id, _threat(fight.battle, strike))
    check = _check(fight.battle, figure, fight[target.id], strike.weapon, strike.outlay.total)
    outcome = test(fight, figure.id, check, "hit")
    values = {"who": figure, "target": target, "weapon": term(strike.weapon.name)}
    fight.tell(
        "struck-home" if outcome.success else "struck-wide", **values, roll=outcome.roll, against=outcome.against
    )
    fight.referee.report(total=outcome.roll.total, hit=outcome.success, difficulty=outcome.against.points)
    return outcome.success


def strike(fight: Fight, plan: Strike) -> None:
    figure, weapon = plan.hand.figure, plan.weapon
    if _swing(fight, plan):
        kind = Arms.ENERGY if weapon.skill == "lightsaber" else Arms.PHYSICAL
        inflict(
            fight, Blow(figure.id, melee_damage(fight.battle, figure, weapon), figure.sheet.scale, kind), plan.target.id
        )


def _wrestle(fight: Fight, id: str, other: str, actions: int) -> bool:
    """Opposed Strength. A tie goes to whoever started it (§1)."""
    battle = fight.battle
    theirs = roll_for(fight, other, _resisting(battle, fight[other]), Use.SKILL)
    own = skill_check(battle, crew.on_foot(fight[id]), Attribute.STRENGTH, actions)
    outcome = test(fight, id, own._replace(against=Pool.of(Part(Attribute.STRENGTH, points=theirs.total))))
    kind = "opposed-won" if outcome.success else "opposed-lost"
    fight.tell(kind, who=fight[id], other=fight[other], roll=outcome.roll, resistance=theirs)
    fight.referee.report(success=outcome.success)
    return outcome.success


def grapple(fight: Fight, plan: Strike) -> None:
    """A brawling attack, then Strength against Strength. The two then share a square (D4)."""
    figure, target = plan.hand.figure, plan.target
    if figure.held and figure.held.by == target.id:
        spend(fight, plan.hand, plan.outlay)
        if _wrestle(fight, figure.id, target.id, plan.outlay.total):
            let_go(fight, figure.id)
    elif _swing(fight, plan) and _wrestle(fight, figure.id, target.id, plan.outlay.total):
        fight.change(target.id, held=Hold(figure.id), speed=Speed.STOPPED)
        fight.change(figure.id, at=figure.at if figure.aboard or target.aboard else target.at, speed=Speed.STOPPED)
        fight.tell("grappled", who=figure, other=target)
