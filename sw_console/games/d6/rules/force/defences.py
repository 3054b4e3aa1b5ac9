"""Answering a shot with the Force: parrying a bolt, sending it back (pp167-168), or absorbing it (p155)."""

from typing import Any

from sw_console.games.d6.rules.combat.targets import enemies
from sw_console.games.d6.rules.craft import crew
from sw_console.games.d6.rules.dice.abilities import against, rated, skill_check
from sw_console.games.d6.rules.dice.pool import Check, Part
from sw_console.games.d6.rules.dice.rolls import buy_dice, roll_check, roll_for, wild_one_drops
from sw_console.games.d6.rules.force import reach
from sw_console.games.d6.rules.force.upkeep import add_power_effect
from sw_console.games.d6.rules.transaction import D6Transaction, term
from sw_console.games.d6.state.battle import LEAD, Battle, Figure
from sw_console.games.d6.state.codes import Rating
from sw_console.games.d6.state.enums import Arms, Band, EffectKind, Policy, Scale, Use
from sw_console.games.d6.state.force import Gift, PowerEffect
from sw_console.games.d6.state.sheet import Weapon

PARRY, DEFLECT, ABSORB = ANSWERS = ("parry", "deflect", "absorb")
FULL_PARRY = "full-parry"
_ENERGY = (Arms.ENERGY, Arms.STUN)
_MOST_OFFERED = 9
_SAFE_ENOUGH = 0.15
"""Unasked, a character sends a bolt back only while the shot's chance of hitting is no more than this."""


def is_bolt(weapon: Weapon | None) -> bool:
    """Return whether a weapon fires what a lightsaber can parry."""
    return weapon is not None and weapon.kind in _ENERGY and weapon.scale in (None, Scale.CHARACTER)


def parrying_blade(figure: Figure) -> Weapon | None:
    """Return the lightsaber with which a figure can parry bolts now, if it has the power up and one in hand."""
    if not figure.force.with_gift(Gift.PARRY_BOLTS):
        return None
    blades = (each for each in figure.sheet.weapons if each.basic_skill == "lightsaber")
    return next((each for each in blades if not figure.has_named(EffectKind.DROPPED, each.name)), None)


def is_forewarned(figure: Figure) -> bool:
    """Return whether danger sense keeps a figure from being surprised (p161)."""
    return any(each.warns_of_attacks for each in figure.force.holding)


def _is_absorbing(figure: Figure) -> bool:
    effect = figure.force.with_gift(Gift.ABSORB)
    return bool(effect and effect.absorbs and not effect.age)


def has_answered(figure: Figure, weapon: Weapon | None) -> bool:
    """Return whether a parry or an absorbing from earlier in the round stands against this shot."""
    parried = figure.doings.bolt_parry is not None and is_bolt(weapon)
    return parried or (weapon is not None and weapon.kind in _ENERGY and _is_absorbing(figure))


def deflection_band(battle: Battle, figure: Figure, weapon: Weapon, target: Figure) -> Band | None:
    """Return the band of the firer's weapon that a target is in, or None if a bolt cannot be sent at it."""
    if not (battle.board.mapped and weapon.ranges):
        return Band.MEDIUM
    return (
        weapon.ranges.band(reach.metres_between(battle, figure, target))
        if reach.can_see(battle, figure, target)
        else None
    )


def deflection_check(battle: Battle, figure: Figure, band: Band, actions: int) -> Check:
    """Return the control roll that aims a parried bolt, against the range alone."""
    operator = crew.on_foot(figure)
    check = skill_check(battle, operator, "control", actions)
    return against(operator, check, rated(battle, battle.tables["band"][band], band))


def _deflection_targets(battle: Battle, figure: Figure, weapon: Weapon) -> dict[str, Band]:
    nearest = sorted(enemies(battle, figure), key=lambda each: reach.metres_between(battle, figure, each))
    return {each.id: band for each in nearest if (band := deflection_band(battle, figure, weapon, each))}


def _absorbing_power(battle: Battle, figure: Figure, scale: Scale) -> tuple[str, str, Rating, int] | None:
    """Return the key and name of a known power that absorbs this scale, its difficulty, and what adds to it."""
    from sw_console.games.d6.rules.force import known  # it loads the compendium

    for power in known.powers_named(battle, figure.sheet.powers).values():
        if any(Gift.ABSORB in each.gifts for each in power.outcomes):
            for answer in (each for question in power.questions for each in question.answers):
                if answer.key == scale and answer.difficulty:
                    return power.key, power.name, answer.difficulty, answer.add
    return None


