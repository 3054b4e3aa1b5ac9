"""Blows that the Force carries across a distance (p165, p174), and the touch that some powers need."""

from attrs import evolve

from sw_console.games.d6.rules.craft import crew
from sw_console.games.d6.rules.damage.damage import Hit
from sw_console.games.d6.rules.force import dark_side, reach
from sw_console.games.d6.rules.force.upkeep import change_effect, change_force
from sw_console.games.d6.rules.transaction import D6Transaction
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.enums import Arms
from sw_console.games.d6.state.force import PowerEffect
from sw_console.games.d6.state.sheet import Weapon


def reaching(battle: Battle, figure: Figure, target: Figure, weapon: Weapon) -> PowerEffect | None:
    """Return the effect that carries this weapon to a target who is out of reach, or None."""
    for effect in figure.force.holding:
        strike = effect.strike
        if not strike or strike.attacks_left == 0 or (battle.board.mapped and reach.can_touch(battle, figure, target)):
            continue
        if crew.weapon_skill(figure, weapon).partition(":")[0].strip().lower() in strike.skills:
            near = strike.metres is not None and reach.metres_between(battle, figure, target) <= strike.metres
            if (near or strike.target == target.id) and reach.can_see(battle, figure, target):
                return effect
    return None


def can_be_parried(battle: Battle, figure: Figure, target: Figure, weapon: Weapon) -> bool:
    """Return whether the target can see a blow coming. Only the Force-sensitive feel a projected one."""
    effect = reaching(battle, figure, target, weapon)
    return not (effect and effect.strike and effect.strike.parried_only_by_sensitives) or target.sheet.force_sensitive


def note_blow(tx: D6Transaction, hit: Hit, target: str, weapon: Weapon, *, landed: bool) -> Hit:
    """Record what a blow means for the attacker's powers, and return its hit, which a power may set to stun."""
    id = hit.roller
    effect = reaching(tx.state, tx[id], tx[target], weapon)
    if not (effect and (strike := effect.strike)):
        if landed and weapon.is_natural:
            change_force(tx, id, touched=target)
        return hit
    if strike.attacks_left and tx.state.in_rounds:
        change_effect(tx, id, effect, strike=evolve(strike, attacks_left=strike.attacks_left - 1))
    if landed and strike.wounding_is_dark and not strike.for_stun:
        dark_side.earn_by_an_act(tx, id)
    return hit._replace(kind=Arms.STUN) if strike.for_stun else hit
