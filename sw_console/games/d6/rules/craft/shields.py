"""Shields, divided among the arcs (D21, §17)."""

from collections.abc import Sequence

from sw_console.games.d6.rules.craft.crew import Operator, shield_skill
from sw_console.games.d6.rules.dice.abilities import against, ionized, rated, skill_check
from sw_console.games.d6.rules.dice.pool import Check
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.codes import DIE, NO_DICE, PIPS, Code
from sw_console.games.d6.state.enums import ARCS, Arc, EffectKind

USUAL = (Arc.FRONT, Arc.REAR)


def working_shields(craft: Figure) -> Code:
    """Return a craft's shield dice, less those lost to damage."""
    return max(NO_DICE, craft.sheet.shields - craft.harm.shields)


def divide_by_dice(shields: Code, arcs: Sequence[Arc]) -> dict[Arc, Code]:
    """Return shields shared among arcs: whole dice to each in turn, and then the pips."""
    shares: dict[Arc, Code] = {}
    lots = [DIE] * shields.dice + [Code(shields.pips % PIPS)]
    for index, lot in enumerate(lots if arcs else ()):
        arc = arcs[index % len(arcs)]
        if lot:
            shares[arc] = shares.get(arc, NO_DICE) + lot
    return shares


def divide_evenly(shields: Code, arcs: Sequence[Arc]) -> dict[Arc, Code]:
    """Return shields shared as `divide_by_dice` does, or by pips if whole dice would leave an arc bare."""
    shares = divide_by_dice(shields, arcs)
    if len(shares) == len(arcs):
        return shares
    each, over = divmod(shields.pips, len(arcs))
    return {arc: Code(each + (index < over)) for index, arc in enumerate(arcs) if each or index < over}


def shields_now(battle: Battle, craft: Figure) -> dict[Arc, Code]:
    """Return the shields in each arc, less damage and ionization, which come off the strongest arc."""
    if craft.has(EffectKind.FROZEN) or craft.harm.controls_dead:
        return {}
    shares = {arc: craft.shield_arcs[arc] for arc in ARCS if arc in craft.shield_arcs}
    power = working_shields(craft) + ionized(battle, craft, working_shields(craft)).dice
    while (excess := sum(code.pips for code in shares.values()) - power.pips) > 0:
        strongest = max(shares, key=shares.__getitem__)
        shares[strongest] -= Code(min(excess, PIPS, shares[strongest].pips))
    return {arc: code for arc, code in shares.items() if code}


def shield_against(battle: Battle, craft: Figure, arcs: Sequence[Arc]) -> Code:
    """Return the best shield in these arcs, since a shot from a diagonal meets the better one (D6)."""
    shields = shields_now(battle, craft)
    return max((shields.get(arc, NO_DICE) for arc in arcs), default=NO_DICE)


def shield_check(battle: Battle, operator: Operator, arcs: int, actions: int) -> Check:
    """Return the roll to put the shields over so many arcs (§17)."""
    level = battle.tables["shields"]["difficulty"][max(1, arcs) - 1]
    return against(operator, skill_check(battle, operator, shield_skill(operator.craft), actions), rated(battle, level))
