"""Blows at close quarters, and grappling (D4, §6, §7)."""

from collections.abc import Iterator
from typing import Any

from attrs import evolve, frozen

from sw_console.engine.command import Objection
from sw_console.games.d6.rules.combat.called_shots import land_hit
from sw_console.games.d6.rules.combat.fire_faults import held_faults, target_faults
from sw_console.games.d6.rules.combat.fire_plan import light_and_cover, line_of_fire
from sw_console.games.d6.rules.combat.fire_resolve import use_ammo
from sw_console.games.d6.rules.combat.reactions import BRAWLING_PARRY, Threat, parry_skill, react, scale_defence
from sw_console.games.d6.rules.combat.readiness import drawing_penalty, note_use, weapon_not_ready
from sw_console.games.d6.rules.combat.special_weapons import is_specialist
from sw_console.games.d6.rules.combat.stances import attack_bonuses, stance_difficulty
from sw_console.games.d6.rules.combat.weapons import match_weapons, require_alike
from sw_console.games.d6.rules.craft import crew
from sw_console.games.d6.rules.craft.tractor_beams import let_go
from sw_console.games.d6.rules.damage.damage import Hit, inflict, roll_damage
from sw_console.games.d6.rules.dice.abilities import (
    against,
    attribute,
    doubled,
    item_parts,
    own_code,
    rated,
    scale_gap,
    skill_check,
)
from sw_console.games.d6.rules.dice.pool import Check, Part, Pool
from sw_console.games.d6.rules.dice.rolls import Outcome, roll_check, roll_for, wild_one_drops
from sw_console.games.d6.rules.dice.wording import pool_lines
from sw_console.games.d6.rules.force import far_strikes
from sw_console.games.d6.rules.force.boosts import lightsaber_damage_parts, parts_against, roll_parts
from sw_console.games.d6.rules.map.geometry import box, heading
from sw_console.games.d6.rules.map.walls_and_cover import adjoining
from sw_console.games.d6.rules.rounds.actions import Task, action_cost, no_dice, spend
from sw_console.games.d6.rules.species import traits
from sw_console.games.d6.rules.transaction import D6Transaction, term
from sw_console.games.d6.state.battle import Battle, Figure, Hold
from sw_console.games.d6.state.codes import NO_DICE, Rating
from sw_console.games.d6.state.enums import (
    Arms,
    Attribute,
    CalledEffect,
    Condition,
    EffectKind,
    Speed,
    Use,
    translate_term,
)
from sw_console.games.d6.state.sheet import Weapon
from sw_console.games.d6.translation import _
from sw_console.i18n.text import percent
from sw_console.i18n.translate import N_

FISTS = Weapon(N_("fists"), NO_DICE, kind=Arms.MELEE, skill=N_("brawling"), strength=True)


@frozen(kw_only=True)
class Strike(Task):
    """A planned melee attack or grapple."""

    target: Figure
    weapon: Weapon
    safe_total: int | None = None
    """With a lightsaber, a miss with less than this total hits its wielder."""
    extra: tuple[Part, ...] = ()
    """What this kind of blow adds to the difficulty."""
    effect: CalledEffect | None = None
    """What a called blow is meant to achieve."""
    damage: Pool

    @property
    def mishap_odds(self) -> float:
        """Return the chance that the wielder is hit, if the target makes no new parry."""
        if self.safe_total is None or self.check is None:
            return 0.0
        safe = self.check._replace(against=Pool.of(Part("", points=min(self.safe_total, self.check.difficulty))))
        return 1 - safe.odds(self.drop)

    def data(self) -> dict[str, Any]:
        risk = {} if self.safe_total is None else {"mishap_odds": self.mishap_odds}
        return {"weapon": self.weapon.name, **super().data(), "damage_pool": str(self.damage), **risk}

    def explain(self) -> list[str]:
        lines = [
            _("{weapon} at {target}").format(weapon=translate_term(self.weapon.name), target=self.target.name),
            *super().explain(),
        ]
        if self.operator.figure.force.effects:
            lines.append(_("Damage: {working}").format(working=pool_lines(self.damage)[0]))
        if self.safe_total is not None and self.mishap_odds:
            line = _("A miss with {total} or less hits {name} instead (§7): {odds}")
            lines.append(
                line.format(total=self.safe_total - 1, name=self.operator.figure.name, odds=percent(self.mishap_odds))
            )
        return lines


def melee_weapons(figure: Figure) -> list[Weapon]:
    """Return a figure's melee weapons, with its fists last."""
    return [*(weapon for weapon in figure.sheet.weapons if weapon.kind is Arms.MELEE), FISTS]