def absorbing_check(battle: Battle, figure: Figure, scale: Scale, actions: int) -> Check | None:
    """Return the control roll to absorb an attack of this scale, or None if the figure cannot, or has already."""
    found = _absorbing_power(battle, figure, scale) if figure.sheet.powers and not _is_absorbing(figure) else None
    if found is None:
        return None
    operator = crew.on_foot(figure)
    check = skill_check(battle, operator, "control", actions)
    check = against(operator, check, rated(battle, found[2]), Part("scale", points=found[3]))
    return check if check.pool.code.dice else None


def defences(battle: Battle, figure: Figure, weapon: Weapon, actions: int) -> dict[str, tuple[int, Check]]:
    """Return each answer that the Force gives to a shot, with the actions that it comes to and its roll."""
    found: dict[str, tuple[int, Check]] = {}
    if is_bolt(weapon) and (blade := parrying_blade(figure)):
        can_aim = skill_check(battle, crew.on_foot(figure), "control", actions + 1).pool.code.dice
        counts = {PARRY: actions} | (
            {DEFLECT: actions + 1} if can_aim and _deflection_targets(battle, figure, weapon) else {}
        )
        for name, count in counts.items():
            check = skill_check(battle, crew.on_foot(figure), "lightsaber", count, subject=blade.name, use=Use.DODGE)
            found[name] = count, check
    if weapon.kind in _ENERGY and (roll := absorbing_check(battle, figure, weapon.scale or Scale.CHARACTER, actions)):
        found[ABSORB] = actions, roll
    return {name: way for name, way in found.items() if way[1].pool.code.dice}


def best_answer(offers: dict[str, dict[str, Any]], undefended: float) -> str:
    """Return the answer of a character who is not asked, given what the question would show of each defence."""
    if DEFLECT in offers and offers[DEFLECT].get("odds", 1) <= _SAFE_ENOUGH:
        return DEFLECT
    risks = {name: offers[name].get("odds", 0) for name in (PARRY, "yes") if name in offers}
    if ABSORB in offers:
        risks[ABSORB] = undefended * (1 - offers[ABSORB]["odds"] / 2)  # the damage must be under the roll too
    return min((risks | {"no": undefended}).items(), key=lambda pair: pair[1])[0]


def absorb(tx: D6Transaction, id: str, check: Check, scale: Scale) -> None:
    """Roll to absorb energy. The roll stands for the round, as a dodge does, even if it fails."""
    if (found := _absorbing_power(tx.state, tx[id], scale)) is None:
        return
    key, name = found[:2]
    outcome = roll_check(tx, id, check)
    event = "power-roll-made" if outcome.success else "power-roll-missed"
    tx.tell(event, who=tx[id], power=term(name), roll=outcome.roll, against=outcome.against)
    total = outcome.roll.total if outcome.success else 0
    effect = PowerEffect(key, name, id, visible=True, left=1, total=total, gifts=(Gift.ABSORB,), absorbs=scale.value)
    add_power_effect(tx, id, effect)


def _choose_whom(tx: D6Transaction, figure: Figure, weapon: Weapon, attacker: Figure) -> str:
    """Return whom the bolt is to be sent at. The firer comes first, and is the choice of whoever is not asked."""
    battle, actions = tx.state, figure.actions()
    bands = _deflection_targets(battle, figure, weapon)
    ids = sorted(bands, key=lambda id: id != attacker.id)[:_MOST_OFFERED]
    if tx.policy("react", figure, figure.react) is not Policy.ASK:
        return ids[0]
    targets = {}
    for id in ids:
        check = deflection_check(battle, figure, bands[id], (actions.declared or 0) + actions.reactions)
        odds = check.odds(wild_one_drops(battle))
        targets[id] = {"name": tx[id].name, "dice": str(check.pool), "total": check.difficulty, "odds": odds}
    return tx.ask(figure.id, "ask-deflect", ids, who=figure, targets=targets)


def defend(tx: D6Transaction, id: str, answer: str, check: Check, weapon: Weapon, attacker: Figure) -> None:
    """Roll the defence that was chosen. Its first reaction has been counted already."""
    if answer == ABSORB:
        absorb(tx, id, check, weapon.scale or Scale.CHARACTER)
        return
    if answer == DEFLECT:
        tx.change_actions(id, LEAD, reactions=tx[id].actions().reactions + 1)
        tx.change_round_state(id, deflecting_at=_choose_whom(tx, tx[id], weapon, attacker))
    roll = buy_dice(tx, id, roll_for(tx, id, check.pool, Use.DODGE, "parry"), Use.DODGE, None, "parry")
    tx.change_round_state(id, bolt_parry=roll.total)
    tx.tell("bolts-parried", who=tx[id], roll=roll)