def within_reach(battle: Battle, figure: Figure, other: Figure) -> bool:
    """Return whether two figures are neighbours, diagonals included, with no corner of two walls between (D4)."""
    a, b, board = battle.carrier(figure), battle.carrier(other), battle.board
    if not board.mapped:
        return True
    level = abs(a.altitude - b.altitude) <= board.square
    return level and adjoining(board, box(board, a), box(board, b), max(a.altitude, b.altitude))


def reach_faults(battle: Battle, figure: Figure, other: Figure) -> Iterator[str]:
    """Yield why a figure cannot touch another."""
    if figure.is_craft:
        yield _("Only a character can do that.")
    elif not within_reach(battle, figure, other):
        yield _("{target} is not beside {name} (D4).").format(target=other.name, name=figure.name)


def _parry_modifiers(battle: Battle, target: Figure, weapon: Weapon) -> tuple[Part, Part]:
    """Return what a parry adds to the attack's roll, and what to its difficulty (§6)."""
    table, armed = battle.tables["attack"], parry_skill(target) != BRAWLING_PARRY
    return (
        Part(N_("against an unarmed parry"), points=table["against_unarmed"] * (not armed and not weapon.is_natural)),
        Part(N_("armed parry"), points=table["armed_parry"] * (armed and weapon.is_natural)),
    )


def _is_lightsaber(weapon: Weapon) -> bool:
    return weapon.basic_skill == "lightsaber"


def _weapon_difficulty(battle: Battle, figure: Figure, weapon: Weapon) -> Part:
    if weapon.unspecialized and not is_specialist(battle, figure, weapon):
        return rated(battle, weapon.unspecialized)
    return rated(battle, weapon.difficulty or Rating.parse(battle.tables["attack"]["brawling"]))


def _safe_total(battle: Battle, figure: Figure, weapon: Weapon) -> int | None:
    """Return the least total that spares a lightsaber's wielder. A parry makes no difference to it (§7)."""
    if not _is_lightsaber(weapon):
        return None
    unparried = against(crew.on_foot(figure), Check(Pool()), _weapon_difficulty(battle, figure, weapon))
    return unparried.difficulty - int(battle.tables["attack"]["lightsaber_mishap"]) + 1


def _scale_defence(battle: Battle, figure: Figure, target: Figure) -> tuple[Part, Part]:
    return scale_defence(battle, figure.sheet.scale, target.sheet.scale, defending=target.doings.parry is not None)


def _light_and_cover(battle: Battle, figure: Figure, target: Figure) -> list[Part]:
    """Return what hides the target of a blow, if the option says that it counts. Nothing does aboard one craft."""
    here, there = battle.carrier(figure), battle.carrier(target)
    if battle.options.get("melee_cover") != "on" or here.id == there.id:
        return []
    return light_and_cover(battle, figure, target, line_of_fire(battle, here, there))


def _check(battle: Battle, figure: Figure, target: Figure, weapon: Weapon, actions: int, *extra: Part) -> Check:
    operator, doings = crew.on_foot(figure), target.doings
    parts = [_weapon_difficulty(battle, figure, weapon)]
    more = [Part(N_("scale"), scale_gap(battle, target.sheet.scale, figure.sheet.scale))]
    more += (drawing_penalty(battle, figure, weapon), *attack_bonuses(battle, figure, target))
    if doings.parry is not None:
        edge, guard = _parry_modifiers(battle, target, weapon)
        parry = Part(N_("full parry") if doings.full_parry else N_("parry"), points=doings.parry)
        parts = [*parts, parry, guard] if doings.full_parry else [parry, guard]
        more.insert(0, edge)
    more += parts_against(figure, target, crew.weapon_skill(figure, weapon))
    check = skill_check(battle, operator, crew.weapon_skill(figure, weapon), actions, *more, subject=weapon.name)
    parts += [*extra, _scale_defence(battle, figure, target)[0], *_light_and_cover(battle, figure, target)]
    return against(operator, check, *parts, *stance_difficulty(battle, target))


def plan_strike(battle: Battle, figure: Figure, target: Figure, text: str | None = None, *extra: Part) -> Strike:
    """Return an attack with the melee weapon that `text` names, or the first. `extra` adds to its difficulty."""
    found = match_weapons(melee_weapons(figure), text, figure)
    require_alike(found, text)
    found.sort(key=lambda each: figure.has_named(EffectKind.DROPPED, each.name))
    operator = crew.on_foot(figure)
    spent = action_cost(battle, operator)
    check = _check(battle, figure, target, found[0], spent.total, *extra)
    from_afar = far_strikes.reaching(battle, figure, target, found[0])
    faults = [] if from_afar else list(reach_faults(battle, figure, target))
    faults += target_faults(battle, figure, target, close=True)
    faults += (*held_faults(figure, target), *weapon_not_ready(battle, figure, found[0]))
    if figure.ammo(found[0]) == 0:
        message = _('{name} has emptied the {weapon}. "reload" takes an action.')
        faults.append(message.format(name=figure.name, weapon=translate_term(found[0].name)))
    objections = (*spent.objections, *map(Objection, faults), *no_dice(check))
    return Strike(
        operator,
        spent,
        check,
        wild_one_drops(battle),
        target=target,
        weapon=found[0],
        safe_total=_safe_total(battle, figure, found[0]),
        extra=extra,
        damage=melee_damage(battle, figure, found[0], spent.total),
        objections=objections,
    )


def _grapple_faults(figure: Figure, target: Figure) -> Iterator[str]:
    if figure.aboard != target.aboard:
        yield _("To grapple, both must be on foot, or aboard the same craft (D4).")
    elif target.held:
        yield _("{name} is held already.").format(name=target.name)


def _wrestling_skill(battle: Battle, figure: Figure, escape: bool) -> str:
    """Return Strength, or in an escape from a hold the better of Strength and lifting."""
    skills = (Attribute.STRENGTH, N_("lifting")) if escape else (Attribute.STRENGTH,)
    return max(skills, key=lambda skill: own_code(battle, figure, skill).dice)


def _wrestling(battle: Battle, figure: Figure, actions: int, escape: bool) -> Check:
    return skill_check(battle, crew.on_foot(figure), _wrestling_skill(battle, figure, escape), actions)


def _resisting(battle: Battle, figure: Figure, escape: bool) -> Pool:
    """Return the pool against a grapple or an escape. It takes no action, but has the penalty of those declared."""
    actions = figure.actions()
    return _wrestling(battle, figure, (actions.declared or 1) + actions.reactions, escape).pool


def _grip(figure: Figure) -> Part:
    """Return what the margin of a grapple adds to the difficulty of this figure's escape."""
    return Part(N_("grip"), points=figure.held.total if figure.held else 0)


def _holds_by_damage(battle: Battle) -> bool:
    return battle.options.get("hold_by") == "damage"


def plan_grapple(battle: Battle, figure: Figure, target: Figure) -> Strike:
    """Return an attempt to take hold of the target, or to break free if the target holds this figure."""
    harder = Part(N_("taking hold"), points=battle.tables["attack"]["grapple"] if _holds_by_damage(battle) else 0)
    plan = plan_strike(battle, figure, target, FISTS.name, harder)
    if not (figure.held and figure.held.by == target.id):
        return evolve(plan, objections=(*plan.objections, *map(Objection, _grapple_faults(figure, target))))
    own = _wrestling(battle, figure, plan.action_cost.total, escape=True)
    theirs = Part(_wrestling_skill(battle, target, escape=True), _resisting(battle, target, escape=True).code)
    check = own if target.skills_hidden else own._replace(against=Pool.of(theirs, _grip(figure)))
    return evolve(plan, check=check, objections=(*plan.action_cost.objections, *no_dice(check)))


def melee_damage(battle: Battle, figure: Figure, weapon: Weapon, actions: int = 1) -> Pool:
    """Return a melee weapon's damage. A Force Point doubles Strength, not the weapon's dice or limit (§3)."""
    if not weapon.strength:
        control = lightsaber_damage_parts(battle, figure, actions) if _is_lightsaber(weapon) else []
        return Pool.of(Part(weapon.name, weapon.damage), *control)
    strength = attribute(battle, figure, Attribute.STRENGTH)
    pool = Pool.of(*doubled(figure, Part(Attribute.STRENGTH, strength)), Part(weapon.name, weapon.damage))
    pool = pool.plus(*item_parts(battle, figure, "melee damage"))
    pool = pool.plus(*traits.brawling_damage(battle, figure)) if weapon is FISTS else pool
    pool = pool.plus(*roll_parts(figure, Attribute.STRENGTH, own=strength))
    excess = max(NO_DICE, pool.code - weapon.most) if weapon.most else NO_DICE
    return pool.plus(Part(N_("the weapon's limit"), NO_DICE - excess))


def _threat(battle: Battle, strike: Strike) -> Threat:
    check = strike.check
    assert check and check.against
    edge, guard = _parry_modifiers(battle, strike.target, strike.weapon)
    scale = _scale_defence(battle, strike.operator.figure, strike.target)[1]
    parried = check._replace(pool=check.pool.plus(edge)).harder(guard, scale)
    return Threat("blow", {"weapon": term(strike.weapon.name)}, check, parried)


def _swing(tx: D6Transaction, strike: Strike) -> Outcome:
    figure, target = strike.operator.figure, strike.target
    tx.reveal(figure.id)
    spend(tx, strike.operator, strike.action_cost)
    note_use(tx, figure.id, strike.weapon)
    if figure.at != tx.state.carrier(target).at and not figure.aboard:
        tx.change(figure.id, facing=heading(figure.at, tx.state.carrier(target).at))
    if not target.is_craft and far_strikes.can_be_parried(tx.state, figure, tx[target.id], strike.weapon):
        react(tx, figure, target.id, _threat(tx.state, strike))
    check = _check(tx.state, figure, tx[target.id], strike.weapon, strike.action_cost.total, *strike.extra)
    is_fixed = not (check.against and check.against.code.dice)
    spared = (strike.safe_total - check.difficulty,) if strike.safe_total is not None and is_fixed else ()
    outcome = roll_check(tx, figure.id, check, "hit", spared)
    if strike.weapon.modified and outcome.roll.wild == (1,):
        tx.used_modified_gear.append((figure.id, "weapon", strike.weapon.modified))
    values = {"who": figure, "target": target, "weapon": term(strike.weapon.name)}
    tx.tell("struck-home" if outcome.success else "struck-wide", **values, roll=outcome.roll, against=outcome.against)
    tx.referee.report(total=outcome.roll.total, hit=outcome.success, difficulty=outcome.against.points)
    return outcome


def hit_of_blow(figure: Figure, weapon: Weapon, damage: Pool) -> Hit:
    """Return the damage that a blow does if it lands."""
    kind = weapon.harm or (Arms.ENERGY if _is_lightsaber(weapon) else Arms.PHYSICAL)
    return Hit(figure.id, damage, figure.sheet.scale, kind, close=True)


def strike(tx: D6Transaction, plan: Strike) -> None:
    """Roll a blow and its damage. A bad miss with a lightsaber does that damage to its wielder (§7)."""
    figure, weapon = plan.operator.figure, plan.weapon
    outcome = _swing(tx, plan)
    hit = hit_of_blow(figure, weapon, melee_damage(tx.state, figure, weapon, plan.action_cost.total))
    if figure.force.effects or figure.sheet.powers:
        hit = far_strikes.note_blow(tx, hit, plan.target.id, weapon, landed=outcome.success)
    if outcome.success:
        use_ammo(tx, figure.id, weapon)
        land_hit(tx, hit, plan.target.id, plan.effect, outcome.margin)
    elif plan.safe_total is not None and outcome.roll.total < plan.safe_total:
        tx.tell("struck-self", who=figure, weapon=term(weapon.name), total=outcome.roll.total, safe=plan.safe_total)
        inflict(tx, hit._replace(roller=f"mishap {figure.id}"), figure.id)


def _wrestle(tx: D6Transaction, id: str, other: str, actions: int, *, escape: bool = False) -> bool:
    """Roll opposed Strength, and return whether `id` wins. A tie goes to whoever started it (§1)."""
    battle = tx.state
    pool = _resisting(battle, tx[other], escape)
    theirs = roll_for(tx, other, pool.plus(_grip(tx[id])) if escape else pool, Use.SKILL)
    own = _wrestling(battle, tx[id], actions, escape)
    outcome = roll_check(tx, id, own._replace(against=Pool.of(Part(Attribute.STRENGTH, points=theirs.total))))
    kind = "opposed-won" if outcome.success else "opposed-lost"
    tx.tell(kind, who=tx[id], other=tx[other], roll=outcome.roll, resistance=theirs)
    tx.referee.report(success=outcome.success)
    return outcome.success


def _overpower(tx: D6Transaction, id: str, other: str) -> bool:
    """Return whether a brawler's damage would at least stun. It does no harm."""
    figure, least = tx[id], tx.tables["margin"]["character"][Condition.STUNNED]
    hit = Hit(id, melee_damage(tx.state, figure, FISTS), figure.sheet.scale, Arms.PHYSICAL)
    damage, resistance = roll_damage(tx, hit, other, (least,), least)
    success = damage.total - resistance.total >= least
    kind = "opposed-won" if success else "opposed-lost"
    tx.tell(kind, who=figure, other=tx[other], roll=damage, resistance=resistance)
    tx.referee.report(success=success)
    return bool(success)


def grapple(tx: D6Transaction, plan: Strike) -> None:
    """Break free, or make a brawling attack and try for a hold. Holder and held then share a square (D4)."""
    figure, target, actions = plan.operator.figure, plan.target, plan.action_cost.total
    if figure.held and figure.held.by == target.id:
        spend(tx, plan.operator, plan.action_cost)
        if _wrestle(tx, figure.id, target.id, actions, escape=True):
            let_go(tx, figure.id)
        return
    attack, by_damage = _swing(tx, plan), _holds_by_damage(tx.state)
    if not attack.success:
        return
    if _overpower(tx, figure.id, target.id) if by_damage else _wrestle(tx, figure.id, target.id, actions):
        tx.change(target.id, held=Hold(figure.id, total=attack.margin if by_damage else 0), speed=Speed.STOPPED)
        tx.change(figure.id, at=figure.at if figure.aboard or target.aboard else target.at, speed=Speed.STOPPED)
        tx.tell("grappled", who=figure, other=target)
